"""The rows of a form: a label on the left, and on the right a switch, a choice or a slider."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control, ControlId, Point
from skirmish.ui.layout import centred, inset, take_left, take_right
from skirmish.ui.widgets import GAP, RADIUS, button, face

T = TypeVar("T")

_VALUE_WIDTH = 190
_SLIDER_STEP = 0.1


def labelled(canvas: Canvas, control: Control, width: int = _VALUE_WIDTH) -> Rect:
    """Registers a row's control and writes its label. Returns the room for its value."""
    ink = face(canvas, control, "quiet")
    room = control.rect.inflate(-canvas.px(GAP), -canvas.px(6))
    if not control.label:
        return room
    value = take_right(room, min(canvas.px(width), room.width * 3 // 5), canvas.px(GAP))
    take_left(room, canvas.px(4))
    text.write(canvas.surface, control.label, room, canvas.style(colour=ink))
    return value


def switch(
    canvas: Canvas,
    rect: Rect,
    label: str,
    on: bool,
    change: Callable[[bool], object],
    tip: str = "",
    *,
    id: ControlId,
) -> Control:
    control = Control(id, rect, partial(change, not on), label=label, tip=tip)
    room = labelled(canvas, control, width=84)
    track = centred(take_right(room, canvas.px(42), canvas.px(GAP)), canvas.px(42), canvas.px(22))
    fill = palette.BRASS if on else palette.WELL
    shapes.plate(canvas.surface, track, fill, palette.EDGE, track.height, canvas.px(1))
    knob = inset((take_right if on else take_left)(track, track.height), canvas.px(4))
    shapes.plate(canvas.surface, knob, palette.INK if on else palette.MUTED, radius=knob.height)
    text.write(
        canvas.surface, "On" if on else "Off", room, canvas.style(13, palette.MUTED), "right"
    )
    return control


def choice(
    canvas: Canvas,
    rect: Rect,
    label: str,
    options: Mapping[T, str],
    value: T,
    change: Callable[[T], object],
    *,
    id: ControlId,
    tip: str = "",
    topic: str = "",
    may_cut: bool = False,
) -> Control:
    """One of a few values, each with its caption. The arrows and a click cycle through them."""
    values = list(options)

    def turn(step: int) -> None:
        place = values.index(value) + step if value in options else 0
        change(values[place % len(values)])

    control = Control(id, rect, partial(turn, 1), turn, label=label, tip=tip, topic=topic)
    box = labelled(canvas, control)
    well(canvas, box)
    side = min(box.height, canvas.px(26))
    _arrow(canvas, take_left(box, side), control, "left", partial(turn, -1))
    _arrow(canvas, take_right(box, side), control, "right", partial(turn, 1))
    caption = options.get(value, str(value))
    style = canvas.style(14, bold=True)
    text.write(
        canvas.surface, caption, box, style, "centre", may_cut=may_cut or value not in options
    )
    return control


def slider(
    canvas: Canvas,
    rect: Rect,
    label: str,
    share: float,
    change: Callable[[float], object],
    *,
    id: ControlId,
) -> Control:
    """A share from 0 to 1, in steps of a tenth."""

    def set_to(wanted: float) -> None:
        stepped = round(round(min(max(wanted, 0), 1) / _SLIDER_STEP) * _SLIDER_STEP, 2)
        if stepped != share:
            change(stepped)

    def drag(pointer: Point) -> None:
        set_to((pointer[0] - track.left) / max(track.width, 1))

    control = Control(
        id, rect, label=label, adjust=lambda step: set_to(share + step * _SLIDER_STEP)
    )
    room = labelled(canvas, control)
    figure = take_right(room, canvas.px(44))
    text.write(canvas.surface, f"{share:.0%}", figure, canvas.style(13, palette.MUTED), "right")
    canvas.add(Control((id, "track"), room, drag=drag, focusable=False))
    track = centred(room, room.width - canvas.px(20), canvas.px(8))
    well(canvas, track)
    filled = Rect(track.topleft, (round(track.width * share), track.height))
    shapes.plate(canvas.surface, filled, palette.BRASS, radius=track.height)
    knob = Rect(filled.midright, (0, 0)).inflate(canvas.px(18), canvas.px(18))
    shapes.plate(canvas.surface, knob, palette.BRIGHT_BRASS, palette.INK, knob.height)
    return control


def well(canvas: Canvas, rect: Rect) -> None:
    """A sunken box."""
    shapes.plate(canvas.surface, rect, palette.WELL, palette.EDGE, canvas.px(RADIUS), canvas.px(1))


def _arrow(
    canvas: Canvas, rect: Rect, row: Control, direction: shapes.Direction, press: Callback
) -> None:
    id = (row.id, direction)
    control = canvas.add(
        Control(id, rect, press, row.adjust, tip=row.tip, topic=row.topic, focusable=False)
    )
    colour = palette.FOCUS if canvas.hovered(control) else palette.BRASS
    shapes.arrow(canvas.surface, direction, rect.center, canvas.px(10), colour)


def beside(
    canvas: Canvas, row: Rect, label: str, press: Callback, tip: str, *, id: ControlId
) -> None:
    """A small button just left of the value in a row that has been drawn."""
    room = row.inflate(-canvas.px(GAP), -canvas.px(6))
    take_right(room, canvas.px(_VALUE_WIDTH + 6))
    button(canvas, take_right(room, canvas.px(84)), label, press, id=id, size=SMALL, tip=tip)
