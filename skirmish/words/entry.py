"""One line of the log."""

from enum import IntEnum, StrEnum

from msgspec import Struct

from skirmish.model.references import FigureId


class Weight(IntEnum):
    """How much an entry matters to the story."""

    ROUTINE = 0  # moves, holds and intents
    NOTABLE = 1  # blocks, misses and contests
    TELLING = 2  # wounds
    DECISIVE = 3  # falls, escapes and the result


class Topic(StrEnum):
    ROUND = "round"  # a heading, such as "Round 3"
    MOVE = "move"  # all that a figure does short of attacking
    BLOW = "blow"
    SPEECH = "speech"  # a player's line of narration, without quotation marks
    GOAL = "goal"
    RESULT = "result"


class Entry(Struct, frozen=True):
    text: str
    figures: tuple[FigureId, ...] = ()  # the one who acts comes first
    topic: Topic = Topic.MOVE
    weight: Weight = Weight.ROUTINE
    details: tuple[str, ...] = ()  # the dice and modifiers behind it, a line each
    side: str | None = None
    round: int = 0
    start: int = 0  # the index of its first event, among those narrated
    under_way: bool = False  # a blow whose outcome is still to come
    holds: bool = False  # a figure that does nothing, which `fold` tells with its fellows
    marches: str = ""  # for a move far from the enemy, what several do together: "march"

    @property
    def quoted(self) -> str:
        """The text, with a speaker's name and quotation marks if it is a figure's speech."""
        spoken = self.topic is Topic.SPEECH and self.figures
        return f"{self.figures[0]}: “{self.text}”" if spoken else self.text
