"""Each blow of a battle beside what it was worth.

A blow's worth starts as the mean damage under both sides' best play. Each choice then moves it,
and whatever is left between that and the damage done is luck, which averages zero whoever plays.
This is the one part of a review that runs rules: today's, which an old battle may not fit.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from skirmish.engine.matrix_game import Number
from skirmish.engine.odds import Odds, Spread
from skirmish.engine.prospects import StrikeUnderWay, strike_under_way
from skirmish.engine.tables import feat_odds, free_blow_odds
from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Kind
from skirmish.model.options import Defend, Option, Use
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Feat
from skirmish.rules.objectives import health_share
from skirmish.rules.systems import melee_of

_GUESSES = (Kind.AIM, Kind.DEFENCE)


class Guess(NamedTuple):
    """An aim or a defence that was chosen, and how often the best mix would choose each."""

    side: str
    kind: Kind
    option: Option
    best: dict[Option, float]


class Worth(NamedTuple):
    """Mean damage. Each pair is to the defender, then to the attacker."""

    at_best: tuple[float, float]
    as_played: tuple[float, float]
    odds: Odds  # once aim and defence were chosen
    choices: tuple[Guess, ...] = ()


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
    leader = None
    for moment, state, action in islice(timeline.steps(), len(timeline.record.actions)):
        for before, opening, events in _split(state, action):
            after = apply_all(before, events)
            ahead, attacker = _leader(after) or leader, opening.parties[0]
            fallen = [event.figure for event in events if isinstance(event, e.Fell)]
            for defender, worth in _worths(before, opening, action, events).items():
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


def variance(spread: Spread) -> float:
    mean = sum(amount * chance for amount, chance in spread.items())
    return float(sum((amount - mean) ** 2 * chance for amount, chance in spread.items()))


def _split(
    state: State, action: Sequence[e.Event]
) -> Iterator[tuple[State, e.Opening, Sequence[e.Event]]]:
    """An action's blows, each with the state before it and its events, replies included."""
    start = None
    for index, event in enumerate(action):
        if start is None and isinstance(event, e.Struck | e.Performed):
            start, opening = index, event
        elif start is not None and isinstance(event, e.BlowEnded):
            yield apply_all(state, action[:start]), opening, action[start:index]
            start = None


def _leader(state: State) -> str | None:
    """The team with the greatest share of its health left, if there is just one."""
    shares = {team: health_share(state, team) for team in state.scenario.teams}
    first, second, *_ = sorted(shares, key=shares.__getitem__, reverse=True)
    return first if shares[first] > shares[second] else None


def _worths(
    before: State, opening: e.Opening, action: Sequence[e.Event], events: Sequence[e.Event]
) -> dict[FigureId, Worth | None]:
    """For each figure that the blow is judged against."""
    attacker, defender = opening.parties
    try:
        if not isinstance(opening, e.Struck):
            return _worths_of_feat(before, attacker, action)
        if opening.occasion is e.Occasion.STRIKE:
            return {defender: _worth_of_strike(before, events)}
        odds = free_blow_odds(before, attacker, defender, Use(opening.weapon, opening.motion))
    except Exception:  # rules that have changed since can fail in any way on the old answers
        return {defender: None}
    return {defender: Worth(_means(odds), _means(odds), odds)}


def _worths_of_feat(
    before: State, name: FigureId, action: Sequence[e.Event]
) -> dict[FigureId, Worth | None]:
    """It is judged against each enemy that it may harm."""
    (feat,) = [x.option for x in action if isinstance(x, e.Answered) and isinstance(x.option, Feat)]
    worths: dict[FigureId, Worth | None] = {}
    for victim, toll in feat_odds(before, name, feat).tolls.items():
        if toll.wounds and before.figures[name].opposes(before.figures[victim]):
            odds = Odds(name, victim, {victim: toll})
            worths[victim] = Worth(_means(odds), _means(odds), odds)
    return worths


def _worth_of_strike(before: State, events: Sequence[e.Event]) -> Worth:
    def up_to(index: int) -> StrikeUnderWay:
        strike = strike_under_way(before, events[:index])
        assert strike, "the first event opens a strike"
        return strike

    answers = {index: event for index, event in enumerate(events) if isinstance(event, e.Answered)}
    odds = up_to(1).table(exact=False).overall
    at_best, whole = _means(odds), up_to(len(events))
    changes: list[tuple[Odds, Odds]] = []  # the odds before and after each choice
    choices: tuple[Guess, ...] = ()
    if guesses := {i: answer for i, answer in answers.items() if answer.kind in _GUESSES}:
        table = up_to(min(guesses)).table(exact=False)
        assert whole.defence is None or isinstance(whole.defence, Defend)
        odds = table.cells[whole.aim, whole.defence]
        changes.append((table.overall, odds))
        if table.bout.face_down or not melee_of(before.scenario.rules).hides_aims:
            seen = {
                reply: float(reply == table.best_reply[whole.aim]) for reply in table.defence_mix
            }
            guard = table.defence_mix if table.bout.face_down else seen
            choices = tuple(
                _choice(answer, whole.aim, table.aim_mix.items())
                if answer.kind is Kind.AIM
                else _choice(answer, whole.defence, guard.items())
                for answer in guesses.values()
            )
    for index in answers.keys() - guesses.keys():
        changes.append((up_to(index).odds(), up_to(index + 1).odds()))
    damage = at_best[0] + sum(new.mean_damage - old.mean_damage for old, new in changes)
    backlash = at_best[1] + sum(new.mean_backlash - old.mean_backlash for old, new in changes)
    return Worth(at_best, (float(damage), float(backlash)), odds, choices)


def _choice(
    answer: e.Answered, chosen: Option | None, mix: Iterable[tuple[Option | None, Number]]
) -> Guess:
    """`chosen` is as it was shown: the answer itself may have been face down."""
    assert chosen is not None, "a blow that is over has shown both"
    best = {option: float(share) for option, share in mix if option is not None}
    return Guess(answer.side, answer.kind, chosen, best)


def _means(odds: Odds) -> tuple[float, float]:
    return float(odds.mean_damage), float(odds.mean_backlash)
