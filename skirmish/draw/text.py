"""Text on any surface: measured, wrapped and fitted to its box. Any string is safe to draw."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame

from skirmish.draw import fonts, proofing
from skirmish.draw.palette import TEXT, Colour
from skirmish.draw.runs import JOINERS, LEFTWARD_MARK, RIGHTWARD_MARK, TextRun, reads_leftward, runs

Align = Literal["left", "centre", "right"]

_ELLIPSIS = "…"
_SMALLEST_SHARE = 0.75
# No window is this many letters wide, and SDL refuses a picture much wider.
_LONGEST_LINE = 600
_LONGEST_PARAGRAPH = 20_000
_THAI_LEADING_VOWELS = "เแโใไ"
_BREAK = re.compile(r"(?<![a-z]) | (?![+−]?\d)")  # any space, but those in `Orc 2` and `armour −1`


class Style(NamedTuple):
    """How text looks. `size` is in pixels, so it already includes the UI scale."""

    size: int
    colour: Colour = TEXT
    bold: bool = False
    italic: bool = False
    mono: bool = False


def line_height(style: Style) -> int:
    return _height_and_ascent(style.size)[0]


@lru_cache(maxsize=256)
def _height_and_ascent(size: int) -> tuple[int, int]:
    font = fonts.sized(fonts.main_face(), size)
    return font.get_height(), font.get_ascent()


@lru_cache(maxsize=16_384)
def width(text: str, style: Style) -> int:
    """The width of the text on one line."""
    return sum(run.font(style.size).size(run.letters)[0] for run in _runs(text, style))


def caret_at(text: str, index: int, style: Style) -> int:
    """How far from the left a caret stands, after that many letters."""
    before = width(text[:index], style)
    return width(text, style) - before if reads_leftward(text) else before


@lru_cache(maxsize=384)
def render(text: str, style: Style) -> pygame.Surface:
    """One line as a picture, for labels that float on the board. It is shared: do not change it."""
    picture = pygame.Surface((width(text, style), line_height(style)), pygame.SRCALPHA)
    baseline, x = _height_and_ascent(style.size)[1], 0
    for run in _runs(text, style):
        font = run.font(style.size)
        if font.size(run.letters)[0] > 0:
            letters = font.render(run.letters, True, style.colour)
            x += picture.blit(letters, (x, baseline - font.get_ascent())).width
    return picture


def write(
    surface: pygame.Surface,
    text: str,
    box: pygame.Rect,
    style: Style,
    align: Align = "left",
    *,
    may_cut: bool = False,
) -> pygame.Rect:
    """Draws one line, centred in the height of `box`, and returns where it went.

    A line too wide shrinks by up to a quarter, then ends in an ellipsis. A proof counts that as
    clipping unless `may_cut` says that the text is a user's, of any length.
    """
    shown, style = _fit(text, box.width, style)
    return _put(surface, shown, box, style, align, cut=shown != text and not may_cut)


def paragraph(
    surface: pygame.Surface,
    text: str,
    box: pygame.Rect,
    style: Style,
    align: Align = "left",
    *,
    may_cut: bool = False,
) -> int:
    """Draws wrapped text from the top of `box`, and returns the height used.

    What does not fit gives way to an ellipsis; `may_cut` is as for `write`.
    """
    step = line_height(style)
    rows = max(box.height // step, 1)
    lines = wrap(text, box.width, style, rows + 1)
    shown = list(lines[:rows])
    cut = len(shown) < len(lines)
    if cut:
        shown[-1] = _shorten(shown[-1], box.width, style)
    for number, line in enumerate(shown):
        row = pygame.Rect(box.left, box.top + number * step, box.width, step)
        if row.colliderect(surface.get_clip()) or not row.colliderect(surface.get_rect()):
            leftward = align == "left" and not line.isascii() and reads_leftward(line)
            _put(surface, line, row, style, "right" if leftward else align, cut=cut and not may_cut)
    return len(shown) * step


def height(text: str, room: int, style: Style) -> int:
    """The height that `paragraph` needs for the text in a box `room` wide."""
    return len(wrap(text, room, style)) * line_height(style)


@lru_cache(maxsize=2048)
def wrap(text: str, room: int, style: Style, enough: int = _LONGEST_PARAGRAPH) -> tuple[str, ...]:
    """Lines no wider than `room`. Newlines are kept, and a word too long is broken.

    Once it has `enough` lines, it may leave out the rest.
    """
    lines: list[str] = []
    for passage in text[:_LONGEST_PARAGRAPH].splitlines():
        line, first = "", len(lines)
        for word in _BREAK.split(passage):
            if len(lines) >= enough:
                break
            longer = f"{line} {word}" if line else word
            if width(longer, style) <= room:
                line = longer
                continue
            if line:
                lines.append(line)
            line = word
            while len(line) > 1 and width(line, style) > room:
                count = max(_letters_within(line, room, style), 1)
                lines.append(line[:count])
                line = line[count:]
        lines.append(line)
        if not passage.isascii():
            lines[first:] = _read_as(passage, lines[first:])
    return tuple(lines)


def _read_as(passage: str, lines: list[str]) -> list[str]:
    """A line that would be read the other way by itself, such as a lone name, gets a mark."""
    leftward = reads_leftward(passage)
    mark = LEFTWARD_MARK if leftward else RIGHTWARD_MARK
    return [mark * (reads_leftward(line) != leftward) + line for line in lines]


def _put(
    surface: pygame.Surface, line: str, box: pygame.Rect, style: Style, align: Align, *, cut: bool
) -> pygame.Rect:
    picture = render(line, style)
    at = picture.get_rect(center=box.center)
    if align == "left":
        at.left = box.left
    elif align == "right":
        at.right = box.right
    surface.blit(picture, at)
    proofing.note(line, surface, picture, at, cut)
    return at


@lru_cache(maxsize=2048)
def _fit(text: str, room: int, style: Style) -> tuple[str, Style]:
    for size in range(style.size, round(style.size * _SMALLEST_SHARE) - 1, -1):
        smaller = style._replace(size=size)
        if width(text, smaller) <= room:
            return text, smaller
    return _shorten(text, room, style), style


def _shorten(text: str, room: int, style: Style) -> str:
    count = _letters_within(text, room - width(_ELLIPSIS, style), style)
    return text[:count].rstrip() + _ELLIPSIS


def _letters_within(text: str, room: int, style: Style) -> int:
    counts = range(1, min(len(text), _LONGEST_LINE) + 1)
    count = bisect_right(counts, room, key=lambda count: width(text[:count], style))
    while 1 < count < len(text) and _belong_together(text[count - 1], text[count]):
        count -= 1
    return count


def _belong_together(before: str, after: str) -> bool:
    return unicodedata.category(after).startswith("M") or before in _THAI_LEADING_VOWELS


def _runs(text: str, style: Style) -> list[TextRun]:
    line = text[:_LONGEST_LINE]
    if not line.isprintable():
        line = "".join(map(_printable, line))
    return runs(line, fonts.main_face(style.bold, style.italic, style.mono), style.bold)


def _printable(letter: str) -> str:
    if letter.isspace():
        return " "
    if unicodedata.category(letter) == "Cf":  # these have no picture
        return letter * (letter in (*JOINERS, LEFTWARD_MARK, RIGHTWARD_MARK))
    return letter if letter.isprintable() else "\N{REPLACEMENT CHARACTER}"
