"""How a weapon is written."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from skirmish.board import Band, Size
from skirmish.files.definitions.abilities import MOST_RANGE
from skirmish.files.definitions.inheritance import LIKE, resolve_definitions
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import (
    Flag,
    Key,
    Keys,
    ListOf,
    Named,
    OneOf,
    Schema,
    Section,
    Shape,
    Text,
    Whole,
)
from skirmish.files.typed.spelling import fold, quoted
from skirmish.model.weapons import FREE, PICTURES, Motion, Penalty, Trait, Weapon

IDEAL = "ideal"
_PENALTY = re.compile(r"-?(?:([1-9])0-?%|([1-9])-?initiative)")


class _Handling(Shape):
    """How a weapon works in one band: `IDEAL`, or a `Penalty`."""

    def read(self, value: object, place: Place) -> Penalty | str | None:
        word = fold(value) if isinstance(value, str) else ""
        if word in (IDEAL, "free"):
            return IDEAL if word == IDEAL else FREE
        if found := _PENALTY.fullmatch(word):
            return Penalty(steps=int(found[1] or 0), initiative=int(found[2] or 0))
        place.error(
            f'{quoted(value)} does not say how the weapon works here. Write "ideal", "free", '
            '"-10%" to "-90%" or "-1 initiative", or leave out a band where it cannot strike.'
        )
        return None

    def schema(self) -> Schema:
        return {"type": "string", "pattern": "^(ideal|free|-[1-9]0%|-[1-9] initiative)$"}


_BANDS = Keys({band.value: Key(_Handling(), f"how it works at {band}") for band in Band})

WEAPONS = Named(
    Keys(
        {
            "like": LIKE,
            "bands": Key(_BANDS, "the bands in which it can strike; exactly one is ideal"),
            "size": Key(
                OneOf("weapon size", (Size.SMALL, Size.MEDIUM, Size.LARGE)),
                "decides what it can block, and where it may nudge",
            ),
            "motions": Key(
                ListOf(OneOf("motion", (Motion.SWING, Motion.THRUST)), 2), "swing, thrust or both"
            ),
            "sharp": Key(Flag(), "whether its wounds bleed"),
            "traits": Key(ListOf(OneOf("trait", tuple(Trait)), len(Trait)), "its special rules"),
            "range": Key(Whole(0, MOST_RANGE), "how many cells it shoots or is thrown"),
            "on_foot": Key(Text(), "the weapon that it plays as without a mount"),
            "picture": Key(OneOf("picture", PICTURES), "how it is drawn; the likest unless stated"),
        }
    )
)


def weapons_from(entries: Mapping[str, Section], known: Mapping[str, Weapon]) -> dict[str, Weapon]:
    weapons = resolve_definitions(entries, known, "weapon", _weapon)
    for name, entry in entries.items():
        if other := weapons[name].on_foot:
            found = (entry.place / "on_foot").choose(other, weapons, "weapon")
            weapons[name] = replace(weapons[name], on_foot=found)
    return weapons


def _weapon(name: str, entry: Section, like: Weapon | None) -> Weapon:
    changes: dict[str, Any] = {
        k: entry[k] for k in ("size", "sharp", "on_foot", "range", "picture") if k in entry
    }
    changes |= {k: tuple(dict.fromkeys(entry[k])) for k in ("motions", "traits") if k in entry}
    if changes.get("motions") == () and not (entry.place / "motions").failed:
        (entry.place / "motions").error('a weapon needs a motion. List "swing" or "thrust".')
    if "bands" in entry:
        changes |= _bands(entry["bands"])
    weapon = replace(like or Weapon(name, Band.SR, (None, None, None, None)), name=name, **changes)
    if not (weapon.strikes or weapon.range or entry.place.failed):
        entry.place.error(
            'this weapon has no bands. Add bands = { MR = "ideal" }, or like = "sword", '
            "or a `range` if it only shoots."
        )
    # A list of traits would otherwise take `thrown` off a dagger, and leave it to shoot for ever.
    if like and like.range and Trait.THROWN in like.traits and Trait.THROWN not in weapon.traits:
        weapon = replace(weapon, range=entry.get("range", 0))
    if Trait.THROWN in changes.get("traits", ()) and not weapon.range:
        (entry.place / "traits").error("a thrown weapon needs a `range`. Add range = 3.")
    if Trait.NATURAL in weapon.traits and entry.get("range"):
        (entry.place / "range").error("only a weapon in hand can shoot. Take `natural` off.")
    return weapon


def _bands(bands: Section) -> dict[str, Any]:
    ideals = [band for band in Band if bands.get(band) == IDEAL]
    if len(ideals) != 1:
        if not bands.place.failed:
            bands.place.error(f'{len(ideals)} bands are ideal. Make exactly one "ideal".')
        return {}
    penalties = tuple(FREE if band in ideals else bands.get(band) for band in Band)
    return {"ideal": ideals[0], "bands": penalties}
