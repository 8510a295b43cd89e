"""The choices within a blow: motion, aim, defence, nudges and effects."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from skirmish.bots.bot import drawn_from
from skirmish.bots.prices import Prices
from skirmish.engine.matrix_game import Solution, solve
from skirmish.engine.odds import Odds
from skirmish.engine.tables import StrikeTable
from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.rules.ranges import gap

# What the odds, which count only damage, leave out. In points of health.
_EFFECTS = {
    o.Effect.TRIP: 1.3,
    o.Effect.DISARM: 1.2,
    o.Effect.STEP_INSIDE: 1.5,
    o.Effect.REGAIN_DISTANCE: 1.0,
    o.Effect.PUSH_BACK: 0.1,
}
_KILL = 3.0  # in points of health, on top of the damage


class Strike(NamedTuple):
    """The strike under way."""

    attacker: Figure
    defender: Figure
    use: o.Use
    gap: int
    aim: o.Aim | o.Call | None  # where it has been shown
    table: StrikeTable  # from the yard: for the two when fresh


def strike_in(view: View, prices: Prices) -> Strike:
    state = view.state
    aim: o.Aim | o.Call | None = None
    struck = next(event for event in view.action if isinstance(event, e.Struck))
    for event in view.action:
        if isinstance(event, e.Aimed) and event.zone:
            aim = o.Aim(event.zone)
        elif isinstance(event, e.Called):
            aim = o.Call(event.part)
    attacker, defender = state.figures[struck.attacker], state.figures[struck.defender]
    use, cells = o.Use(struck.weapon, struck.motion), gap(state, attacker, defender)
    table = prices.yard.tables[prices.form(attacker).kit, prices.form(defender).kit, cells, use]
    return Strike(attacker, defender, use, cells, aim, table)


def motion(view: View, decision: Decision, prices: Prices) -> o.Option:
    state = view.state
    attacker, defender = state.figures[decision.figure], state.figures[decision.other or ""]
    forms, cells = (prices.form(attacker), prices.form(defender)), gap(state, attacker, defender)
    outscores = attacker.standing.score > defender.standing.score

    def worth(use: o.Option) -> float:
        assert isinstance(use, o.Use)
        price = prices.strike(*forms, max(cells, 0), 0, use)
        return price.at(outscores) if decision.kind is Kind.MOTION else price.undefended

    return max(decision.options, key=worth)


def payoffs(strike: Strike, defences: Sequence[o.Option]) -> tuple[tuple[float, ...], ...]:
    """The attacker's mean damage less its own, for each aim against each of these defences."""
    cells, healths = strike.table.cells, (strike.attacker.health, strike.defender.health)
    return tuple(
        tuple(_balance(cells[aim, d], *healths) for d in defences if isinstance(d, o.Defend))
        for aim in strike.table.bout.aims
    )


def _balance(odds: Odds, attacker_health: int, defender_health: int) -> float:
    dealt = sum([chance * min(amount, defender_health) for amount, chance in odds.damage.items()])
    taken = sum([chance * min(amount, attacker_health) for amount, chance in odds.backlash.items()])
    return float(dealt - taken)


equilibrium = lru_cache(maxsize=4096)(solve)


def bluff(strike: Strike) -> Solution:
    """The best mixes of aims and of free defences, for an aim that lies face down."""
    return equilibrium(payoffs(strike, strike.table.bout.free_defences))


def aim(strike: Strike, decision: Decision, rng: Random) -> o.Option:
    bout = strike.table.bout
    if decision.secret:
        return drawn_from(dict(zip(bout.aims, bluff(strike).rows, strict=True)), rng)
    replies = bout.free_defences
    if decision.kind is Kind.COUNTER_AIM:
        replies = (o.Defend(o.Defence.SUSTAIN),)
    worst = dict(zip(bout.aims, map(min, payoffs(strike, replies)), strict=True))
    return max(bout.aims, key=worst.__getitem__)


def free_defence(strike: Strike, decision: Decision, rng: Random) -> o.Option:
    """The best of the defences that cost nothing beyond the strike."""
    bout = strike.table.bout
    if strike.aim is None:
        return drawn_from(dict(zip(bout.free_defences, bluff(strike).columns, strict=True)), rng)
    offered = [defence for defence in bout.free_defences if defence in decision.options]
    harms = dict(zip(offered, payoffs(strike, offered)[bout.aims.index(strike.aim)], strict=True))
    return min(offered, key=harms.__getitem__)


def by_odds(view: View, decision: Decision) -> o.Option:
    """A nudge or an effect, by the engine's odds of what follows from each."""
    struck = next(event for event in view.action if isinstance(event, e.Struck))
    attacker, defender = view.state.figures[struck.attacker], view.state.figures[struck.defender]
    sign = 1 if decision.figure == attacker.name else -1
    prospects = view.prospects()

    def worth(option: o.Option) -> tuple[float, float]:
        odds = prospects[option]
        kills = sum(p for amount, p in odds.damage.items() if amount >= defender.health)
        dies = sum(p for amount, p in odds.backlash.items() if amount >= attacker.health)
        value = sign * float(odds.balance + _KILL * (kills - dies))
        if isinstance(option, o.Pick):
            value += _EFFECTS.get(option.effect, 0) * float(1 - (kills if sign > 0 else dies))
        return round(value, 9), sign * float(odds.lands)

    return max(prospects, key=worth, default=decision.options[0])
