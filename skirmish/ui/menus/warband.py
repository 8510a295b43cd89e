"""Building a warband within a budget, and keeping it as a file."""

import random
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.warbands import (
    Warband,
    points,
    random_warband,
    read_warband,
    saved_as,
    saved_warbands,
    write_warband,
)
from skirmish.files.warbands.recruiting import casts, leads, shoots
from skirmish.model.character import Character
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control, ControlId, Scroll
from skirmish.ui.dialogs import Dialog, ListDialog
from skirmish.ui.layout import centred, columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus import kit
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, face, heading, page, panel, prose

Accept = Callable[[Warband], object]

_CARD, _SPACING = 50, 6
_AROUND_THE_SUMMARY = 108  # of a row's width: the portrait, the cross and the margins
_NAME_LENGTH = 60
_MOST_DRAWS = 12
_KINDS: dict[str, Callable[[Character], bool]] = {
    "all": lambda _: True,
    "melee": lambda character: not (shoots(character) or casts(character)),
    "missiles": shoots,
    "casters": casts,
    "leaders": leads,
}


def any_warband(budget: int, unlike: Collection[str] = ()) -> Warband:
    """A random warband. It tries a few times for one whose name is not in `unlike`."""
    for _ in range(_MOST_DRAWS):
        warband = random_warband(budget, random.getrandbits(32))
        if warband.name not in unlike:
            break
    return warband


def choose_saved(app: ScreenHost, accept: Accept) -> None:
    """Offers the saved warbands, or any other file."""

    def load(path: Path) -> None:
        accept(read_warband(path))

    def browse() -> None:
        app.push(FileChooser(app, "Load a warband", (".toml",), load, {"Here": Path()}))

    saved: dict[str, Callback] = {}
    for path in saved_warbands():
        label = _label(path)
        saved[path.name if label in saved else label] = partial(load, path)
    title = "Load a warband" if saved else "No saved warbands yet"
    app.push(ListDialog(app, title, [*saved.items(), ("Another file…", browse)]))


def _label(path: Path) -> str:
    """A damaged file is listed too, and says what is wrong with it when it is picked."""
    try:
        warband = read_warband(path)
    except SkirmishError:
        return path.name
    return f"{warband.name} · {warband.points} points"


def _recruit_id(character: Character) -> ControlId:
    return ("recruit", character.profile)


