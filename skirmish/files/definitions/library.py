"""Everything that a file can define and name: the built-ins, and a scenario's own on top."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from msgspec.structs import replace

from skirmish.board import Terrain
from skirmish.files.definitions import abilities
from skirmish.files.definitions.profiles import PROFILES, Nameable, profiles_from
from skirmish.files.definitions.terrains import TERRAINS, terrains_from
from skirmish.files.definitions.weapons import WEAPONS, weapons_from
from skirmish.files.typed.shapes import Key, Named, Section
from skirmish.model.character import Character
from skirmish.model.effects import Status
from skirmish.model.spells import Spell
from skirmish.model.traits import FigureTrait
from skirmish.model.weapons import Weapon

DEFINITIONS = {
    "weapons": Key(WEAPONS, "weapons of your own"),
    "profiles": Key(PROFILES, "profiles of your own"),
    "terrains": Key(TERRAINS, "terrain of your own"),
    "statuses": Key(abilities.STATUSES, "statuses of your own, for effects to give"),
    "traits": Key(abilities.TRAITS, "traits of your own"),
    "spells": Key(abilities.SPELLS, "spells of your own"),
}


@dataclass(frozen=True)
class Definitions:
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    profiles: Mapping[str, Character] = field(default_factory=dict)
    terrains: Mapping[str, Terrain] = field(default_factory=dict)
    statuses: Mapping[str, Status] = field(default_factory=dict)
    traits: Mapping[str, FigureTrait] = field(default_factory=dict)
    spells: Mapping[str, Spell] = field(default_factory=dict)

    @property
    def names(self) -> Nameable:
        return Nameable(self.weapons, self.traits, self.spells)

    def under(self, files: Sequence[Section]) -> Self:
        """With these files' definitions on top. A later one of the same name wins."""
        _check_counts(files)
        weapons, terrains, statuses = self.weapons, self.terrains, self.statuses
        traits, spells, profiles = self.traits, self.spells, self.profiles
        for entry in files:
            weapons = weapons_from(entry.get("weapons", {}), weapons)
            terrains = terrains_from(entry.get("terrains", {}), terrains)
        for entry in files:
            statuses = abilities.statuses_from(entry.get("statuses", {}), statuses, terrains)
        if statuses != self.statuses:  # a built-in spell gives the file's own `burning`
            own = partial(abilities.giving, statuses)
            spells = {name: replace(s, effects=own(s.effects)) for name, s in spells.items()}
            traits = {name: replace(t, each_round=own(t.each_round)) for name, t in traits.items()}
        for entry in files:
            traits = abilities.traits_from(entry.get("traits", {}), traits, statuses, terrains)
            spells = abilities.spells_from(entry.get("spells", {}), spells, statuses, terrains)
        for entry in files:
            names = Nameable(weapons, traits, spells)
            profiles = profiles_from(entry.get("profiles", {}), profiles, names)
        return type(self)(weapons, profiles, terrains, statuses, traits, spells)


def _check_counts(files: Sequence[Section]) -> None:
    """The limit for one file holds for all of them together. Raises if it is passed."""
    for kind, key in DEFINITIONS.items():
        assert isinstance(key.shape, Named)
        total = 0
        for entry in files:
            if (total := total + len(entry.get(kind, ()))) > key.shape.most:
                (entry.place / kind).error(
                    f"with the included files, this passes the limit of {key.shape.most:,} {kind}. "
                    "Include only what is used."
                )
                raise entry.place.problems.as_error()
