"""Being outnumbered, and having one's flanks covered."""

from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.per_state import per_state
from skirmish.rules.ranges import foes_in_reach
from skirmish.rules.reach import engages


@per_state
def uncovered_enemies(state: State, target: Figure) -> list[Figure]:
    """The enemies that engage the target while none of its friends keeps them busy."""
    return [foe for foe in foes_in_reach(state, target) if _is_uncovered(state, foe, target)]


def extra_attackers(state: State, attacker: Figure, target: Figure) -> int:
    others = [foe for foe in foes_in_reach(state, target) if foe.name != attacker.name]
    return sum([_is_uncovered(state, foe, target) for foe in others])


def is_outnumbered(state: State, figure: Figure) -> bool:
    """Whether some enemy that engages it would have an extra attacker's help."""
    engaging = (foe for foe in foes_in_reach(state, figure) if engages(state, foe, figure))
    return any(extra_attackers(state, foe, figure) for foe in engaging)


def _is_uncovered(state: State, foe: Figure, target: Figure) -> bool:
    if not engages(state, foe, target):
        return False
    for other in foes_in_reach(state, foe):
        is_friend = other.team == target.team and other.name != target.name
        if is_friend and (engages(state, foe, other) or engages(state, other, foe)):
            return False
    return True
