"""What all events share, and what players and dice said."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.options import Option
from skirmish.model.references import FigureId, FreeText, SideName
from skirmish.model.state import State


class Event(Struct, frozen=True, tag_field="event", gc=False):
    """Events form no reference cycles, so the garbage collector need not track them."""

    def seen_by(self, side: str | None, state: State) -> Self:
        """Without what that side may not know. None is an onlooker, who knows no side's secrets.

        `state` only tells who is on which side. It may be from any time since the event.
        """
        raise NotImplementedError(f"{type(self).__name__} does not say who may see it")

    @property
    def reveals(self) -> FigureId | None:
        """The figure whose secret this shows to everyone. No other side can undo past it."""
        return None


class Public(Event, frozen=True):
    """Everyone sees all of it."""

    def seen_by(self, side: str | None, state: State) -> Self:
        return self


class Opening(Public, frozen=True):
    """A blow begins, and lasts until `BlowEnded`. Any counter or riposte begins within it.

    A contest counts as a blow here, as does anything else that is shown and told as one piece.
    """

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        """Who acts, and on whom. They may be the same figure."""
        raise NotImplementedError


class BlowEnded(Public, frozen=True, tag="blow-ended"):
    """All that came of the blow has happened, and anyone that it put out has fallen."""


class Answered(Event, frozen=True, tag="answered"):
    side: SideName = field(name="side")
    figure: FigureId = field(name="figure")
    kind: Kind = field(name="kind")
    option: Option | None = field(name="option")  # None in a view that may not see it
    secret: bool = field(name="secret", default=False)
    narration: FreeText = field(name="narration", default="")

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.secret and self.side != side
        return replace(self, option=None, narration="") if hidden else self


class Rolled(Public, frozen=True, tag="rolled"):
    figure: FigureId | None = field(name="figure")
    purpose: Purpose = field(name="purpose")
    dice: Dice = field(name="dice")
    faces: tuple[int, ...] = field(name="faces")
    outcome: int = field(name="outcome")
    needs: int | None = field(
        name="needs", default=None
    )  # the least outcome that passes, for a pass-or-fail roll
