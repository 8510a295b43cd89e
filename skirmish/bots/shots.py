"""What a shot is worth to the one who makes it, in blows."""

from typing import NamedTuple

from skirmish.bots.harm import chance_on_d20, denoised, hit_damage, loss
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.attack import Attack
from skirmish.rules.condition import D20_PER_STEP
from skirmish.rules.shots import STRAYS_BY, shot_at
from skirmish.rules.sight import distance, figures_in_the_way

_FRIENDLY_FIRE = 1.5  # harm to a friend, against the same harm to a foe


class _Sample(NamedTuple):
    """One shot as the rules give it. Those from like ground differ only in `steps`."""

    least_face: int
    steps: int  # for range and for figures in the way
    hit: float
    stray: float


class ShotPrices:
    """For one position. The shooter may be tried out in many places, with `standing_at`."""

    def __init__(self, state: State, prices: Prices) -> None:
        self._state, self._prices = state, prices
        self._samples: dict[tuple[object, ...], _Sample] = {}

    def worth(self, shooter: Figure, target: Figure, clear: bool = False) -> float:
        """Of a shot that has range and sight. If `clear`, as though nobody were in the way."""
        state, board = self._state, self._state.board
        weapon = self._prices.form(shooter).kit.missile
        assert weapon, "only a figure with a missile has a shot"
        far = 2 * distance(state, shooter, target) > weapon.range
        higher = board.height_of(shooter.cells) > board.height_of(target.cells)
        like = shooter.name, weapon.name, shooter.turn.moved, target.name
        key = *like, higher, board.terrain(shooter.at).unstable
        if (sample := self._samples.get(key)) is None:
            shot = shot_at(state, shooter, target, weapon)
            steps = far + len(figures_in_the_way(state, shooter, target))
            stray = _FRIENDLY_FIRE * self._hit(shot.stray) if shot.stray else 0.0
            sample = _Sample(shot.least_face, steps, self._hit(shot.attack), stray)
            self._samples[key] = sample
        steps = far + (0 if clear else len(figures_in_the_way(state, shooter, target)))
        face = sample.least_face - D20_PER_STEP * (steps - sample.steps)
        strays = 1 - chance_on_d20(face - STRAYS_BY + 1)
        return denoised(chance_on_d20(face) * sample.hit - strays * sample.stray)

    def _hit(self, attack: Attack) -> float:
        victim = self._state.figures[attack.defender.name]
        share = loss(hit_damage(attack), victim.health, victim.character.health)
        return share * self._prices.form(victim).worth
