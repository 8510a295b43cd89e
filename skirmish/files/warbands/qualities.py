"""The numbers by which a figure is priced. None depends on what anything is called."""

from collections.abc import Callable, Iterator
from math import asinh, log

from skirmish.board import Band, Size
from skirmish.board.bases import BAND_STEP, SIZE_STEP
from skirmish.files.warbands.loadout import Loadout
from skirmish.files.warbands.potency import potency, upkeep
from skirmish.model.body import Armour
from skirmish.model.character import HEALTH_BY_SIZE, Calling, Character, bonus
from skirmish.model.dice import D20
from skirmish.model.effects import FigureEffect
from skirmish.model.spells import CastOn
from skirmish.model.traits import Circumstance, FigureTrait, Power
from skirmish.model.weapons import Motion, ShieldSize, Trait, Weapon
from skirmish.rules.casting import SPELL_NEEDS, castings
from skirmish.rules.damage.blow import HEAVY_ARMOUR
from skirmish.rules.shots import SHOT_NEEDS

TOP_LEVEL = 12  # against common figures, a higher one is off the end of the combat results table

_OF_ANY_BLOW = (Trait.FEEBLE, Trait.POISONED, Trait.NO_DAMAGE)
_TRAITS = (*_OF_ANY_BLOW, Trait.POINTED, Trait.SECOND_RANK)
_USUAL_LEVEL, _USUAL_MOVE, _USUAL_RANGE = 2, 5, 8
_FARTHEST = 24  # few maps have a longer line of sight
_OFTEN = (Circumstance.HURT, Circumstance.MOVED, Circumstance.IN_LINE)
_OFTEN_SHARE, _SELDOM_SHARE = 0.4, 0.1  # of the time that such a circumstance holds

Qualities = dict[str, float]


def roles(loadout: Loadout) -> list[list[Qualities]]:
    """For melee, missiles and spells, its qualities in each way that it has to play that role."""
    every = (_in_melee(loadout), _with_missiles(loadout), _with_spells(loadout))
    return [ways for ways in map(list, every) if ways]


def _in_melee(loadout: Loadout) -> Iterator[Qualities]:
    """With each weapon in hand, and with and without its shield."""
    character = loadout.character
    body = _of_body(character) | _of_armour(character) | _of_traits(loadout.traits)
    for weapon in (each for each in loadout.arms if each.strikes):
        arm = _of_reach(character, weapon) | _of_spares(character, weapon, loadout.arms)
        for shield in dict.fromkeys((character.shield, ShieldSize.NONE)):
            if shield is ShieldSize.NONE or Trait.TWO_HANDED not in weapon.traits:
                yield body | arm | _of_weapon(character, weapon, shield)


def _with_missiles(loadout: Loadout) -> Iterator[Qualities]:
    character, traits = loadout.character, _of_traits(loadout.traits)
    thrown = [each for each in loadout.arms if Trait.THROWN in each.traits]
    for weapon in (each for each in loadout.arms if each.range):
        throws = sum(other.range >= weapon.range for other in thrown) if weapon in thrown else 1
        reloads = Trait.RELOADS in weapon.traits
        yield {
            "missile": 1,
            "missile-level": log(min(character.level, TOP_LEVEL)),
            "missile-aim": log(_chance(SHOT_NEEDS - character.skill_with(weapon.name))),
            "missile-range": log(min(weapon.range, _FARTHEST) / _USUAL_RANGE),
            "missile-edge": traits["trait-dealt"] - list(Calling).index(character.calling),
            "missile-health": _stamina(character),
            "missile-two-dice": Trait.TWO_HANDED in weapon.traits,
            "missile-piercing": Trait.ARMOUR_PIERCING in weapon.traits,
            "missile-reloads": reloads,
            "missile-in-the-open": (weapon not in thrown) / (1 + reloads),
            "missile-thrown": weapon in thrown,
            "missile-throws": 1 - 1 / throws,  # it tends to 1, as for a weapon that is kept
            "missile-on-the-move": traits[f"trait-{Power.SHOOTS_ON_THE_MOVE}"],
            **{trait.value: trait in weapon.traits for trait in _OF_ANY_BLOW},
        }


