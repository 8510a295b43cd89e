"""Who answers each question: a figure's order first, and then the driver."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from skirmish.bots import Bot
from skirmish.bots.driver import Driver, bot_for_seat
from skirmish.engine.view import View
from skirmish.match.orders.attacking import attack_answer
from skirmish.match.orders.formation import distances_to
from skirmish.match.orders.giving import TURNS
from skirmish.match.orders.kinds import Assault, Delegate, FigureOrder, FigureOrders, March, Wait
from skirmish.match.orders.lapsing import reviewed
from skirmish.match.orders.marching import door_to_open, next_step, party_of
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Go, Option, Target
from skirmish.model.references import FigureId
from skirmish.model.scenario import STAND_IN
from skirmish.rules.acts import HOLD, MOVE


class Adjutant:
    """Keeps the orders of each person's side. Call `review` whenever they or the battle change."""

    def __init__(self, driver: Driver) -> None:
        self.battle, self._driver = driver.battle, driver
        self.orders: dict[str, FigureOrders] = {side: {} for side in driver.humans}
        self.reasons: dict[str, str] = {}
        """Why each side's orders last came to an end, until that side next chooses anything."""
        self._bots = {
            side: bot_for_seat(STAND_IN, self.battle.seed, seat)
            for seat, side in enumerate(driver.players)
            if side in driver.humans
        }

    def change(self, side: str, changes: dict[FigureId, FigureOrder | None]) -> None:
        """None cancels a figure's order. Any change ends a hand-over of the whole side."""
        kept = {
            name: replace(order, whole_side=False) if isinstance(order, Delegate) else order
            for name, order in self.orders[side].items()
        }
        self.orders[side] = {name: order for name, order in (kept | changes).items() if order}

    def review(self) -> None:
        decision = self.battle.decision
        for side, orders in self.orders.items():
            if decision is None:
                self.orders[side] = {}
            elif orders:
                self.orders[side], reason = reviewed(self.battle.state, decision, side, orders)
                if reason:
                    self.reasons[side] = reason

    @property
    def order_in_force(self) -> FigureOrder | None:
        """The one that answers the battle's question, if any does."""
        if (decision := self.battle.decision) is None:
            return None
        order = self.orders.get(decision.side, {}).get(decision.figure)
        if isinstance(order, Wait | March):
            walks = isinstance(order, March) and decision.kind is Kind.WHERE
            return order if walks or decision.kind in TURNS else None
        return order

    @property
    def waits_for_human(self) -> bool:
        return self.order_in_force is None and self._driver.waits_for_human

    def thinking(self) -> Callable[[], Option] | None:
        """As the driver's. Its answer is good only while `order_in_force` stays the same, too."""
        decision = self.battle.decision
        if decision is None or self.order_in_force is None:
            return self._driver.thinking()
        side = decision.side
        return partial(
            answer_under, self.battle.view(side), decision, self.orders[side], self._bots[side]
        )


def answer_under(view: View, decision: Decision, orders: FigureOrders, bot: Bot) -> Option:
    """For a figure whose order is in force. The bot settles whatever the order leaves open."""
    match order := orders[decision.figure]:
        case Wait():
            return HOLD
        case March():
            return _marching(view, decision, orders, order)
        case Assault(target):
            return attack_answer(view, decision, target, bot)
        case Delegate():
            return bot.choose(view, decision)


def _marching(view: View, decision: Decision, orders: FigureOrders, march: March) -> Option:
    state, options = view.state, decision.options
    figure, party = state.figures[decision.figure], party_of(orders, march)
    if decision.kind is not Kind.WHERE:
        door = door_to_open(state, figure, party)
        if door and door in options:
            return door
        if door and decision.kind is Kind.INTENT:  # only a declared target allows a manoeuvre
            return next((option for option in options if isinstance(option, Target)), HOLD)
        return MOVE if MOVE in options and next_step(state, figure, party) else HOLD
    if step := next_step(state, figure, party):
        return Go(step)
    # The player chose to move or to break away, and gave the order before saying where.
    left = distances_to(state.board, march.place, figure.base)
    return Go(min((option.cell for option in options if isinstance(option, Go)), key=left))
