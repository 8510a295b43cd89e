"""Choosing a file by walking through folders."""

import os
from collections.abc import Callable, Collection, Mapping
from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.errors import SkirmishError
from skirmish.files.paths import expanded, is_folder
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.layout import take_left, take_right, take_top
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, ROW, button, face, heading, page, panel, prose

_LONGEST_PATH = 1024


class FileChooser(Screen):
    """Shows folders, and files with one of `suffixes`. It starts in the first of `places`.

    `choose` runs after it has closed; if that raises, the chooser comes back for another try.
    """

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        suffixes: Collection[str],
        choose: Callable[[Path], object],
        places: Mapping[str, Path],
    ) -> None:
        super().__init__(app)
        self._title, self._suffixes, self._choose = title, suffixes, choose
        everywhere = {**places, "Home": Path("~").expanduser(), "Top": Path(os.sep).absolute()}
        self._places = {name: path for name, path in everywhere.items() if path.is_dir()}
        self._show(next(iter(self._places.values())).absolute())

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, self._title, self.back)
        row, gap = canvas.px(ROW), canvas.px(GAP)
        side = panel(canvas, take_left(area, canvas.px(210), canvas.px(12)))
        heading(canvas, side, "Places")
        for place, (name, path) in enumerate(self._places.items()):
            show = partial(self._show, path.absolute())
            button(canvas, take_top(side, row, gap), name, show, id=("place", place))
        note = "You can also drop a scenario, a map or a save on the window, at any time."
        prose(canvas, side, note, canvas.style(SMALL, palette.MUTED))

        room = panel(canvas, area)
        bar = take_top(room, row, gap)
        top = "This is the top folder." if self.folder.parent == self.folder else ""
        up = partial(self._show, self.folder.parent)
        button(canvas, take_left(bar, canvas.px(70), gap), "Up", up, id="up", refusal=top)
        go = take_right(bar, canvas.px(70), gap)
        self._address.draw(canvas, bar, "address", self._go)
        button(canvas, go, "Go", self._go, id="go")
        with scrolling(canvas, room, self._scroll) as rows:
            for path, is_dir in self._entries:
                self._draw_entry(canvas, take_top(rows, canvas.px(30)), path, is_dir)
            if not self._entries:
                nothing = f"No folders here, and no {', '.join(self._suffixes)} files."
                prose(canvas, rows, self._problem or nothing, canvas.style(colour=palette.MUTED))

    def _draw_entry(self, canvas: Canvas, row: Rect, path: Path, is_dir: bool) -> None:
        # A folder may hold thousands: only those within a page of the view become controls.
        view = self._scroll.view
        if not row.colliderect(view.inflate(0, 2 * view.height)):
            return
        control = Control(("file", path), row, partial(self._open, path), label=path.name)
        face(canvas, control, "quiet")
        room = row.inflate(-2 * canvas.px(10), 0)
        kind = "folder" if is_dir else path.suffix.lower()[1:]
        faint = canvas.style(SMALL, palette.MUTED)
        text.write(canvas.surface, kind, take_right(room, canvas.px(80)), faint, "right")
        style = canvas.style(colour=palette.BRASS if is_dir else palette.TEXT, bold=is_dir)
        text.write(canvas.surface, path.name, room, style, may_cut=True)

    def _show(self, folder: Path) -> None:
        self.folder, self._scroll = folder, Scroll()
        self._address = TypingLine(str(folder), _LONGEST_PATH)
        self._problem = ""
        try:
            found = [(path, is_folder(path)) for path in folder.iterdir() if path.name[0] != "."]
        except OSError as error:
            found, self._problem = [], f"This folder cannot be read: {error.strerror}."
        wanted = [entry for entry in found if entry[1] or entry[0].suffix.lower() in self._suffixes]
        self._entries = sorted(wanted, key=lambda entry: (not entry[1], entry[0].name.casefold()))
        self.controls.focus = ("file", self._entries[0][0]) if self._entries else "up"

    def _go(self) -> None:
        typed = self._address.value.strip().strip("\"'")
        self._open(self.folder / expanded(typed))

    def _open(self, path: Path) -> None:
        if is_folder(path):
            self._show(path.resolve())
            return
        self.app.pop()
        try:
            self._choose(path)
        except SkirmishError:
            self.app.push(self)
            raise
