"""Dodging, countering and pressing: the choices of the card melee that spend something."""

from skirmish.board import Cell
from skirmish.bots.exchanges import Strike
from skirmish.bots.footwork import Footwork
from skirmish.bots.plans import best_place, having_paid
from skirmish.bots.prices import Prices, upper_hand_after_paying
from skirmish.bots.style import Style
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.initiative.cards import can_pay_to_step
from skirmish.rules.movement import dodge_places, steps
from skirmish.rules.ranges import foes_near, gap, standing_at
from skirmish.rules.reach import enemies_inside, why_not_strike

DODGE, COUNTER = o.Defend(o.Defence.DODGE), o.Defend(o.Defence.COUNTER)
_LOST_WEAPON = 1.0  # in blows: a stuck weapon drops if either figure moves


def costly_defence(
    state: State, strike: Strike, decision: Decision, prices: Prices, style: Style
) -> o.Option | None:
    """A dodge or a counter, if either does better than a block and an attack of its own."""
    if DODGE not in decision.options and COUNTER not in decision.options:
        return None
    attacker, me = strike.attacker, strike.defender
    theirs, mine = prices.form(attacker), prices.form(me)
    threat = prices.strike(
        theirs, mine, strike.gap, extra_attackers(state, attacker, me), strike.use
    )
    taken = threat.at(strike.aim is None)
    tied = attacker.standing.score == me.standing.score
    blocking = _own_blow(state, me, prices, spared=attacker if tied else None) - taken
    worths: dict[o.Option | None, float] = {None: blocking}
    if COUNTER in decision.options:
        extra = extra_attackers(state, me, attacker)
        dealt = prices.strikes[mine, theirs, strike.gap, extra].undefended
        worths[COUNTER] = dealt - threat.undefended
    if DODGE in decision.options:
        after = having_paid(state, me)
        pressed = threat.at(upper_hand_after_paying(attacker, after.standing.score))
        dodging = -pressed * _may_press(state, attacker) - style.dodge_price
        dodging -= _LOST_WEAPON * bool(me.stuck_in)
        if dodging > max(worths.values()):  # only then is the board worth a closer look
            footwork = Footwork(state, me, prices, style)
            dodging -= footwork.tiring(me)
            places = footwork.appraise(after, dodge_places(state, me, attacker), victims=())
            here = footwork.appraise(me, [me.at], victims=())[me.at]
            change = places[best_place(places)].value - here.value
            worths[DODGE] = dodging + style.ground * min(0.0, change)
    return max(worths, key=worths.__getitem__)


def _own_blow(state: State, me: Figure, prices: Prices, spared: Figure | None) -> float:
    """The attack that it has yet to make this round, from where it stands."""
    best, form = 0.0, prices.form(me)
    for foe in foes_near(state, me) if me.name in state.waiting else ():
        if foe is spared or why_not_attack(state, me, foe) or why_not_strike(state, me, foe):
            continue
        price = prices.strikes[form, prices.form(foe), gap(state, me, foe), 0]
        best = max(best, price.at(me.standing.score > foe.standing.score))
    return best


def _may_press(state: State, attacker: Figure) -> bool:
    return can_pay_to_step(attacker) and not (attacker.helpless or enemies_inside(state, attacker))


def dodge_cell(footwork: Footwork, attacker: Figure, places: list[Cell]) -> Cell:
    """A good place, and best of all one to which the attacker cannot follow."""
    state, me, prices = footwork.state, footwork.figure, footwork.prices
    appraisals = footwork.appraise(having_paid(state, me), places, victims=())
    if not _may_press(state, attacker):
        return best_place(appraisals)
    theirs, mine = prices.form(attacker), prices.form(me)

    def pressed(at: Cell) -> float:
        after = placed(state, {me.name: at})
        dodger = after.figures[me.name]
        theres = [standing_at(after, attacker, step) for step in steps(after, attacker)]
        blows = [
            (prices.strikes[theirs, mine, gap(after, t, dodger), 0].at(0.5), t) for t in theres
        ]
        for blow, there in sorted(blows, key=lambda pair: -pair[0]):
            if blow <= 0 or not why_not_strike(after, there, dodger):
                return blow
        return 0.0

    return max(appraisals, key=lambda at: appraisals[at].value - pressed(at))


def press_cell(footwork: Footwork, dodger: Figure, places: list[Cell]) -> Cell | None:
    """None to decline."""
    state, me, prices = footwork.state, footwork.figure, footwork.prices
    after = having_paid(state, me)
    forms, outscores = (
        (prices.form(me), prices.form(dodger)),
        after.standing.score > dodger.standing.score,
    )
    extra = extra_attackers(state, me, dodger)

    def blow(at: Cell) -> float:
        there = standing_at(state, me, at)
        if why_not_strike(state, there, dodger):
            return 0.0
        return prices.strikes[*forms, gap(state, there, dodger), extra].at(outscores)

    blows = {at: blow(at) for at in places}
    striking = [at for at in places if blows[at] > 0]
    if not striking:
        return None
    worths: dict[Cell | None, float] = {
        at: appraisal.value + blows[at] - footwork.style.press_price
        for at, appraisal in footwork.appraise(after, striking, victims=()).items()
    }
    worths[None] = footwork.appraise(me, [me.at], victims=())[me.at].value
    return max(worths, key=worths.__getitem__)
