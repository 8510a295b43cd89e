"""The key to the board's marks: in full as a dialog, and in part where the answers leave room."""

from collections.abc import Callable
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
from skirmish.ui.battle import shooting
from skirmish.ui.battle.pointing import FRIEND
from skirmish.ui.battle.question import Question
from skirmish.ui.canvas import Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import columns, take_left, take_right, take_top
from skirmish.ui.screen import ScreenHost

_COLUMN, _ROWS, _SIGN, _ROOMY_ROW = 164, 3, 18, 26
_SQUARE = ((-32, -32), (32, -32), (32, 32), (-32, 32))

_Column = tuple[tuple[str, Callable[[Canvas, Rect], None]], ...]


class LegendDialog(Dialog):
    extra_height = 2 * _ROWS * _ROOMY_ROW + _ROOMY_ROW

    def __init__(self, app: ScreenHost) -> None:
        message = "Point at a figure or a cell to learn about its badges and its ground."
        super().__init__(app, "The marks on the board", message, {"OK": None})

    def draw_extra(self, canvas: Canvas, rect: Rect) -> None:
        every = list(_columns(canvas).values())
        take_top(rect, canvas.px(_ROOMY_ROW // 2))
        for row in (every[:3], every[3:]):
            room = take_top(rect, canvas.px(_ROWS * _ROOMY_ROW), canvas.px(_ROOMY_ROW // 2))
            for box, entries in zip(columns(room, 3), row, strict=True):
                _draw_column(canvas, box, entries, palette.TEXT)


def draw_legend(canvas: Canvas, area: Rect, question: Question) -> None:
    """The columns that bear most on the question come first."""
    if ScreenPart.BANDS in canvas.untaught:
        return
    names = ["moves", "chances", "figures"]
    if question.matter:
        names = [] if question.matter.trade else ["spells"]
    elif shooting.prefers_to_shoot(question.state, question.figure):
        names = ["shots", "moves", "lines"]
    width, every = canvas.px(_COLUMN), _columns(canvas)
    shown = names[: area.width // width]
    room = take_right(area, width * len(shown))
    for name in shown:
        _draw_column(canvas, take_left(room, width), every[name], palette.MUTED)


def _columns(canvas: Canvas) -> dict[str, _Column]:
    colours, violet = canvas.palette, Stake.EFFECT.colour(canvas.palette)
    return {
        "moves": (
            ("can move here", partial(_tile, colours.move, "plain")),
            ("an enemy stops it", partial(_tile, colours.stop, "hatched")),
            ("its ideal range", partial(_dot, colours.ideal)),
        ),
        "chances": (
            ("chance to wound", partial(_chance, "%", Stake.WOUND)),
            ("chance in a contest", partial(_chance, "%", Stake.CONTEST)),
            ("score: highest first", _score),
        ),
        "figures": (
            ("the number in its name", _number),
            ("engages", partial(_tether, palette.TEXT)),
            ("door or prize to click", partial(_rim, Stake.CONTEST.colour(colours))),
        ),
        "shots": (
            ("in sight, short range", partial(_rim, colours.ideal)),
            ("in sight, long range", partial(_dashes, colours.band)),
            ("chance to hit a friend", partial(_chance, FRIEND, Stake.WOUND)),
        ),
        "lines": (
            ("the line of a shot", partial(_arrow, colours.target)),
            ("a figure in its way", partial(_tile, colours.stop, "hatched")),
            ("out of sight", partial(_tether, palette.MUTED)),
        ),
        "spells": (
            ("a spell's area", partial(_tile, palette.mix(violet, palette.FOCUS, 0.3), "solid")),
            ("chance to take hold", partial(_chance, "%", Stake.EFFECT)),
            ("a friend is caught in it", partial(_chance, FRIEND, Stake.EFFECT)),
        ),
    }


def _draw_column(canvas: Canvas, box: Rect, entries: _Column, ink: Colour) -> None:
    height = box.height // _ROWS
    for meaning, draw_sign in entries:
        row = take_top(box, height)
        draw_sign(canvas, take_left(row, canvas.px(_SIGN), canvas.px(6)))
        text.write(canvas.surface, meaning, row, canvas.style(12, ink))


def _rim(colour: Colour, canvas: Canvas, box: Rect) -> None:
    square = box.move_to(height=box.width, centery=box.centery).inflate(-2, -2)
    pygame.draw.rect(canvas.surface, palette.mix(colour, palette.FOCUS, 0.2), square, canvas.px(2))


def _dashes(colour: Colour, canvas: Canvas, box: Rect) -> None:
    line = box.move_to(height=canvas.px(3), centery=box.centery)
    for dash in columns(line, 3, canvas.px(2)):
        canvas.surface.fill(palette.mix(colour, palette.FOCUS, 0.45), dash)


def _arrow(colour: Colour, canvas: Canvas, box: Rect) -> None:
    strokes.arrow(canvas.surface, colour, (box.midleft, box.midright), canvas.px(2))


def _tile(colour: Colour, pattern: Pattern, canvas: Canvas, box: Rect) -> None:
    strokes.put(canvas.surface, stamp(_SQUARE, box.width / CELL, colour, pattern), box.center)


def _dot(colour: Colour, canvas: Canvas, box: Rect) -> None:
    pygame.draw.aacircle(canvas.surface, colour, box.center, canvas.px(3))


def _chance(sign: str, stake: Stake, canvas: Canvas, box: Rect) -> None:
    strokes.put(
        canvas.surface, chance_plate(sign, stake, canvas.px(11), canvas.palette), box.center
    )


def _tether(colour: Colour, canvas: Canvas, box: Rect) -> None:
    strokes.tether(canvas.surface, colour, box.midleft, box.midright, canvas.px(2))


def _number(canvas: Canvas, box: Rect) -> None:
    strokes.put(canvas.surface, painted_number("3", canvas.px(12)), box.center)


def _score(canvas: Canvas, box: Rect) -> None:
    chip = strokes.label("9", canvas.px(11), palette.INK, palette.PARCHMENT)
    strokes.put(canvas.surface, chip, box.center)
