"""One nearby foe as a figure sees it: what it could do, and what else it has to think about."""

from typing import NamedTuple

from skirmish.bots.prices import Prices, upper_hand_after_paying, upper_hand_next_round
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack, why_not_move
from skirmish.rules.flanks import uncovered_enemies
from skirmish.rules.ranges import foes_within, gap, has_line
from skirmish.rules.reach import enemies_inside

# A figure at bay must first win a contest, and pay for it. What is left of its blow:
PAST_THE_POINT = 0.45
CHARGING_HAND = 0.25  # a figure that has to move first seldom keeps the upper hand


class Company(NamedTuple):
    """A foe's dealings with the figure's friends."""

    engaged: list[Figure]  # the friends that it engages or is engaged by
    in_range: bool  # whether it and a friend can come to blows where they stand
    target_now: float  # its best blow at one of them this round
    target_later: float
    under_fire: float  # their blows at it, this round and next
    extra_attackers: int
    crowded: bool  # one of them is inside its reach


class Threat:
    """`state` lacks the figure itself, so that all this holds wherever the figure goes."""

    def __init__(self, state: State, foe: Figure, figure: Figure, prices: Prices) -> None:
        self.foe = foe
        self.form = prices.form(foe)
        self.to_act = foe.name in state.waiting
        self.strikes = self.to_act and why_not_attack(state, foe, figure) is None
        self.charges = self.strikes and why_not_move(state, foe) is None
        self.span = self.form.move + self.form.range  # the widest gap that it can charge across
        self.upper_hand = upper_hand_next_round(foe, figure)
        self._state, self._team, self._prices = state, figure.team, prices
        self._company: Company | None = None

    @property
    def company(self) -> Company:
        if self._company is None:
            self._company = self._look_round()
        return self._company

    def _look_round(self) -> Company:
        state, foe, form, prices = self._state, self.foe, self.form, self._prices
        engaged, in_range, in_contact = [], False, False
        now = later = under_fire = 0.0
        chargeable: Figure | None = None
        for friend in foes_within(state, foe, form.move):
            cells, theirs = gap(state, foe, friend), prices.form(friend)
            if cells <= self.span and (not chargeable or friend.health < chargeable.health):
                chargeable = friend
            if cells > max(form.range, theirs.range):
                continue
            may_strike = self.to_act and not why_not_attack(state, foe, friend)
            sees, is_seen = has_line(state, foe, friend), has_line(state, friend, foe)
            if sees:
                price = prices.strikes[form, theirs, cells, 0]
                share = PAST_THE_POINT if prices.at_bay(form, theirs, cells) else 1
                outscores = foe.standing.score > friend.standing.score
                now = max(now, may_strike * share * price.at(outscores))
                later = max(later, share * price.at(upper_hand_next_round(foe, friend)))
            if friend.team != self._team:
                continue
            if is_seen:
                blow = prices.strikes[theirs, form, cells, 0].at(0.5)
                under_fire += blow * (0.5 + (friend.name in state.waiting))
            in_range |= sees or is_seen
            in_contact |= cells < max(form.kit.engaging, default=0)
            if (sees and cells in form.kit.engaging) or (is_seen and cells in theirs.kit.engaging):
                engaged.append(friend)
        if chargeable:
            price = prices.best[form, prices.form(chargeable)]
            later = max(later, price.at(CHARGING_HAND))
            if self.to_act and not why_not_move(state, foe):
                hand = upper_hand_after_paying(foe, chargeable.standing.score)
                now = max(now, price.at(hand) * (not why_not_attack(state, foe, chargeable)))
        extra = len(uncovered_enemies(state, foe)) if engaged else 0
        crowded = in_contact and bool(enemies_inside(state, foe))
        return Company(engaged, in_range, now, later, under_fire, extra, crowded)
