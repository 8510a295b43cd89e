"""Shots and spells."""

from msgspec import field

from skirmish.board import Cell
from skirmish.model.events.base import Opening, Public
from skirmish.model.references import (
    FigureId,
    SpellName,
    WeaponName,
)


class Loosed(Opening, frozen=True, tag="loosed"):
    """A shot, or a throw."""

    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    weapon: WeaponName = field(name="weapon")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.attacker, self.defender


class Thrown(Public, frozen=True, tag="thrown"):
    """The weapon in hand comes to lie here."""

    figure: FigureId = field(name="figure")
    cell: Cell = field(name="cell")


class Loaded(Public, frozen=True, tag="loaded"):
    """The weapon in hand is reloaded, or has been emptied."""

    figure: FigureId = field(name="figure")
    loaded: bool = field(name="loaded")


class Strayed(Public, frozen=True, tag="strayed"):
    """A shot that missed its target lands on a friend of the shooter."""

    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    victim: FigureId = field(name="victim")


class SpellCast(Opening, frozen=True, tag="spell-cast"):
    figure: FigureId = field(name="figure")
    target: FigureId = field(name="target")
    spell: SpellName = field(name="spell")
    cells: tuple[Cell, ...] = field(name="cells")  # its area

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.target


class MistRose(Public, frozen=True, tag="mist-rose"):
    cells: tuple[Cell, ...] = field(name="cells")
    rounds: int = field(name="rounds")


class MistCleared(Public, frozen=True, tag="mist-cleared"):
    """All whose last round this was."""
