"""Reading a TOML file as people save and type it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli

from skirmish.errors import SkirmishError
from skirmish.files.named import content_of
from skirmish.files.typed.positions import TOKEN, Lines
from skirmish.files.typed.problems import Locator, Place, Problems
from skirmish.files.typed.shapes import Section, Shape
from skirmish.files.typed.spelling import printable
from skirmish.files.typed.text import SAVE_AS_UTF8, decode_text
from skirmish.files.typed.typos import advice, fix_typos
from skirmish.limits import MAX_NESTING, MAX_UNPACKED_TEXT

MAX_BYTES = 8 * 2**20  # several times the text of the largest board with the most figures
MAX_TOKENS = 1_000_000

_TOO_DEEP = f"this is nested past the limit of {MAX_NESTING} levels. Close or remove some brackets."
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


def read_text(path: Path) -> str:
    content = _content(path)
    try:
        text = decode_text(content)
    except SkirmishError as error:
        raise SkirmishError(f"{path}, {error}") from None
    return text.strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> tuple[dict[str, Any], Locator]:
    """A file's values, and a function that finds the line of each."""
    text = read_text(path)
    if "\0" in text:
        raise SkirmishError(
            f"{path}: this is not UTF-8 text. Check that it is the right file. {SAVE_AS_UTF8}"
        )
    _check_limits(text, path)
    with suppress(ValueError):
        return tomli.loads(text), Lines(text)
    try:
        return tomli.loads(fix_typos(text)), Lines(text)
    except ValueError as error:
        raise SkirmishError(_syntax_error(str(error), text, path)) from None


def inline_value(text: str) -> Any:
    """A TOML value that is typed outside a TOML file, as in a property of a map."""
    if any(depth > MAX_NESTING for _, depth in _depths(text)):
        raise SkirmishError(_TOO_DEEP)
    with suppress(ValueError):
        return tomli.loads(f"value = {text}")["value"]
    try:
        return tomli.loads(fix_typos(f"value = {text}"))["value"]
    except ValueError as error:
        complaint = str(error).partition(" (at ")[0][:200]
        raise SkirmishError(
            f"this is not valid TOML ({complaint}). {advice(complaint, text)}"
        ) from None


def read_shaped(path: Path, shape: Shape, problems: Problems | None = None) -> Section:
    """Reads a file and checks it against `shape`. Errors go to the result's `place.problems`."""
    values, lines = read_toml(path)
    place = Place(str(path), problems or Problems(), lines)
    entry: Section | None = shape.read(values, place)
    return Section(place) if entry is None else entry


def _content(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise SkirmishError(f"{path}: this is not a file. Name a file, not a folder.")
        content = content_of(path, MAX_BYTES + 1)
    except OSError as error:
        cause = error.strerror or error
        raise SkirmishError(f"{path}: cannot be read ({cause}). Check its name.") from None
    if len(content) > MAX_BYTES:
        raise SkirmishError(
            f"{path}: this is past the limit of {MAX_BYTES // 2**20} MB for a TOML file "
            f"(and {MAX_UNPACKED_TEXT} for any other). Check that it is the right file."
        )
    return content


def _check_limits(text: str, path: Path) -> None:
    """Refuses deep nesting and huge numbers of values, which `tomli` would be slow to parse.

    `tomli` itself stops only at hundreds of levels, with an error that names no line.
    """
    for count, (start, depth) in enumerate(_depths(text)):
        if depth > MAX_NESTING:
            line = text.count("\n", 0, start) + 1
            raise SkirmishError(f"{path}, line {line}: {_TOO_DEEP}")
        if count > MAX_TOKENS:
            raise SkirmishError(
                f"{path}: this is past the limit of {MAX_TOKENS:,} words and marks. Shorten it."
            )


def _depths(text: str) -> Iterator[tuple[int, int]]:
    """Where each token starts, and how deeply it is nested."""
    brackets = dots = 0
    for token in TOKEN.finditer(text):
        if mark := token["mark"]:
            brackets += (mark in "[{") - (mark in "]}")
            dots = dots + 1 if mark == "." else 0
        yield token.start(), max(brackets, dots)


def _syntax_error(complaint: str, text: str, path: Path) -> str:
    found = _POSITION.fullmatch(complaint)
    if not found:
        return f"{path}: a number is far too long. Shorten it."
    lines = text.rstrip().split("\n")
    number = min(int(found[2] or len(lines)), len(lines))
    if found[1] == "Unclosed inline table" and found[3]:
        # The missing comma or brace belongs after the last value, which may be some lines up.
        above = [*lines[: number - 1], lines[number - 1][: int(found[3]) - 1]]
        while number > 1 and not above[number - 1].partition("#")[0].strip():
            number -= 1
    line = lines[number - 1]
    return printable(
        f"{path}, line {number}: this is not valid TOML ({found[1][:200]}). "
        f"{advice(found[1], line)}\n    {line.strip()[:100]}"
    )
