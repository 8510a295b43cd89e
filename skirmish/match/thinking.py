"""The computer's thinking, on a thread of its own so that a window never freezes."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread

from skirmish.match.orders import FigureOrder
from skirmish.match.orders.adjutant import Adjutant
from skirmish.model.decisions import Decision
from skirmish.model.options import Option


class Thinker:
    """It has one thought at a time, and drops one whose question or order has been taken back."""

    def __init__(self, adjutant: Adjutant) -> None:
        self._adjutant = adjutant
        self._thought: Future[Option] | None = None
        self._about: Decision | None = None
        self._under: FigureOrder | None = None

    def is_ready(self, patience: float) -> bool:
        """Sets the computer to work if it is its turn, and waits so many seconds for an answer."""
        decision, order = self._adjutant.battle.decision, self._adjutant.order_in_force
        if self._thought and (self._about is not decision or self._under != order):
            if wait([self._thought], patience).not_done:
                return False
            self._thought = None
        if self._thought is None:
            if (work := self._adjutant.thinking()) is None:
                return False
            self._thought, self._about, self._under = _on_a_thread(work), decision, order
        return not wait([self._thought], patience).not_done

    def take(self) -> Option:
        """The answer that is ready, or the error that the bot raised instead."""
        thought, self._thought = self._thought, None
        assert thought, "is_ready comes first"
        return thought.result()


def _on_a_thread(work: Callable[[], Option]) -> Future[Option]:
    """The thread is a daemon, so that a bot which never answers cannot keep the game open."""
    thought: Future[Option] = Future()

    def run() -> None:
        try:
            thought.set_result(work())
        except Exception as error:  # raised again where the answer is taken
            thought.set_exception(error)

    Thread(target=run, name="bot", daemon=True).start()
    return thought
