"""Engagement and reach: who engages whom, who is inside, and who is held at bay."""

from skirmish.board.bases import BAND_STEP, SIZE_STEP, gaps_in
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import Trait
from skirmish.rules.arms import in_hand
from skirmish.rules.ranges import foes_near, gap, has_line, why_out_of_reach
from skirmish.rules.recall import by_arms, recalled


@by_arms
def reach(state: State, figure: Figure) -> int:
    return BAND_STEP[in_hand(state, figure).ideal] + SIZE_STEP[figure.base]


@by_arms
def engaging_gaps(state: State, figure: Figure) -> tuple[int, ...]:
    """The gaps at which it engages an enemy, given a clear line. None while it is prone."""
    ideal = gaps_in(figure.base, in_hand(state, figure).ideal)
    return () if figure.prone else tuple(dict.fromkeys((0, *ideal)))


@by_arms
def inside_gaps(state: State, longer: Figure) -> range:
    """The gaps at which a shorter enemy is inside it: contact, or nearer than its ideal band."""
    return range(max(1, gaps_in(longer.base, in_hand(state, longer).ideal)[0]))


def engages(state: State, figure: Figure, foe: Figure) -> bool:
    return gap(state, figure, foe) in engaging_gaps(state, figure) and has_line(state, figure, foe)


def is_inside(state: State, shorter: Figure, longer: Figure) -> bool:
    return (
        gap(state, shorter, longer) in inside_gaps(state, longer)
        and reach(state, shorter) < reach(state, longer)
        and has_line(state, shorter, longer)
    )


@recalled
def enemies_inside(state: State, figure: Figure) -> list[Figure]:
    return [foe for foe in foes_near(state, figure) if is_inside(state, foe, figure)]


def is_inside_any(state: State, figure: Figure) -> bool:
    return any(is_inside(state, figure, foe) for foe in foes_near(state, figure))


def holds_at_bay(state: State, longer: Figure, shorter: Figure) -> bool:
    return (
        reach(state, longer) > reach(state, shorter)
        and engages(state, longer, shorter)
        and not longer.helpless
        and Trait.HOLDS_NOBODY not in in_hand(state, longer).traits
        and not is_inside(state, shorter, longer)
        and not enemies_inside(state, longer)
    )


@recalled
def holders(state: State, figure: Figure) -> list[Figure]:
    """The enemies that hold it at bay."""
    foes = foes_near(state, figure)
    return foes and [foe for foe in foes if holds_at_bay(state, foe, figure)]


def why_not_strike(state: State, figure: Figure, target: Figure) -> Refusal | None:
    """What stands against a strike on the board itself, whoever's turn it is."""
    refusal = why_out_of_reach(state, figure, target)
    return refusal or (Refusal.AT_BAY if holds_at_bay(state, target, figure) else None)
