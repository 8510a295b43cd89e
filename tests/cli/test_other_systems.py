"""What only Windows does, with stand-ins that follow the documentation of Python and of rich."""

import io
import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import pytest
import rich.console
from rich.cells import cell_len
from rich.color import ColorSystem

from skirmish.cli import main
from skirmish.cli.output import for_the_shell
from skirmish.cli.text.terminal import Terminal
from skirmish.files.saves import read_record

NAMES = """title = "Брод"
rounds = 1
board.rows = ["......"]
[[sides]]
figures = [{ name = "宮本武蔵", at = [0, 0] }, { name = "Иван", at = [1, 0] }]
[[sides]]
name = "青軍"
figures = [{ name = "Zoë", at = [5, 0] }]
"""


@pytest.fixture
def names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "names.toml").write_text(NAMES, encoding="utf-8")


def test_columns_line_up_under_wide_letters(names, capsys):
    main(["check", "names.toml"])
    red = re.findall(r".+(?=at \[[01])", capsys.readouterr().out)
    assert len(red) == 2
    assert len(set(map(cell_len, red))) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_pipe_in_a_code_page_spells_out_what_it_cannot_carry(names, encoding):
    done = subprocess.run(
        [sys.executable, "-m", "skirmish", "play", "names.toml", "--text", "--seed", "1"],
        env=os.environ | {"PYTHONIOENCODING": encoding},
        input=b"look Ivan\nhold\nfigures\n",
        capture_output=True,
        check=True,
    )
    printed = done.stdout.decode(encoding)
    rows = re.findall(r"^[RBA]\d .*?(?=\d+/\d+)", printed, re.MULTILINE)[-3:]
    assert all(re.search(r"\d-(spades|hearts|diamonds|clubs)", row) for row in rows)
    assert len(rows) == 3
    assert len(set(map(len, rows))) == 1
    assert "Ivan of Red" in printed
    assert Path(shlex.split(printed.splitlines()[-1])[-1]).exists()
    assert ("Zoë" in printed) == (encoding == "cp1252")
    assert not re.search(r"\d\?", printed)


class Screen(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return Screen()


def test_a_classic_console_gets_no_escape_codes_and_is_really_wiped(screen, monkeypatch):
    """There, rich turns styles into calls on the console, and has none for clearing it."""
    styled, commands = [], []

    def draw_by_calls(segments, console):
        styled.extend(piece.text for piece in segments if piece.style)
        screen.write("".join(piece.text for piece in segments if not piece.control))

    renderer = SimpleNamespace(legacy_windows_render=draw_by_calls)
    monkeypatch.setitem(sys.modules, "rich._windows_renderer", renderer)
    monkeypatch.setitem(sys.modules, "rich._win32_console", SimpleNamespace(LegacyWindowsTerm=id))
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(rich.console.Console, "_detect_color_system", lambda _: ColorSystem.WINDOWS)
    monkeypatch.setattr(os, "system", commands.append)
    with redirect_stdout(screen):
        terminal = Terminal()
        terminal.say("Red to play", "bold red")
        terminal.wipe()
    assert (screen.getvalue(), styled, commands) == ("Red to play\n", ["Red to play"], ["cls"])


def test_any_other_terminal_is_wiped_with_its_scrolled_lines(screen):
    with redirect_stdout(screen):
        Terminal().wipe()
    assert screen.getvalue() == "\x1b[2J\x1b[H\x1b[3J"


@pytest.mark.parametrize(("refusals", "status"), [(3, 0), (99, 2)])
def test_a_file_that_a_virus_scanner_holds_is_tried_again_briefly(
    names, monkeypatch, refusals, status
):
    """Windows gives error 5 or 32 for a file that is open, and Python a PermissionError."""
    replace, held, waited = os.replace, iter(range(refusals)), []

    def scanned(draft, path):
        if next(held, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(os, "replace", scanned)
    monkeypatch.setattr(time, "sleep", waited.append)
    assert main(["simulate", "names.toml", "--games", "2", "--jobs", "1", "--save", "g"]) == status
    assert 0 < sum(waited) < 2
    assert [read_record(path).finished for path in Path("g").iterdir()] == [True] * (2 - status)


def test_a_command_to_copy_is_quoted_as_windows_expects(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert for_the_shell(Path("The ford 1.skirmish")) == '"The ford 1.skirmish"'