def _with_spells(loadout: Loadout) -> Iterator[Qualities]:
    character = loadout.character
    for spell in loadout.spells if castings(character) else ():
        by_kind = potency(spell)
        if (worth := sum(by_kind.values())) <= 0:
            continue
        on_figures = any(isinstance(effect, FigureEffect) for effect in spell.effects)
        resisted = on_figures and spell.on is CastOn.ENEMY
        chance = _chance(SPELL_NEEDS - character.level // 2) if resisted else 1
        gross = sum(map(abs, by_kind.values()))
        yield {
            "spell": 1,
            "spell-potency": log(worth * chance),
            "spell-castings": log(castings(character)),
            "spell-range": log((min(spell.range, _FARTHEST) + 2) / (_USUAL_RANGE + 2)),
            "spell-area": log(1 + min(spell.area, _USUAL_RANGE)),
            "spell-choice": 1 - 1 / len(loadout.spells),
            "spell-health": _stamina(character),
            "spell-on-friends": spell.on is CastOn.FRIEND,
            **{f"spell-of-{kind}": abs(part) / gross for kind, part in by_kind.items()},
        }


def _chance(least_face: int) -> float:
    return min(1, (D20.sides + 1 - least_face) / D20.sides)


def _health(character: Character) -> int:
    return max(1, character.health - character.wounds)


def _stamina(character: Character) -> float:
    return log(_health(character) / HEALTH_BY_SIZE[Size.MEDIUM])


def _of_traits(traits: tuple[FigureTrait, ...]) -> Qualities:
    def in_all(number: Callable[[FigureTrait], float]) -> float:
        """Each further point counts for less."""
        return asinh(sum(_share_of_time(trait) * number(trait) for trait in traits))

    return {
        "trait-dealt": in_all(lambda trait: trait.dealt),
        "trait-guard": in_all(lambda trait: -trait.taken),
        "trait-ease": in_all(lambda trait: -trait.hindrance),
        "trait-upkeep": in_all(lambda trait: upkeep(trait.each_round)),
        # Poor nerve earns no discount, since the default rules hardly ever test it.
        "trait-nerve": in_all(lambda trait: max(0, trait.morale)),
        **{f"trait-{power}": any(power in trait.powers for trait in traits) for power in Power},
    }


def _share_of_time(trait: FigureTrait) -> float:
    def share(circumstance: str) -> float:
        return _OFTEN_SHARE if circumstance in _OFTEN else _SELDOM_SHARE

    return (share(trait.when) if trait.when else 1) * (1 - share(trait.unless) * bool(trait.unless))


def _of_body(character: Character) -> Qualities:
    """Ranks are logarithmic, so doubling adds a step."""
    return {
        "level": log(character.level),
        "level-steps": min(character.level, TOP_LEVEL) / TOP_LEVEL,
        "health": log(_health(character)),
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
    heavy = sum(piece in HEAVY_ARMOUR for piece in pieces) / len(pieces)
    return {
        "armour": sum(piece is not Armour.NONE for piece in pieces) / len(pieces),
        "heavy-armour": heavy,
        # Together they put most blows in the columns that hardly ever wound.
        "heavy-and-high": heavy * log(max(1, min(character.level, TOP_LEVEL) / _USUAL_LEVEL)),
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
        "far-and-high": far * log(character.level / _USUAL_LEVEL),  # reach helps the weak most
        "far-and-fast": far * log((character.move + 1) / (_USUAL_MOVE + 1)),
    }


def _of_spares(character: Character, weapon: Weapon, arms: tuple[Weapon, ...]) -> Qualities:
    sidearm = any(
        other.penalty(Band.SR) and {Trait.FEEBLE, Trait.NO_DAMAGE}.isdisjoint(other.traits)
        for other in arms
    )
    harmless = sum(Trait.NO_DAMAGE in other.traits for other in arms)  # no use in another's place
    return {
        "spare-weapons": log(max(1, len(character.weapons) - harmless)),
        "sidearm": sidearm and weapon.penalty(Band.SR) is None,  # for a foe who gets inside
    }
