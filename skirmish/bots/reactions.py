"""Dodging, countering and pressing: the choices of the card melee that spend something."""

from skirmish.board import Cell
from skirmish.bots.exchanges import CurrentStrike
from skirmish.bots.harm import denoised
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import Price, Prices
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.follow_ups import may_press
from skirmish.rules.hands import having_paid
from skirmish.rules.initiative.order import lead
from skirmish.rules.movement import dodge_keeps_attack, dodge_places, dodges_freely, steps
from skirmish.rules.ranges import foes_near, gap, standing_at
from skirmish.rules.reach import why_not_strike

DODGE, COUNTER = o.Defend(o.Defence.DODGE), o.Defend(o.Defence.COUNTER)
LOST_WEAPON = 0.5  # in blows: a stuck weapon is left behind if either figure moves
_GETTING_CLEAR = 0.6  # in blows: no other foe engages it then, and a press draws the attacker out
_CORNERED = 0.2  # the chance of running out of room before the attacker runs out of cards


def threat_of(state: State, strike: CurrentStrike, prices: Prices) -> Price:
    forms = prices.form(strike.attacker), prices.form(strike.defender)
    extra = extra_attackers(state, strike.attacker, strike.defender)
    return prices.strike(*forms, strike.gap, extra, strike.use)


def savings(
    state: State, strike: CurrentStrike, decision: Decision, prices: Prices
) -> dict[o.Option, float]:
    """What a dodge and a counter would each save over a block and an attack of its own."""
    if DODGE not in decision.options and COUNTER not in decision.options:
        return {}
    attacker, me, threat = strike.attacker, strike.defender, threat_of(state, strike, prices)
    tied = lead(attacker, me, threat.slowness) == 0
    blocking = _own_blow(state, me, prices, attacker if tied else None)
    blocking *= _lives_through(strike)
    blocking -= threat.at(strike.aim is None)
    saved: dict[o.Option, float] = {}
    if COUNTER in decision.options:
        forms, extra = (
            (prices.form(me), prices.form(attacker)),
            extra_attackers(state, me, attacker),
        )
        dealt = prices.strikes[*forms, strike.gap, extra].undefended
        saved[COUNTER] = dealt - threat.undefended - blocking
    if DODGE in decision.options:
        dodging = -_feared_press(state, strike, prices)
        if dodge_keeps_attack(state, me):
            dodging += _own_blow(state, having_paid(me), prices, attacker if tied else None)
        if me.stuck_in and not dodges_freely(state.scenario.rules):
            dodging -= LOST_WEAPON
        saved[DODGE] = dodging - blocking
    return saved


def most_that_a_dodge_adds(state: State, strike: CurrentStrike, prices: Prices) -> float:
    """To its `savings`, if no press could follow. `cost_of_dodging` then comes off."""
    steps_clear = not dodges_freely(state.scenario.rules)
    return _feared_press(state, strike, prices) + _GETTING_CLEAR * steps_clear


def _feared_press(state: State, strike: CurrentStrike, prices: Prices) -> float:
    """What `savings` expects to follow a dodge, with no look at the board: the same blow again."""
    if not may_press(state, strike.attacker):
        return 0.0
    return _press_price(state, strike, threat_of(state, strike, prices))


def _press_price(state: State, strike: CurrentStrike, blow: Price) -> float:
    attacker, me = strike.attacker, strike.defender
    share = _CORNERED if outlasts(state, me, attacker) else 1
    return share * blow.after_paying(attacker, having_paid(me))


def cost_of_dodging(positioning: Positioning, strike: CurrentStrike) -> float:
    """The press that could really follow the best dodge, and the ground that it gives up."""
    state, me, attacker = positioning.state, strike.defender, strike.attacker
    places = dodge_places(state, me, attacker)
    ground = positioning.standing(me, [me.at, *places], fighting=[me.at, *places])

    def cost(at: Cell) -> float:
        after = placed(state, {me.name: at})
        blows = pressing_blows(after, attacker, after.figures[me.name], positioning.prices)
        pressed = max((_press_price(state, strike, blow) for blow in blows.values()), default=0.0)
        return pressed + ground[me.at] - ground[at]

    return min(map(cost, places))


def _lives_through(strike: CurrentStrike) -> float:
    """The chance that the defender is still there, after a block, to strike its own blow."""
    table = strike.bluff.table
    odds = table.cells[strike.aim, table.best_reply[strike.aim]] if strike.aim else table.overall
    return denoised(sum(p for amount, p in odds.damage.items() if amount < strike.defender.health))


def outlasts(state: State, me: Figure, attacker: Figure) -> bool:
    """Whether it can go on dodging until the attacker has no card left to press with."""
    mine, theirs = (len(f.standing.cards) + f.standing.tokens for f in (me, attacker))
    return dodges_freely(state.scenario.rules) and mine > theirs


def worth_making(saved: dict[o.Option, float]) -> o.Option | None:
    best = max(saved, key=saved.__getitem__, default=None)
    return best if best and saved[best] > 0 else None


def _own_blow(state: State, me: Figure, prices: Prices, spared: Figure | None) -> float:
    """The attack that it has yet to make this round, from where it stands."""
    best, form = 0.0, prices.form(me)
    for foe in foes_near(state, me) if me.name in state.waiting else ():
        if foe is spared or why_not_attack(state, me, foe) or why_not_strike(state, me, foe):
            continue
        price = prices.strikes[form, prices.form(foe), gap(state, me, foe), 0]
        best = max(best, price.now(me, foe))
    return best


def pressing_blows(
    state: State, attacker: Figure, dodger: Figure, prices: Prices
) -> dict[Cell, Price]:
    """The attacker's blow from each step that would give it one."""
    if not may_press(state, attacker):
        return {}
    forms = prices.form(attacker), prices.form(dodger)
    extra = extra_attackers(state, attacker, dodger)
    theres = [standing_at(state, attacker, at) for at in steps(state, attacker)]
    return {
        there.at: prices.strikes[*forms, gap(state, there, dodger), extra]
        for there in theres
        if not why_not_strike(state, there, dodger)
    }


def dodge_cell(positioning: Positioning, attacker: Figure, places: list[Cell]) -> Cell:
    """A good place, and best of all one to which the attacker cannot follow."""
    state, me = positioning.state, positioning.figure
    appraisals = positioning.appraise(having_paid(me), places)

    def worth(at: Cell) -> float:
        after = placed(state, {me.name: at})
        blows = pressing_blows(after, attacker, after.figures[me.name], positioning.prices)
        pressed = max((price.at(0.5) for price in blows.values()), default=0.0)
        lost_blow = 0 if dodge_keeps_attack(state, me) else appraisals[at].blow
        lost_weapon = LOST_WEAPON * bool(me.stuck_in and at != me.at)
        return appraisals[at].value - lost_blow - lost_weapon - pressed

    return max(places, key=worth)


def presses(positioning: Positioning, dodger: Figure) -> dict[Cell | None, float]:
    """The worth of each step that gives a blow, and of declining, which is None."""
    me = positioning.figure
    after = having_paid(me)
    blows = pressing_blows(positioning.state, me, dodger, positioning.prices)
    worths: dict[Cell | None, float] = {
        at: appraisal.value + blows[at].now(after, dodger)
        for at, appraisal in positioning.appraise(after, list(blows)).items()
    }
    worths[None] = positioning.appraise(me, [me.at])[me.at].value
    return worths
