"""A figure's turn: each thing that it could do, and what that is worth."""

from collections.abc import Iterable, Sequence
from heapq import nlargest
from math import dist

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.contacts import LEAST_BLOW
from skirmish.bots.doors import swing_worth
from skirmish.bots.fetching import TAKING
from skirmish.bots.goals import is_pressing
from skirmish.bots.ground import edge_of_place, would_wade
from skirmish.bots.harm import loss
from skirmish.bots.positioning import Appraisal, Positioning
from skirmish.bots.prices import Price, Prices
from skirmish.bots.roles import stands_off
from skirmish.bots.temperament import NORMAL
from skirmish.bots.weapons import REARMING, WeaponPrices, is_a_friends, is_empty_handed
from skirmish.engine.branches import chance_of
from skirmish.engine.tables import contest_odds, feat_odds
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.apply import apply
from skirmish.model.dice import D6
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import (
    HOLD,
    Act,
    AttackWeapon,
    BreakAway,
    Cast,
    CloseIn,
    Feat,
    Handling,
    Move,
    Ready,
    Shoot,
    Strike,
    SwingDoor,
    TakePrize,
)
from skirmish.rules.allowances import why_not_move
from skirmish.rules.arms import arms_of
from skirmish.rules.flanks import extra_attackers, uncovered_enemies
from skirmish.rules.hands import having_paid
from skirmish.rules.initiative.order import lead, slowness
from skirmish.rules.movement import breakout, walk, way_inside
from skirmish.rules.ranges import gap, weapons_in_range
from skirmish.rules.reach import enemies_inside
from skirmish.rules.sight import is_engaged
from skirmish.rules.systems import initiative_of, melee_of

_LEAST_GAIN = 0.03  # so that a figure does not shuffle about for nothing
_DISARMING = 0.06  # the share of its worth that a foe loses with its weapon; half for damaging it
_CRAMPED = 0.25  # how much a long weapon's promise counts with an enemy inside it
_AT_ITS_RANGE = 1.0  # for how many more rounds a won contest goes on paying
_ARMED = 1.2  # in blows: for having a weapon in hand at all, to block with and to keep the shield
_SHIELD = 0.6  # in blows
_MOBILITY = 0.5  # in blows: for being able to move and dodge again
_LOADED = 0.6  # in blows

_WORTH_A_LOOK = Feat | SwingDoor | TakePrize


class Plan(Struct, frozen=True, gc=False):
    value: float
    act: Act
    cell: Cell | None = None  # where a move would end
    target: FigureId | None = None  # the enemy that it means to attack this round
    gain: float = 0.0  # of a shot or a spell


def best_places(appraisals: dict[Cell, Appraisal], start: Cell, count: int = 1) -> list[Cell]:
    """Of equals the nearest as the crow flies, so that a line advances as a line."""
    places: Iterable[Cell] = appraisals
    if count == 1 and appraisals:
        best = max([each.value for each in appraisals.values()])
        places = [at for at, each in appraisals.items() if each.value == best]
    return nlargest(count, places, key=lambda at: (appraisals[at].value, -dist(at, start)))


def strike_price(prices: Prices, state: State, attacker: Figure, defender: Figure) -> float:
    """Of a legal strike, as things stand."""
    return price_from_here(prices, state, attacker, defender).now(attacker, defender)


def price_from_here(prices: Prices, state: State, attacker: Figure, defender: Figure) -> Price:
    """With the flanks and the ground as they are, whatever the scores."""
    forms = prices.form(attacker), prices.form(defender)
    cells, extra = gap(state, attacker, defender), extra_attackers(state, attacker, defender)
    extra += edge_of_place(state, attacker, defender, prices)
    return prices.strikes[*forms, cells, extra]


def _is_cramped(state: State, figure: Figure) -> bool:
    """Whether an enemy is so far inside that its weapon cannot strike there."""
    arms = arms_of(state, figure)
    gaps = [gap(state, figure, foe) for foe in enemies_inside(state, figure)]
    return not all(arms.in_hand in arms.weapons_at.get(cells, ()) for cells in gaps)


