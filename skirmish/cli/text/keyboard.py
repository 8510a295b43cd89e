"""A terminal that goes on printing while it waits for a line, as remote play needs."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import sleep

from rich.console import RenderableType

from skirmish.cli.text.terminal import Terminal, plain, typed_line

_MOST_AHEAD, _LONGEST_LINE = 1000, 10_000


class LiveTerminal(Terminal):
    """`meanwhile` is called again and again while `ask` waits, and should take a moment."""

    def __init__(self) -> None:
        super().__init__()
        self.meanwhile: Callable[[], object] = lambda: sleep(0.05)
        self.is_typed = sys.stdin is not None and sys.stdin.isatty()  # and not piped
        self._lines: deque[str | None] = deque()  # None is the end of the input
        self._prompt = ""  # that the cursor stands after
        Thread(target=self._read, name="keyboard", daemon=True).start()

    def peek(self) -> str | None:
        """The next line, if one has come. Raises EOFError at the end of input."""
        if not self._lines:
            return None
        if self._lines[0] is None:
            raise EOFError
        return self._lines[0]

    def poll(self, prompt: str) -> str | None:
        """As `ask`, but None if no line has come yet."""
        line = self.peek()
        if not self._prompt and (prompt or line is not None):
            self._console.print(plain(prompt), end="", soft_wrap=True)
            self._prompt = prompt
        if line is not None:
            self._lines.popleft()
            self._prompt = ""
            if not self.is_typed:
                self._console.print(plain(line), soft_wrap=True)  # a terminal would have echoed it
        return line

    def ask(self, prompt: str) -> str:
        while (line := self.poll(prompt)) is None:
            self.meanwhile()
        return line

    def show(self, content: RenderableType) -> None:
        self._leave_the_prompt()
        super().show(content)

    def path(self, lead: str, text: str) -> None:
        self._leave_the_prompt()
        super().path(lead, text)

    def _leave_the_prompt(self) -> None:
        if self._prompt:
            self._prompt = ""
            self._console.line()

    def _read(self) -> None:
        """Unbuffered: Python cannot exit while a thread holds the lock of a buffered input."""
        with (
            suppress(AttributeError, OSError, ValueError),  # there is no input, or it has closed
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as raw,
        ):
            while line := raw.readline(_LONGEST_LINE):
                self._lines.append(typed_line(line.decode(sys.stdin.encoding, "replace")))
                while len(self._lines) > _MOST_AHEAD:
                    sleep(0.05)
        self._lines.append(None)
