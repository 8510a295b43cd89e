"""The terminal itself: lines out, lines in. Users' text is never taken for markup or codes."""

import io
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.segment import ControlType, Segment, Segments
from rich.table import Table
from rich.text import Text

from skirmish.cli.output import for_stdout
from skirmish.files.typed.spelling import printable

_WIPE_SCROLLED_LINES = Segment("\x1b[3J", None, [(ControlType.CLEAR,)])


def plain(text: str, style: str = "") -> Text:
    """One line of text, whatever it held."""
    return Text(for_stdout(text).replace("\n", " ").replace("\t", " "), style)


def typed_line(line: str) -> str:
    return printable(line).replace("\t", " ").strip()


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """rich would exit at once, with a status of its own."""
        raise BrokenPipeError


class Terminal:
    """Colours only a real terminal, and not under NO_COLOR. Nothing depends on colour."""

    def __init__(self) -> None:
        self._console = _Console(highlight=False, markup=False, emoji=False)
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # once it has been read from
                sys.stdin.reconfigure(errors="replace")

    @property
    def width(self) -> int:
        return self._console.width

    def say(self, text: str = "", style: str = "") -> None:
        self.show(plain(text, style))

    def path(self, lead: str, text: str) -> None:
        """Never wrapped, so that it can be copied."""
        self._console.print(plain(f"{lead} {text}"), soft_wrap=True)

    def show(self, content: RenderableType) -> None:
        """rich does the writing, since a classic Windows console takes colours only as calls."""
        lines = []
        for segments in self._console.render_lines(content, pad=False):
            lines.append(Text.assemble(*((piece.text, piece.style or "") for piece in segments)))
            lines[-1].rstrip()
        self._console.print(Text("\n").join(lines), soft_wrap=True)

    def table(self, rows: Iterable[Sequence[str | Text]]) -> None:
        """Rows of equal length. Empty columns are left out, and long ones wrap."""
        cells = [[plain(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        columns = [column for column in zip(*cells, strict=True) if any(column)]
        grid = Table.grid(padding=(0, 2, 0, 0))
        for _ in columns:
            grid.add_column(overflow="fold")
        for row in zip(*columns, strict=True):
            grid.add_row(*row)
        self.show(grid)

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        if sys.stdin is None:
            raise EOFError
        line = typed_line(input(plain(prompt).plain))
        if not sys.stdin.isatty():
            self._console.print(plain(line), soft_wrap=True)  # a terminal would have echoed it
        return line

    def wipe(self) -> None:
        """The screen, and the lines that have scrolled off it."""
        console = self._console
        if not console.is_terminal or console.is_dumb_terminal:
            console.line(console.height)
        elif console.legacy_windows:  # there, rich passes over a request to clear
            os.system("cls")
        else:
            console.clear()
            console.print(Segments([_WIPE_SCROLLED_LINES]), end="")