def obvious_plan(
    state: State, figure: Figure, acts: Sequence[o.Option], prices: Prices
) -> Plan | None:
    """Most turns need no look at the board: the figure has moved, or has a sound strike."""
    form, rules = prices.form(figure), state.scenario.rules
    if not form.in_good_order or initiative_of(rules).declares_intents:
        return None
    if any(isinstance(act, _WORTH_A_LOOK) for act in acts) or stands_off(state, figure, prices):
        return None
    foes = [state.figures[act.target] for act in acts if isinstance(act, Strike)]
    if not foes:
        at_bay = any(isinstance(act, Act) and act.target for act in acts)
        return Plan(0, HOLD) if figure.turn.moved and not at_bay else None
    if _is_cramped(state, figure):
        return None
    foe = max(foes, key=lambda f: strike_price(prices, state, figure, f)) if foes[1:] else foes[0]
    strike = Plan(0, Strike(foe.name), None, foe.name)
    if figure.turn.moved:
        return strike
    if is_pressing(state, figure, prices):
        return None
    weapon = weapons_in_range(state, figure, foe)[0]
    # A move would throw away the card that gives it the upper hand.
    by_cards = initiative_of(rules).deals_cards and melee_of(rules).hides_aims
    if by_cards and lead(figure, foe, slowness(state, figure, weapon, foe)) > 0:
        return strike
    if would_wade(state, figure, figure.at):
        return None
    settled = gap(state, figure, foe) in form.kit.engaging
    return strike if settled and len(uncovered_enemies(state, figure)) < 2 else None


def best_of(state: State, figure: Figure, acts: Sequence[o.Option], prices: Prices) -> Act:
    """As `normal` sees it. If none is better than holding, that is the answer."""
    return Planner(Positioning(state, figure, prices, NORMAL)).plans(acts)[0].act


