"""What never changes about a figure."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.board import Cell, Size
from skirmish.model.body import Hand, Harness
from skirmish.model.weapons import ShieldSize

FigureId = str  # a figure's name, which is unique in its scenario

HEALTH_BY_SIZE = {Size.SMALL: 6, Size.MEDIUM: 8, Size.LARGE: 14, Size.HUGE: 21}
LOOKS = (
    *("human", "wizard", "elf", "dwarf", "duck"),
    *("goblin", "orc", "skeleton", "ogre", "troll"),
)


class Calling(StrEnum):
    """A figure's `class`."""

    FIGHTER = "fighter"
    HYBRID = "hybrid"
    MAGIC_USER = "magic-user"


class Sheet(Struct, frozen=True, kw_only=True, cache_hash=True, gc=False):
    name: FigureId
    side: str
    at: Cell
    profile: str | None = None
    look: str = "human"  # which miniature to paint; no rule reads it
    level: int = 1
    calling: Calling = field(default=Calling.FIGHTER, name="class")
    skill: int = 2
    size: Size = Size.MEDIUM
    mount: Size | None = None
    strength: int = field(default=10, name="str")
    dex: int = 10
    con: int = 10
    will: int = 10
    stealth: int = 0
    perception: int = 0
    move: int = 5
    health: int = HEALTH_BY_SIZE[Size.MEDIUM]
    hand: Hand = Hand.RIGHT
    hero: bool = False
    weapons: tuple[str, ...] = ()
    shield: ShieldSize = ShieldSize.NONE
    armour: Harness = Harness()

    @property
    def base(self) -> Size:
        """The size that counts on the board and for reach: a rider's is its mount's."""
        return self.mount or self.size


def bonus(score: int) -> int:
    """What a str, dex, con or will score adds to a roll."""
    return (score - 10) // 2
