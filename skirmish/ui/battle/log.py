"""The log. Each blow is one sentence, which expands to show its dice and modifiers."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect

from skirmish.draw import palette, shapes, text
from skirmish.draw.palette import SideStyle
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.layout import take_left, take_right, take_top
from skirmish.ui.widgets import face, heading
from skirmish.words import Entry, RunningLog, Topic, Weight, fold

PAGE = 5  # entries
_AHEAD = 3
_MOST_LINES = 400  # more than the tallest window shows, even when an army's marches are folded
_LONGEST = 700  # letters of one entry, which is room for the longest speech
_INKS = {
    Weight.ROUTINE: palette.MUTED,
    Weight.NOTABLE: palette.TEXT,
    Weight.TELLING: palette.TEXT,
    Weight.DECISIVE: palette.BRIGHT_BRASS,
}


class LogPanel:
    """Drawn upwards from the newest entry, so a long battle costs no more than a short one."""

    def __init__(self, journal: RunningLog) -> None:
        self.journal = journal
        self.position = 0
        """How many events have been seen. Later entries are held back, to spoil nothing."""
        self.on_pick: Callable[[int], object] | None = None
        """Called with the index of an entry's first event when the entry is clicked."""
        self.shows_future = False
        """Whether later entries show too, dimmed, so that a replay can jump ahead."""
        self.rect = Rect()
        self._newest: int | None = None  # the entry at the bottom; None follows the battle
        self._open: int | None = None

    @property
    def shows(self) -> object:
        return self.journal, self.position, self._newest, self._open

    def scroll(self, lines: int) -> None:
        """Entries that fold into another's line are passed over."""
        entries, newest, way = self.journal.entries, self._bottom(), 1 if lines > 0 else -1
        for _ in range(abs(lines)):
            newest += way
            while 1 < newest < self._readable() and _folds(entries[newest - 1], entries[newest]):
                newest += way
        self._scroll_to(newest)

    def _scroll_to(self, newest: int) -> None:
        newest = max(min(newest, self._readable()), 1)
        self._newest = None if newest == self._readable() and not self.shows_future else newest

    def follow(self) -> None:
        """Undoes any scrolling."""
        self._newest = None

    def _readable(self) -> int:
        return (
            len(self.journal.entries) if self.shows_future else self.journal.told_by(self.position)
        )

    def _bottom(self) -> int:
        """One more than the index of the lowest entry in view."""
        return min(self._newest or self.journal.told_by(self.position) + _AHEAD, self._readable())

    def _lines(self) -> dict[int, Entry]:
        """The last entries, by index, from the start of a round. Those already seen are folded."""
        entries, bottom = self.journal.entries, self._bottom()
        if not bottom:
            return {}
        since = entries[max(bottom - _MOST_LINES, 0)].round
        first = bisect_left(entries, since, key=lambda entry: entry.round)
        seen = max(min(self.journal.told_by(self.position), bottom), first)
        lines = {first + index: entry for index, entry in fold(entries[first:seen]).items()}
        return lines | dict(enumerate(entries[seen:bottom], seen))

    def draw(self, canvas: Canvas, area: Rect, styles: Mapping[str, SideStyle]) -> None:
        self.rect, area = area.copy(), area.copy()
        bar = take_top(area, canvas.px(24), canvas.px(2))
        self._scroll_button(canvas, take_right(bar, canvas.px(24)), "down", "Later", PAGE)
        self._scroll_button(canvas, take_right(bar, canvas.px(24), 4), "up", "Earlier", -PAGE)
        heading(canvas, bar, "Log")
        rows: list[tuple[int, int]] = []
        room, lines = area.height, self._lines()
        for index in reversed(lines):
            height = self._height(canvas, index, lines[index], area.width)
            if height > room and rows:
                break
            rows.append((index, min(height, room)))
            room -= height
        for index, height in reversed(rows):
            self._draw_entry(canvas, take_top(area, height), index, lines[index], styles)

    def _scroll_button(
        self, canvas: Canvas, rect: Rect, way: shapes.Direction, name: str, entries: int
    ) -> None:
        tip = f"{name} in the log. The wheel, PgUp and PgDn scroll it too."
        control = Control(
            ("scroll log", way), rect, partial(self.scroll, entries), tip=tip, focusable=False
        )
        face(canvas, control, "quiet")
        shapes.arrow(canvas.surface, way, rect.center, canvas.px(10), palette.MUTED)

    def _passages(self, canvas: Canvas, index: int, entry: Entry) -> list[tuple[str, text.Style]]:
        speech, said = entry.topic is Topic.SPEECH, entry.quoted[:_LONGEST]
        style = canvas.style(SMALL, _INKS[entry.weight], italic=speech)
        if entry.topic is Topic.ROUND:
            style = canvas.style(SMALL, palette.BRASS, bold=True)
        if entry.start >= self.position:
            style = style._replace(colour=palette.DISABLED)
        details = entry.details if index == self._open else ()
        small = canvas.style(SMALL - 1, palette.DARK_PARCHMENT)
        return [(said, style), *((line, small) for line in details)]

    def _height(self, canvas: Canvas, index: int, entry: Entry, width: int) -> int:
        room = width - canvas.px(16) - canvas.px(12)
        passages = self._passages(canvas, index, entry)
        return sum(text.height(line, room, style) for line, style in passages) + 2 * canvas.px(2)

    def _draw_entry(
        self, canvas: Canvas, row: Rect, index: int, entry: Entry, styles: Mapping[str, SideStyle]
    ) -> None:
        is_open = index == self._open
        if entry.details or self.on_pick:
            control = Control(("log", index), row, partial(self._pick, index, entry))
            control.focusable = not self.shows_future
            current = self.shows_future and index + 1 == self.journal.told_by(self.position)
            face(canvas, control, "chosen" if current else "plain" if is_open else "quiet")
        room = row.inflate(0, -2 * canvas.px(2))
        middle = room.top + text.line_height(canvas.style(SMALL)) // 2
        mark, handle = take_left(room, canvas.px(16)), take_right(room, canvas.px(12))
        if entry.side:
            centre = (mark.left + canvas.px(7), middle)
            shapes.side_mark(canvas.surface, styles[entry.side], centre, canvas.px(10))
        if entry.details:
            way: shapes.Direction = "down" if is_open else "right"
            shapes.arrow(canvas.surface, way, (handle.centerx, middle), canvas.px(7), palette.BRASS)
        for line, style in self._passages(canvas, index, entry):
            if room.height >= text.line_height(style):
                take_top(room, text.paragraph(canvas.surface, line, room, style, may_cut=True))

    def _pick(self, index: int, entry: Entry) -> None:
        self._open = None if index == self._open else index
        if self.on_pick:
            self.on_pick(entry.start)
        elif self._open is not None:
            # An entry near the top would grow out of view, unless the log made room below it.
            self._scroll_to(min(index + 2, self._bottom()))
        else:
            self.follow()


def _folds(*entries: Entry) -> bool:
    return all(entry.holds or entry.marches for entry in entries)
