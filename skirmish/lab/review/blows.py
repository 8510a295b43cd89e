"""Each blow of a battle beside what it was worth, by today's rules, which it may not fit."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from skirmish.engine.odds import Odds
from skirmish.engine.tables import feat_odds, free_blow_odds
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.worth import Worth, worth_of_strike
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.options import Use
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Feat
from skirmish.rules.objectives import health_share


class ReviewedBlow(NamedTuple):
    moment: int  # the one before its action
    round: int
    attacker: FigureId
    defender: FigureId
    damage: int  # health lost, like all damage here
    backlash: int
    fallen: tuple[FigureId, ...]
    new_leader: str | None  # the team that it put ahead, if another had been
    worth: Worth | None  # None where today's rules cannot say


def blows(timeline: Timeline) -> Iterator[ReviewedBlow]:
    """Lazily, since each takes a few milliseconds. One that is still under way is left out."""
    leader, dealt = None, timeline.state_at(0)
    for moment, state, action in islice(timeline.steps(), len(timeline.record.actions)):
        if any(isinstance(event, e.Ranked) for event in action):
            dealt = apply_all(state, action)
        for before, opening, events in _split(state, action):
            after = apply_all(before, events)
            ahead, attacker = _leader(after) or leader, opening.parties[0]
            fallen = [event.figure for event in events if isinstance(event, e.Fell)]
            for defender, worth in _worths(dealt, before, opening, action, events).items():
                pair = defender, attacker
                lost = [max(0, before.figures[n].health - after.figures[n].health) for n in pair]
                yield ReviewedBlow(
                    moment=moment,
                    round=before.round,
                    attacker=attacker,
                    defender=defender,
                    damage=lost[0],
                    backlash=lost[1] if isinstance(opening, e.Struck) else 0,
                    fallen=tuple(name for name in fallen if name in pair),
                    new_leader=ahead if leader and ahead != leader else None,
                    worth=worth,
                )
                leader = ahead


def _split(
    state: State, action: Sequence[e.Event]
) -> Iterator[tuple[State, e.Opening, Sequence[e.Event]]]:
    """An action's blows, each with the state before it and its events, replies included."""
    start = None
    for index, event in enumerate(action):
        if start is None and isinstance(event, e.Struck | e.Performed):
            start, opening = index, event
        elif isinstance(event, e.Conceded):
            return  # it cut this blow short
        elif start is not None and isinstance(event, e.BlowEnded):
            yield apply_all(state, action[:start]), opening, action[start:index]
            start = None


def _leader(state: State) -> str | None:
    """The team with the greatest share of its health left, if there is just one."""
    shares = {team: health_share(state, team) for team in state.scenario.teams}
    first, second, *_ = sorted(shares, key=shares.__getitem__, reverse=True)
    return first if shares[first] > shares[second] else None


def _worths(
    dealt: State,
    before: State,
    opening: e.Opening,
    action: Sequence[e.Event],
    events: Sequence[e.Event],
) -> dict[FigureId, Worth | None]:
    """For each figure that the blow is judged against."""
    attacker, defender = opening.parties
    try:
        if not isinstance(opening, e.Struck):
            return _worths_of_feat(before, attacker, action)
        if opening.occasion is e.Occasion.STRIKE:
            return {defender: worth_of_strike(dealt, before, events)}
        odds = free_blow_odds(before, attacker, defender, Use(opening.weapon, opening.motion))
    except Exception:  # rules that have changed since can fail in any way on the old answers
        return {defender: None}
    return {defender: Worth.without_choices(odds)}


def _worths_of_feat(
    before: State, name: FigureId, action: Sequence[e.Event]
) -> dict[FigureId, Worth | None]:
    """It is judged against each enemy that it may harm."""
    (feat,) = [x.option for x in action if isinstance(x, e.Answered) and isinstance(x.option, Feat)]
    worths: dict[FigureId, Worth | None] = {}
    for victim, toll in feat_odds(before, name, feat).tolls.items():
        if toll.wounds and before.figures[name].opposes(before.figures[victim]):
            odds = Odds(name, victim, {victim: toll})
            worths[victim] = Worth.without_choices(odds)
    return worths
