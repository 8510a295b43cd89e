"""A figure's turn: each thing that it could do, and what that is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.footwork import Appraisal, Footwork
from skirmish.bots.prices import Prices
from skirmish.engine.odds import chance_of
from skirmish.engine.tables import contest_odds
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.apply import apply
from skirmish.model.dice import D6
from skirmish.model.figure import Figure
from skirmish.model.sheet import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.initiative.cards import discarding
from skirmish.rules.legality import HOLD, why_not
from skirmish.rules.movement import breakout, walk, way_inside
from skirmish.rules.ranges import gap
from skirmish.rules.turn import WORKS_FREE_ON

_BOTHER = 0.03  # so that a figure does not shuffle about for nothing
_DISARMING = 0.12  # the share of its worth that a foe loses with its weapon; half for damaging it
_SHIELD = 0.6  # in blows
_MOBILITY = 0.5  # in blows: for being able to move and dodge again
_IDEAL_GAP = 0.15  # a weapon counts for this share more for each cell that it keeps a foe off


class Plan(NamedTuple):
    value: float
    act: o.Act
    cell: Cell | None = None  # where a move would end
    target: FigureId | None = None  # whom it means to attack this round


def having_paid(state: State, figure: Figure) -> Figure:
    """The figure after the card that a move, a manoeuvre, a dodge or a press costs."""
    if not figure.standing.cards:
        return figure
    discard, standing = discarding(figure), figure.standing
    standing = replace(standing, cards=standing.cards[1:], score=discard.score, place=discard.place)
    return replace(figure, standing=standing)


def best_place(appraisals: dict[Cell, Appraisal]) -> Cell:
    return max(appraisals, key=lambda at: appraisals[at].value)


def strike_price(prices: Prices, state: State, attacker: Figure, defender: Figure) -> float:
    """Of a legal strike, as things stand."""
    forms = prices.form(attacker), prices.form(defender)
    cells, extra = gap(state, attacker, defender), extra_attackers(state, attacker, defender)
    price = prices.strikes[*forms, cells, extra]
    return price.at(attacker.standing.score > defender.standing.score)


def side_effect(state: State, figure: Figure, act: o.Act) -> e.Event | None:
    """What a manoeuvre without a contest does, if it works."""
    name = figure.name
    match act:
        case o.StandUp():
            return e.StoodUp(name)
        case o.Ready(gear):
            return e.Readied(name, gear)
        case o.ChangeGrip():
            return e.GripChanged(name, not figure.close_grip)
        case o.PickUp(thing):
            return e.PickedUp(name, thing)
        case o.PullFree():
            return e.Unstuck(name)
        case o.Untangle():
            return e.Untangled(name)
        case o.LetGo():
            return e.Dropped(name, Slot.WEAPON)
    return None


class Planner:
    def __init__(self, footwork: Footwork) -> None:
        self.footwork = footwork
        self._state, self._figure = footwork.state, footwork.figure
        self._prices, self._style = footwork.prices, footwork.style
        self._paid = having_paid(self._state, self._figure)
        self._staying = self._stay(self._figure)
        self._idle = self._staying.value - self._staying.blow

    def plans(self, acts: Sequence[o.Option]) -> list[Plan]:
        """One or more for each act, the best first."""
        plans = [Plan(self._idle, HOLD)]
        for act in acts:
            match act:
                case o.Strike(target):
                    plans.append(Plan(self._idle + self._strike(target), act, None, target))
                case o.Move():
                    plans += self._moves(act)
                case o.CloseIn(target):
                    plans.append(self._close_in(act, self._state.figures[target]))
                case o.BreakAway():
                    plans.append(self._break_away(act))
                case o.AttackWeapon(target):
                    plans.append(Plan(self._idle + self._attack_weapon(target), act, None, target))
                case _ if isinstance(act, o.Act) and act != HOLD:
                    plans.append(self._manoeuvre(act))
        return sorted(plans, key=lambda plan: -plan.value)

    def _stay(self, me: Figure) -> Appraisal:
        return self.footwork.appraise(me, [me.at])[me.at]

    def _strike(self, target: FigureId) -> float:
        footwork = self.footwork
        price = strike_price(self._prices, self._state, self._figure, self._state.figures[target])
        price += sum(footwork.pinning(t) for t in footwork.threats if t.foe.name == target)
        return max(price - footwork.tiring(self._figure), 0.05 + price / 100)

    def _moves(self, act: o.Act) -> Iterator[Plan]:
        figure = self._figure
        lost = figure.standing.score - self._paid.standing.score
        price = _BOTHER + self._style.lower_hand * lost * self._in_danger()
        ends = walk(self._state, figure).ends
        for at, appraisal in self.footwork.appraise(self._paid, ends).items():
            value = appraisal.value - price
            if figure.stuck_in:  # the weapon would drop
                value -= self._style.rearming * self._potency(replace(figure, stuck_in=None)) / 2
            yield Plan(value, act, at, appraisal.target)

    def _in_danger(self) -> bool:
        state, figure = self._state, self._figure
        return any(t.strikes and gap(state, figure, t.foe) <= t.span for t in self.footwork.threats)

    def _close_in(self, act: o.Act, holder: Figure) -> Plan:
        ends = way_inside(self._state, self._figure, holder).ends
        return self._contest(act, e.Contest.CLOSE_IN, holder.name, ends)

    def _break_away(self, act: o.Act) -> Plan:
        ends = breakout(self._state, self._figure).ends
        return self._contest(act, e.Contest.BREAK_AWAY, None, ends)

    def _contest(
        self, act: o.Act, contest: e.Contest, target: FigureId | None, ends: list[Cell]
    ) -> Plan:
        state, figure, prices = self._state, self._figure, self._prices
        odds = contest_odds(state, figure.name, contest, target)
        spent = replace(self._paid, turn=replace(figure.turn, manoeuvred=True))
        appraisals = self.footwork.appraise(spent, ends)
        at = best_place(appraisals)
        foe = state.figures[odds.terms.opponent]
        free_blow = prices.strikes[
            prices.form(foe), prices.form(figure), gap(state, figure, foe), 0
        ]
        failing = self._stay(spent).value + (self._attack_weapon(target) if target else 0)
        value = odds.wins * appraisals[at].value + (1 - odds.wins) * failing
        value -= odds.loses_badly * free_blow.undefended * self._style.wariness
        return Plan(value - _BOTHER, act, at, appraisals[at].target or target)

    def _attack_weapon(self, target: FigureId) -> float:
        state, holder = self._state, self._state.figures[target]
        if holder.held is None:
            return 0.0
        odds = contest_odds(state, self._figure.name, e.Contest.ATTACK_WEAPON, target)
        chance = float(odds.wins + odds.wins_well) / 2
        return chance * _DISARMING * self._prices.form(holder).worth

    def _manoeuvre(self, act: o.Act) -> Plan:
        state, figure = self._state, self._figure
        event = side_effect(state, figure, act)
        assert event is not None
        free = isinstance(act, o.LetGo)
        before = figure if free else replace(self._paid, turn=replace(figure.turn, manoeuvred=True))
        after = apply(replace(state, figures=state.figures | {figure.name: before}), event)
        changed = after.figures[figure.name]
        appraisal = self._stay(changed)
        lasting = self._style.rearming * (self._potency(changed) - self._potency(figure))
        lasting += _SHIELD * (changed.shield != figure.shield)
        lasting += _MOBILITY * (figure.helpless - changed.helpless)
        value = appraisal.value + lasting
        if free:
            value += self._after_letting_go(after, changed)
        if isinstance(act, o.PullFree | o.Untangle):
            works = float(chance_of(D6, WORKS_FREE_ON))
            value = works * value + (1 - works) * self._stay(before).value
        return Plan(value - _BOTHER, act, None, appraisal.target)

    def _after_letting_go(self, state: State, me: Figure) -> float:
        """Letting go is free, and the weapon can then be picked up without a roll."""
        acts = [o.PickUp(thing) for thing in state.ground[-1:]]
        if why_not(state, me, acts[0]):
            return 0.0
        planner = Planner(Footwork(state, me, self._prices, self._style))
        return max(0.0, planner._manoeuvre(acts[0]).value - planner._staying.value)

    def _potency(self, me: Figure) -> float:
        """What its arms are good for against its quarry, with time to choose the range."""
        quarry, form = self.footwork.errand.quarry, self._prices.form(me)
        if quarry is None:
            return 0.0
        blow = max(0.0, self._prices.best[form, self._prices.form(quarry)].at(0.5))
        return blow * (1 + _IDEAL_GAP * max(form.kit.engaging, default=0))
