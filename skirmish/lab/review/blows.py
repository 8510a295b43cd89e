"""Each blow of a battle beside what it was worth, by today's rules, which it may not fit."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from skirmish.engine.odds import Odds, Toll
from skirmish.engine.tables import feat_odds, free_blow_odds
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.worth import Worth, worth_of_strike
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.options import Use
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Feat
from skirmish.rules.movement import dodges_freely
from skirmish.rules.objectives import health_share


class Means(StrEnum):
    BLOW = "blow"
    SHOT = "shot"
    SPELL = "spell"
    FALL = "fall"
    EFFECT = "effect"  # of a status, a trait or a scenario's event
    RULING = "ruling"


class ReviewedBlow(NamedTuple):
    """One for each figure that an attack could harm, and one for any harm outside an attack."""

    moment: int  # the one before its action
    round: int
    attacker: FigureId
    defender: FigureId
    damage: int  # health lost, like all damage here
    backlash: int
    fallen: tuple[FigureId, ...]
    new_leader: str | None  # the team that it put ahead, if another had been
    worth: Worth | None  # None where today's rules cannot say
    sides: tuple[str, str]  # the attacker's and the defender's, at the time
    means: Means = Means.BLOW
    friendly: bool = False  # the two are of one team, or are one figure
    is_attack: bool = True  # true of just one finding for each attack


class _Piece(NamedTuple):
    """A blow with its replies, or a wound that came of none."""

    before: State
    first: e.Opening | e.Wounded
    events: Sequence[e.Event]


_MEANS: dict[type[e.Opening], Means] = {e.Loosed: Means.SHOT, e.SpellCast: Means.SPELL}


def blows(timeline: Timeline) -> Iterator[ReviewedBlow]:
    """Lazily, since each takes a few milliseconds. One that is still under way is left out."""
    leader, dealt = None, timeline.state_at(0)
    for moment, state, action in islice(timeline.steps(), len(timeline.record.actions)):
        if any(isinstance(event, e.Ranked) for event in action):
            dealt = apply_all(state, action)
        for piece in _split(state, action):
            if _was_dodged_for_nothing(piece):
                continue
            before, after = piece.before, apply_all(piece.before, piece.events)
            leader = _leader(before) or leader  # flight or an arrival may have changed it
            ahead, attacker = _leader(after) or leader, _parties(piece)[0]
            is_melee, counted = (
                isinstance(piece.first, e.Struck),
                isinstance(piece.first, e.Wounded),
            )
            for defender, worth in _worths(dealt, state, action, piece).items():
                pair = before.figures[attacker], before.figures[defender]
                lost = [max(0, x.health - after.figures[x.name].health) for x in pair]
                exposed = (defender, attacker) if is_melee else (defender,)
                yield ReviewedBlow(
                    moment=moment,
                    round=before.round,
                    attacker=attacker,
                    defender=defender,
                    damage=lost[1],
                    backlash=lost[0] if is_melee else 0,
                    fallen=tuple(name for name in exposed if not after.figures[name].health),
                    new_leader=ahead if leader and ahead != leader else None,
                    worth=worth,
                    sides=(pair[0].side, pair[1].side),
                    means=Means.RULING if isinstance(action[0], e.Ruled) else _means(piece.first),
                    friendly=pair[0].team == pair[1].team,
                    is_attack=not counted,
                )
                leader, counted = ahead, True


def _split(state: State, action: Sequence[e.Event]) -> Iterator[_Piece]:
    start = None
    for index, event in enumerate(action):
        if start is None and isinstance(event, e.Struck | e.Performed | e.Loosed | e.SpellCast):
            start, opening = index, event
        elif isinstance(event, e.Conceded):
            return  # it cut this blow short
        elif start is None and isinstance(event, e.Wounded):
            yield _Piece(apply_all(state, action[:index]), event, [event])
        elif start is not None and isinstance(event, e.BlowEnded):
            yield _Piece(apply_all(state, action[:start]), opening, action[start:index])
            start = None


def _was_dodged_for_nothing(piece: _Piece) -> bool:
    """It counts as no blow, or each dodge and press would be credited with a whole blow's worth."""
    kinds = set(map(type, piece.events))
    unopposed = e.Dodged in kinds and kinds.isdisjoint((e.Opposed, e.Wounded))
    return unopposed and dodges_freely(piece.before.scenario.rules)


def _parties(piece: _Piece) -> tuple[FigureId, FigureId]:
    first = piece.first
    return (first.by, first.figure) if isinstance(first, e.Wounded) else first.parties


def _means(first: e.Opening | e.Wounded) -> Means:
    if isinstance(first, e.Wounded):
        return Means.FALL if first.source is e.Source.FALL else Means.EFFECT
    return _MEANS.get(type(first), Means.BLOW)


def _leader(state: State) -> str | None:
    """The team with the greatest share of its health left, if there is just one."""
    shares = {team: health_share(state, team) for team in state.scenario.teams}
    first, second, *_ = sorted(shares, key=shares.__getitem__, reverse=True)
    return first if shares[first] > shares[second] else None


def _worths(
    dealt: State, start: State, action: Sequence[e.Event], piece: _Piece
) -> dict[FigureId, Worth | None]:
    """For each figure that it is judged against. `start` is the state before the action."""
    (before, first, events), (attacker, defender) = piece, _parties(piece)
    if isinstance(first, e.Wounded):  # nobody was shown odds for it, so none of it is luck
        health = before.figures[defender].health
        return {defender: _worth_of(defender, Toll(1, {min(health, first.damage): 1}, health))}
    try:
        if not isinstance(first, e.Struck):
            return _worths_of_feat(start, attacker, action)
        if first.occasion is e.Occasion.STRIKE:
            return {defender: worth_of_strike(dealt, before, events)}
        odds = free_blow_odds(before, attacker, defender, Use(first.weapon, first.motion))
    except Exception:  # rules that have changed since can fail in any way on the old answers
        return {defender: None}
    return {defender: Worth.without_choices(odds)}


def _worths_of_feat(
    start: State, name: FigureId, action: Sequence[e.Event]
) -> dict[FigureId, Worth | None]:
    """It is judged against each figure that it may harm, friends too, and its target first."""
    (feat,) = [x.option for x in action if isinstance(x, e.Answered) and isinstance(x.option, Feat)]
    tolls = feat_odds(start, name, feat).tolls
    victims = sorted((x for x in tolls if tolls[x].wounds), key=lambda x: x != feat.target)
    return {victim: _worth_of(victim, tolls[victim]) for victim in victims}


def _worth_of(victim: FigureId, toll: Toll) -> Worth:
    """With no attacker, so that a caster in its own flame is not taken for its own backlash."""
    return Worth.without_choices(Odds("", victim, {victim: toll}))
