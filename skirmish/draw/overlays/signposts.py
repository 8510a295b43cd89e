"""A name at the edge of the view, with an arrow towards a place that lies beyond it."""

from pygame import Surface, Vector2

from skirmish.draw import palette
from skirmish.draw.overlays import strokes
from skirmish.model.art import Point


def signpost(surface: Surface, flag: Surface, place: Point) -> None:
    length, view = flag.height * 1.1, surface.get_rect()
    box = flag.get_rect(center=place).clamp(view.inflate(-2.6 * length, -2.6 * length))
    surface.blit(flag, box)
    if edge := box.inflate(4, 4).clipline(box.center, place):
        tail, way = Vector2(edge[1]), Vector2(place) - box.center
        tip = tail.move_towards(tail + way, length)
        strokes.arrow(surface, palette.PARCHMENT, [edge[1], (tip.x, tip.y)], length / 4.5)
