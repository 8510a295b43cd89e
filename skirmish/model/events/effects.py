"""What effects do."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from skirmish.board import Cell, Terrain
from skirmish.model.character import Character, Placement
from skirmish.model.effects import Ruling, Status
from skirmish.model.events.base import Event, Opening, Public
from skirmish.model.figure import Standing
from skirmish.model.objectives import Objective
from skirmish.model.references import FigureId, FreeText, SideName
from skirmish.model.state import State


class Performed(Opening, frozen=True, tag="performed"):
    """An act that is made of effects. It brings its own `words`, which follow the figure's name."""

    figure: FigureId = field(name="figure")
    target: FigureId = field(name="target")
    words: FreeText = field(name="words")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.target


class StatusActed(Opening, frozen=True, tag="status-acted"):
    """As the round ends. A trait does the same, under its name."""

    figure: FigureId = field(name="figure")
    status: FreeText = field(name="status")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.figure


class Ruled(Public, frozen=True, tag="ruled"):
    """The events of its effect follow."""

    ruling: Ruling = field(name="ruling")


class Healed(Public, frozen=True, tag="healed"):
    """Health rises by `amount`, and stops when it is full."""

    figure: FigureId = field(name="figure")
    amount: int = field(name="amount")


class StatusGiven(Public, frozen=True, tag="status-given"):
    figure: FigureId = field(name="figure")
    status: Status = field(name="status")
    rounds: int = field(name="rounds")
    by: FigureId | None = field(name="by")


class StatusEnded(Public, frozen=True, tag="status-ended"):
    figure: FigureId = field(name="figure")
    status: FreeText = field(name="status")


class Drew(Event, frozen=True, tag="drew"):
    figure: FigureId = field(name="figure")
    standing: Standing = field(name="standing")  # with the new card

    def seen_by(self, side: str | None, state: State) -> Self:
        if state.is_on(side, self.figure):
            return self
        return replace(self, standing=self.standing.best_card_only())


class Entered(Public, frozen=True, tag="entered"):
    placement: Placement = field(name="placement")


class Left(Public, frozen=True, tag="left"):
    figure: FigureId = field(name="figure")


class Returned(Public, frozen=True, tag="returned"):
    """With its wounds and what it still carries, but in no condition, and not yet in the order."""

    figure: FigureId = field(name="figure")
    at: Cell = field(name="at")


class Mended(Public, frozen=True, tag="mended"):
    """None of its parts is disabled any more."""

    figure: FigureId = field(name="figure")


class TerrainChanged(Public, frozen=True, tag="terrain-changed"):
    cells: tuple[Cell, ...] = field(name="cells")
    terrain: Terrain = field(name="terrain")


class Said(Public, frozen=True, tag="said"):
    figure: FigureId | None = field(name="figure")  # None for the narrator
    text: FreeText = field(name="text")


class FlagSet(Public, frozen=True, tag="flag-set"):
    flag: FreeText = field(name="flag")
    on: bool = field(name="on")


class ObjectivesChanged(Public, frozen=True, tag="objectives-changed"):
    side: SideName = field(name="side")
    objectives: tuple[Objective, ...] = field(name="objectives")


class Staunched(Public, frozen=True, tag="staunched"):
    figure: FigureId = field(name="figure")


class Altered(Public, frozen=True, tag="altered"):
    figure: FigureId = field(name="figure")
    character: Character = field(name="character")  # with the same name, base and health


class SideChanged(Public, frozen=True, tag="side-changed"):
    """Its hand is thrown in unseen, so that it takes no secret with it."""

    figure: FigureId = field(name="figure")
    side: SideName = field(name="side")
