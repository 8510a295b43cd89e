"""A scenario's triggers, and its prizes."""

from msgspec import field

from skirmish.model.events.base import Public
from skirmish.model.references import FigureId, PrizeName, SideName
from skirmish.model.state import Due


class SetOff(Public, frozen=True, tag="set-off"):
    """A trigger joins those that are due."""

    due: Due = field(name="due")


class DueTaken(Public, frozen=True, tag="due-taken"):
    """The first of them `fires`, unless its flags forbid it or it has fired its once."""

    fires: bool = field(name="fires")


class PrizeTaken(Public, frozen=True, tag="prize-taken"):
    figure: FigureId = field(name="figure")
    prize: PrizeName = field(name="prize")


class PrizeDropped(Public, frozen=True, tag="prize-dropped"):
    """It lies where the figure last stood."""

    figure: FigureId = field(name="figure")
    prize: PrizeName = field(name="prize")


class PrizeFetched(Public, frozen=True, tag="prize-fetched"):
    """It counts for this side, and is out of play."""

    figure: FigureId = field(name="figure")
    prize: PrizeName = field(name="prize")
    side: SideName = field(name="side")
