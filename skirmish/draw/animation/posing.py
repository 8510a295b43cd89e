"""How the figures stand at each moment of an event."""

import math

from pygame import Vector2

from skirmish.draw.animation.beat import Beat
from skirmish.draw.geometry import CELL, Layout
from skirmish.draw.poses import Pose, lunge
from skirmish.model import events as e
from skirmish.model.figure import Nerve
from skirmish.model.references import FigureId
from skirmish.model.state import State

Poses = dict[FigureId, Pose]

_GESTURE = 0.3 * CELL  # how far a figure leans into an act that is no blow
_OUT, _BACK = 0.3, 0.45  # the shares of a lunge's time that are spent going and returning
_TO_THE_WEAPON = 0.5  # the share of the way to its holder at which a long weapon is struck
_TOPPLES = 0.3  # the share of a fall that is spent in reaching the brink


def poses_in(beat: Beat, layout: Layout, progress: float) -> Poses:
    state = beat.state
    if poses := _of_a_blow(beat, layout, progress) or _of_one_figure(beat, layout, progress):
        return poses
    if isinstance(blow := beat.opening, e.Struck | e.Loosed | e.SpellCast):
        return squared_up(state, layout, *blow.parties)
    return {}


def squared_up(
    state: State, layout: Layout, name: FigureId, foe: FigureId, lean: float = 0
) -> Poses:
    """Face to face, the first leaning so many world units towards the other."""
    here, there = place_of(state, layout, name), place_of(state, layout, foe)
    if here == there or any(state.figures[each].fate for each in (name, foe)):
        return {}
    facing = (there - here).as_polar()[1]
    x, y = here + (there - here).normalize() * lean
    return {name: Pose((x, y), facing), foe: Pose((there.x, there.y), facing + 180)}


def place_of(state: State, layout: Layout, name: FigureId) -> Vector2:
    return Vector2(layout.middle(state.figures[name].cells))


def _of_a_blow(beat: Beat, layout: Layout, progress: float) -> Poses:
    state, event, blow, stretch = beat.state, beat.event, beat.opening, _stretch(progress)
    if beat.flight:
        recoils = isinstance(blow, e.Loosed) and not beat.throws
        lean = _GESTURE * (-0.25 if recoils else 0.7) * _stretch(min(progress * 2, 1))
        return squared_up(state, layout, *beat.flight, lean)
    match event:
        case e.Landed() | e.Blocked() | e.Missed() if not isinstance(blow, e.SpellCast):
            poses = squared_up(state, layout, event.attacker, event.defender, _GESTURE * stretch)
            if poses and isinstance(blow, e.Struck) and blow.parties == tuple(poses):
                poses[event.attacker] = lunge(state, layout, blow, stretch)
            return poses
        case e.Contested(name, holder, contest=e.Contest.ATTACK_WEAPON):
            apart = place_of(state, layout, name).distance_to(place_of(state, layout, holder))
            return squared_up(state, layout, name, holder, _TO_THE_WEAPON * apart * stretch)
        case e.Performed():
            return squared_up(state, layout, *event.parties, _GESTURE * stretch)
        case e.Traded(leader, friend):
            return squared_up(state, layout, leader, friend)
    return {}


def _of_one_figure(beat: Beat, layout: Layout, progress: float) -> Poses:
    event, state = beat.event, beat.state
    name = event.placement.name if isinstance(event, e.Entered) else getattr(event, "figure", None)
    if name is None:
        return {}
    here, fading = place_of(state, layout, name), round(255 * (1 - progress))
    match event:
        case e.Moved(gait=e.Gait.PLACED):
            at = place_of(beat.before, layout, name) if progress < 0.5 else here
            pose = Pose((at.x, at.y), alpha=round(255 * abs(1 - 2 * progress)))
        case e.Moved(path=path, gait=gait):
            mover, grid = beat.before.figures[name], state.board.grid
            bases = [mover.cells, *(grid.footprint(at, mover.base) for at in path)]
            lift = CELL * (0.18 if gait is e.Gait.FLIGHT else 0.08)
            pose = _walking([Vector2(layout.middle(base)) for base in bases], progress, lift)
        case e.Entered() | e.Returned():  # set down from above, as by a hand
            drop = CELL * 0.6 * max(1 - 2 * progress, 0) ** 2
            pose = Pose((here.x, here.y - drop), alpha=min(round(600 * progress), 255))
        case e.Left():
            pose = Pose((here.x, here.y - CELL * 0.6 * progress**2), alpha=fading)
        case e.Wounded():
            pose = _shuddering(here, progress, 5)._replace(flash=1 - progress)
        case e.NerveChanged(nerve=nerve) if nerve is not Nerve.STEADY:
            pose = _shuddering(here, progress, 12)
        case e.Fled(cornered=False):
            away = _nearest_edge(here, layout)
            pose = _walking([here + away * CELL * n for n in (0, 0.6, 1.2)], progress, CELL * 0.18)
            pose = pose._replace(alpha=fading)
        case e.Fell() | e.Escaped() | e.Fled():
            pose = Pose((here.x, here.y), alpha=fading)
        case e.Plunged(at=at):
            brink = layout.middle(state.board.grid.footprint(at, state.figures[name].base))
            x, y = here.lerp(brink, min(progress / _TOPPLES, 1))
            depth = max(progress - _TOPPLES, 0) / (1 - _TOPPLES)
            pose = Pose((x, y), alpha=round(255 * (1 - depth**3)), sunk=depth)
        case e.DoorSwung(cells=cells):
            door = Vector2(layout.middle(cells))
            x, y = here.move_towards(door, _GESTURE * _stretch(progress))
            pose = Pose((x, y), (door - here).as_polar()[1])
        case _:
            return {}
    return {name: pose}


def _stretch(progress: float) -> float:
    """Quickly out, a moment at full stretch, and more slowly back."""
    share = max(min(progress / _OUT, (1 - progress) / _BACK, 1), 0)
    return share * share * (3 - 2 * share)


def _shuddering(at: Vector2, progress: float, shakes: int) -> Pose:
    return Pose((at.x + math.sin(progress * shakes * math.pi) * (1 - progress) * CELL * 0.07, at.y))


def _nearest_edge(at: Vector2, layout: Layout) -> Vector2:
    width, height = layout.size
    ways = {(-1, 0): at.x, (1, 0): width - at.x, (0, -1): at.y, (0, 1): height - at.y}
    return Vector2(min(ways, key=ways.__getitem__))


def _walking(places: list[Vector2], progress: float, lift: float) -> Pose:
    """A miniature is lifted a little for each step."""
    steps = progress * (len(places) - 1)
    index = min(int(steps), len(places) - 2)
    start, end = places[index], places[index + 1]
    x, y = start.lerp(end, min(steps - index, 1))
    return Pose((x, y - abs(math.sin(steps * math.pi)) * lift), (end - start).as_polar()[1])
