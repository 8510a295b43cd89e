"""What things are called."""

import re
from cmath import phase, tau
from collections.abc import Mapping

from skirmish.board import Band, Cell, Terrain
from skirmish.model.art import art_in_play
from skirmish.model.body import Part
from skirmish.model.cards import HIDDEN, Card, pips, suit
from skirmish.model.character import Character
from skirmish.model.dice import Purpose
from skirmish.model.figure import Figure, Intent
from skirmish.model.options import CombatEffect
from skirmish.model.ruleset import Severity
from skirmish.model.scenario import Scenario
from skirmish.model.tiling import Tiling
from skirmish.model.weapons import Gear, Motion, Slot, Trait, Weapon
from skirmish.words.grammar import capital, listed

_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)
_SUIT_SIGNS = "♣♦♥♠"  # in the order of `Suit`
_HYPHENATED = ("hand-axe",)

# By the end of the weapon's name, so that a scenario's longbow shoots arrows too.
_MISSILES = {"crossbow": "bolt", "arbalest": "bolt", "bow": "arrow", "sling": "stone"}

MOTIONS = {Motion.SWING: "swing", Motion.THRUST: "thrust", Motion.SHOT: "shot"}
PURPOSES = {
    Purpose.DISTANCE: "Encounter distance",
    Purpose.SURPRISE: "Surprise",
    Purpose.INITIATIVE: "Initiative",
    Purpose.CONTEST: "Contest",
    Purpose.HINDRANCE: "Hindrance",
    Purpose.AIM: "Aim",
    Purpose.GUARD: "Guard",
    Purpose.MISHAP: "After the block",
    Purpose.WILL: "Nerve to meet it bare-handed",
    Purpose.OPPOSED: "Opposed roll",
    Purpose.ATTACK: "Attack",
    Purpose.DAMAGE: "Damage",
    Purpose.LONG_SHOT: "Second die",
    Purpose.IMPALE: "Impaling",
    Purpose.POISON_SAVE: "Save against poison",
    Purpose.POISON: "Poison",
    Purpose.WORK_FREE: "Working free",
    Purpose.ACT: "The attempt",
    Purpose.EFFECT: "Effect",
    Purpose.SHOT: "Shot",
    Purpose.PART: "Where it hits",
    Purpose.SPELL: "Spell",
    Purpose.MORALE: "Morale",
    Purpose.STAUNCH: "Stopping the bleeding",
    Purpose.BLEED: "Bleeding",
}
_HARMS = {
    Severity.NONE: "no harm",
    Severity.LONG_SHOT: "a slight wound on a second 6",
    Severity.SLIGHT: "a slight wound",
    Severity.WOUND: "a wound",
    Severity.SERIOUS: "a serious wound",
    Severity.KILL: "a kill",
}
_TRAITS = {
    Trait.SECOND_RANK: "strikes from the second rank",
    Trait.CANNOT_BLOCK: "cannot block",
    Trait.HOLDS_NOBODY: "holds nobody at bay",
    Trait.NO_DAMAGE: "does no damage",
    Trait.CLOSE_GRIP: "has a close grip",
    Trait.MEDIUM_WITH_SHIELD: "medium with a shield",
    Trait.TWO_HANDED_ALONE: "two-handed without a shield",
}


def side(name: str) -> str:
    """A side or a team. It may be Red, Orcs or The Watch, so no verb or pronoun may have to
    agree with it, and it takes no article.
    """
    return f"The {capital(name[4:])}" if name.startswith("the ") else capital(name)


def cell(at: Cell) -> str:
    return f"{at[0]},{at[1]}"


def bearing(scenario: Scenario, start: Cell, end: Cell) -> str:
    """The nearest of the eight compass points, with north at the top of the picture."""
    tiling = Tiling.for_board(scenario.board, art_in_play(scenario.art))
    if not tiling.has_diamonds:
        tiling = Tiling.painted(tiling.grid)
    way = complex(*tiling.centre(*end)) - complex(*tiling.centre(*start))
    if tiling.has_diamonds:  # as if seen from above
        way = complex(way.real / tiling.width, way.imag / tiling.height)
    return _COMPASS[round(phase(way) / tau * len(_COMPASS)) % len(_COMPASS)]


