"""What a figure is worth, as measured in battles under the default rules.

Each quality of a figure multiplies its cost: points = base × e^Σ(weight × quality). The weights
are in `assets/data/points.toml`, which `fit_points.py` beside it writes.
"""

from collections.abc import Mapping
from functools import cache
from math import exp, log

from skirmish.board import Band, Size
from skirmish.files import catalogue
from skirmish.files.typed.toml import read_toml
from skirmish.model.body import Armour
from skirmish.model.sheet import Calling, Sheet, bonus
from skirmish.model.weapons import FISTS, Motion, ShieldSize, Trait, Weapon
from skirmish.resources import data_dir
from skirmish.rules.damage.blow import HEAVY_ARMOUR

YARDSTICK = "swordsman"
YARDSTICK_POINTS = 20
TOP_LEVEL = 12  # against common figures, a higher one is off the end of the combat results table

_TRAITS = (Trait.FEEBLE, Trait.POINTED, Trait.POISONED, Trait.NO_DAMAGE, Trait.SECOND_RANK)


def points(sheet: Sheet, weapons: Mapping[str, Weapon] | None = None) -> int:
    """At least 1. `weapons` is a scenario's, for a figure that carries any of its own."""
    weights = quality_weights()
    ours = qualities(sheet, weapons or catalogue.weapons())
    usual = qualities(catalogue.profiles()[YARDSTICK], catalogue.weapons())
    worth = sum(weight * (ours[name] - usual[name]) for name, weight in weights.items())
    return max(1, round(YARDSTICK_POINTS * exp(worth)))


@cache
def quality_weights() -> Mapping[str, float]:
    return read_toml(data_dir("assets") / "data" / "points.toml")[0]


def qualities(sheet: Sheet, weapons: Mapping[str, Weapon]) -> dict[str, float]:
    """What can be priced about a figure. Ranks count by their logarithm: doubling is one step."""
    weapon = weapons[sheet.weapons[0] if sheet.weapons else FISTS]
    if weapon.on_foot and sheet.mount is None:
        weapon = weapons[weapon.on_foot]
    return _of_body(sheet) | _of_protection(sheet, weapon) | _of_arms(sheet, weapon)


def _of_body(sheet: Sheet) -> dict[str, float]:
    return {
        "level": log(sheet.level),
        "level-steps": min(sheet.level, TOP_LEVEL) / TOP_LEVEL,
        "skill": log(sheet.skill),
        "one-card": sheet.skill == 1,  # it cannot both move and dodge
        "health": log(sheet.health),
        "move": log(sheet.move + 1),
        "str": bonus(sheet.strength),
        "dex": bonus(sheet.dex),
        "con": bonus(sheet.con),
        "magic": sheet.calling is not Calling.FIGHTER,
        "magic-only": sheet.calling is Calling.MAGIC_USER,
        "small-base": sheet.base is Size.SMALL,
        "large-base": sheet.base is Size.LARGE,
        "huge-base": sheet.base is Size.HUGE,
    }


def _of_protection(sheet: Sheet, weapon: Weapon) -> dict[str, float]:
    pieces = sheet.armour.by_part()
    heavy = sum(piece in HEAVY_ARMOUR for piece in pieces)
    shield = ShieldSize.NONE if Trait.TWO_HANDED in weapon.traits else sheet.shield
    return {
        "armour": sum(piece is not Armour.NONE for piece in pieces) / len(pieces),
        "heavy-armour": heavy / len(pieces),
        "shield": shield is not ShieldSize.NONE,
        "shield-size": list(ShieldSize).index(shield),
    }


def _of_arms(sheet: Sheet, weapon: Weapon) -> dict[str, float]:
    shielded = sheet.shield is not ShieldSize.NONE
    return {
        "short-weapon": weapon.ideal is Band.SR,
        "long-weapon": weapon.ideal is Band.LR,
        "longest-weapon": weapon.ideal is Band.XR,
        "small-weapon": weapon.size is Size.SMALL,
        "large-weapon": weapon.size is Size.LARGE,
        "cramped-by-shield": shielded and Trait.MEDIUM_WITH_SHIELD in weapon.traits,
        "two-dice": Motion.THRUST in weapon.motions or Trait.TWO_HANDED in weapon.traits,
        "spare-weapon": len(sheet.weapons) > 1,
        **{trait.value: trait in weapon.traits for trait in _TRAITS},
    }
