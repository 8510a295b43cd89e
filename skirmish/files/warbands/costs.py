"""What a figure is worth, as measured in battles under the default rules.

Each quality of a figure multiplies its cost: points = base × e^Σ(weight × quality). The weights
are in `assets/data/points.toml`, which `fit_points.py` beside it writes.

Any weapon can be drawn, so a figure pays for the dearest way in which it can fight. The order of
its weapons then cannot matter, and another weapon cannot make it cheaper.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, log

from skirmish.board import Band, Size
from skirmish.board.bases import BAND_STEP, SIZE_STEP
from skirmish.files import catalogue
from skirmish.files.typed.toml import read_toml
from skirmish.model.body import Armour
from skirmish.model.character import Calling, Character, bonus
from skirmish.model.weapons import FISTS, SHIELD_RIM, Motion, ShieldSize, Trait, Weapon
from skirmish.resources import data_dir
from skirmish.rules.damage.blow import HEAVY_ARMOUR

YARDSTICK = "swordsman"
YARDSTICK_POINTS = 20
TOP_LEVEL = 12  # against common figures, a higher one is off the end of the combat results table

_TRAITS = (Trait.FEEBLE, Trait.POINTED, Trait.POISONED, Trait.NO_DAMAGE, Trait.SECOND_RANK)
_USUAL_MOVE = 5

Qualities = dict[str, float]


def points(character: Character, weapons: Mapping[str, Weapon] | None = None) -> int:
    """A figure's cost, at least 1. Pass a scenario's `weapons` if it defines any of its own."""
    return _points(character, _at_hand(character, weapons or catalogue.weapons()))


@lru_cache(maxsize=1024)  # the builder asks for every price in every frame
def _points(character: Character, arms: tuple[Weapon, ...]) -> int:
    yardstick = catalogue.profiles()[YARDSTICK]
    usual = _worth(yardstick, _at_hand(yardstick, catalogue.weapons()))
    return max(1, round(YARDSTICK_POINTS * exp(_worth(character, arms) - usual)))


def _worth(character: Character, arms: tuple[Weapon, ...]) -> float:
    weights = quality_weights().items()
    return max(sum(w * way[name] for name, w in weights) for way in _ways(character, arms))


@cache
def quality_weights() -> Mapping[str, float]:
    return read_toml(data_dir("assets") / "data" / "points.toml")[0]


def ways_to_fight(character: Character, weapons: Mapping[str, Weapon]) -> list[Qualities]:
    """The figure's qualities with each of its weapons in hand, and with and without its shield."""
    return _ways(character, _at_hand(character, weapons))


def plays_as(character: Character, name: str, weapons: Mapping[str, Weapon]) -> Weapon:
    """The weapon as this figure uses it: a lance on foot is a spear."""
    weapon = weapons[name]
    return weapons[weapon.on_foot] if weapon.on_foot and character.mount is None else weapon


def _at_hand(character: Character, weapons: Mapping[str, Weapon]) -> tuple[Weapon, ...]:
    """All that it carries, and its fists and the rim of its shield."""
    rim = () if character.shield is ShieldSize.NONE else (SHIELD_RIM,)
    return tuple(plays_as(character, name, weapons) for name in (FISTS, *rim, *character.weapons))


def _ways(character: Character, arms: tuple[Weapon, ...]) -> list[Qualities]:
    body = _of_body(character) | _of_armour(character)
    return [
        body
        | _of_weapon(character, weapon, shield)
        | _of_reach(character, weapon)
        | _of_spares(character, weapon, arms)
        for weapon in arms
        for shield in dict.fromkeys((character.shield, ShieldSize.NONE))
        if shield is ShieldSize.NONE or Trait.TWO_HANDED not in weapon.traits
    ]


def _of_body(character: Character) -> Qualities:
    """Ranks are logarithmic, so doubling adds a step."""
    return {
        "level": log(character.level),
        "level-steps": min(character.level, TOP_LEVEL) / TOP_LEVEL,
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


def _of_armour(character: Character) -> Qualities:
    pieces = character.armour.by_part()
    return {
        "armour": sum(piece is not Armour.NONE for piece in pieces) / len(pieces),
        "heavy-armour": sum(piece in HEAVY_ARMOUR for piece in pieces) / len(pieces),
    }


def _of_weapon(character: Character, weapon: Weapon, shield: ShieldSize) -> Qualities:
    skill, shielded = character.skill_with(weapon.name), shield is not ShieldSize.NONE
    both_hands = Trait.TWO_HANDED in weapon.traits or (
        Trait.TWO_HANDED_ALONE in weapon.traits and not shielded
    )
    return {
        "skill": log(skill),
        "one-card": skill == 1,  # it cannot both move and dodge
        "shield": shielded,
        "shield-size": list(ShieldSize).index(shield),
        "small-weapon": weapon.size is Size.SMALL,
        "large-weapon": weapon.size is Size.LARGE,
        "two-dice": Motion.THRUST in weapon.motions or both_hands,
        **{trait.value: trait in weapon.traits for trait in _TRAITS},
    }


def _of_reach(character: Character, weapon: Weapon) -> Qualities:
    """Bands are measured in base lengths, so a long weapon on a big base covers far more ground."""
    long = BAND_STEP[weapon.ideal] >= BAND_STEP[Band.LR]
    big = SIZE_STEP[character.base] > 0
    far = big and long and Trait.HOLDS_NOBODY not in weapon.traits
    return {
        "short-weapon": weapon.ideal is Band.SR,
        "long-weapon": long,
        "longest-weapon": weapon.ideal is Band.XR,
        "big-and-short": big and weapon.ideal is Band.SR,
        "small-and-long": long and character.base is Size.SMALL,
        "big-and-long": far,
        "big-and-longest": far and weapon.ideal is Band.XR,
        "huge-and-long": far and character.base is Size.HUGE,
        "far-past-friends": far and Trait.SECOND_RANK in weapon.traits,
        "far-and-fast": far * log((character.move + 1) / (_USUAL_MOVE + 1)),
    }


def _of_spares(character: Character, weapon: Weapon, arms: tuple[Weapon, ...]) -> Qualities:
    sidearm = any(
        other.penalty(Band.SR) and {Trait.FEEBLE, Trait.NO_DAMAGE}.isdisjoint(other.traits)
        for other in arms
    )
    return {
        "spare-weapons": log(max(1, len(character.weapons))),
        "sidearm": sidearm and weapon.penalty(Band.SR) is None,  # for a foe who gets inside
    }
