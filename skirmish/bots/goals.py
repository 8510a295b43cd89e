"""What the objectives ask of one figure: whom to make for, where to stand, and how boldly."""

from enum import Enum, auto
from functools import partial
from heapq import nsmallest
from math import inf
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.bots.escorting import escort_post, is_escorted, keeping_near
from skirmish.bots.fetching import fetch_post, prize_to_guard
from skirmish.bots.fields import FAR, Distance, ways_for
from skirmish.bots.fire import is_under_fire
from skirmish.bots.posts import ESCAPE, PULL, Aims, Post, friends_of, to_zone
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal, Objective
from skirmish.model.state import State
from skirmish.rules.objectives import counted_at_the_limit, health_share, in_zone, progress
from skirmish.rules.ranges import gap

_ZONE = 1.5  # in blows, for being the one who stands in a zone
_QUARRIES = 3  # how many of the nearest foes have their real distance measured
_HUGE_BOARD = 256 * 256  # cells: on such a board only the nearest has
_MARK_HEAD_START = 5  # in cells: how much farther a figure will go for one that it must slay
_SHOOTERS_HEAD_START = 2
_OUTNUMBERED = 1.75
_PATIENCE = 8  # rounds for which the outnumbered wait for an enemy who is not coming
_LAST_ROUNDS = 2  # in which a side that is ahead on health stops taking risks
_NEARBY = 7  # cells: about a move and a strike
_CRISIS = 24.0  # in blows: for breaking a hold that would win this round
_SECOND = 0.4  # the share of that for joining a lone friend there, who may fall or be driven out
_ONLY_FIGHTING = frozenset((Goal.ROUT, Goal.DESTROY))


class Posture(Enum):
    BOLD = auto()  # keeps the fight going, whatever the odds
    BRACED = auto()  # lets the enemy come, where few can get at it
    SHY = auto()  # has more to lose by fighting than to gain


class Goals(NamedTuple):
    quarry: Figure | None
    to_quarry: Distance
    post: Post | None
    posture: Posture

    def headway(self, at: Cell) -> float:
        """What a place is worth for being near to the quarry and the post."""
        pull = 0 if self.posture is Posture.SHY else PULL
        return (self.post.worth(at, moved=True) if self.post else 0) - pull * self.to_quarry(at)


def goals_for(
    state: State, figure: Figure, prices: Prices, among: list[Figure] | None = None
) -> Goals:
    """With `among`, its quarry is one of those enemies."""
    foes = state.enemies(figure)
    aims = [(side, aim) for side in state.sides for aim in side.objectives]
    ours = [(side, aim) for side, aim in aims if side.team == figure.team]
    theirs = [(side, aim) for side, aim in aims if side.team != figure.team]
    quarry, to_quarry = _quarry(state, figure, among or foes, theirs, prices)
    if is_escorted(figure, ours) and (way := escort_post(state, figure, ours)):
        return Goals(quarry, to_quarry, way, Posture.SHY)
    shot_at = is_under_fire(state, figure, prices)
    post = None
    if not _ONLY_FIGHTING.issuperset([aim.kind for _, aim in aims]):
        post = (
            _hold_to_break(state, figure, foes, theirs)
            or fetch_post(state, figure, ours)
            or _exit(state, figure, ours)
            or _zone_to_hold(state, figure, foes, ours, shot_at)
            or escort_post(state, figure, ours)
            or prize_to_guard(state, figure, theirs, prices)
            or _zone_to_guard(state, figure, theirs)
        )
    if shot_at and post and post.slack:  # keeping company is no reason to stand and be shot
        post = post._replace(pull=PULL / 2)
    if _is_a_ward(state, figure, prices):
        leaves = post and (post.is_exit or figure.prizes)
        post = post if leaves else _behind_its_guards(state, figure, quarry, prices)
        return Goals(quarry, to_quarry, post, Posture.SHY)
    posture = _posture(state, figure, ours, theirs, post)
    if posture is Posture.BRACED and (shot_at or prices.form(figure).fire_range):
        posture = Posture.BOLD
    return Goals(quarry, to_quarry, post, posture)


