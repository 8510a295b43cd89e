"""One nearby foe as a figure sees it: what it could do, and what else it has to think about."""

from functools import cached_property

from msgspec import Struct

from skirmish.bots.pins import pin_worth
from skirmish.bots.prices import Prices, upper_hand_next_round
from skirmish.bots.temperament import Temperament
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack, why_not_move
from skirmish.rules.flanks import uncovered_enemies
from skirmish.rules.ranges import foes_within, gap, has_line
from skirmish.rules.reach import enemies_inside

AT_BAY_SHARE = 0.45  # what is left of a blow that must first win a contest, and pay for it
CHARGING_HAND = 0.25  # a figure that has to move first seldom keeps the upper hand
GANG = 0.3  # about the share that each extra attacker adds to a blow


class Dealings(Struct, frozen=True):
    """A foe's dealings with the figure's friends."""

    engaged: list[Figure]  # the friends that it engages or is engaged by
    in_range: bool  # whether it and a friend can come to blows where they stand
    target_now: float  # its best blow at one of them this round
    target_later: float
    under_fire: float  # their blows at it, this round and next
    crowded: bool  # one of them is inside its reach


class Threat:
    """The figure is taken out of `state`, so that these facts hold wherever it moves to."""

    def __init__(
        self, state: State, foe: Figure, figure: Figure, prices: Prices, temperament: Temperament
    ) -> None:
        self.foe = foe
        self.form = prices.form(foe)
        self.gap = gap(state, figure, foe)
        self.strikes = foe.name in state.waiting and not why_not_attack(state, foe, figure)
        self.span = self.form.move + self.form.range  # the widest gap that it can charge across
        self._state, self._figure, self._prices, self._temperament = (
            state,
            figure,
            prices,
            temperament,
        )

    @cached_property
    def extra_attackers(self) -> int:
        """For the figure's blow at it."""
        return len(uncovered_enemies(self._state, self.foe)) if self.dealings.engaged else 0

    @cached_property
    def pinning(self) -> float:
        return pin_worth(self._state, self._figure, self.foe, self._prices, self._temperament)

    @cached_property
    def dealings(self) -> Dealings:
        state, foe, form, prices = self._state, self.foe, self.form, self._prices
        engaged, in_range, in_close = [], False, False
        now = later = under_fire = 0.0
        weakest: Figure | None = None
        for other in foes_within(state, foe, form.move):
            cells = gap(state, foe, other)
            if cells <= self.span and (not weakest or other.health < weakest.health):
                weakest = other
            if cells > state.horizon:
                continue
            theirs = prices.form(other)
            if cells > form.range and cells > theirs.range:
                continue
            sees = is_seen = has_line(state, foe, other)
            if form.kit.second_rank or theirs.kit.second_rank:
                is_seen = has_line(state, other, foe)
            if sees:
                price = prices.strikes[form, theirs, cells, 0]
                share = AT_BAY_SHARE if prices.at_bay(form, theirs, cells) else 1
                later = max(later, share * price.at(upper_hand_next_round(foe, other)))
                if self._may_strike(other):
                    now = max(now, share * price.now(foe, other))
            if other.team != self._figure.team:
                continue
            if is_seen:
                blow = prices.strikes[theirs, form, cells, 0].at(0.5)
                under_fire += blow * (0.5 + (other.name in state.waiting))
            in_range |= sees or is_seen
            in_close |= cells < max(form.kit.engaging, default=0)
            if (sees and cells in form.kit.engaging) or (is_seen and cells in theirs.kit.engaging):
                engaged.append(other)
        if weakest:
            charge_now, charge_later = self._charge(weakest)
            now, later = max(now, charge_now), max(later, charge_later)
        crowded = in_close and bool(enemies_inside(state, foe))
        return Dealings(engaged, in_range, now, later, under_fire, crowded)

    def _may_strike(self, other: Figure) -> bool:
        state = self._state
        return self.foe.name in state.waiting and not why_not_attack(state, self.foe, other)

    def _charge(self, other: Figure) -> tuple[float, float]:
        """This round and the next. Walls are overlooked."""
        price = self._prices.best[self.form, self._prices.form(other)]
        able = self._may_strike(other) and not why_not_move(self._state, self.foe)
        return able * price.after_paying(self.foe, other), price.at(CHARGING_HAND)
