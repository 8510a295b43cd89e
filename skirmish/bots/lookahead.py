"""Playing out what would follow from a choice, without dice.

One blow's luck is many times the difference between two good moves, so rolling it would take
hundreds of trials to tell them apart. Each blow is entered at its expected worth instead.
"""

from heapq import nsmallest

from skirmish.board import Cell
from skirmish.bots.ground import edge_of_place
from skirmish.bots.plans import Plan, Planner, obvious_plan, strike_price
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import Price, Prices, upper_hand_next_round
from skirmish.bots.reactions import pressing_blows
from skirmish.bots.temperament import NORMAL
from skirmish.bots.threats import AT_BAY_SHARE, CHARGING_HAND
from skirmish.model import events as e
from skirmish.model.apply import apply, placed
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Feat, Move, Strike, legal_acts
from skirmish.rules.allowances import why_not_attack, why_not_move
from skirmish.rules.flanks import uncovered_enemies
from skirmish.rules.hands import after_paying
from skirmish.rules.movement import dodge_keeps_attack
from skirmish.rules.ranges import gap, has_line
from skirmish.rules.reach import enemies_inside
from skirmish.rules.sight import is_engaged, why_out_of_sight
from skirmish.rules.systems import initiative_of

_CAST = 12  # the figures nearest the one that decides; the others are left as they stand
_NEXT_ROUND = 0.95  # a blow then, against one now
_MAY_NOT_GET_THERE = 0.85  # what is left of a blow that needs a move first


class Lookahead:
    """Scores what one figure could do, in blows for its team."""

    def __init__(self, state: State, figure: Figure, prices: Prices) -> None:
        self._figure, self._prices = figure, prices
        nearest = nsmallest(_CAST, state.on_board(), key=lambda other: gap(state, figure, other))
        self._cast = [other.name for other in nearest]
        self._forms = {other.name: prices.form(other) for other in nearest}

    def yet_to_act(self, state: State) -> list[FigureId]:
        return [name for name in self._cast if name in state.waiting]

    def after_plan(self, state: State, plan: Plan, turns: int) -> float:
        """Further `turns` are played as `normal` would. That needs an imagined state."""
        state, score = self._perform(state, self._figure, plan)
        for _ in range(turns):
            if not (waiting := self.yet_to_act(state)):
                break
            figure = state.figures[max(waiting, key=state.waiting.__getitem__)]
            options = legal_acts(state, figure)
            reply = obvious_plan(state, figure, options, self._prices, NORMAL)
            reply = (
                reply or Planner(Positioning(state, figure, self._prices, NORMAL)).plans(options)[0]
            )
            state, blow = self._perform(state, figure, reply)
            score += self._sign(figure) * blow
        return score + self.outlook(state)

    def after_dodge(self, state: State, attacker: FigureId, to: Cell) -> float:
        """In an imagined state, with the attacker pressing for its best blow."""
        name = self._figure.name
        state = _stepped(state, name, to)
        if not dodge_keeps_attack(state, self._figure):
            state = apply(state, e.Spent(name, e.Allowance.ATTACK))
        blows = pressing_blows(state, state.figures[attacker], state.figures[name], self._prices)
        if not blows:
            return self.outlook(state)
        return self.after_press(state, attacker, name, max(blows, key=lambda at: blows[at].hidden))

    def after_press(self, state: State, attacker: FigureId, dodger: FigureId, to: Cell) -> float:
        state = _stepped(state, attacker, to)
        pair = state.figures[attacker], state.figures[dodger]
        return self._sign(pair[0]) * strike_price(self._prices, state, *pair) + self.outlook(state)

    def outlook(self, state: State) -> float:
        """An estimate of the blows still to come this round, and those of the next."""
        cast = [state.figures[name] for name in self._cast]
        engagers: dict[FigureId, list[Figure]] = {}
        total = 0.0
        for figure in cast:
            foes = [foe for foe in cast if foe.team != figure.team]
            total += self._sign(figure) * self._blows(state, figure, foes, engagers)
        return total

    def _sign(self, figure: Figure) -> int:
        return 1 if figure.team == self._figure.team else -1

    def _perform(self, state: State, figure: Figure, plan: Plan) -> tuple[State, float]:
        """The state afterwards, and the worth of any blow. A manoeuvre is only guessed at."""
        name, prices = figure.name, self._prices
        if isinstance(plan.act, Move) and plan.cell:
            return apply(_stepped(state, name, plan.cell), e.Spent(name, e.Allowance.MOVE)), 0.0
        after = apply(state, e.Finished(name))
        if plan.target is None or isinstance(plan.act, Feat):
            return after, plan.gain
        foe = state.figures[plan.target]
        if initiative_of(state.scenario.rules).declares_intents:
            after = apply(after, e.Finished(foe.name))
        if isinstance(plan.act, Strike):
            return after, strike_price(prices, state, figure, foe)
        price = prices.best[prices.form(figure), prices.form(foe)]
        return after, AT_BAY_SHARE * price.at(CHARGING_HAND)

    def _blows(
        self, state: State, figure: Figure, foes: list[Figure], engagers: dict[str, list[Figure]]
    ) -> float:
        """Its best blow this round, and its best the next."""
        form, waits = self._forms[figure.name], figure.name in state.waiting
        moves = waits and not why_not_move(state, figure)
        now = later = 0.0
        if form.fire_range and not is_engaged(state, figure):
            seen = [f for f in foes if not why_out_of_sight(state, figure, f, form.fire_range)]
            later = max((self._prices.shots[form, self._forms[f.name]] for f in seen), default=0.0)
            now = later * waits
        for foe in foes:
            cells = gap(state, figure, foe)
            if cells > form.move + form.range:
                continue
            strikes = waits and not why_not_attack(state, figure, foe)
            if price := self._from_here(state, figure, foe, engagers):
                now = max(now, strikes * price.now(figure, foe))
                later = max(later, price.at(upper_hand_next_round(figure, foe)))
                continue
            theirs = self._forms[foe.name]
            price, kept_off = self._prices.best[form, theirs], theirs.kit.reach > form.kit.reach
            share = AT_BAY_SHARE if kept_off else _MAY_NOT_GET_THERE
            if strikes and moves:
                now = max(now, share * price.after_paying(figure, foe))
            later = max(later, share * price.at(CHARGING_HAND))
        return now + _NEXT_ROUND * later

    def _from_here(
        self, state: State, figure: Figure, foe: Figure, engagers: dict[str, list[Figure]]
    ) -> Price | None:
        """Its strike without a move, if it has one. `engagers` caches who engages each foe."""
        forms, cells = (self._forms[figure.name], self._forms[foe.name]), gap(state, figure, foe)
        if cells not in forms[0].kit.striking or not has_line(state, figure, foe):
            return None
        if self._prices.at_bay(*forms, cells) and not enemies_inside(state, foe):
            return None
        if foe.name not in engagers:
            engagers[foe.name] = uncovered_enemies(state, foe)
        extra = sum(other.name != figure.name for other in engagers[foe.name])
        extra += edge_of_place(state, figure, foe, self._prices)
        return self._prices.strikes[*forms, cells, extra]


def _stepped(state: State, name: FigureId, to: Cell) -> State:
    """Having gone there, and paid a card if it holds any."""
    return placed(after_paying(state, name), {name: to})
