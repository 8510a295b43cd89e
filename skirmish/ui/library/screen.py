"""The library: a list of saves with pictures, beside the chosen one and its buttons."""

from contextlib import suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path

from pygame import Rect, Surface, transform

from skirmish import words
from skirmish.draw import film, palette, text
from skirmish.draw.palette import side_styles
from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.saves import Header, LibraryFile, library
from skirmish.model.players import PLAYERS
from skirmish.ui.canvas import HEADING, SMALL, Canvas, Control, ControlId, Scroll
from skirmish.ui.layout import centred, columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.library.clearing import offer_clearing, size
from skirmish.ui.pictures import StatePicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, ROW, button, face, page, panel, prose
from skirmish.words.grammar import capital, counted

_ROW, _THUMBNAIL = 74, (176, 120)  # a thumbnail is painted once, and scaled to its row
_EMPTY = "No battles yet. Every battle that you play is saved here by itself, as you go."
_NAME_IT = " Name it, and clearing out will spare it."


class LibraryScreen(Screen):
    """Moving the focus down the list shows each battle; pressing the shown one opens it."""

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self.entries: dict[ControlId, LibraryFile] = {}  # by the id of each one's row
        self.chosen: LibraryFile | None = None
        self._scroll = Scroll()
        self._timeline: Timeline | None = None
        self._picture: StatePicture | None = None
        self._fault = ""
        self._previews: dict[tuple[Path, datetime], tuple[Header | None, Surface | None]] = {}
        self._wanted: LibraryFile | None = None

    def shown(self) -> None:
        self._list(self.chosen.path if self.chosen else None)

    def _list(self, path: Path | None) -> None:
        """Reads the folders afresh, and stays on the battle at `path` if that is still there."""
        self.entries = {("file", entry.path): entry for entry in saves.entries()}
        same = [id for id, entry in self.entries.items() if entry.path == path]
        self.controls.focus = next(iter([*same, *self.entries]), None)
        if self._focused != self.chosen:
            self._choose(self._focused)

    @property
    def _focused(self) -> LibraryFile | None:
        return self.entries.get(self.controls.focus) if self.controls.focus else None

    def _choose(self, entry: LibraryFile | None) -> None:
        self.chosen, self._timeline, self._picture, self._fault = entry, None, None, ""
        try:
            if entry:
                self._timeline = Timeline(saves.read_record(entry.path))
                self._picture = StatePicture(self._timeline.end)
        except SkirmishError as error:
            self._fault = str(error)

    def update(self, seconds: float) -> bool:
        focused = self._focused
        if self.app.using_keys and focused and focused != self.chosen:
            self._choose(focused)
            return True
        # One more picture each frame, so that the list is there at once.
        wanted, self._wanted = self._wanted, None
        if wanted:
            self._load_preview(wanted)
        return wanted is not None

    def _load_preview(self, entry: LibraryFile) -> None:
        """Paints a thumbnail. It reads the whole file, which may be damaged past its header."""
        header, picture = None, None
        with suppress(SkirmishError):
            record = saves.read_record(entry.path)
            header, picture = Header.of(record), film.still(Timeline(record).end, _THUMBNAIL)
        self._previews[entry.path, entry.saved] = header, picture

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, "Saves and replays", self.back)
        if self.chosen is None:
            room = panel(canvas, centred(area, canvas.px(460), canvas.px(84)))
            text.paragraph(canvas.surface, _EMPTY, room, canvas.style(), "centre")
            return
        room = panel(canvas, take_left(area, area.width * 2 // 5, canvas.px(12)), margin=GAP)
        self._draw_total(canvas, take_bottom(room, canvas.px(ROW), canvas.px(GAP)))
        with scrolling(canvas, room, self._scroll) as rows:
            for id, entry in self.entries.items():
                self._draw_entry(canvas, take_top(rows, canvas.px(_ROW), canvas.px(2)), id, entry)
        self._draw_chosen(canvas, panel(canvas, area), self.chosen)

    def _draw_total(self, canvas: Canvas, row: Rect) -> None:
        entries = list(self.entries.values())
        refusal = "" if any(entry.automatic for entry in entries) else "There are no autosaves."
        clear = partial(offer_clearing, self.app, entries, self.shown)
        box = take_right(row, canvas.px(140), canvas.px(GAP))
        button(canvas, box, "Clear out…", clear, id="clear out", key="x", refusal=refusal)
        take_left(row, canvas.px(GAP))
        total = f"{counted(len(entries), 'file')}, {size(entries)} in all"
        text.write(canvas.surface, total, row, canvas.style(14, palette.MUTED))

    def _draw_entry(self, canvas: Canvas, row: Rect, id: ControlId, entry: LibraryFile) -> None:
        control = Control(id, row, partial(self._press, entry), label=_title(entry))
        control.tab_stop = entry == self.chosen
        ink = face(canvas, control, "chosen" if entry == self.chosen else "quiet")
        if not control.seen:
            return
        room = inset(row, canvas.px(7))
        box = take_left(room, room.height * _THUMBNAIL[0] // _THUMBNAIL[1], canvas.px(10))
        canvas.surface.fill(palette.WELL, box)
        header, picture = self._previews.get((entry.path, entry.saved), (entry.header, None))
        if picture:
            fitted = picture.get_rect().fit(box)
            canvas.surface.blit(transform.smoothscale(picture, fitted.size), fitted)
        elif (entry.path, entry.saved) not in self._previews:
            self._wanted = self._wanted or entry
        kind = "Autosave" if entry.automatic else entry.header.title if entry.header else "Save"
        lines = (
            (_title(entry), canvas.style(colour=ink, bold=True)),
            (_standing(header), canvas.style(SMALL, ink if header else palette.BAD)),
            (f"{capital(_when(entry.saved))} · {kind}", canvas.style(SMALL, palette.MUTED)),
        )
        for line, style in lines:
            box = take_top(room, text.line_height(style))
            text.write(canvas.surface, line, box, style, may_cut=True)

    def _draw_chosen(self, canvas: Canvas, room: Rect, entry: LibraryFile) -> None:
        style = canvas.style(HEADING, palette.BRIGHT_BRASS, bold=True)
        title = take_top(room, canvas.px(28), canvas.px(4))
        text.write(canvas.surface, _title(entry), title, style, may_cut=True)
        self._draw_buttons(canvas, take_bottom(room, canvas.px(ROW + 4), canvas.px(12)), entry)
        if self._timeline is None or self._picture is None:
            text.paragraph(canvas.surface, self._fault, room, canvas.style(), may_cut=True)
            return
        state = self._timeline.end
        summary = take_top(room, canvas.px(22), canvas.px(GAP))
        text.write(canvas.surface, words.result(state), summary, canvas.style(14), may_cut=True)
        faint = canvas.style(SMALL, palette.MUTED)
        kind = "An autosave" if entry.automatic else "A save"
        note = f"{kind} of {size([entry])}.{_NAME_IT * entry.automatic}"
        prose(canvas, take_bottom(room, text.line_height(faint), canvas.px(4)), note, faint)
        sides = state.sides
        styles = side_styles([side.name for side in sides], canvas.palette)
        for side in reversed(sides):
            row = take_bottom(room, canvas.px(24))
            figures = [figure for figure in state.figures.values() if figure.side == side.name]
            standing = sum(figure.health > 0 for figure in figures)
            told = f"{PLAYERS.get(side.player)} · {standing} of {len(figures)} standing"
            text.write(canvas.surface, told, take_right(row, row.width * 3 // 5), faint, "right")
            side_name(canvas, row, side.name, styles[side.name])
        take_bottom(room, canvas.px(GAP))
        self._picture.draw(canvas, inset(room, canvas.px(2)))

    def _draw_buttons(self, canvas: Canvas, row: Rect, entry: LibraryFile) -> None:
        first, second, name, delete = columns(row, 4, canvas.px(GAP))
        refusal = "This file does not open." if self._timeline is None else ""
        if self._timeline and self._timeline.end.verdict:
            button(canvas, first, "Watch", self._watch, id="watch", key="w", look="primary")
            button(canvas, second, "Report", self._report, id="report", key="r")
        else:
            play = partial(self.app.navigator.open_file, entry.path)
            button(
                canvas,
                first,
                "Continue",
                play,
                id="continue",
                key="c",
                look="primary",
                refusal=refusal,
            )
            button(canvas, second, "Watch", self._watch, id="watch", key="w", refusal=refusal)
        button(canvas, name, "Name", self._ask_name, id="name", key="n")
        button(canvas, delete, "Delete", partial(self._ask_to_delete, entry), id="delete", key="d")

    def _press(self, entry: LibraryFile) -> None:
        if entry == self.chosen:
            self.app.navigator.open_file(entry.path)
        else:
            self._choose(entry)

    def _watch(self) -> None:
        if self.chosen:
            self.app.navigator.open_replay(saves.read_record(self.chosen.path))

    def _report(self) -> None:
        if self._timeline:
            self.app.navigator.open_report(self._timeline.record, self._ask_name)

    def _ask_name(self) -> None:
        if (entry := self.chosen) is None:
            return

        def rename(name: str) -> None:
            self._list(library.rename(entry.path, name or _title(entry)))

        message = "A named battle is never cleared out."
        self.app.ask_text("Name this battle", message, rename, _title(entry))

    def _ask_to_delete(self, entry: LibraryFile) -> None:
        def delete() -> None:
            paths = [each.path for each in self.entries.values()]
            later = paths[paths.index(entry.path) + 1 :] if entry.path in paths else []
            if not library.delete(entry):
                self.app.toast("It has just been played on in another window, so it is kept.")
            self._list(next(iter(later), None))

        question = f"Delete “{_title(entry)}”, from {_when(entry.saved)}? This cannot be undone."
        self.app.confirm("Delete this battle", question, "Delete", delete)


def _title(entry: LibraryFile) -> str:
    return entry.header.title if entry.automatic and entry.header else entry.name


def _standing(header: Header | None) -> str:
    if header is None:
        return "This file does not open"
    if not header.finished:
        return f"Round {header.round}, unfinished"
    outcome = f"{words.side(header.winner)} won" if header.winner else "Drawn"
    return f"{outcome} in round {header.round}"


def _when(saved: datetime) -> str:
    days = {0: "today", 1: "yesterday"}
    day = days.get((date.today() - saved.date()).days, f"{saved.day} {saved:%b %Y}")
    return f"{day}, {saved:%H:%M}"
