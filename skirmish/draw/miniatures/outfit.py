"""All that shows on a miniature. Figures with equal outfits share their pictures."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zlib import crc32

from skirmish.board import Size
from skirmish.draw.miniatures.arms import MISSILES, weapon_part
from skirmish.draw.miniatures.looks import LOOKS, look_of
from skirmish.draw.palette import Colour
from skirmish.model.body import Armour, Hand, Part
from skirmish.model.character import Character
from skirmish.model.figure import Figure
from skirmish.model.tokens import Token
from skirmish.model.traits import Power
from skirmish.model.weapons import ShieldSize, Trait, Weapon
from skirmish.rules.casting import castings, castings_left

_FACES = 20  # enough for a company to look like individuals, few enough for an army to be cached
_COATS = ((150, 96, 56), (214, 208, 198), (96, 72, 60), (184, 132, 76))
_HOSE = (92, 84, 80)
_MOST_STOWED = 3


class Outfit(NamedTuple):
    look: str
    face: int
    size: Size
    mount: Size | None
    hand: Hand
    hero: bool
    armour: tuple[Armour, ...]  # in the order of `Part`
    weapon: str  # a part's name, or empty
    shield: str  # a size, or empty
    stowed: tuple[str, ...] = ()  # the parts of its spare missile weapons
    leads: bool = False
    casts: bool = False
    spells_left: bool = False
    unloaded: bool = False
    laden: bool = False  # with a prize
    close_grip: bool = False
    prone: bool = False
    tangled: bool = False
    striking: bool = False
    token: Token | None = None

    def on(self, part: Part) -> Armour:
        return self.armour[list(Part).index(part)]

    def paints(self, side: Colour) -> dict[str, Colour]:
        look = LOOKS[self.look]
        return {
            "side": side,
            "skin": look.skins[self.face % len(look.skins)],
            "hair": look.hairs[self.face // 2 % len(look.hairs)],
            "coat": _COATS[self.face % len(_COATS)],
            "hose": _HOSE,
        }


def outfit_of(figure: Figure | Character, weapons: Mapping[str, Weapon]) -> Outfit:
    """A character is shown as it comes to the battle, and a figure as it now stands."""
    character = figure if isinstance(figure, Character) else figure.character

    def part(name: str) -> str:
        found = weapon_part(name, weapons)
        return "wizard-staff" if (found, character.look) == ("staff", "wizard") else found

    def on_show(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(each for each in map(part, names) if each in MISSILES))[:_MOST_STOWED]

    casts = bool(character.spells and castings(character))
    fresh = Outfit(
        look_of(character),
        crc32(character.name.encode(errors="replace")) % _FACES,
        character.size,
        character.mount,
        character.hand,
        character.hero,
        character.armour.by_part(),
        part(character.weapons[0]) if character.weapons else "",
        "" if character.shield is ShieldSize.NONE else character.shield,
        stowed=on_show(character.weapons[1:]),
        leads="leader" in character.traits,  # what a user's own trait does shows only in a battle
        casts=casts,
        spells_left=casts,
        token=character.token,
    )
    if isinstance(figure, Character):
        return fresh
    natural = (
        name
        for name in character.weapons
        if name == "claws" or (name in weapons and Trait.NATURAL in weapons[name].traits)
    )
    in_hand = figure.held.name if figure.held else next(natural, "fists")
    return fresh._replace(
        armour=figure.armour,
        weapon=part(in_hand),
        shield=figure.shield.name if figure.shield else "",
        stowed=on_show(gear.name for gear in figure.stowed),
        leads=Power.LEADS in figure.powers,
        spells_left=casts and castings_left(figure) > 0,
        unloaded=figure.held is not None and not figure.held.loaded,
        laden=bool(figure.prizes),
        close_grip=figure.close_grip,
        prone=figure.prone,
        tangled=figure.tangled,
    )
