"""A name at the edge of the view, with an arrow towards a place that lies beyond it."""

from collections.abc import Sequence

from pygame import Rect, Surface, Vector2

from skirmish.draw import palette
from skirmish.draw.overlays import strokes
from skirmish.model.art import Point

_SLIDES = sorted(range(-10, 11), key=abs)


def signpost(surface: Surface, flag: Surface, place: Point, figures: Sequence[Rect]) -> None:
    """It slides along the edge to keep clear of the `figures`, if there is room."""
    length = flag.height * 1.1
    view = surface.get_rect().inflate(-2.6 * length, -2.6 * length)
    best = flag.get_rect(center=place).clamp(view)
    at_a_side = abs(place[0] - best.centerx) > abs(place[1] - best.centery)
    along = Vector2(0, best.height) if at_a_side else Vector2(best.height, 0)
    spots = (best.move(along * steps).clamp(view) for steps in _SLIDES)
    box = next((spot for spot in spots if spot.collidelist(figures) < 0), best)
    surface.blit(flag, box)
    if edge := box.inflate(4, 4).clipline(box.center, place):
        tail, way = Vector2(edge[1]), Vector2(place) - box.center
        tip = tail.move_towards(tail + way, length)
        strokes.arrow(surface, palette.PARCHMENT, [edge[1], (tip.x, tip.y)], length / 4.5)
