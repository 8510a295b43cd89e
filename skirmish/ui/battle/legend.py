"""The key to the board's marks, shown wherever the answers leave room for it."""

from functools import partial

import pygame
from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.geometry import CELL
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.chances import Stake, chance_plate
from skirmish.draw.overlays.patches import Pattern, stamp
from skirmish.draw.overlays.tags import painted_number
from skirmish.draw.palette import Colour
from skirmish.lessons import ScreenPart
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left, take_right, take_top

_COLUMN, _ROWS, _SIGN = 164, 3, 18
_SQUARE = ((-32, -32), (32, -32), (32, 32), (-32, 32))


def draw_legend(canvas: Canvas, area: Rect) -> None:
    if ScreenPart.BANDS in canvas.untaught:
        return
    colours = canvas.palette
    columns = (
        (
            ("can move here", partial(_tile, colours.move, "plain")),
            ("an enemy stops it", partial(_tile, colours.stop, "hatched")),
            ("its ideal range", partial(_dot, colours.ideal)),
        ),
        (
            ("chance to wound", partial(_chance, Stake.WOUND)),
            ("chance in a contest", partial(_chance, Stake.CONTEST)),
            ("score: highest first", _score),
        ),
        (
            ("the number in its name", _number),
            ("engages", _tether),
        ),
    )
    width = canvas.px(_COLUMN)
    shown = columns[: area.width // width]
    room = take_right(area, width * len(shown))
    for entries in shown:
        column = take_left(room, width)
        for meaning, draw_sign in entries:
            row = take_top(column, room.height // _ROWS)
            draw_sign(canvas, take_left(row, canvas.px(_SIGN), canvas.px(6)))
            text.write(canvas.surface, meaning, row, canvas.style(12, palette.MUTED))


def _tile(colour: Colour, pattern: Pattern, canvas: Canvas, box: Rect) -> None:
    strokes.put(canvas.surface, stamp(_SQUARE, box.width / CELL, colour, pattern), box.center)


def _dot(colour: Colour, canvas: Canvas, box: Rect) -> None:
    pygame.draw.aacircle(canvas.surface, colour, box.center, canvas.px(3))


def _chance(stake: Stake, canvas: Canvas, box: Rect) -> None:
    strokes.put(canvas.surface, chance_plate("%", stake, canvas.px(11), canvas.palette), box.center)


def _tether(canvas: Canvas, box: Rect) -> None:
    strokes.tether(canvas.surface, palette.TEXT, box.midleft, box.midright, canvas.px(2))


def _number(canvas: Canvas, box: Rect) -> None:
    strokes.put(canvas.surface, painted_number("3", canvas.px(12)), box.center)


def _score(canvas: Canvas, box: Rect) -> None:
    chip = strokes.label("9", canvas.px(11), palette.INK, palette.PARCHMENT)
    strokes.put(canvas.surface, chip, box.center)
