"""The melee systems. Each turns an attack into a `Bout` that resolves it."""

from collections.abc import Callable

from skirmish.model.figure import Figure
from skirmish.model.options import Use
from skirmish.model.ruleset import Melee
from skirmish.model.state import State
from skirmish.rules.attack import Attack, attack_with
from skirmish.rules.melee import cards, d20, direct, opposed
from skirmish.rules.melee.bout import Bout

SYSTEMS: dict[Melee, Callable[[State, Attack], Bout]] = {
    "cards": cards.prepare,
    "opposed": opposed.prepare,
    "d20": d20.prepare,
    "direct": direct.prepare,
}


def bout_between(state: State, attacker: Figure, defender: Figure, use: Use) -> Bout:
    """The strike as things stand. It holds no secret, and does not check that it is legal."""
    return SYSTEMS[state.scenario.rules.melee](state, attack_with(state, attacker, defender, use))
