"""The referee that stops at each roll and each hand, to hear what fell on the table."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, repeat
from sys import maxsize

from skirmish.engine.live import LiveReferee, Unanswered
from skirmish.engine.stream import Stream
from skirmish.engine.tabletop.wanted import HandWanted, RollWanted, Wanted, fits
from skirmish.model.cards import Card
from skirmish.model.decisions import Decision
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Answered, Rolled, Ruled
from skirmish.model.options import Option
from skirmish.model.record import Action, Typed
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.referee import Referee
from skirmish.rules.round import next_action
from skirmish.rules.rulings import carry_out


class TableReferee(LiveReferee):
    """It waits with either a `decision` or something `wanted`. Both answers go on the tape.

    An *input* is an answer, or what is typed for one roll or hand. Typed dice use up none of the
    battle's own.
    """

    def __init__(self, action: Callable[[Referee], None], start: State, stream: Stream) -> None:
        super().__init__(action, start, stream)
        self.wanted: Wanted | None = None
        self.typed: list[Typed] = []
        self.inputs = 0
        self._ahead: Iterator[Typed] = iter(())  # to take without stopping
        self._most_inputs = maxsize

    @property
    def is_done(self) -> bool:
        return self.decision is None and self.wanted is None

    def fork(self, stream: Stream) -> "TableReferee":
        twin = TableReferee(self._action, self.start, stream)
        twin.state, twin.decision, twin.wanted = self.state, self.decision, self.wanted
        twin.events, twin._tape = self.events.copy(), self._tape.copy()
        twin.typed, twin.inputs = self.typed.copy(), self.inputs
        return twin

    def run(self) -> None:
        self.decision = self.wanted = None
        super().run()

    def answer(self, decision: Decision, option: Option, narration: str = "") -> None:
        self.inputs += 1
        super().answer(decision, option, narration)

    def enter(self, typed: Typed, and_the_rest: bool = False) -> None:
        """`and_the_rest` leaves it all to the game, up to the next question or the action's end."""
        self._ahead = repeat(()) if and_the_rest else iter([typed])
        self.run()
        self._ahead = iter(())

    def follow(self, action: Action, most_inputs: int = maxsize) -> None:
        """Runs, giving a recorded action's inputs for as long as they fit."""
        self._ahead, self._most_inputs = iter(action.typed), most_inputs
        self.run()
        for event in action.events:
            if isinstance(event, Answered):
                decision, option = self.decision, event.option
                offered = decision and option in decision.options
                if not (decision and option and offered and self.inputs < most_inputs):
                    break
                self.answer(decision, option, event.narration)
        self._ahead, self._most_inputs = iter(()), maxsize

    def roll(
        self, dice: Dice, purpose: Purpose, figure: FigureId | None, needs: int | None = None
    ) -> int:
        typed = self._hear(RollWanted(dice, purpose, figure, needs))
        outcome: int | None = next(self._told, None)
        if outcome is None:
            faces = typed or self._stream.faces(dice)
            outcome = dice.read(faces)
            self.events.append(Rolled(figure, purpose, dice, faces, outcome, needs))
            self._tape.append(outcome)
        return outcome

    def deal(self, counts: Mapping[FigureId, int], deck: Sequence[Card]) -> Sequence[Card]:
        """The game deals its hands last, so it takes no card that turns up on the table."""
        left, hands = Counter(deck), dict[FigureId, Typed]()
        for number, (name, size) in enumerate(counts.items(), 1):
            wanted = HandWanted(name, size, left, number, len(counts), tuple(hands.items()))
            hands[name] = self._hear(wanted)
            left.subtract(hands[name])
        untyped = {name: size for name, size in counts.items() if not hands[name]}
        dealt = iter(super().deal(untyped, list(left.elements())))
        return [
            card for name, size in counts.items() for card in hands[name] or islice(dealt, size)
        ]

    def _hear(self, wanted: Wanted) -> Typed:
        typed: Typed | None = next(self._told, None)
        if typed is None:
            typed = next(self._ahead, None) if self.inputs < self._most_inputs else None
            if typed is None or not fits(wanted, typed):
                self.wanted = wanted
                raise Unanswered
            self.inputs += 1
            self.typed.append(typed)
            self._tape.append(typed)
        return typed


def rule_of(state: State, action: Action) -> Callable[[Referee], None] | None:
    """What ran for a recorded action: a ruling, or else whatever came next."""
    first = next(iter(action.events), None)
    if isinstance(first, Ruled) and not state.verdict:
        return partial(carry_out, ruling=first.ruling)
    return next_action(state)