def _behind_its_guards(
    state: State, figure: Figure, quarry: Figure | None, prices: Prices
) -> Post | None:
    """One that must be kept safe still follows its friends up, while it can shoot or cast."""
    if quarry is None or not prices.form(figure).fire_range:
        return None
    distance = state.board.grid.distance
    foremost = min(friends_of(state, figure), key=lambda friend: distance(friend.at, quarry.at))
    return keeping_near(state, figure, foremost)


def _is_kept(state: State, figure: Figure, aim: Objective) -> bool:
    """Whether a friend stands in the zone."""
    return any(in_zone(state, friend, aim.zone) for friend in friends_of(state, figure))


def _reachable(state: State, figure: Figure, aims: Aims, kind: Goal) -> Aims:
    return [
        (side, aim)
        for side, aim in aims
        if aim.kind is kind and to_zone(state, figure, aim)(figure.at) < FAR
    ]


def _hold_to_break(state: State, figure: Figure, foes: list[Figure], theirs: Aims) -> Post | None:
    """An enemy is in a zone that would win it the battle, and at most one friend is."""
    posts = []
    for side, aim in _reachable(state, figure, theirs, Goal.HOLD):
        held = any(foe.team == side.team and in_zone(state, foe, aim.zone) for foe in foes)
        keepers = sum(in_zone(state, friend, aim.zone) for friend in friends_of(state, figure))
        if held and keepers < 2:
            done, needed = progress(state, side, aim)
            prize = (_ZONE + _CRISIS / max(1, needed - done) ** 3) * (_SECOND if keepers else 1)
            posts.append(Post(to_zone(state, figure, aim), PULL + prize / 10, prize))
    return max(posts, key=lambda post: post.prize, default=None)


def _exit(state: State, figure: Figure, ours: Aims) -> Post | None:
    """The nearest, while enough of its side are left to get out."""
    exits = []
    for side, aim in _reachable(state, figure, ours, Goal.ESCAPE):
        done, needed = progress(state, side, aim)
        left = sum(runner.side == side.name for runner in state.on_board())
        if side.name == figure.side and done < needed <= done + left:
            exits.append(to_zone(state, figure, aim))
    field = min(exits, key=lambda field: field(figure.at), default=None)
    return Post(field, 4 * PULL, ESCAPE, Goal.ESCAPE) if field else None


def _zone_to_hold(
    state: State, figure: Figure, foes: list[Figure], ours: Aims, shot_at: bool
) -> Post | None:
    """One figure must stand in it. The others fight whoever comes near."""
    zones = _reachable(state, figure, ours, Goal.HOLD)
    if not zones:
        return None
    side, aim = min(zones, key=lambda zone: to_zone(state, figure, zone[1])(figure.at))
    field = to_zone(state, figure, aim)
    if not _is_kept(state, figure, aim):
        done, needed = progress(state, side, aim)
        clear = not any(in_zone(state, foe, aim.zone) for foe in foes)
        prize = _ZONE + clear * _CRISIS / max(1, needed - done) ** 3
        return Post(field, 2 * PULL, prize)
    distance = state.board.grid.distance
    threatened = shot_at or any(distance(foe.at, figure.at) <= _NEARBY for foe in foes)
    return Post(field, PULL * (0.25 if threatened else 2), 0)


def _zone_to_guard(state: State, figure: Figure, theirs: Aims) -> Post | None:
    """Keep to the side of the fight where the enemy wants to go, so that none slips past."""
    for _, aim in _reachable(state, figure, theirs, Goal.HOLD):
        field = to_zone(state, figure, aim)
        # A hold of one round leaves no time to come back and break it.
        if aim.rounds == 1 and not _is_kept(state, figure, aim):
            return Post(field, 2 * PULL, _ZONE)
        return Post(field, PULL / 4, 0)
    for _, aim in _reachable(state, figure, theirs, Goal.ESCAPE):
        return Post(to_zone(state, figure, aim), PULL / 2, 0, Goal.ESCAPE)
    return None


