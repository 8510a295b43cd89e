"""The melee systems. Each turns an attack into a `Bout` that resolves it."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.model.figure import Figure
from skirmish.model.options import Use
from skirmish.model.ruleset import Melee
from skirmish.model.state import State
from skirmish.rules.attack import Attack, attack_with
from skirmish.rules.melee import cards, d20, direct, opposed
from skirmish.rules.melee.bout import Bout


class MeleeSystem(NamedTuple):
    prepare: Callable[[State, Attack], Bout]
    title: str
    summary: str
    chapter: str = "Melee"  # its heading in the rulebook
    hides_aims: bool = False  # the higher score aims face down; a dodge or counter costs the attack
    calls_shots: bool = False  # both sides roll, and may narrate
    rolls_d20: bool = False  # otherwise hindrance is a d10 of its own
    uses_skill: bool = True
    meets_shields: bool = True  # otherwise a shield shifts the table's column by default


SYSTEMS: dict[Melee, MeleeSystem] = {
    "cards": MeleeSystem(
        cards.prepare,
        "Cards",
        "Aim low, body or high while the defender guesses.",
        "Card melee",
        hides_aims=True,
    ),
    "opposed": MeleeSystem(
        opposed.prepare,
        "Opposed d20s",
        "Both roll, and a wide margin buys effects.",
        "Opposed melee",
        calls_shots=True,
        rolls_d20=True,
    ),
    "d20": MeleeSystem(
        d20.prepare, "One d20", "The attacker alone rolls, against armour.", rolls_d20=True
    ),
    "direct": MeleeSystem(
        direct.prepare,
        "Direct",
        "Every blow goes straight to damage.",
        uses_skill=False,
        meets_shields=False,
    ),
}


def bout_between(state: State, attacker: Figure, defender: Figure, use: Use) -> Bout:
    """The strike as things stand. It holds no secret, and does not check that it is legal."""
    attack = attack_with(state, attacker, defender, use)
    return SYSTEMS[attack.rules.melee].prepare(state, attack)
