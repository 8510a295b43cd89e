"""A battle's review as plain data, for JSON."""

from collections.abc import Callable
from typing import Any

from skirmish.engine.tally import COUNTS, Deeds, tally
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.causes import decided
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import Regret
from skirmish.lab.review.retelling import advice
from skirmish.lab.review.review import Review, findings


def review_summary(timeline: Timeline) -> dict[str, Any]:
    review = Review(timeline.end, findings(timeline))
    records = tally(timeline).values()
    return {
        "decided": decided(review),
        "unjudged_blows": review.unjudged,
        "sides": {side: _side(review, side) for side in review.sides},
        "figures": [_figure(deeds) for deeds in records],
    }


def hindsight_summary(hindsight: Hindsight, command: Callable[[Regret], str]) -> dict[str, Any]:
    """`command` gives the one that plays on from a decision."""
    first, last = hindsight.swings[0], hindsight.swings[-1]
    return {
        "chances": {
            team: {
                "opening": opening,
                **{mover.value: _fine(gain) for mover, gain in hindsight.totals(team).items()},
                "last": last.after[team],
            }
            for team, opening in first.after.items()
        },
        "steps": [
            {"at": swing.moment, "round": swing.round, "by": swing.mover, "chances": swing.after}
            for swing in hindsight.swings
        ],
        "decisions": {
            side: {
                "made": hindsight.decisions[side],
                "searched": hindsight.searched[side],
                "unfit": hindsight.unfit[side],
                "costliest": [_regret(each) | {"command": command(each)} for each in regrets],
            }
            for side, regrets in hindsight.regrets.items()
        },
    }


def _regret(regret: Regret) -> dict[str, Any]:
    given, better = map(_fine, regret.chances)
    return {
        **regret.juncture._asdict(),
        "round": regret.state.round,
        "figure": regret.decision.figure,
        "kind": regret.decision.kind,
        "given": {"answers": list(map(str, regret.given)), "chance": given},
        "better": {"answers": list(map(str, regret.better)), "chance": better},
        "cost": _fine(regret.cost),
        "words": advice(regret, with_cells=True),
    }


def _fine(chance: float) -> float:
    return round(chance, 6) + 0.0


def _side(review: Review, side: str) -> dict[str, Any]:
    hand = review.upper_hands[side]
    return {
        "dealt": review.sides[side].dealt,
        "taken": review.taken[side],
        "own_harm": review.own_harm[side],
        "expected": _rounded(review.sides[side].expected),
        "face_down_blows": hand.face_down,
        "face_up_blows": hand.face_up,
        "upper_hand": {
            "fights": round(hand.fights),
            "dealt": _rounded(hand.dealt),
            "expected": _rounded(hand.expected),
            "given_up": hand.given_up,
        },
        "margin": {factor.value: _rounded(gain) for factor, gain in review.margins[side].items()},
    }


def _figure(deeds: Deeds) -> dict[str, Any]:
    return {
        "name": deeds.figure.name,
        "sides": deeds.sides,
        "fate": deeds.figure.fate,
        **{count: getattr(deeds, count) for count in COUNTS},
        "felled": deeds.felled,
    }


def _rounded(amount: float) -> float:
    return round(amount, 2) + 0.0  # which turns -0.0 into 0.0
