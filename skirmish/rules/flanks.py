"""Being outnumbered, and having one's flanks covered."""

from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import engages
from skirmish.rules.recall import recalled


@recalled
def uncovered_enemies(state: State, target: Figure) -> list[Figure]:
    """The enemies that engage the target while none of its friends keeps them busy."""
    return [
        foe
        for foe in foes_near(state, target)
        if engages(state, foe, target) and not _kept_busy(state, foe, target)
    ]


def extra_attackers(state: State, attacker: Figure, target: Figure) -> int:
    return sum(foe.name != attacker.name for foe in uncovered_enemies(state, target))


def is_outnumbered(state: State, figure: Figure) -> bool:
    """Whether some enemy that engages it would have an extra attacker's help."""
    engaging = (foe for foe in foes_near(state, figure) if engages(state, foe, figure))
    return any(extra_attackers(state, foe, figure) for foe in engaging)


def _kept_busy(state: State, foe: Figure, target: Figure) -> bool:
    return any(
        engages(state, foe, friend) or engages(state, friend, foe)
        for friend in foes_near(state, foe)
        if friend.team == target.team and friend.name != target.name
    )
