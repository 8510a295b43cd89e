"""Noto Sans, with its sister faces for what it lacks: card suits, arrows and other scripts."""

import importlib.util
import itertools
from functools import cache, lru_cache
from pathlib import Path

import pygame
import pygame.freetype

_FALLBACKS = (
    "NotoSansJP-{}.otf",
    "NotoSansSC-{}.otf",
    "NotoSansKR-{}.ttf",
    "NotoSansHebrew-{}.ttf",
    "NotoSansArabic-{}.ttf",
    "NotoSansGeorgian-{}.ttf",
)


def main_font(size: int) -> pygame.Font:
    """The font whose height and baseline every line of that size takes."""
    return _font("NotoSans-Regular.ttf", size)


def runs(
    text: str, size: int, bold: bool, italic: bool, mono: bool
) -> list[tuple[pygame.Font, str]]:
    """The text in pieces, each with a font that has its letters."""
    weight = "Bold" * bold + "Italic" * italic or "Regular"
    main = "FiraCode-Regular.ttf" if mono else f"NotoSans-{weight}.ttf"
    if text.isascii():
        return [(_font(main, size), text)]
    pieces = itertools.groupby(text, lambda letter: _face_with(letter, main, bold))
    return [(_font(face, size), "".join(letters)) for face, letters in pieces]


@cache
def _folder() -> Path:
    # Found without importing pygame_gui, which is slow to load.
    package = importlib.util.find_spec("pygame_gui")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("pygame_gui, which holds the game's fonts, is not installed")
    return Path(package.origin).parent / "data"


@lru_cache(maxsize=96)
def _font(face: str, size: int) -> pygame.Font:
    pygame.font.init()
    # Fonts die with pygame, so a later start must not find them in the cache.
    if _font.cache_info().currsize == 0:
        pygame.register_quit(_font.cache_clear)
    return pygame.Font(_folder() / face, max(size, 1))


@lru_cache(maxsize=4096)
def _face_with(letter: str, main: str, bold: bool) -> str:
    if letter.isascii():
        return main
    pygame.freetype.init()
    for face in (main, *(name.format("Bold" if bold else "Regular") for name in _FALLBACKS)):
        # Only freetype admits that a glyph is missing; pygame.font measures the empty box.
        if any(pygame.freetype.Font(_folder() / face, 12).get_metrics(letter)):
            return face
    return main
