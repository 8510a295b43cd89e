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
from skirmish.model.character import Calling, Character, bonus
from skirmish.model.weapons import FISTS, Motion, ShieldSize, Trait, Weapon
from skirmish.resources import data_dir
from skirmish.rules.damage.blow import HEAVY_ARMOUR

YARDSTICK = "swordsman"
YARDSTICK_POINTS = 20
TOP_LEVEL = 12  # against common figures, a higher one is off the end of the combat results table

_TRAITS = (Trait.FEEBLE, Trait.POINTED, Trait.POISONED, Trait.NO_DAMAGE, Trait.SECOND_RANK)


def points(character: Character, weapons: Mapping[str, Weapon] | None = None) -> int:
    """A figure's cost, at least 1. Pass a scenario's `weapons` if it defines any of its own."""
    weights = quality_weights()
    ours = qualities(character, weapons or catalogue.weapons())
    usual = qualities(catalogue.profiles()[YARDSTICK], catalogue.weapons())
    worth = sum(weight * (ours[name] - usual[name]) for name, weight in weights.items())
    return max(1, round(YARDSTICK_POINTS * exp(worth)))


@cache
def quality_weights() -> Mapping[str, float]:
    return read_toml(data_dir("assets") / "data" / "points.toml")[0]


def qualities(character: Character, weapons: Mapping[str, Weapon]) -> dict[str, float]:
    """The figure's priced qualities, as numbers. Ranks are logarithmic, so doubling adds a step."""
    weapon = weapons[character.weapons[0] if character.weapons else FISTS]
    if weapon.on_foot and character.mount is None:
        weapon = weapons[weapon.on_foot]
    return _of_body(character) | _of_protection(character, weapon) | _of_arms(character, weapon)


def _of_body(character: Character) -> dict[str, float]:
    return {
        "level": log(character.level),
        "level-steps": min(character.level, TOP_LEVEL) / TOP_LEVEL,
        "skill": log(character.skill),
        "one-card": character.skill == 1,  # it cannot both move and dodge
        "health": log(character.health),
        "move": log(character.move + 1),
        "str": bonus(character.strength),
        "dex": bonus(character.dex),
        "con": bonus(character.con),
        "magic": character.calling is not Calling.FIGHTER,
        "magic-only": character.calling is Calling.MAGIC_USER,
        "small-base": character.base is Size.SMALL,
        "large-base": character.base is Size.LARGE,
        "huge-base": character.base is Size.HUGE,
    }


def _of_protection(character: Character, weapon: Weapon) -> dict[str, float]:
    pieces = character.armour.by_part()
    heavy = sum(piece in HEAVY_ARMOUR for piece in pieces)
    shield = ShieldSize.NONE if Trait.TWO_HANDED in weapon.traits else character.shield
    return {
        "armour": sum(piece is not Armour.NONE for piece in pieces) / len(pieces),
        "heavy-armour": heavy / len(pieces),
        "shield": shield is not ShieldSize.NONE,
        "shield-size": list(ShieldSize).index(shield),
    }


def _of_arms(character: Character, weapon: Weapon) -> dict[str, float]:
    shielded = character.shield is not ShieldSize.NONE
    return {
        "short-weapon": weapon.ideal is Band.SR,
        "long-weapon": weapon.ideal is Band.LR,
        "longest-weapon": weapon.ideal is Band.XR,
        "small-weapon": weapon.size is Size.SMALL,
        "large-weapon": weapon.size is Size.LARGE,
        "cramped-by-shield": shielded and Trait.MEDIUM_WITH_SHIELD in weapon.traits,
        "two-dice": Motion.THRUST in weapon.motions or Trait.TWO_HANDED in weapon.traits,
        "spare-weapon": len(character.weapons) > 1,
        **{trait.value: trait in weapon.traits for trait in _TRAITS},
    }