class WarbandScreen(Screen):
    """Recruits on the left, the warband on the right. `side` is the number of its colours."""

    def __init__(
        self, app: ScreenHost, warband: Warband, budget: int, side: int, accept: Accept
    ) -> None:
        super().__init__(app)
        self.warband = self._original = warband
        self._budget, self._side, self._accept = budget, side, accept
        self._profiles = sorted(catalogue.profiles().values(), key=points)
        self._recruits, self._roster, self._kind = Scroll(), Scroll(), "all"
        self.controls.focus = _recruit_id(self._profiles[0])

    @property
    def _spare(self) -> int:
        return self._budget - self.warband.points

    @property
    def _excess(self) -> str:
        return f"That is {-self._spare} points over the budget." if self._spare < 0 else ""

    def back(self) -> None:
        if self.warband == self._original or not self.warband.figures:
            self.app.pop()
            return
        answers = {"Use it": self._finish, "Discard": self.app.pop, "Keep building": None}
        question = "Fight with this warband?"
        if self._excess:
            question = f"{self._excess} If you use it, raise the budget to fight."
        self.app.push(Dialog(self.app, self.warband.name, question, answers))

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, self.warband.name, self.back)
        right = take_right(area, area.width * 9 // 20, canvas.px(12))
        self._draw_recruits(canvas, panel(canvas, area))
        room = panel(canvas, right)
        buttons = take_bottom(room, canvas.px(2 * ROW + GAP), canvas.px(GAP))
        self._draw_budget(canvas, take_top(room, canvas.px(24), canvas.px(GAP)))
        self._draw_roster(canvas, room)
        self._draw_buttons(canvas, buttons)

    def _draw_recruits(self, canvas: Canvas, room: Rect) -> None:
        heading(canvas, room, "Recruit")
        self._draw_kinds(canvas, take_top(room, canvas.px(30), canvas.px(GAP)))
        profiles = list(filter(_KINDS[self._kind], self._profiles))
        ids = [_recruit_id(character) for character in profiles]
        stop = canvas.focus if canvas.focus in ids else ids[0]  # the arrows reach the others
        with scrolling(canvas, room, self._recruits) as area:
            for first in range(0, len(profiles), 2):
                row = columns(
                    take_top(area, canvas.px(_CARD), canvas.px(_SPACING)), 2, canvas.px(6)
                )
                for box, character in zip(row, profiles[first:], strict=False):
                    control = Control(_recruit_id(character), box, partial(self._add, character))
                    control.tip, control.tab_stop = kit.particulars(character), control.id == stop
                    too_costly = points(character) > self._spare
                    self._draw_card(canvas, control, character, kit.gist(character), too_costly)

    def _draw_kinds(self, canvas: Canvas, row: Rect) -> None:
        for box, kind in zip(columns(row, len(_KINDS), canvas.px(4)), _KINDS, strict=True):
            look: ButtonLook = "chosen" if kind == self._kind else "plain"
            show, label = partial(self._show, kind), kind.capitalize()
            control = button(canvas, box, label, show, id=("kind", kind), look=look, size=SMALL)
            control.tab_stop = kind == self._kind

    def _show(self, kind: str) -> None:
        self._kind, self._recruits = kind, Scroll()

    def _draw_roster(self, canvas: Canvas, room: Rect) -> None:
        with scrolling(canvas, room, self._roster) as area:
            for place, character in enumerate(self.warband.figures):
                summary, small = kit.summary(character), canvas.style(SMALL)
                width = area.width - canvas.px(_AROUND_THE_SUMMARY)
                more = text.height(summary, width, small) - text.line_height(small)
                row = take_top(area, canvas.px(_CARD) + more, canvas.px(_SPACING))
                cross = take_right(row, canvas.px(ROW), canvas.px(6))
                control = Control(("figure", place), row, partial(self._equip, place))
                control.tip = "Change its kit, spells, traits or name, and see what each does."
                self._draw_card(canvas, control, character, summary)
                dismiss = partial(self._put, place)
                button(canvas, cross, "×", dismiss, id=("dismiss", place), size=20)
            if not self.warband.figures:
                hint = "Nobody yet. Pick recruits on the left."
                prose(canvas, area, hint, canvas.style(colour=palette.MUTED))

    def _draw_card(
        self,
        canvas: Canvas,
        control: Control,
        character: Character,
        detail: str,
        too_costly: bool = False,
    ) -> None:
        """The price is dimmed if the character costs more than is left of the budget."""
        control.label = kit.title_of(character)
        ink = face(canvas, control)
        if not control.seen:
            return
        room = inset(control.rect, canvas.px(4))
        corner = take_left(room, canvas.px(_CARD - 8), canvas.px(GAP))
        portrait = centred(corner, corner.width, corner.width)
        kit.draw_portrait(canvas, portrait, character, canvas.palette.sides[self._side])
        take_right(room, canvas.px(6))
        top = take_top(room, canvas.px(22))
        price = canvas.style(colour=palette.MUTED if too_costly else palette.BRASS, bold=True)
        text.write(
            canvas.surface, str(points(character)), take_right(top, canvas.px(40)), price, "right"
        )
        name = canvas.style(colour=ink, bold=True)
        text.write(canvas.surface, control.label, top, name, may_cut=True)
        prose(canvas, room, detail, canvas.style(SMALL, palette.MUTED))

    def _draw_budget(self, canvas: Canvas, row: Rect) -> None:
        spent, colour = self.warband.points, palette.BAD if self._spare < 0 else palette.BRASS
        figure = take_right(row, canvas.px(160), canvas.px(GAP))
        style = canvas.style(colour=colour, bold=True)
        text.write(canvas.surface, f"{spent} of {self._budget} points", figure, style, "right")
        bar = centred(row, row.width, canvas.px(10))
        forms.well(canvas, bar)
        bar.width = bar.width * min(spent, self._budget) // self._budget
        shapes.plate(canvas.surface, bar, colour, radius=bar.height)

    def _draw_buttons(self, canvas: Canvas, room: Rect) -> None:
        gap = canvas.px(GAP)
        clear, shuffle, load = columns(take_top(room, canvas.px(ROW), gap), 3, gap)
        afresh = partial(self._take, Warband("My warband"))
        button(canvas, clear, "Start afresh", afresh, id="clear")
        button(
            canvas, shuffle, "Random", lambda: self._take(any_warband(self._budget)), id="random"
        )
        button(canvas, load, "Load…", partial(choose_saved, self.app, self._take), id="load")
        save, done = columns(room, 2, gap)
        empty = "" if self.warband.figures else "Recruit someone first."
        question = "What is it called?"
        ask = partial(
            self.app.ask_text, "Save the warband", question, self._save, self.warband.name
        )
        button(canvas, save, "Save…", ask, id="save", key="ctrl+s", refusal=empty)
        button(
            canvas,
            done,
            "Done",
            self._finish,
            id="done",
            look="primary",
            key="d",
            refusal=empty or self._excess,
        )

    def _take(self, warband: Warband) -> None:
        self.warband = warband

    def _put(self, place: int, *characters: Character) -> None:
        """Replaces the figure at that place with these, or with nobody."""
        figures = self.warband.figures
        self._take(
            replace(self.warband, figures=figures[:place] + characters + figures[place + 1 :])
        )

    def _add(self, character: Character) -> None:
        self._put(len(self.warband.figures), character)
        self._roster.content += round(2 * _CARD * self.app.scale)  # its row is no taller
        self._roster.move(self._roster.content)  # the newcomer is last, and should be seen

    def _equip(self, place: int) -> None:
        character = self.warband.figures[place]
        self.app.push(kit.KitDialog(self.app, character, self._side, partial(self._put, place)))

    def _save(self, name: str) -> None:
        self._take(replace(self.warband, name=name[:_NAME_LENGTH] or self.warband.name))
        other = saved_as(self.warband.name)
        if other is None or other == self.warband:
            self._write()
        else:
            question = f"A saved warband of {other.points} points is called {other.name} too."
            self.app.confirm("Save the warband", question, "Replace it", self._write)

    def _write(self) -> None:
        self.app.toast(f"Saved as {write_warband(self.warband)}")

    def _finish(self) -> None:
        self.app.pop()
        try:
            self._accept(self.warband)
        except SkirmishError:  # it does not fit the map, but the work on it must not be lost
            self.app.push(self)
            raise
