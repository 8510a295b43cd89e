"""Engagement and reach: who engages whom, who is inside, and who is held at bay."""

from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import Trait
from skirmish.rules.arms import arms_of
from skirmish.rules.per_state import per_state
from skirmish.rules.ranges import foes_in_reach, gap, has_line, why_out_of_reach


def engages(state: State, figure: Figure, foe: Figure) -> bool:
    return gap(state, figure, foe) in arms_of(state, figure).engaging_gaps and has_line(
        state, figure, foe
    )


def is_inside(state: State, shorter: Figure, longer: Figure) -> bool:
    arms = arms_of(state, longer)
    return (
        arms_of(state, shorter).reach < arms.reach
        and gap(state, shorter, longer) in arms.inside_gaps
        and has_line(state, shorter, longer)
    )


def enemies_inside(state: State, figure: Figure) -> list[Figure]:
    return foes_in_reach(state, figure) and _enemies_inside(state, figure)


@per_state
def _enemies_inside(state: State, figure: Figure) -> list[Figure]:
    return [foe for foe in foes_in_reach(state, figure) if is_inside(state, foe, figure)]


def is_inside_any(state: State, figure: Figure) -> bool:
    return any(is_inside(state, figure, foe) for foe in foes_in_reach(state, figure))


def holds_at_bay(state: State, longer: Figure, shorter: Figure) -> bool:
    arms = arms_of(state, longer)
    return (
        arms.reach > arms_of(state, shorter).reach
        and engages(state, longer, shorter)
        and not longer.helpless
        and Trait.HOLDS_NOBODY not in arms.in_hand.traits
        and not is_inside(state, shorter, longer)
        and not enemies_inside(state, longer)
    )


def holders(state: State, figure: Figure) -> list[Figure]:
    """The enemies that hold it at bay."""
    return foes_in_reach(state, figure) and _holders(state, figure)


@per_state
def _holders(state: State, figure: Figure) -> list[Figure]:
    return [foe for foe in foes_in_reach(state, figure) if holds_at_bay(state, foe, figure)]


def why_not_strike(state: State, figure: Figure, target: Figure) -> Refusal | None:
    """What stands against a strike on the board itself, whoever's turn it is."""
    refusal = why_out_of_reach(state, figure, target)
    return refusal or (Refusal.AT_BAY if holds_at_bay(state, target, figure) else None)
