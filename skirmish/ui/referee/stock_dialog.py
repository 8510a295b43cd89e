"""Choosing a profile or a terrain by its name, from many."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import ceil

from skirmish import words
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.dialogs import dialog_box
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, button

_ACROSS, _WIDTH, _HEIGHT, _GAP = 5, 800, 30, 4


class StockDialog(Screen):
    """`chosen` gets the name, and the side if there are `sides` to choose among."""

    overlay = True

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        names: Iterable[str],
        chosen: Callable[[str, str], None],
        sides: Sequence[str] = (),
        side: str = "",
    ) -> None:
        super().__init__(app)
        self.title, self._names, self._chosen = title, sorted(names), chosen
        self._sides, self._side = {name: words.side(name) for name in sides}, side
        self._scroll = Scroll()
        self.controls.focus = ("stock", next(iter(self._names), ""))

    def draw(self, canvas: Canvas) -> None:
        height, gap = canvas.px(_HEIGHT), canvas.px(_GAP)
        rows = ceil(len(self._names) / _ACROSS)
        needed = rows * (height + gap) + (canvas.px(ROW) + canvas.px(GAP)) * (1 + bool(self._sides))
        room = dialog_box(canvas, self.title, canvas.px(_WIDTH), needed)
        foot = take_bottom(room, canvas.px(ROW), canvas.px(GAP))
        if self._sides:  # it comes first, since a click on a name closes the dialog
            row = take_left(take_top(room, canvas.px(ROW), canvas.px(GAP)), canvas.px(320))
            forms.choice(
                canvas, row, "For", self._sides, self._side, self._set_side, id="side", may_cut=True
            )
        with scrolling(canvas, room, self._scroll) as area:
            places = [
                x for _ in range(rows) for x in columns(take_top(area, height, gap), _ACROSS, gap)
            ]
            for name, rect in zip(self._names, places, strict=False):
                label, press = words.capital(words.ability(name)), partial(self._choose, name)
                button(canvas, rect, label, press, id=("stock", name), size=SMALL, may_cut=True)
        button(
            canvas, take_right(foot, canvas.px(120)), "Cancel", self.back, id="cancel", key="escape"
        )

    def _set_side(self, side: str) -> None:
        self._side = side

    def _choose(self, name: str) -> None:
        self.app.pop()
        self._chosen(name, self._side)
