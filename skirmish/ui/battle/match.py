"""A battle being played in the window: its answers, its computer players and its autosave."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from threading import Thread

from skirmish.bots.driver import Driver
from skirmish.bots.orders import Orders
from skirmish.engine.battle import Battle
from skirmish.files.saves import Autosaver
from skirmish.files.settings import Settings
from skirmish.model.decisions import Kind
from skirmish.model.options import ChangeGrip, Go, Hold, Option, Ready
from skirmish.rules.ranges import foes_near

# Most answers come at once, and waiting this long for one saves a frame.
_PATIENCE_SECONDS = 0.004
_NOTICED_SECONDS = 0.3


class Match:
    def __init__(self, battle: Battle, players: Sequence[str] | None) -> None:
        self.battle, self.driver = battle, Driver(battle, players)
        self.saver = Autosaver(battle)
        self._thought: Future[Option] | None = None
        self._thinking_for = 0.0

    def follow(self, settings: Settings) -> None:
        """Takes up the standing orders."""
        self.driver.orders = Orders(**settings.orders)

    @property
    def waits_for_human(self) -> bool:
        return self._thought is None and self.driver.waits_for_human

    @property
    def ponders(self) -> bool:
        """Whether the computer has thought for long enough that the screen should say so."""
        return self._thinking_for > _NOTICED_SECONDS

    def carry_out(self, answers: Sequence[Option], narration: str = "") -> None:
        """Gives a player's answers in a row, for as long as the same figure is asked for them."""
        battle, asked = self.battle, self.battle.decision
        for place, option in enumerate(answers):
            decision = battle.decision
            if asked is None or decision is None or decision.figure != asked.figure:
                return
            if place == 0 or option in decision.options:
                self._answer(option, narration * (place == 0), chosen=place == 0)
            elif not isinstance(option, Go):  # a lone place to go to is never asked for
                return

    @property
    def has_spent_figure(self) -> bool:
        """Whether the figure that is asked has moved and has no enemy near: not worth a click.

        All that it could still do is change its weapon or grip, which it may do before it moves.
        """
        decision, state = self.battle.decision, self.battle.state
        if decision is None or decision.kind is not Kind.ACT:
            return False
        figure = state.figures[decision.figure]
        idle = all(isinstance(option, Hold | ChangeGrip | Ready) for option in decision.options)
        return idle and figure.turn.moved and bool(figure.held) and not foes_near(state, figure)

    def hold(self) -> bool:
        """Ends the figure's round for its player, unless the autosave has yet to catch up."""
        if ready := self.saver.settled:
            self._answer(Hold())
        return ready

    def think(self, seconds: float) -> bool:
        """Lets the computer work on its answer, for a moment, and says whether it gave one."""
        if self._thought is None:
            if (work := self.driver.thinking()) is None:
                return False
            self._thought = _on_a_thread(work)
        self._thinking_for += seconds
        wait([self._thought], _PATIENCE_SECONDS)
        if not (self._thought.done() and self.saver.settled):
            return False
        thought, self._thought, self._thinking_for = self._thought, None, 0
        self._answer(thought.result())
        return True

    def can_undo(self, side: str) -> bool:
        return self._thought is None and self.battle.can_undo(side)

    def undo(self, side: str) -> None:
        if self.can_undo(side):
            self.driver.undo(side)
        self.saver.update()

    def _answer(self, option: Option, narration: str = "", chosen: bool = False) -> None:
        self.driver.answer(option, narration, chosen)
        self.saver.update()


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
