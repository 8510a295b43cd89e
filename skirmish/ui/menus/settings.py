"""The settings screen. Every change takes effect, and is saved, at once."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from pygame import Rect

from skirmish.draw import shapes
from skirmish.ui import forms, keys
from skirmish.ui.battle import keys as battle_keys
from skirmish.ui.canvas import Canvas, Scroll
from skirmish.ui.layout import columns, take_right, take_top
from skirmish.ui.menus.bindings import Groups, draw_bindings
from skirmish.ui.replay import keys as replay_keys
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, heading, page, panel

_SCALES = {None: "Automatic"} | {each: f"{each:.0%}" for each in (0.8, 1, 1.25, 1.5, 2, 2.5, 3)}
_SPEEDS = {0.5: "Slow", 1: "Normal", 2: "Fast", 4: "Very fast", 0: "Skip them"}
_ORDERS = {
    "auto_open_aims": ("Face-up aims", "Aim where the best guard against it does least good."),
    "auto_open_defences": (
        "Face-up defences",
        "Take the best guard, unless a dodge or counter may be better, or anything is safer.",
    ),
    "auto_foregone": (
        "Foregone conclusions",
        "Answer where every answer comes to the same, and end a turn with nothing left to do.",
    ),
    "auto_nudges": ("Nudges", "Turn a die by one pip whenever that helps you."),
    "auto_motions": ("Swing or thrust", "Pick whichever does more harm."),
    "auto_presses": ("Presses", "Decide whether to follow a dodging enemy and strike again."),
    "auto_dodge_cells": ("Where to dodge", "Pick the cell to which a dodging figure steps."),
    "auto_defences": (
        "Every defence",
        "Meet each blow in the best mix, never spending your attack.",
    ),
}
SHORTCUTS: Groups = {
    "in a battle": [each for each in battle_keys.SHORTCUTS if each not in battle_keys.CAMERA],
    "the board": battle_keys.CAMERA,
    "in a replay": replay_keys.SHORTCUTS,
    "everywhere": keys.EVERYWHERE,
}
_ROW = 30  # so that every switch fits the smallest window


class SettingsScreen(Screen):
    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        left, right = columns(page(canvas, "Settings", self.back), 2, canvas.px(12))
        area = panel(canvas, left)
        self._draw_display(canvas, area)
        take_top(area, canvas.px(GAP))
        heading(canvas, area, "Sound")
        row = take_top(area, canvas.px(_ROW))
        forms.slider(canvas, row, "Volume", self.app.settings.volume, self._set_volume, id="volume")
        self._switch(canvas, area, "mute", "Mute")
        take_top(area, canvas.px(GAP))
        heading(canvas, area, "Standing orders: answer these for me")
        for field, (label, tip) in _ORDERS.items():
            self._switch(canvas, area, field, label, tip)
        draw_bindings(self.app, canvas, panel(canvas, right), SHORTCUTS, self._scroll)

    def _draw_display(self, canvas: Canvas, area: Rect) -> None:
        heading(canvas, area, "Display")
        tip = f"The size of text and buttons, held to what fits the window: {canvas.scale:.0%} now."
        self._choice(canvas, area, "ui_scale", "UI scale", _SCALES, tip)
        self._choice(canvas, area, "animation_speed", "Animations", _SPEEDS)
        self._switch(canvas, area, "full_screen", "Full screen")
        row = self._switch(canvas, area, "colour_blind", "Colour-blind palette")
        take_right(row, canvas.px(100))
        for side in reversed(canvas.palette.sides):
            shapes.side_mark(
                canvas.surface, side, take_right(row, canvas.px(24)).center, canvas.px(18)
            )

    def _switch(self, canvas: Canvas, area: Rect, field: str, label: str, tip: str = "") -> Rect:
        row = take_top(area, canvas.px(_ROW))
        on = getattr(canvas.settings, field)
        forms.switch(canvas, row, label, on, self._setter(field), tip, id=field)
        return row

    def _choice(
        self,
        canvas: Canvas,
        area: Rect,
        field: str,
        label: str,
        options: Mapping[Any, str],
        tip: str = "",
    ) -> None:
        row, value = take_top(area, canvas.px(_ROW)), getattr(canvas.settings, field)
        forms.choice(canvas, row, label, options, value, self._setter(field), id=field, tip=tip)

    def _setter(self, field: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(replace(self.app.settings, **{field: value}))

    def _set_volume(self, volume: float) -> None:
        self._setter("volume")(volume)
        self.app.play_sound("block")
