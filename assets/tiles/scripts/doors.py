"""Doors, which span their cell from one neighbour's edge to another's."""

from math import atan2, cos, dist, pi, sin

import numpy as np
from plot import neighbour_centres
from relief import Field, Relief, mix, ramp

from skirmish.draw.tiles import DoorTile

IRON = "#2f3136"


def door(model: Relief, shape: str, tile: DoorTile) -> None:
    start, end = (np.array(neighbour_centres(shape)[side]) / 2 for side in tile.sides)
    (left, top), half = (start + end + model.size) / 2, dist(start, end) / 2
    angle = atan2(end[1] - start[1], end[0] - start[0])
    x, y = model.x - left, model.y - top
    along, across = x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)
    if cos(angle) - sin(angle) < 0:  # so that all the leaves of a wide door swing the same way
        across = -across
    # For each end that has a post, how far every sample is from that end.
    posts = [half + way * along for way, post in zip((1, -1), tile.posts, strict=True) if post]
    span = ramp(abs(along), half + 0.5, half)
    if tile.is_open:
        for away in posts:
            _open_leaf(model, away, across)
    else:
        _shut_leaves(model, along, across, half, span, tile)
    for away in posts:
        inside = np.minimum(6.5 - abs(away + 0.5), 19 - abs(across))
        stone = mix("#a5a296", "#c2bdae", ramp(model.noise(2), -2, 2))
        model.wash("#26241f", ramp(inside, -1.2, -0.4))
        model.wash(stone, ramp(inside, -0.2, 0.6))
        joints = ramp(abs(abs(across) - 6.5), 0.2, 1.2)
        model.height = np.where(inside > 0, 4 + inside.clip(0, 1.6) * joints, model.height)
    model.light(0.32)
    model.cast_shadow(3, 0.55)
    model.alpha *= np.maximum(span, np.max([away < half for away in posts] or [span], axis=0))
    _sill(model, across, span)


def _shut_leaves(
    model: Relief, along: Field, across: Field, half: float, span: Field, tile: DoorTile
) -> None:
    planks = (along + half) / (2 * half) * 8
    leaf = span * ramp(abs(across), 14.4, 13.6)
    seams = ramp(abs(planks % 1 - 0.5), 0.5, 0.38)
    tint = np.sin(np.floor(planks) * 2.4) * 0.22 + 0.5 + model.noise(0.9) * 0.1
    model.wash("#23170e", span * ramp(abs(across), 15.4, 14.6))
    model.wash(mix("#3a2414", mix("#86522a", "#b47c40", tint.clip(0, 1)), seams), leaf)
    straps = span * ramp(abs(abs(across) - 8.5), 2.3, 1.6)
    studs = ramp(np.hypot((planks % 1 - 0.5) * half / 4, abs(across) - 8.5), 1.5, 0.6)
    model.wash(IRON, straps)
    model.wash("#a9adb2", studs * span)
    model.height += leaf * (2 + seams * 0.5) + straps * 0.6 + studs * 0.5
    if any(tile.posts):  # the leaves meet in the middle, or where the next cell begins
        meeting = half * (tile.posts[0] - tile.posts[1])
        model.wash("#1a110a", leaf * ramp(abs(along - meeting), 1.5, 0.7))
        ring = abs(np.hypot(abs(along - meeting) - 6.5, across) - 3.1)
        model.wash("#1a110a", ramp(ring, 2, 1.2) * 0.7 * span)
        model.wash("#e2bd62", ramp(ring, 1.2, 0.5) * span)


def _open_leaf(model: Relief, away: Field, across: Field) -> None:
    """It stands back against its post, so that a figure has room between the two."""
    swing = pi * 0.46
    x, y = away - 8.5, across - 2
    length, thick = x * cos(swing) + y * sin(swing), y * cos(swing) - x * sin(swing)
    inside = np.minimum(15.5 - abs(length - 15.5), 4 - abs(thick))
    model.wash("#23170e", ramp(inside, -1.2, -0.4))
    timber = mix("#8e582c", "#b88044", ramp(model.noise(1.1), -2, 2))
    model.wash(timber, ramp(inside, -0.2, 0.6))
    model.wash(IRON, ramp(inside, -0.2, 0.6) * ramp(abs(abs(length - 16) - 8), 1.9, 1.2))
    model.height += inside.clip(0, 1.2) * 1.5


def _sill(model: Relief, across: Field, span: Field) -> None:
    """The worn stone of the threshold, beneath all that is painted so far."""
    colour, alpha = model.colour, model.alpha
    model.alpha = np.zeros_like(alpha)
    model.wash("#45413a", span * ramp(abs(across), 10.4, 9.6) * 0.85)
    stone = mix("#aaa391", "#c8c0ab", ramp(model.noise(2.5) + model.noise(0.6) / 2, -2.5, 2.5))
    model.wash(stone, span * ramp(abs(across), 9.2, 8.4))
    model.wash(colour, alpha)
