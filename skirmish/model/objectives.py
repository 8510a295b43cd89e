"""What a side is fighting for."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.board import Cell
from skirmish.model.references import FigureId, FreeText, ZoneName


class Goal(StrEnum):
    ROUT = "rout"
    DESTROY = "destroy"
    SLAY = "slay"  # takes `figure`
    HOLD = "hold"  # takes `zone` and `rounds`
    ESCAPE = "escape"  # takes `zone` and `figures`
    SURVIVE = "survive"  # takes `rounds`
    FETCH = "fetch"  # takes `zone` and `prizes`
    ESCORT = "escort"  # takes `figure` and `zone`


class Objective(Struct, frozen=True):
    kind: Goal = field(name="kind")
    figure: FigureId | None = field(name="figure", default=None)
    zone: ZoneName | None = field(name="zone", default=None)
    rounds: int = field(name="rounds", default=1)
    figures: int = field(name="figures", default=1)
    prizes: int = field(name="prizes", default=1)


class Prize(Struct, frozen=True):
    """A thing to fetch, and where it lies at first. Its name is unique in its battle."""

    name: FreeText = field(name="name")
    cell: Cell = field(name="cell")
