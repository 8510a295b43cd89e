"""What each place is worth to a figure that shoots or casts."""

from functools import cached_property
from heapq import nsmallest

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.fields import Distance, ways_for
from skirmish.bots.goals import Goals
from skirmish.bots.posts import PULL
from skirmish.bots.prices import Prices
from skirmish.bots.roles import can_cast, guards
from skirmish.bots.shots import ShotPrices
from skirmish.bots.spells import SpellPrices
from skirmish.bots.temperament import Temperament
from skirmish.bots.threats import CHARGING_HAND, Threat
from skirmish.model.figure import Figure, Turn
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Weapon
from skirmish.rules.allowances import why_no_attack_left, why_not_attack, why_not_manoeuvre
from skirmish.rules.hands import can_pay
from skirmish.rules.ranges import standing_at
from skirmish.rules.sight import distance, why_out_of_sight

_MOST_TARGETS = 6
_WORTH_STAYING = 0.05  # in blows: for a poorer shot than this, it goes on towards the enemy
_LONG_RANGE = 0.02  # in blows, for each cell beyond half range: the way there may take two moves
_BEHIND = 2  # cells that a caster keeps between its foremost guard and itself
_CHARGE = 0.6  # the share that counts of a blow which a foe could come and strike
_NOT_CAUGHT = 0.6  # the chance that one who steps into a foe's reach acts again before it comes
_DEEP_IN_REACH = 0.06  # how much more it counts for each cell that the foe would have to spare


class Vantage(Struct, frozen=True, gc=False):
    """The best shot or spell from one place."""

    now: float = 0.0
    later: float = 0.0
    target: FigureId | None = None

    @property
    def is_worth_staying_for(self) -> bool:
        return self.later > _WORTH_STAYING


_NO_VANTAGE = Vantage()
_RESTED, _MOVED = Turn(), Turn(moved=True)


class Standoff:
    def __init__(
        self,
        state: State,
        figure: Figure,
        threats: list[Threat],
        goals: Goals,
        prices: Prices,
        temperament: Temperament,
    ) -> None:
        self._state, self._figure, self._threats, self._goals = state, figure, threats, goals
        self._prices, self._temperament = prices, temperament
        self.shots, self.spells = ShotPrices(state, prices), SpellPrices(state, figure, prices)

    def vantage(self, me: Figure, at: Cell) -> Vantage:
        """From a place where nobody engages it."""
        there = standing_at(self._state, me, at)
        form = self._prices.form(me)
        shot = self._shot(there, form.kit.missile) if form.shoots else _NO_VANTAGE
        spell = self._spell(there) if can_cast(me) else _NO_VANTAGE
        best = shot if (shot.now, shot.later) >= (spell.now, spell.later) else spell
        now = best.now
        if (
            now
            and at != self._figure.at
            and any(field(at) <= span for field, span, _ in self._chargers)
        ):
            now *= _NOT_CAUGHT
        return Vantage(now, max(shot.later, spell.later), best.target)

    def danger(self, at: Cell) -> float:
        """From the foes that could charge it there, and from standing ahead of its guards."""
        charges = [
            blow * (1 + _DEEP_IN_REACH * spare)
            for field, span, blow in self._chargers
            if (spare := span - field(at)) >= 0
        ]
        worst = max(charges, default=0.0)
        ahead = self._front and max(0, self._front - self._goals.to_quarry(at))
        return self._temperament.wariness * (worst + (sum(charges) - worst) / 4) + 2 * PULL * ahead

    def _shot(self, there: Figure, weapon: Weapon | None) -> Vantage:
        assert weapon
        state = self._state
        later, best = self.shots.best(replace(there, turn=_RESTED), self._targets)
        if best is None:
            return _NO_VANTAGE
        if later > _WORTH_STAYING:
            beyond = max(0, distance(state, there, best) - weapon.range // 2)
            later = max(1.01 * _WORTH_STAYING, later - _LONG_RANGE * beyond)
        able = (
            foe
            for foe in (best, *self._targets)
            if not why_not_attack(state, there, foe)
            and not why_out_of_sight(state, there, foe, weapon.range)
        )
        if not self._can_loose(there) or (target := next(able, None)) is None:
            return Vantage(0.0, later, best.name)
        moved = there.turn.moved or there.at != self._figure.at
        now = self.shots.worth(replace(there, turn=_MOVED if moved else _RESTED), target)
        return Vantage(max(0.0, now), later, target.name)

    def _can_loose(self, me: Figure) -> bool:
        return bool(me.held and (me.held.loaded or not why_not_manoeuvre(self._state, me)))

    def _spell(self, there: Figure) -> Vantage:
        state, later = self._state, 0.0
        able = can_pay(state, there) and not why_no_attack_left(there)
        for worth, spell, target in self.spells.worth_casting:
            if why_out_of_sight(state, there, target, spell.range):
                continue
            later, hostile = later or worth, there.opposes(target)
            if not able or not (hostile and why_not_attack(state, there, target)):
                return Vantage(worth * able, later, target.name if hostile else None)
        return Vantage(0.0, later)

    @cached_property
    def _targets(self) -> list[Figure]:
        state, figure = self._state, self._figure
        return nsmallest(
            _MOST_TARGETS, state.enemies(figure), key=lambda foe: distance(state, figure, foe)
        )

    @cached_property
    def _chargers(self) -> list[tuple[Distance, int, float]]:
        """For each, the way to it, how far it can come and strike, and what that would cost."""
        state, figure, prices = self._state, self._figure, self._prices
        form, chargers = prices.form(figure), []
        for threat in self._threats:
            if threat.form.fire_range or threat.foe.shaken or threat.gap > threat.span + form.move:
                continue
            blow = _CHARGE * prices.best[threat.form, form].at(CHARGING_HAND)
            blow *= 0.3 if threat.dealings.engaged else 1  # it has its hands full
            ways = ways_for(state.board, figure.base)
            field = ways.to_figure(threat.foe.cells, (0,), figure.at)
            chargers.append((field, threat.span, max(0.0, blow)))
        return chargers

    @cached_property
    def _front(self) -> int:
        """How near to its quarry a caster will go."""
        if not (can_cast(self._figure) and self._goals.quarry and self._temperament.wariness):
            return 0
        ahead = [
            self._goals.to_quarry(f.at) for f in guards(self._state, self._figure, self._prices)
        ]
        # Guards that are far behind it cannot call it back from a fight.
        here = self._goals.to_quarry(self._figure.at)
        return min(min(ahead) + _BEHIND, here + 1) if ahead else 0
