"""A character, with the weapons, spells and traits that its lists name."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from skirmish.files import catalogue
from skirmish.model.character import Character
from skirmish.model.spells import Spell
from skirmish.model.traits import FigureTrait
from skirmish.model.weapons import FISTS, SHIELD_RIM, ShieldSize, Weapon


class Armoury(Protocol):
    """A `Scenario`, or the `Definitions` of its file."""

    @property
    def weapons(self) -> Mapping[str, Weapon]: ...
    @property
    def spells(self) -> Mapping[str, Spell]: ...
    @property
    def traits(self) -> Mapping[str, FigureTrait]: ...


class Loadout(NamedTuple):
    character: Character
    arms: tuple[Weapon, ...]
    """All that it carries, and its fists and the rim of its shield."""
    spells: tuple[Spell, ...]
    traits: tuple[FigureTrait, ...]


def loadout_of(character: Character, known: Armoury | None = None) -> Loadout:
    known = known or catalogue.definitions()
    rim = () if character.shield is ShieldSize.NONE else (SHIELD_RIM,)
    arms = (FISTS, *rim, *character.weapons)
    return Loadout(
        character,
        tuple(plays_as(character, name, known.weapons) for name in arms),
        tuple(known.spells[name] for name in sorted(set(character.spells))),
        tuple(known.traits[name] for name in sorted(set(character.traits))),
    )


def plays_as(character: Character, name: str, weapons: Mapping[str, Weapon]) -> Weapon:
    """The weapon as this figure uses it: a lance on foot is a spear."""
    weapon = weapons[name]
    return weapons[weapon.on_foot] if weapon.on_foot and character.mount is None else weapon