def intent(stated: Intent) -> str:
    if stated.target:
        return f"means to go for {stated.target}"
    return f"means to move to {cell(stated.cell)}" if stated.cell else "means to hold"


def card(number: Card) -> str:
    return "?" if number == HIDDEN else f"{pips(number)}{_SUIT_SIGNS[suit(number)]}"


def part(which: Part) -> str:
    return which.replace("-", " ")


def harm(entry: Severity) -> str:
    return _HARMS[entry]


def effect(which: CombatEffect) -> str:
    return "hit itself" if which is CombatEffect.SELF_BLOW else which.replace("-", " ")


def weapon(name: str) -> str:
    return name if name in _HYPHENATED else name.replace("-", " ")


def gear(thing: Gear) -> str:
    name = f"{thing.name} shield" if thing.slot is Slot.SHIELD else weapon(thing.name)
    return f"damaged {name}" if thing.damaged else name


def in_slot(figure: Figure, slot: Slot) -> str | None:
    """What the figure has there, in a word; None if the slot is empty."""
    if slot is Slot.SHIELD:
        return "shield" if figure.shield else None
    return weapon(figure.held.name) if figure.held else None


def bands(arm: Weapon) -> tuple[str, ...]:
    """How it strikes at SR, MR, LR and XR. A dash means not at all."""
    return tuple(_in_band(arm, band) for band in Band)


def _in_band(arm: Weapon, band: Band) -> str:
    penalty = arm.penalty(band)
    if penalty is None:
        return "–"
    costs = []
    if penalty.steps:
        costs.append(f"−{penalty.steps * 10}%")
    if penalty.initiative:
        costs.append(f"−{penalty.initiative} initiative")
    return ", ".join(costs) or ("ideal" if band is arm.ideal else "free")


def traits(arm: Weapon) -> list[str]:
    return [_TRAITS.get(trait, trait.value) for trait in arm.traits]


def skills(character: Character) -> str:
    """`2`, or `2, but 4 with the spear`."""
    others = [f"{each.skill} with the {weapon(each.weapon)}" for each in character.skills]
    return str(character.skill) + f", but {listed(others)}" * bool(others)


def purpose(why: Purpose) -> str:
    """A caption for a roll."""
    return PURPOSES[why]


def ability(name: str) -> str:
    """A spell, a trait or a status, in a sentence."""
    return name.replace("-", " ")


def missile(arm: Weapon) -> str:
    """What flies: an arrow, a bolt, a stone, the weapon itself, or else just a shot."""
    if Trait.THROWN in arm.traits:
        return weapon(arm.name)
    return next((flies for end, flies in _MISSILES.items() if arm.name.endswith(end)), "shot")


def terrain(ground: Terrain) -> str:
    return ground.name.replace("-", " ").replace("_", " ")


def door(ground: Terrain) -> str:
    """A door, or a scenario's gate or portcullis, whether open or shut."""
    words = [word for word in terrain(ground).split() if word not in ("open", "shut")]
    return "door" if "door" in words or not words else " ".join(words)


def lasting(rounds: int) -> str:
    return "this round" if rounds == 1 else f"for {rounds} rounds"


def alteration(changes: Mapping[str, object]) -> str:
    """`is changed (level 2, traits: leader)`, from the new values of a character's fields."""
    told = [
        f"{field}: {listed([ability(str(name)) for name in new]) or 'none'}"
        if isinstance(new, tuple)
        else f"{field} {new}"
        for field, new in changes.items()
    ]
    return "is changed" + f" ({', '.join(told)})" * bool(told)


def prize(name: str) -> str:
    """With "the", unless it has an article or a capital of its own."""
    plain = name[:1].islower() and name.split()[0] not in ("the", "a", "an")
    return f"the {name}" if plain else name


def without_epithet(name: str) -> str:
    """`Cinna the Red` is `Cinna` for short, and never `Red`; nor is a `Man at arms` `Arms`."""
    return re.split(" (?:the|of|at) ", name)[0] or name
