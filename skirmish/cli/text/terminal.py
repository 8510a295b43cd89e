"""The terminal itself: lines out, lines in. Users' text is never taken for markup or codes."""

import io
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from skirmish.files.typed.spelling import printable

_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and the lines that have scrolled off it


def plain(text: str, style: str = "") -> Text:
    """One line of text, whatever it held."""
    return Text(printable(text).replace("\n", " ").replace("\t", " "), style)


class Terminal:
    """Colours only a real terminal, and not under NO_COLOR. Nothing depends on colour."""

    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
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
        print(plain(f"{lead} {text}").plain, flush=True)

    def show(self, content: RenderableType) -> None:
        with self._console.capture() as captured:
            self._console.print(content)
        print("\n".join(line.rstrip() for line in captured.get().splitlines()), flush=True)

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
        line = plain(input(plain(prompt).plain)).plain.strip()
        if not sys.stdin.isatty():
            print(line)  # a terminal would have echoed it
        return line

    def wipe(self) -> None:
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            print(_WIPE, end="", flush=True)
        else:
            print("\n" * self._console.height)
