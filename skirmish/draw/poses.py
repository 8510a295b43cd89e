"""How a figure stands in the middle of an animation."""

from math import sqrt
from typing import NamedTuple

from pygame import Vector2

from skirmish.draw import miniatures
from skirmish.draw.geometry import CELL, Layout
from skirmish.model.art import Point
from skirmish.model.events import Struck
from skirmish.model.state import State
from skirmish.model.weapons import Motion

_SHORTEST_LUNGE = 0.25 * CELL
_BODY = 0.3  # of a base's width: how far from its middle a blow meets a figure
_CHEST = 0.1 * CELL  # above the middle of a base
_ARRIVING = 0.85  # of the full stretch


class Swipe(NamedTuple):
    """Where a blow arrives."""

    at: Point  # in the world
    thrust: bool


class Pose(NamedTuple):
    at: Point  # in the world
    facing: float | None = None
    alpha: int = 255
    flash: float = 0  # how far it is lit up by a blow, from 0 to 1
    lunging: bool = False  # which takes it over the heads of any between
    swipe: Swipe | None = None
    sunk: float = 0  # how far it has tumbled down a chasm, from 0 to 1


def lunge(state: State, layout: Layout, blow: Struck, stretch: float) -> Pose:
    """The attacker, some way from 0 to 1 towards the place where its weapon meets the defender."""
    attacker, defender = (state.figures[name] for name in blow.parties)
    here, there = (Vector2(layout.middle(each.cells)) for each in (attacker, defender))
    body = _BODY * sqrt(len(defender.cells)) * CELL
    weapon = miniatures.reach_of(attacker, state.scenario.weapons) * CELL
    way = max(here.distance_to(there) - body - weapon, _SHORTEST_LUNGE)
    at, meeting = here.move_towards(there, way * stretch), there.move_towards(here, body)
    swipe = Swipe((meeting.x, meeting.y - _CHEST), blow.motion is Motion.THRUST)
    facing = (there - here).as_polar()[1]
    return Pose(
        (at.x, at.y), facing, lunging=stretch > 0, swipe=swipe if stretch > _ARRIVING else None
    )
