"""A figure as it stands now."""

from enum import StrEnum
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.board import Cell, Size
from skirmish.model.body import Armour, Part
from skirmish.model.cards import HIDDEN, Card
from skirmish.model.character import Character
from skirmish.model.effects import Status
from skirmish.model.modifiers import Modifiers
from skirmish.model.references import FigureId, PrizeName
from skirmish.model.traits import FigureTrait, Power
from skirmish.model.weapons import Gear, Slot

Rank = tuple[int, ...]  # in the order of play: the greatest acts first


class Standing(Struct, frozen=True, gc=False):
    """A figure's initiative this round."""

    score: int = field(name="score", default=0)
    place: Rank = field(name="place", default=())
    cards: tuple[Card, ...] = field(
        name="cards", default=()
    )  # best first; all but the best are secret
    tokens: int = field(name="tokens", default=0)
    modifiers: Modifiers = field(
        name="modifiers", default=()
    )  # what the score adds up from, where it is a sum

    def best_card_only(self) -> Self:
        """As the other sides see it."""
        return replace(self, cards=self.cards[:1] + (HIDDEN,) * (len(self.cards) - 1))


class Intent(Struct, frozen=True):
    """A declared target, or destination, or neither: a hold."""

    target: FigureId | None = field(name="target", default=None)
    cell: Cell | None = field(name="cell", default=None)


class Turn(Struct, frozen=True, gc=False):
    """What a figure has used and undergone this round."""

    moved: bool = False
    manoeuvred: bool = False
    attack_spent: bool = False
    only_defends: bool = False
    dodged: bool = False
    traded: bool = False
    exerted: bool = False
    was_attacked: bool = False
    spares: tuple[FigureId, ...] = ()  # whom it blocked at equal scores
    intent: Intent | None = None


class Fate(StrEnum):
    OUT = "out"
    ESCAPED = "escaped"
    LEFT = "left"
    FLED = "fled"


_BEATEN = (Fate.OUT, Fate.FLED)


class Nerve(StrEnum):
    STEADY = "steady"
    SHAKEN = "shaken"
    FLEEING = "fleeing"


class Timed(Struct, frozen=True):
    """A status that a figure has."""

    status: Status
    last_round: int
    by: FigureId | None


class Figure(Struct, frozen=True, kw_only=True, gc=False):
    """A figure that has left the board keeps the cells where it last stood."""

    name: FigureId
    side: str
    team: str
    base: Size
    character: Character
    cells: tuple[Cell, ...]
    health: int
    fate: Fate | None = None  # None while on the board
    held: Gear | None = None  # never a natural weapon: those are always to hand
    stowed: tuple[Gear, ...] = ()
    shield: Gear | None = None
    close_grip: bool = False
    stuck_in: FigureId | None = None
    lodged: tuple[Gear, ...] = ()  # the weapons that others have left stuck in it
    armour: tuple[Armour, ...]  # in the order of `Part`; ruined pieces are gone
    wounds: tuple[tuple[Part, int], ...] = ()
    disabled: tuple[Part, ...] = ()
    prone: bool = False
    tangled: bool = False
    dazed: bool = False  # owes an attack for a blow to the head
    bleeding: bool = False
    bled_out: bool = False
    plunged: bool = False  # into a chasm, so no body lies where it last stood
    fatigue: int = 0
    statuses: tuple[Timed, ...] = ()
    traits: tuple[FigureTrait, ...] = ()  # the character's, as the scenario defines them
    powers: frozenset[Power] = frozenset()  # of all those traits
    spells_cast: int = 0
    nerve: Nerve = Nerve.STEADY
    prizes: tuple[PrizeName, ...] = ()
    standing: Standing = Standing()
    turn: Turn = Turn()

    @property
    def at(self) -> Cell:
        return self.cells[0]

    @property
    def hurt(self) -> bool:
        return self.health * 2 <= self.character.health

    @property
    def helpless(self) -> bool:
        return self.prone or self.tangled

    @property
    def shaken(self) -> bool:
        """A figure that is fleeing is shaken too."""
        return self.nerve is not Nerve.STEADY

    @property
    def beaten(self) -> bool:
        """Out, or fled: objectives count the two alike."""
        return self.fate in _BEATEN

    def opposes(self, other: "Figure") -> bool:
        """Whether the other is an enemy that is still on the board."""
        return other.team != self.team and other.fate is None

    @property
    def worn(self) -> dict[Part, Armour]:
        return dict(zip(Part, self.armour, strict=True))

    def in_slot(self, slot: Slot) -> Gear | None:
        return self.held if slot is Slot.WEAPON else self.shield
