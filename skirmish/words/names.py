"""What things are called."""

from cmath import phase, tau

from skirmish.board import Band, Cell, Grid
from skirmish.model.body import Part
from skirmish.model.cards import HIDDEN, Card, pips, suit
from skirmish.model.character import Character
from skirmish.model.figure import Figure, Intent
from skirmish.model.options import CombatEffect
from skirmish.model.ruleset import Severity
from skirmish.model.tiling import Tiling
from skirmish.model.weapons import Gear, Slot, Trait, Weapon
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


def bearing(grid: Grid, start: Cell, end: Cell) -> str:
    """The nearest of the eight compass points, with north at the top of the board."""
    tiling = Tiling.for_art(grid, None)
    way = complex(*tiling.centre(*end)) - complex(*tiling.centre(*start))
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
