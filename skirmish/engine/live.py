"""The referee that asks players and rolls dice."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from skirmish.engine.stream import Stream
from skirmish.model.apply import apply
from skirmish.model.decisions import Decision, Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Answered, Event, Rolled
from skirmish.model.options import Option
from skirmish.model.sheet import FigureId
from skirmish.model.state import State
from skirmish.rules.referee import Chosen, Found, Referee, StageReferee, Values


class _Unanswered(Exception):  # noqa: N818 - a pause, not an error
    """Unwinds an action at its first open question."""


class LiveReferee:
    """Runs one action, as often as it takes to get its questions answered.

    All that the action has been told goes on a tape: answers, rolls, surveys, and the state after
    each announcement. A new run reads the tape back, so nothing is rolled or published twice.
    """

    __slots__ = ("_action", "_cursor", "_stream", "_tape", "decision", "events", "start", "state")

    def __init__(self, action: Callable[[Referee], None], start: State, stream: Stream) -> None:
        self.start = self.state = start
        self.events: list[Event] = []
        self.decision: Decision | None = None
        self._action = action
        self._stream = stream
        self._tape: list[Any] = []
        self._cursor = 0

    def run(self) -> None:
        """Run until the action is done, or `decision` holds a question."""
        self.state, self._cursor = self.start, 0
        try:
            self._action(self)
        except _Unanswered:
            return
        self.decision = None

    def answer(self, decision: Decision, option: Option, narration: str = "") -> None:
        """Answer the open question with one of its options, and run on."""
        side, figure = decision.side, decision.figure
        self.events.append(
            Answered(side, figure, decision.kind, option, decision.secret, narration)
        )
        self._tape.append(option)
        self.run()

    def retrace(self, events: Iterable[Event]) -> None:
        """Run, giving the answers among these events for as long as they fit."""
        self.run()
        for event in events:
            if isinstance(event, Answered):
                decision, option = self.decision, event.option
                if not (decision and option and option in decision.options):
                    return
                self.answer(decision, option, event.narration)

    def mark(self) -> tuple[int, int]:
        return len(self._tape), len(self.events)

    def rewind(self, mark: tuple[int, int]) -> None:
        """Go back to the question that was open at the mark. No die may have fallen since."""
        del self._tape[mark[0] :], self.events[mark[1] :]
        self.run()

    def ask(
        self,
        kind: Kind,
        figure: FigureId,
        options: Sequence[Chosen],
        other: FigureId | None = None,
        secret: bool = False,
    ) -> Chosen:
        if len(options) == 1:
            return options[0]
        if self._cursor < len(self._tape):
            return cast(Chosen, self._read())
        side = self.state.figures[figure].sheet.side
        self.decision = Decision(kind, side, figure, options, other, secret)
        raise _Unanswered

    def roll(
        self, dice: Dice, purpose: Purpose, figure: FigureId | None, needs: int | None = None
    ) -> int:
        if self._cursor == len(self._tape):
            faces = self._stream.faces(dice)
            outcome = dice.read(faces)
            self.events.append(Rolled(figure, purpose, dice, faces, outcome, needs))
            self._tape.append(outcome)
        return cast(int, self._read())

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> bool:
        return self.roll(dice, purpose, figure, needs) >= needs

    def draw(self, count: int, among: int) -> tuple[int, ...]:
        return self.survey(lambda _: self._stream.sample(count, among))

    def survey(self, look: Callable[[State, *Values], Found], *values: *Values) -> Found:
        if self._cursor == len(self._tape):
            self._tape.append(look(self.state, *values))
        return cast(Found, self._read())

    def announce(self, event: Event) -> None:
        if self._cursor == len(self._tape):
            self.events.append(event)
            self._tape.append(apply(self.state, event))
        self.state = self._read()

    def then(self, stage: Callable[[StageReferee, *Values], None], *values: *Values) -> None:
        stage(self, *values)

    def _read(self) -> Any:
        self._cursor += 1
        return self._tape[self._cursor - 1]
