"""The buttons that move a replay, and those that set its speed and its point of view."""

from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control
from skirmish.ui.keys import Shortcut, caption
from skirmish.ui.layout import centred, take_left, take_right
from skirmish.ui.replay import keys
from skirmish.ui.replay.playhead import ONLOOKER, SPEEDS, Playhead
from skirmish.ui.widgets import face

_BUTTON, _PLAY_BUTTON, _ARROW, _COUNTER = 31, 44, 12, 76
_NO_SIDE = {None: "See all", ONLOOKER: "As an onlooker"}


class TransportButton(NamedTuple):
    shortcut: Shortcut
    icon: str  # from left to right: < and > are arrowheads, and | is a bar
    press: Callback


def moves(playhead: Playhead) -> list[TransportButton]:
    timeline, moment = playhead.timeline, playhead.moment
    return [
        TransportButton(keys.START, "|<<", partial(playhead.seek, 0)),
        TransportButton(
            keys.ROUND_BACK, "<<", partial(playhead.seek, timeline.previous_round(moment))
        ),
        TransportButton(keys.STEP_BACK, "<|", partial(playhead.seek, moment - 1, with_dice=True)),
        TransportButton(keys.PLAY, "| |" if playhead.playing else ">", playhead.play_or_pause),
        TransportButton(keys.STEP_ON, "|>", playhead.step_on),
        TransportButton(keys.ROUND_ON, ">>", partial(playhead.seek, timeline.next_round(moment))),
        TransportButton(keys.END, ">>|", partial(playhead.seek, timeline.length)),
    ]


def _viewpoints(playhead: Playhead) -> dict[str | None, str]:
    return {
        side: f"As {words.side(side)} saw it" if side else _NO_SIDE[side]
        for side in playhead.viewpoints
    }


def draw_transport(canvas: Canvas, row: Rect, playhead: Playhead) -> None:
    """Draws at both ends of `row`, and shrinks `row` to the middle, for the track."""
    for move in moves(playhead):
        plays = move.shortcut is keys.PLAY
        box = take_left(row, canvas.px(_PLAY_BUTTON if plays else _BUTTON), canvas.px(3))
        tip = f"{move.shortcut.label} ({_key(canvas, move.shortcut)})"
        control = Control(move.shortcut.name, box, move.press, label=move.shortcut.label, tip=tip)
        _draw_icon(canvas, box, move.icon, face(canvas, control, "primary" if plays else "plain"))

    def set_speed(speed: float) -> None:
        playhead.speed = speed

    speeds = {speed: f"{speed:g}×" for speed in SPEEDS}
    tip = f"Speed ({_key(canvas, keys.SLOWER)} and {_key(canvas, keys.FASTER)})"
    box = take_left(row, canvas.px(96), canvas.px(6))
    forms.choice(canvas, box, "", speeds, playhead.speed, set_speed, id="speed", tip=tip)
    key = _key(canvas, keys.VIEWPOINT)
    forms.choice(
        canvas,
        take_right(row, canvas.px(170)),
        "",
        _viewpoints(playhead),
        playhead.side,
        playhead.look_as,
        id="viewpoint",
        tip=f"Point of view ({key}). Until a battle is over, its secrets stay hidden here too.",
        may_cut=True,
    )
    count = f"{playhead.moment} / {playhead.timeline.length}"
    box, style = take_right(row, canvas.px(_COUNTER)), canvas.style(SMALL, palette.MUTED)
    text.write(canvas.surface, count, box, style, "centre")


def _key(canvas: Canvas, shortcut: Shortcut) -> str:
    return caption(shortcut.key(canvas.settings))


def _draw_icon(canvas: Canvas, box: Rect, icon: str, ink: palette.Colour) -> None:
    widths = [canvas.px(_ARROW * 0.72 if mark in "<>" else 3) for mark in icon]
    room = centred(box, sum(widths), canvas.px(_ARROW))
    for mark, width in zip(icon, widths, strict=True):
        place = take_left(room, width)
        if mark == "|":
            canvas.surface.fill(ink, place)
        elif mark in "<>":
            way: shapes.Direction = "left" if mark == "<" else "right"
            shapes.arrow(canvas.surface, way, place.center, place.height, ink)
