"""The peoples that have miniatures: their proportions, parts and colouring."""

from typing import NamedTuple

from skirmish.board import Size
from skirmish.draw.palette import Colour
from skirmish.model.character import Character

_COMPLEXIONS = ((236, 188, 150), (222, 166, 122), (240, 200, 168), (164, 112, 76))
_HAIRS = ((104, 66, 38), (206, 160, 78), (58, 46, 42), (168, 80, 38))


class Look(NamedTuple):
    """`head`, `hair`, `torso` and `leg` name parts; armour replaces all but the first."""

    head: str
    skins: tuple[Colour, ...] = _COMPLEXIONS
    hairs: tuple[Colour, ...] = _HAIRS
    hair: tuple[str, ...] = ("",)
    torso: str = "none"
    leg: str = "none"
    girth: float = 1
    height: float = 1
    head_size: float = 1
    stoop: float = 0  # how far the head hangs forward and down
    arm: float = 7.5  # its thickness
    bare_arms: bool = False


LOOKS = {
    "human": Look("human", hair=("hair-short", "hair-long")),
    "elf": Look("elf", hairs=((232, 214, 150), (52, 44, 52)), hair=("hair-long",), girth=0.88),
    "wizard": Look("wizard", hairs=((226, 226, 230),), torso="robe", arm=9, height=0.95),
    "dwarf": Look(
        "dwarf", hair=("hair-short",), girth=1.3, height=0.88, head_size=1.22, stoop=1, arm=9.5
    ),
    "goblin": Look(
        "goblin",
        skins=((146, 184, 72), (168, 184, 76)),
        leg="bare",
        girth=0.9,
        height=0.88,
        head_size=1.25,
        stoop=3,
        arm=6,
        bare_arms=True,
    ),
    "orc": Look(
        "orc",
        skins=((104, 144, 84), (118, 138, 88)),
        hair=("topknot",),
        girth=1.2,
        head_size=1.04,
        stoop=4,
        arm=10,
        bare_arms=True,
    ),
    "ogre": Look(
        "ogre",
        skins=((208, 164, 112),),
        torso="brute",
        leg="bare",
        girth=1.36,
        height=1.08,
        head_size=0.88,
        stoop=4,
        arm=11.5,
        bare_arms=True,
    ),
    "troll": Look(
        "troll",
        skins=((122, 152, 150),),
        torso="brute",
        leg="bare",
        girth=1.2,
        height=1.14,
        head_size=0.95,
        stoop=8,
        arm=10,
        bare_arms=True,
    ),
    "duck": Look(
        "duck", skins=((196, 176, 150),), leg="webbed", height=0.9, head_size=1.25, bare_arms=True
    ),
    "skeleton": Look(
        "skeleton", skins=((232, 222, 196),), torso="bones", leg="bones", arm=3.2, bare_arms=True
    ),
}
_BY_SIZE = {Size.SMALL: "goblin", Size.MEDIUM: "human", Size.LARGE: "ogre", Size.HUGE: "troll"}


def look_of(character: Character) -> str:
    """The character's look if there is such a miniature, else the usual one for its size."""
    return character.look if character.look in LOOKS else _BY_SIZE[character.size]
