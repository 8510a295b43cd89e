"""How a figure's fields are written, and profiles, which are named sets of them."""

from collections.abc import Collection, Mapping
from functools import partial

from msgspec.structs import replace

from skirmish.board import Size
from skirmish.files.definitions.inheritance import LIKE, defined
from skirmish.files.typed.shapes import (
    Flag,
    Key,
    Keys,
    ListOf,
    Named,
    OneOf,
    Section,
    Shorthand,
    Text,
    Whole,
)
from skirmish.model.body import Armour, Hand, Harness
from skirmish.model.sheet import HEALTH_BY_SIZE, LOOKS, Calling, Sheet
from skirmish.model.weapons import ShieldSize

MOST_WEAPONS = 12

_SIZE = OneOf("size", tuple(Size))
_SCORE = Whole(3, 25)
_SENSE = Whole(-5, 10)
_PIECES = Harness.__struct_fields__
_ARMOUR = Keys({p: Key(OneOf("armour", tuple(Armour)), f"armour on the {p}") for p in _PIECES})

FIELDS = {
    "level": Key(Whole(1, 30), "sets the odds on the combat results table"),
    "class": Key(OneOf("class", tuple(Calling)), "shifts the table's column"),
    "skill": Key(Whole(1, 8), "cards drawn, and the bonus on a d20"),
    "size": Key(_SIZE, "sets base, reach and usual health"),
    "mount": Key(OneOf("mount", ("none", *Size)), "the size of what it rides"),
    "str": Key(_SCORE, "strength"),
    "dex": Key(_SCORE, "dexterity"),
    "con": Key(_SCORE, "constitution"),
    "will": Key(_SCORE, "willpower"),
    "stealth": Key(_SENSE, "helps to surprise"),
    "perception": Key(_SENSE, "helps against surprise"),
    "move": Key(Whole(0, 50), "cells in one move"),
    "health": Key(Whole(1, 999), "the damage that puts it out"),
    "hand": Key(OneOf("hand", tuple(Hand)), "its weapon arm"),
    "hero": Key(Flag(), "counts under dex-mixed initiative"),
    "weapons": Key(ListOf(Text(), MOST_WEAPONS), "what it carries; the first is in hand"),
    "shield": Key(OneOf("shield", tuple(ShieldSize)), "the size of its shield"),
    "armour": Key(Shorthand(_ARMOUR, _PIECES), "one kind for all, or a table by part"),
    "look": Key(OneOf("look", LOOKS), "which miniature to paint"),
}
PROFILES = Named(Keys({"like": LIKE, **FIELDS}))

NOBODY = Sheet(name="", side="", at=(0, 0))
ATTRIBUTES = {"class": "calling", "str": "strength"}  # where a sheet cannot use the file's word


def profiles_from(
    entries: Mapping[str, Section], known: Mapping[str, Sheet], weapons: Collection[str]
) -> dict[str, Sheet]:
    """Each profile as a sheet that has no name, side or place yet."""
    return defined(entries, known, "profile", partial(_profile, weapons))


def _profile(weapons: Collection[str], name: str, entry: Section, like: Sheet | None) -> Sheet:
    return replace(with_fields(like or NOBODY, entry, weapons), profile=name)


def with_fields(sheet: Sheet, entry: Section, weapons: Collection[str]) -> Sheet:
    """The sheet as an entry changes it. Health follows size, unless it was set to differ."""
    changes = {ATTRIBUTES.get(key, key): entry[key] for key in FIELDS if key in entry}
    if "size" in entry and sheet.health == HEALTH_BY_SIZE[sheet.size]:
        changes.setdefault("health", HEALTH_BY_SIZE[entry["size"]])
    if entry.get("mount") == "none":
        changes["mount"] = None
    if "armour" in entry:
        changes["armour"] = replace(sheet.armour, **entry["armour"])
    if "weapons" in entry:
        found = (
            (entry.place / "weapons" / index).choose(word, weapons, "weapon")
            for index, word in enumerate(entry["weapons"])
        )
        changes["weapons"] = tuple(name for name in found if name)
    return replace(sheet, **changes)
