"""A chapter set on a page of a given width."""

import re
from pathlib import Path

import pygame
from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.text import Style
from skirmish.ui.canvas import HEADING, TITLE, Canvas
from skirmish.ui.rulebook.chapters import (
    Block,
    Diagram,
    Heading,
    Paragraph,
    Picture,
    RuleChapter,
    Span,
    Spans,
    TextTable,
)

# Sizes at a scale of 1.
_TEXT, _TABLE_TEXT, _SMALLEST_TEXT = 16, 14, 8
_INDENT, _GAP, _PADDING = 26, 10, 6
_TALLEST_PICTURE = 380

Word = list[tuple[str, Style]]


class Page:
    """Where every piece of a chapter goes, from the page's top left. `tops` locates each block."""

    def __init__(self, canvas: Canvas, chapter: RuleChapter, width: int, folder: Path) -> None:
        self.width, self.height = width, 0
        self.tops: dict[Block, int] = {}
        self._px, self._folder = canvas.px, folder
        self._texts: list[tuple[Rect, str, Style]] = []
        self._shades: list[Rect] = []
        self._pictures: list[tuple[Rect, pygame.Surface]] = []
        for block in chapter.blocks:
            self.tops.setdefault(block, self.height)
            self._set(block)
            self.height += self._px(_GAP)

    def draw(self, surface: pygame.Surface, corner: tuple[int, int]) -> None:
        for rect in self._shades:
            pygame.draw.rect(surface, palette.DARK_PARCHMENT, rect.move(corner))
        for rect, picture in self._pictures:
            surface.blit(picture, rect.move(corner))
        clip = surface.get_clip()
        for rect, words, style in self._texts:
            if clip.colliderect(box := rect.move(corner)):
                text.write(surface, words, box, style)

    def _set(self, block: Block) -> None:
        body = Style(self._px(_TEXT), palette.INK)
        match block:
            case Heading(title, level):
                self.height += self._px(_GAP) if self.height else 0
                style = Style(self._px(TITLE if level <= 2 else HEADING), palette.RED_INK, True)
                self.height += self._flow((Span(title),), 0, self.height, self.width, style)
            case Paragraph(spans, indent, bullet):
                left = indent * self._px(_INDENT)
                marker = left - self._px(_INDENT)
                self._flow((Span(bullet),), marker, self.height, self._px(_INDENT), body)
                self.height += self._flow(spans, left, self.height, self.width - left, body)
            case Diagram(lines):
                self._set_diagram(lines)
            case TextTable():
                self._set_table(block)
            case Picture():
                self._set_picture(block)

    def _flow(self, spans: Spans, left: int, top: int, room: int, style: Style) -> int:
        """Wraps styled words into a column, and returns its height."""
        step, space = text.line_height(style), text.width(" ", style)
        x = y = 0
        for word in _words(spans, style):
            if x and x + _width(word) > room:
                x, y = 0, y + step
            for piece, its_style in word:
                box = Rect(left + x, top + y, min(text.width(piece, its_style), room), step)
                self._texts.append((box, piece, its_style))
                x += box.width
            x += space
        return y + step

    def _set_diagram(self, lines: tuple[str, ...]) -> None:
        padding = self._px(_GAP)
        style = Style(self._px(_TABLE_TEXT), palette.INK, mono=True)
        room, longest = self.width - 2 * padding, max(lines, key=len, default="")
        while style.size > _SMALLEST_TEXT and text.width(longest, style) > room:
            style = style._replace(size=style.size - 1)
        step = text.line_height(style)
        shade = Rect(0, self.height, self.width, len(lines) * step + 2 * padding)
        self._shades.append(shade)
        for number, line in enumerate(lines):
            box = Rect(padding, shade.top + padding + number * step, room, step)
            self._texts.append((box, line, style))
        self.height = shade.bottom

    def _set_table(self, table: TextTable) -> None:
        style, padding = Style(self._px(_TABLE_TEXT), palette.INK, bold=True), self._px(_PADDING)
        room = self.width - 2 * padding * len(table.rows[0])
        while style.size > _SMALLEST_TEXT and sum(_column_widths(table, room, style)) > room:
            style = style._replace(size=style.size - 1)
        widths = _column_widths(table, room, style)
        for number, row in enumerate(table.rows):
            left = tallest = 0
            for cell, width in zip(row, widths, strict=True):
                top, its_style = self.height + padding // 2, style._replace(bold=number == 0)
                tallest = max(tallest, self._flow(cell, left + padding, top, width, its_style))
                left += width + 2 * padding
            if number % 2 == 0:
                self._shades.append(Rect(0, self.height, left, tallest + padding))
            self.height += tallest + padding

    def _set_picture(self, picture: Picture) -> None:
        path = self._folder / picture.source
        try:
            image = pygame.image.load(path).convert_alpha()
        except (pygame.error, OSError):
            self._set(Paragraph((Span(picture.caption, frozenset({"em"})),)))
            return
        tallest = min(self._px(image.get_height()), self._px(_TALLEST_PICTURE))
        size = image.get_rect().fit(Rect(0, 0, self.width, tallest)).size
        if path.suffix == ".svg":
            image = pygame.image.load_sized_svg(path, size)
        else:
            image = pygame.transform.smoothscale(image, size)
        self._pictures.append((image.get_rect(midtop=(self.width // 2, self.height)), image))
        self.height += image.get_height()


def _words(spans: Spans, style: Style) -> list[Word]:
    """Spans split at spaces. A word may change style part way, as "**bold**," does."""
    words: list[Word] = [[]]
    for span in spans:
        its_style = style._replace(
            bold=style.bold or "strong" in span.marks,
            italic="em" in span.marks,
            colour=palette.RED_INK if "code" in span.marks else style.colour,
        )
        for piece in re.findall(r" +|[^ ]+", span.text):
            if piece.startswith(" "):
                words.append([])
            else:
                words[-1].append((piece, its_style))
    return [word for word in words if word]


def _width(word: Word) -> int:
    return sum(text.width(piece, style) for piece, style in word)


def _column_widths(table: TextTable, room: int, style: Style) -> list[int]:
    """Each column gets its longest word, then a share of the rest by how much more it wants."""
    least, most = [], []
    for column in zip(*table.rows, strict=True):
        cells = [[_width(word) for word in _words(cell, style)] for cell in column]
        least.append(max(max(cell, default=0) for cell in cells))
        most.append(max(sum(cell) + len(cell) * text.width(" ", style) for cell in cells))
    share = min(max(room - sum(least), 0) / max(sum(most) - sum(least), 1), 1)
    return [low + int((high - low) * share) for low, high in zip(least, most, strict=True)]
