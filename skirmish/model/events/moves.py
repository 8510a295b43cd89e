"""Moves and manoeuvres."""

from enum import StrEnum

from msgspec import field

from skirmish.board import Cell, Terrain
from skirmish.model.events.base import Opening, Public
from skirmish.model.modifiers import Modifiers
from skirmish.model.references import FigureId
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear


class Gait(StrEnum):
    WALK = "walk"
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    DODGE = "dodge"
    PRESS = "press"
    PUSHED = "pushed"
    FLIGHT = "flight"
    PLACED = "placed"  # by an effect


class Moved(Public, frozen=True, tag="moved"):
    figure: FigureId = field(name="figure")
    path: tuple[Cell, ...] = field(name="path")  # without the start
    gait: Gait = field(name="gait")


class Escaped(Public, frozen=True, tag="escaped"):
    figure: FigureId = field(name="figure")


class Contest(StrEnum):
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    ATTACK_WEAPON = "attack-weapon"


class Tried(Opening, frozen=True, tag="tried"):
    figure: FigureId = field(name="figure")
    opponent: FigureId = field(name="opponent")
    contest: Contest = field(name="contest")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.opponent


class Contested(Public, frozen=True, tag="contested"):
    """Won when the margin is above 0."""

    figure: FigureId = field(name="figure")
    opponent: FigureId = field(name="opponent")
    contest: Contest = field(name="contest")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")


class Exerted(Public, frozen=True, tag="exerted"):
    """The figure attacked this foe, which counts towards the fatigue of both."""

    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")


class StoodUp(Public, frozen=True, tag="stood-up"):
    figure: FigureId = field(name="figure")


class Readied(Public, frozen=True, tag="readied"):
    figure: FigureId = field(name="figure")
    gear: Gear = field(name="gear")


class GripChanged(Public, frozen=True, tag="grip-changed"):
    figure: FigureId = field(name="figure")
    close: bool = field(name="close")


class PickedUp(Public, frozen=True, tag="picked-up"):
    figure: FigureId = field(name="figure")
    thing: Lying = field(name="thing")


class Unstuck(Public, frozen=True, tag="unstuck"):
    figure: FigureId = field(name="figure")


class Lodged(Public, frozen=True, tag="lodged"):
    """The figure loses hold of its stuck weapon, which stays in the victim."""

    figure: FigureId = field(name="figure")


class Wrenched(Public, frozen=True, tag="wrenched"):
    """The figure works a lodged weapon out, and takes it in hand."""

    figure: FigureId = field(name="figure")
    victim: FigureId = field(name="victim")
    gear: Gear = field(name="gear")


class Dislodged(Public, frozen=True, tag="dislodged"):
    """A lodged weapon comes free, and lies where its victim fell."""

    victim: FigureId = field(name="victim")
    gear: Gear = field(name="gear")


class Untangled(Public, frozen=True, tag="untangled"):
    figure: FigureId = field(name="figure")


class DoorSwung(Public, frozen=True, tag="door-swung"):
    """The door's cells become this terrain, which is open or shut."""

    figure: FigureId = field(name="figure")
    cells: tuple[Cell, ...] = field(name="cells")
    terrain: Terrain = field(name="terrain")


class Plunged(Public, frozen=True, tag="plunged"):
    """Pushed into a chasm, at this place. It keeps the cells from which it was pushed."""

    figure: FigureId = field(name="figure")
    by: FigureId = field(name="by")
    at: Cell = field(name="at")