class Planner:
    def __init__(self, positioning: Positioning) -> None:
        self._positioning, self._prices = positioning, positioning.prices
        self._state, self._figure = positioning.state, positioning.figure
        quarry = positioning.goals.quarry
        self._weapons = WeaponPrices(self._state, self._figure, quarry, self._prices)
        self._paid = having_paid(self._figure)
        self._staying = self._stay(self._figure)
        self._idle = self._staying.value - self._staying.blow

    def plans(self, acts: Sequence[o.Option]) -> list[Plan]:
        """One or more for each act, the best first."""
        plans = [Plan(self._idle, HOLD)]
        for act in acts:
            match act:
                case Strike(target):
                    plans.append(Plan(self._idle + self._strike(target), act, None, target))
                case Move():
                    plans += self._moves(act)
                case CloseIn(target):
                    way = way_inside(self._state, self._figure, self._state.figures[target])
                    plans.append(self._contest(act, e.Contest.CLOSE_IN, target, way.ends))
                case BreakAway():
                    way = breakout(self._state, self._figure)
                    plans.append(self._contest(act, e.Contest.BREAK_AWAY, None, way.ends))
                case AttackWeapon(target):
                    plans.append(Plan(self._idle + self._attack_weapon(target), act, None, target))
                case Handling() if is_a_friends(self._state, self._figure, act):
                    plans.append(Plan(self._idle - 1, act))
                case Handling():
                    plans.append(self._handling(act))
                case Feat():
                    plans.append(self._feat(act))
                case SwingDoor():
                    gain = swing_worth(self._state, self._figure, self._positioning.goals, act)
                    plans.append(Plan(self._staying.value + gain if gain else self._idle - 1, act))
                case TakePrize():
                    plans.append(Plan(self._staying.value + TAKING, act))
        return sorted(plans, key=lambda plan: -plan.value)

    def _stay(self, me: Figure) -> Appraisal:
        return self._positioning.appraise(me, [me.at])[me.at]

    def _strike(self, target: FigureId) -> float:
        price = strike_price(self._prices, self._state, self._figure, self._state.figures[target])
        price += sum(t.pinning for t in self._positioning.threats if t.foe.name == target)
        return max(price, LEAST_BLOW + price / 100)  # the poorest blows still keep their order

    def _moves(self, act: Act) -> list[Plan]:
        figure, price = self._figure, _LEAST_GAIN
        if figure.stuck_in:  # the weapon would be left behind
            price += self._weapons.worth(replace(figure, stuck_in=None))
        places = self._positioning.appraise(self._paid, list(walk(self._state, figure).ends))
        best = best_places(places, figure.at, self._positioning.temperament.moves_kept)
        return [Plan(places[at].value - price, act, at, places[at].target) for at in best]

    def _manoeuvred(self) -> Figure:
        return replace(self._paid, turn=replace(self._figure.turn, manoeuvred=True))

    def _contest(
        self, act: Act, contest: e.Contest, target: FigureId | None, ends: Sequence[Cell]
    ) -> Plan:
        state, figure, prices = self._state, self._figure, self._prices
        odds, spent = contest_odds(state, figure.name, contest, target), self._manoeuvred()
        places = self._positioning.appraise(spent, ends)
        at, foe = best_places(places, figure.at)[0], state.figures[odds.terms.opponent]
        forms = prices.form(foe), prices.form(figure)
        free_blow = prices.strikes[*forms, gap(state, figure, foe), 0].undefended
        failing = self._stay(spent).value + (self._attack_weapon(target) if target else 0)
        wins = float(odds.wins)
        won = places[at].value + _AT_ITS_RANGE * self._weapons.worth(figure)
        value = wins * won + (1 - wins) * failing
        value -= float(odds.loses_badly) * free_blow * self._positioning.temperament.wariness
        return Plan(value - _LEAST_GAIN, act, at, places[at].target or target)

    def _attack_weapon(self, target: FigureId) -> float:
        state, holder = self._state, self._state.figures[target]
        if AttackWeapon(target).why_not(state, self._figure):
            return 0.0
        odds = contest_odds(state, self._figure.name, e.Contest.ATTACK_WEAPON, target)
        chance = float(odds.wins + odds.wins_well) / 2
        return chance * _DISARMING * self._prices.form(holder).worth

    def _feat(self, feat: Feat) -> Plan:
        state, figure, standoff = self._state, self._figure, self._positioning.standoff
        target = state.figures[feat.target]
        if isinstance(feat, Shoot):
            gain = standoff.shots.worth(figure, target) - self._weapons.cost_of_throwing()
        elif isinstance(feat, Cast):
            gain = standoff.spells.worth(state.scenario.spells[feat.spell], target)
        else:
            gain = self._damage_by(feat) - _LEAST_GAIN
        victim = target.name if figure.opposes(target) else None
        return Plan(self._idle + gain, feat, None, victim, gain)

    def _damage_by(self, feat: Feat) -> float:
        """The harm that it does to enemies, less that to friends. Other effects count nothing."""
        state, worth = self._state, 0.0
        for name, toll in feat_odds(state, self._figure.name, feat).tolls.items():
            victim = state.figures[name]
            share = loss(toll.damage, victim.health, victim.character.health)
            sign = 1 if self._figure.opposes(victim) else -1
            worth += sign * share * self._prices.form(victim).worth
        return worth

    def _handling(self, act: Handling) -> Plan:
        state, figure = self._state, self._figure
        event = act.outcome(figure)
        lets_go = isinstance(event, e.Lodged)
        before = self._manoeuvred() if act.spends else figure
        after = apply(replace(state, figures=state.figures | {figure.name: before}), event)
        changed = after.figures[figure.name]
        lasting = REARMING * (self._weapons.worth(changed) - self._weapons.worth(figure))
        cramped = _is_cramped(state, figure)
        if cramped and lasting < 0:
            lasting *= _CRAMPED
        lasting += _SHIELD * (changed.shield != figure.shield)
        if (
            isinstance(event, e.Readied | e.GripChanged)
            and self._weapons.keeps_its_cards_for_spells()
        ):
            lasting = 0.0
        if isinstance(event, e.Loaded):
            lasting += _LOADED * (not is_engaged(state, figure))
        elif isinstance(event, e.PickedUp) and not is_engaged(state, figure):
            lasting += _LOADED * (self._prices.form(changed).shoots and figure.held is not None)
        rearms = is_empty_handed(state, figure) and changed.held is not None
        lasting += _ARMED * rearms
        lasting += _MOBILITY * (figure.helpless - changed.helpless)
        if lasting <= 0 and not (lets_go or cramped):
            return Plan(self._idle + lasting - _LEAST_GAIN, act)
        appraisal = self._stay(changed)
        value = appraisal.value + lasting
        if rearms and not why_not_move(after, changed):  # it need not give up its move for this
            ends = list(walk(after, changed).ends)
            onward = self._positioning.appraise(having_paid(changed), ends).values()
            value = max([value, *[place.value + lasting for place in onward]])
        if lets_go:
            value += self._rearming(after, changed)
        if act.needs:
            works = float(chance_of(D6, act.needs))
            value = works * value + (1 - works) * self._stay(before).value
        return Plan(value - _LEAST_GAIN, act, None, appraisal.target)

    def _rearming(self, state: State, me: Figure) -> float:
        """Letting go is free, and lets the figure draw another weapon."""
        draws = [act for act in Ready.candidates(state, me) if not act.why_not(state, me)]
        if not draws:
            return 0.0
        planner = Planner(Positioning(state, me, self._prices, self._positioning.temperament))
        return max(0.0, max(planner._handling(act).value for act in draws) - planner._staying.value)
