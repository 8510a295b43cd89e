"""Who a figure is, in any battle, and where a battle places it."""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.board import Cell, Size
from skirmish.model.body import Hand, Harness
from skirmish.model.habits import Habit
from skirmish.model.references import FreeText, SideName, SpellName, TraitName, WeaponName
from skirmish.model.tokens import Token
from skirmish.model.weapons import ShieldSize

# Saves are held to these too, so a range may widen but never narrow.
RANGES = {
    "level": (1, 30),
    "skill": (1, 8),
    "strength": (3, 25),
    "dex": (3, 25),
    "con": (3, 25),
    "will": (3, 25),
    "stealth": (-5, 10),
    "perception": (-5, 10),
    "move": (0, 50),
    "health": (1, 999),
}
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


class WeaponSkill(Struct, frozen=True, gc=False):
    weapon: FreeText = field(name="weapon")  # it need not be one that this battle has
    skill: int = field(name="skill")


class Character(Struct, frozen=True, kw_only=True, cache_hash=True, gc=False):
    """Its `id` stays the same when it is renamed, and from one battle to the next."""

    id: FreeText = field(name="id", default="")  # empty until it joins a battle
    name: FreeText = field(name="name", default="")
    profile: FreeText | None = field(name="profile", default=None)
    look: FreeText = field(
        name="look", default="human"
    )  # which miniature to paint; no rule reads it
    token: Token | None = field(name="token", default=None)  # drawn in place of the miniature
    level: int = field(name="level", default=1)
    calling: Calling = field(default=Calling.FIGHTER, name="class")
    skill: int = field(name="skill", default=2)
    skills: tuple[WeaponSkill, ...] = field(name="skills", default=())  # in place of `skill`
    size: Size = field(name="size", default=Size.MEDIUM)
    mount: Size | None = field(name="mount", default=None)
    strength: int = field(default=10, name="str")
    dex: int = field(name="dex", default=10)
    con: int = field(name="con", default=10)
    will: int = field(name="will", default=10)
    stealth: int = field(name="stealth", default=0)
    perception: int = field(name="perception", default=0)
    move: int = field(name="move", default=5)
    health: int = field(name="health", default=HEALTH_BY_SIZE[Size.MEDIUM])
    wounds: int = field(name="wounds", default=0)  # the health that it has already lost
    hand: Hand = field(name="hand", default=Hand.RIGHT)
    hero: bool = field(name="hero", default=False)
    weapons: tuple[WeaponName, ...] = field(name="weapons", default=())
    shield: ShieldSize = field(name="shield", default=ShieldSize.NONE)
    armour: Harness = field(name="armour", default=Harness())
    traits: tuple[TraitName, ...] = field(name="traits", default=())
    spells: tuple[SpellName, ...] = field(name="spells", default=())
    habit: Habit | None = field(name="habit", default=None)  # when the computer plays it

    def skill_with(self, weapon: str) -> int:
        return next((each.skill for each in self.skills if each.weapon == weapon), self.skill)

    @property
    def base(self) -> Size:
        """The size that counts on the board and for reach: a rider's is its mount's."""
        return self.mount or self.size


class Placement(Struct, frozen=True, gc=False):
    """A character on one side of a battle, and the cell where it starts."""

    character: Character = field(name="character")
    side: SideName = field(name="side")
    at: Cell = field(name="at")

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def base(self) -> Size:
        return self.character.base


def bonus(score: int) -> int:
    """What a str, dex, con or will score adds to a roll."""
    return (score - 10) // 2
