"""What a shot is worth to the one who makes it, in blows."""

from collections.abc import Iterable
from operator import itemgetter

from skirmish.bots.harm import chance_on_d20, denoised, hit_damage, loss
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import Attack
from skirmish.rules.condition import D20_PER_STEP
from skirmish.rules.shots import STRAYS_BY, shot_at
from skirmish.rules.sight import distance, figures_in_the_way, lines_of_sight

_FRIENDLY_FIRE = 1.5  # harm to a friend, against the same harm to a foe


class _Sample:
    """One shot as the rules give it. Those from like ground differ only in their steps."""

    def __init__(self, least_face: int, steps: int, hit: float, stray: float) -> None:
        self._least_face, self._steps, self._hit, self._stray = least_face, steps, hit, stray
        self.if_clear = self.worth(0), self.worth(1)  # at short range, and at long

    def worth(self, steps: int) -> float:
        """With so many for range and for figures in the way."""
        face = self._least_face - D20_PER_STEP * (steps - self._steps)
        strays = 1 - chance_on_d20(face - STRAYS_BY + 1)
        return denoised(chance_on_d20(face) * self._hit - strays * self._stray)


class ShotPrices:
    """For one position. The shooter may be tried out in many places, with `standing_at`."""

    def __init__(self, state: State, prices: Prices) -> None:
        self._state, self._prices = state, prices
        self._samples: dict[tuple[object, ...], _Sample] = {}

    def worth(self, shooter: Figure, target: Figure) -> float:
        """Of a shot that has range and sight."""
        weapon = self._missile(shooter)
        key = self._likeness(shooter, weapon), target.name, self._is_higher(shooter, target)
        sample = self._samples.get(key) or self._sample(key, shooter, target, weapon)
        return sample.worth(self._steps(shooter, target, weapon))

    def best(self, shooter: Figure, targets: Iterable[Figure]) -> tuple[float, Figure | None]:
        """The best shot that it has at any of these, if one is worth anything."""
        state, weapon = self._state, self._missile(shooter)
        like, bounds, hilly = self._likeness(shooter, weapon), [], not state.board.is_flat
        for target in targets:
            if (cells := distance(state, shooter, target)) > weapon.range:
                continue
            key = like, target.name, hilly and self._is_higher(shooter, target)
            sample = self._samples.get(key)
            if sample is None and lines_of_sight(state, shooter.cells, target.cells):
                sample = self._sample(key, shooter, target, weapon)
            if sample:
                far = 2 * cells > weapon.range
                bounds.append((-sample.if_clear[far], far, sample, target))
        # Tracing lines is slow, so it stops when no clear shot could be better.
        most, best = 0.0, None
        for bound, far, sample, target in sorted(bounds, key=itemgetter(0)):
            if -bound <= most:
                break
            if lines_of_sight(state, shooter.cells, target.cells):
                in_the_way = len(figures_in_the_way(state, shooter, target))
                worth = sample.worth(far + in_the_way) if in_the_way else -bound
                if worth > most:
                    most, best = worth, target
        return most, best

    def _missile(self, shooter: Figure) -> Weapon:
        weapon = arms_of(self._state, shooter).missile
        assert weapon, "only a figure with a missile has a shot"
        return weapon

    def _likeness(self, shooter: Figure, weapon: Weapon) -> tuple[object, ...]:
        unstable = self._state.board.terrain(shooter.at).unstable
        return shooter.name, weapon.name, shooter.turn.moved, unstable

    def _is_higher(self, shooter: Figure, target: Figure) -> bool:
        board = self._state.board
        return not board.is_flat and board.height_of(shooter.cells) > board.height_of(target.cells)

    def _steps(self, shooter: Figure, target: Figure, weapon: Weapon) -> int:
        far = 2 * distance(self._state, shooter, target) > weapon.range
        return far + len(figures_in_the_way(self._state, shooter, target))

    def _sample(
        self, key: tuple[object, ...], shooter: Figure, target: Figure, weapon: Weapon
    ) -> _Sample:
        shot = shot_at(self._state, shooter, target, weapon)
        stray = _FRIENDLY_FIRE * self._hit(shot.stray) if shot.stray else 0.0
        steps = self._steps(shooter, target, weapon)
        self._samples[key] = _Sample(shot.least_face, steps, self._hit(shot.attack), stray)
        return self._samples[key]

    def _hit(self, attack: Attack) -> float:
        victim = self._state.figures[attack.defender.name]
        share = loss(hit_damage(attack), victim.health, victim.character.health)
        return share * self._prices.form(victim).worth
