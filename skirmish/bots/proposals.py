"""The choices that are worth a search, with what `normal` thinks of each.

Each list begins with the `usual` answer, which is `normal`'s own.
"""

from collections.abc import Sequence
from heapq import nsmallest
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.bots import reactions
from skirmish.bots.normal import places_offered
from skirmish.bots.plans import Plan, Planner
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import prices_for
from skirmish.bots.reactions import DODGE
from skirmish.bots.search import Answers
from skirmish.bots.temperament import Temperament
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import AttackWeapon, BreakAway, CloseIn, Hold, Move, Shoot, Strike
from skirmish.rules.hands import having_paid
from skirmish.rules.movement import dodge_places
from skirmish.rules.ranges import gap

_BEST_PLACES = 12
_OTHER_PLACES = 8  # spread evenly over the rest
_ALL_PLACES = 400
_TARGETS = 6  # the nearest for an intent, and the best for a shot

# The network does not see what the other acts gain: a spell's effects, a door, a better weapon.
SEARCHED = Move | Strike | Shoot | Hold | CloseIn | BreakAway | AttackWeapon


class Proposal(NamedTuple):
    answers: Answers
    reckoning: float = 0  # `normal`'s, in blows, against the best of them: 0 or less


def for_a_turn(
    state: State, figure: Figure, acts: Sequence[o.Option], usual: Plan, temperament: Temperament
) -> list[Proposal]:
    if not isinstance(usual.act, SEARCHED):
        return [Proposal(answers_of(usual))]
    thorough = replace(temperament, moves_kept=_ALL_PLACES)
    plans = Planner(Positioning(state, figure, prices_for(state), thorough)).plans(acts)
    others = [plan for plan in plans if answers_of(plan) != answers_of(usual)]
    moves = [plan for plan in others if isinstance(plan.act, Move)]
    shots = [plan for plan in others if isinstance(plan.act, Shoot)]
    rest = [
        p for p in others if isinstance(p.act, SEARCHED) and not isinstance(p.act, Move | Shoot)
    ]
    farther = moves[_BEST_PLACES:]
    rest += shots[:_TARGETS] + moves[:_BEST_PLACES] + farther[:: 1 + len(farther) // _OTHER_PLACES]
    return [
        Proposal(answers_of(usual)),
        *[Proposal(answers_of(plan), plan.value - plans[0].value) for plan in rest],
    ]


def answers_of(plan: Plan) -> Answers:
    return (plan.act, o.Go(plan.cell)) if isinstance(plan.act, Move) and plan.cell else (plan.act,)


def for_an_intent(state: State, decision: Decision, usual: o.Option) -> list[Proposal]:
    me = state.figures[decision.figure]
    foes = nsmallest(_TARGETS, state.enemies(me), key=lambda foe: gap(state, me, foe))
    return _usual_first(
        usual, {o.Target(foe.name): 0.0 for foe in foes} if isinstance(usual, o.Target) else {}
    )


def for_an_effect(decision: Decision, usual: o.Option) -> list[Proposal]:
    return _usual_first(usual, dict.fromkeys(decision.options, 0.0))


def for_a_step(positioning: Positioning, decision: Decision, usual: o.Option) -> list[Proposal]:
    """A press, or where a dodge or closing in ends."""
    me = positioning.figure
    if decision.kind is Kind.PRESS:
        presses = reactions.presses(positioning, positioning.state.figures[decision.other or ""])
        return _usual_first(usual, {o.Go(at) if at else o.Decline(): presses[at] for at in presses})
    places = places_offered(decision)
    found = positioning.appraise(having_paid(me) if decision.kind is Kind.DODGE else me, places)
    return _usual_first(usual, {o.Go(at): found[at].value for at in places})


def for_a_defence(
    state: State, decision: Decision, guard: o.Option, saved: dict[o.Option, float]
) -> list[Proposal]:
    """A block, a counter or a dodge. Which block is a matter of bluff, and is not searched."""
    looks = {guard: 0.0} | saved
    me, attacker = state.figures[decision.figure], state.figures[decision.other or ""]
    found = []
    for option in sorted(looks, key=looks.__getitem__, reverse=True):
        steps = dodge_places(state, me, attacker) if option == DODGE else []
        ways: list[Answers] = [(option, o.Go(at)) for at in steps] or [(option,)]
        found += [Proposal(way, looks[option] - max(looks.values())) for way in ways]
    return found


def _usual_first(usual: o.Option, looks: dict[o.Option, float]) -> list[Proposal]:
    best = max(looks.values(), default=0)
    others = [Proposal((option,), look - best) for option, look in looks.items() if option != usual]
    return [Proposal((usual,)), *others]