def _quarry(
    state: State, figure: Figure, foes: list[Figure], theirs: Aims, prices: Prices
) -> tuple[Figure | None, Distance]:
    """The nearest foe, but sooner one that is marked, has a prize, shoots or nears its goal."""
    board, here = state.board, figure.at
    distance = board.grid.distance
    wards = [state.figures[name] for name in sorted(prices.marked) if name in state.figures]
    wards = [ward for ward in wards if ward.team == figure.team and ward.fate is None]
    zoned = [(side, aim) for side, aim in theirs if aim.zone]

    def detour(foe: Figure) -> float:
        cells = sum(distance(foe.at, ward.at) for ward in wards) / 2 if wards else 0.0
        for side, aim in zoned:
            if side.team != foe.team:
                continue
            if aim.kind is Goal.FETCH and not foe.prizes:
                cells += min((distance(foe.at, at) for at in state.prizes.values()), default=0) / 2
            elif aim.kind is not Goal.FETCH:
                cells += min(to_zone(state, foe, aim)(foe.at), 100) / 2
        cells -= _SHOOTERS_HEAD_START * bool(prices.form(foe).fire_range)
        return cells - _MARK_HEAD_START * ((foe.name in prices.marked) + 2 * bool(foe.prizes))

    plain = not (prices.marked or zoned or prices.any_fire)
    detours = {foe.name: 0 if plain else detour(foe) for foe in foes}
    few = 1 if len(board.cells) > _HUGE_BOARD else _QUARRIES
    nearest = nsmallest(few**2, foes, key=lambda f: distance(here, f.cells[0]) + detours[f.name])
    ways, kit = ways_for(board, figure.base), prices.form(figure).kit
    # A longer weapon can reach across a chasm, or into a passage that its wielder does not fit.
    for some, gaps in ((nearest[:few], (0,)), (nearest, kit.striking)):
        best, least = None, inf
        for foe in some:
            extra = detours[foe.name]
            # No way is shorter than the crow's. On a big board, a field may stop short of the foe.
            if best and not ways.is_big and gap(state, figure, foe) - max(gaps) + extra >= least:
                continue
            field = ways.to_figure(foe.cells, gaps, here)
            if (cells := field(here)) < FAR and cells + extra < least:
                best, least = (foe, field), cells + extra
        if best:
            return best
    if not nearest:
        return None, lambda _: 0
    return nearest[0], partial(distance, nearest[0].at)  # no way leads there


def _is_a_ward(state: State, figure: Figure, prices: Prices) -> bool:
    """Whether the enemy must slay it, and it has a friend better able to do the fighting."""
    if figure.name not in prices.marked:
        return False
    guards = [friend for friend in friends_of(state, figure) if friend.name not in prices.marked]
    return any(prices.strength(guard) > prices.strength(figure) for guard in guards)


def _posture(state: State, figure: Figure, ours: Aims, theirs: Aims, post: Post | None) -> Posture:
    scenario = state.scenario

    def soonest(aims: Aims) -> int:
        rounds = [aim.rounds for _, aim in aims if aim.kind is Goal.SURVIVE]
        return min(rounds, default=scenario.rounds + 1)

    if soonest(ours) < soonest(theirs) and soonest(ours) <= scenario.rounds:
        return Posture.SHY
    if soonest(theirs) <= scenario.rounds or (post and post.prize):
        return Posture.BOLD
    if scenario.rounds - state.round < _LAST_ROUNDS:
        return Posture.SHY if _is_ahead(state, figure.team) else Posture.BOLD
    if not _is_outnumbered(state, figure):
        return Posture.BOLD
    waits = state.round <= _PATIENCE or _is_ahead(state, figure.team) or figure.fatigue
    return Posture.BRACED if waits else Posture.BOLD


def _is_outnumbered(state: State, figure: Figure) -> bool:
    teams = [other.team for other in state.on_board()]
    ours = teams.count(figure.team)
    return len(teams) - ours >= _OUTNUMBERED * ours


def _is_ahead(state: State, team: str) -> bool:
    """Whether the team gains by letting time run out."""
    counted = counted_at_the_limit(state)
    rivals = [health_share(state, other) for other in counted if other != team]
    return team in counted and health_share(state, team) > max(rivals, default=0)


def is_pressing(state: State, figure: Figure, prices: Prices) -> bool:
    """Whether an objective, or the odds, might call the figure away from a good blow."""
    for side in state.sides:
        for aim in side.objectives:
            if aim.kind is Goal.HOLD and not in_zone(state, figure, aim.zone):
                if not _is_kept(state, figure, aim):
                    return True
            elif aim.kind in (Goal.ESCAPE, Goal.SURVIVE, Goal.FETCH) and side.team == figure.team:
                return True
    return figure.name in prices.marked or _is_outnumbered(state, figure)
