"""Chances, modifiers and dice."""

from collections.abc import Iterable
from fractions import Fraction

from skirmish.model.dice import Reading
from skirmish.model.events import Rolled
from skirmish.model.modifiers import Cause, Modifier, Modifiers, total
from skirmish.model.ruleset import Column, ratio

_FLOAT_NOISE = 1e-9

CAUSES = {
    Cause.ARMOUR: "armour",
    Cause.CALLED_SHOT: "called shot",
    Cause.CLASS: "class",
    Cause.CLEAN: "clean blow",
    Cause.CLOSING_IN: "closing in",
    Cause.COVER: "cover",
    Cause.DAMAGED_WEAPON: "damaged weapon",
    Cause.DARKNESS: "darkness",
    Cause.DEX: "dex",
    Cause.DIE: "die",
    Cause.DISABLED_ARM: "disabled weapon arm",
    Cause.DISTRACTION: "distraction",
    Cause.EXHAUSTED: "exhausted",
    Cause.FOOTING: "unstable footing",
    Cause.GLANCING: "glancing",
    Cause.HEAD: "head",
    Cause.HEAVY_BLOW: "heavy blow",
    Cause.HEIGHT: "higher ground",
    Cause.HURT: "hurt",
    Cause.IN_THE_WAY: "figures in the way",
    Cause.LEADER: "leader near",
    Cause.LEVEL: "half level",
    Cause.LIMIT: "past the limit",
    Cause.MOVED: "having moved",
    Cause.OUTNUMBERED: "outnumbering",
    Cause.PERCEPTION: "perception",
    Cause.PRONE: "prone",
    Cause.RANGE: "range",
    Cause.SHAKEN: "shaken",
    Cause.SHIELD: "shield",
    Cause.SKILL: "skill",
    Cause.STATUS: "status",
    Cause.STEALTH: "stealth",
    Cause.TANGLED: "tangled",
    Cause.TARGET_EXHAUSTED: "target exhausted",
    Cause.TARGET_HELPLESS: "target prone or tangled",
    Cause.WILL: "will",
}


def percent(chance: float | Fraction) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance > _FLOAT_NOISE:
        return "<1%"
    if whole == 100 and chance < 1 - _FLOAT_NOISE:
        return ">99%"
    return f"{whole}%"


def number(amount: int) -> str:
    return str(amount).replace("-", "−")


def signed(amount: int) -> str:
    return f"+{amount}" if amount > 0 else number(amount)


def cause(term: Modifier) -> str:
    return term.name or CAUSES[term.cause]


def modifier(term: Modifier) -> str:
    return f"{cause(term)} {signed(term.amount)}"


def modifiers(terms: Iterable[Modifier]) -> str:
    return ", ".join(map(modifier, terms))


def column_terms(start: Column, shifts: Modifiers, on_the_die: Modifiers) -> str:
    """`levels 2:1, armour −1, shield −1 on the die`."""
    terms = [f"levels {ratio(start)}", *map(modifier, shifts)]
    return ", ".join(terms + [f"{modifier(term)} on the die" for term in on_the_die])


def faces(roll: Rolled) -> str:
    """`4`, `3 + 4 = 7`, or `5 (highest of 2, 5, 3)`."""
    shown = [str(face) for face in roll.faces]
    if len(shown) == 1:
        return shown[0]
    if roll.dice.reading is Reading.SUM:
        return f"{' + '.join(shown)} = {roll.outcome}"
    return f"{roll.outcome} ({roll.dice.reading} of {', '.join(shown)})"


def against_target(roll: Rolled) -> str:
    """For a pass-or-fail roll: `d6 shows 3, needs 5`."""
    return f"d{roll.dice.sides} shows {faces(roll)}, needs {number(roll.needs or 0)}"


def d20_total(who: str, face: int, terms: Modifiers) -> str:
    """`Wat: d20 shows 12, skill +2, hurt −2 → 12`."""
    steps = ", ".join([f"d20 shows {face}", *map(modifier, terms)])
    return f"{who}: {steps} → {number(face + total(terms))}"
