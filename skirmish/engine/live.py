"""The referee that asks players and rolls dice."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from skirmish.engine.stream import Stream
from skirmish.model.apply import apply
from skirmish.model.cards import Card
from skirmish.model.decisions import Decision, Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Answered, Event, Rolled
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.conceding import concede
from skirmish.rules.referee import Chosen, Found, Referee, StageReferee, Values

_UNTOLD: Any = object()


class Unanswered(Exception):  # noqa: N818 - a pause, not an error
    """Unwinds an action at its first open question."""


class Mark(Struct, frozen=True, gc=False):
    """How long the tape and the list of events were at some question."""

    tape: int
    events: int


class LiveReferee:
    """Runs one action, as often as it takes to get its questions answered.

    All that the action has been told goes on a tape: answers, rolls, what it looked up `once`, and
    the state after each announcement. A new run reads the tape back, so nothing happens twice.
    """

    __slots__ = ("_action", "_stream", "_tape", "_told", "decision", "events", "start", "state")

    def __init__(self, action: Callable[[Referee], None], start: State, stream: Stream) -> None:
        self.start = self.state = start
        self.events: list[Event] = []
        self.decision: Decision | None = None
        self._action = action
        self._stream = stream
        self._tape: list[Any] = []
        self._told: Iterator[Any] = iter(())

    def fork(self, stream: Stream) -> "LiveReferee":
        """A copy that waits at the same question, and rolls its further dice from `stream`."""
        twin = LiveReferee(self._action, self.start, stream)
        twin.state, twin.decision = self.state, self.decision
        twin.events, twin._tape = self.events.copy(), self._tape.copy()
        return twin

    def run(self) -> None:
        """Run until the action is done, or `decision` holds a question."""
        # Once exhausted, the iterator ignores what this run goes on to add to the tape.
        self.state, self._told = self.start, iter(self._tape)
        try:
            self._action(self)
        except Unanswered:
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

    def conceding(self, side: str) -> "LiveReferee":
        """Ends the action where it stands with a side's concession, in a referee that is done."""
        rule = partial(concede, side=side, cut_short=tuple(self.events))
        ending = LiveReferee(rule, self.state, self._stream)
        ending.run()
        ending.events[:0] = self.events
        return ending

    def retrace(self, events: Iterable[Event]) -> None:
        """Run, giving the answers among these events for as long as they fit."""
        self.run()
        for event in events:
            if isinstance(event, Answered):
                decision, option = self.decision, event.option
                if not (decision and option and option in decision.options):
                    return
                self.answer(decision, option, event.narration)

    def mark(self) -> Mark:
        return Mark(len(self._tape), len(self.events))

    def rewind(self, mark: Mark) -> None:
        """Go back to the question that was open at the mark. No die may have fallen since."""
        del self._tape[mark.tape :], self.events[mark.events :]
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
        chosen: Chosen | None = next(self._told, None)
        if chosen is None:
            side = self.state.figures[figure].side
            self.decision = Decision(kind, side, figure, options, other, secret)
            raise Unanswered
        return chosen

    def roll(
        self, dice: Dice, purpose: Purpose, figure: FigureId | None, needs: int | None = None
    ) -> int:
        outcome: int | None = next(self._told, None)
        if outcome is None:
            faces = self._stream.faces(dice, (figure, purpose))
            outcome = dice.read(faces)
            self.events.append(Rolled(figure, purpose, dice, faces, outcome, needs))
            self._tape.append(outcome)
        return outcome

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> bool:
        return self.roll(dice, purpose, figure, needs) >= needs

    def draw(self, count: int, among: int) -> tuple[int, ...]:
        return self.once(lambda _: self._stream.sample(count, among))

    def deal(self, counts: Mapping[FigureId, int], deck: Sequence[Card]) -> Sequence[Card]:
        return [deck[index] for index in self.draw(sum(counts.values()), len(deck))]

    def once(self, look: Callable[[State, *Values], Found], *values: *Values) -> Found:
        found: Found = next(self._told, _UNTOLD)
        if found is _UNTOLD:
            found = look(self.state, *values)
            self._tape.append(found)
        return found

    def announce(self, event: Event) -> None:
        state: State | None = next(self._told, None)
        if state is None:
            state = apply(self.state, event)
            self.events.append(event)
            self._tape.append(state)
        self.state = state

    def then(self, stage: Callable[[StageReferee, *Values], None], *values: *Values) -> None:
        stage(self, *values)

    def aside(self, step: Callable[[Referee, *Values], None], *values: *Values) -> None:
        step(self, *values)

    def result_of(self, step: Callable[[StageReferee, *Values], Found], *values: *Values) -> Found:
        return step(self, *values)
