"""A side's place at a match: all that a front end holds of the battle."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

from skirmish.engine.battle import Battle
from skirmish.engine.view import View
from skirmish.match.orders import FigureOrder, FigureOrders
from skirmish.match.orders.giving import figures_of
from skirmish.match.updates import Update
from skirmish.model.apply import apply_all
from skirmish.model.events import Event
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state


class Host(Protocol):
    """Where a seat sends its answers."""

    def answer(
        self, side: str | None, options: Sequence[Option], narration: str, chosen: bool
    ) -> None: ...

    def order(self, side: str | None, orders: Mapping[FigureId, FigureOrder]) -> None: ...

    def cancel(self, side: str | None, names: Iterable[FigureId]) -> None: ...

    def undo(self, side: str | None) -> None: ...

    def concede(self, side: str | None) -> None: ...


class Seat:
    """It knows only the scenario and the updates that it has received. None is an onlooker."""

    def __init__(self, host: Host, scenario: Scenario, side: str | None) -> None:
        self.side = side
        self.may_undo = False
        self.orders: FigureOrders = {}
        self.orders_ended = ""
        self._host = host
        self._opening = opening_state(scenario)
        self._past: list[Event] = []  # of the actions that are over
        self._state = self._opening  # after those
        self.view = View(side, self._state, None, self._past, self._state, (), Battle.at)

    def receive(self, update: Update) -> None:
        events = self.view.action
        if update.start < self.view.event_count:  # after an undo, it starts again from the opening
            events, self._past, self._state = self.view.events[: update.start], [], self._opening
        events += update.events
        cut = len(events) - update.under_way
        over, action = events[:cut], events[cut:]
        self._past += over
        self._state = apply_all(self._state, over)
        state = apply_all(self._state, action)
        self.view = View(
            self.side, state, update.decision, self._past, self._state, action, Battle.at
        )
        self.may_undo = update.may_undo
        self.orders, self.orders_ended = update.orders, update.orders_ended

    def answer(self, options: Sequence[Option], narration: str = "", chosen: bool = True) -> None:
        """One click or typed line, which may be several answers, such as a move and a strike.

        Raises RefusedError if the first is refused. One that the player has not `chosen` is passed
        over by an undo.
        """
        self._host.answer(self.side, options, narration, chosen)

    def order(self, orders: FigureOrders) -> None:
        """Gives orders from `orders.giving`, at any time. They replace those figures' old ones."""
        self._host.order(self.side, orders)

    def cancel(self, names: Iterable[FigureId] | None = None) -> None:
        """Cancels these figures' orders, or by default everyone's, at any time."""
        self._host.cancel(self.side, self.orders if names is None else names)

    def undo(self) -> None:
        """Back to the player's last own choice. Raises RefusedError unless `may_undo`."""
        self._host.undo(self.side)

    @property
    def may_concede(self) -> bool:
        """Whether the battle goes on, with figures of this side on the board."""
        return self.view.decision is not None and bool(figures_of(self.view.state, self.side))

    def concede(self) -> None:
        """At any time. Raises RefusedError unless `may_concede`."""
        self._host.concede(self.side)
