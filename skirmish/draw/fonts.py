"""Noto Sans, with its sister faces for what it lacks, and then whatever the system has."""

import importlib.util
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import pygame
import pygame.freetype
from fontTools.unicodedata import script, script_name

Face = Path

_SISTERS = {
    "Hang": "NotoSansKR-{}.ttf",
    "Hebr": "NotoSansHebrew-{}.ttf",
    "Arab": "NotoSansArabic-{}.ttf",
    "Geor": "NotoSansGeorgian-{}.ttf",
}
_BROAD_SISTERS = ("NotoSansJP-{}.otf", "NotoSansSC-{}.otf")
_IN_THE_BROAD_ONES = ("Zyyy", "Latn", "Grek", "Cyrl", "Hani", "Hira", "Kana")  # Zyyy is symbols
_BLOCK = 128  # letters this near each other in Unicode are nearly always in the same fonts


def main_face(bold: bool = False, italic: bool = False, mono: bool = False) -> Face:
    weight = "Bold" * bold + "Italic" * italic or "Regular"
    return _shipped("FiraCode-Regular.ttf" if mono else f"NotoSans-{weight}.ttf")


@lru_cache(maxsize=32)  # half a megabyte each
def sized(face: Face, size: int) -> pygame.Font:
    pygame.font.init()
    # Fonts die with pygame, so a later start must not find them in the cache.
    if sized.cache_info().currsize == 0:
        pygame.register_quit(sized.cache_clear)
    return pygame.Font(face, max(size, 1))


@lru_cache(maxsize=4096)
def face_with(letter: str, main: Face, bold: bool) -> Face:
    """`main` itself if it has the letter, or if no font does."""
    if letter.isascii():
        return main
    return next((face for face in _candidates(letter, main, bold) if _has(face, letter)), main)


def _candidates(letter: str, main: Face, bold: bool) -> Iterator[Face]:
    """The likeliest first, since freetype is slow to turn from one font to another."""
    written_in, weight = script(letter), "Bold" if bold else "Regular"
    yield main
    if written_in in _SISTERS:
        yield _shipped(_SISTERS[written_in].format(weight))
    elif written_in not in _IN_THE_BROAD_ONES:
        subject = script_name(written_in, "?").replace(" ", "").lower()
        yield from (face for name, face in _installed(bold).items() if subject in name)
    yield from (_shipped(name.format(weight)) for name in (*_BROAD_SISTERS, *_SISTERS.values()))
    yield from _installed_with(ord(letter) // _BLOCK, bold)


@cache
def _shipped(name: str) -> Face:
    # Found without importing pygame_gui, which is slow to load.
    package = importlib.util.find_spec("pygame_gui")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("pygame_gui, which holds the game's fonts, is not installed")
    return Path(package.origin).parent / "data" / name


@cache
def _installed(bold: bool) -> dict[str, Face]:
    """The system's fonts by name, with plain sans-serif ones first."""
    with warnings.catch_warnings(action="ignore"):  # of a system that lists no fonts
        names = set(pygame.font.get_fonts()) - {"lastresort"}  # which has a box for everything
    ranked = sorted(names, key=lambda name: ("sans" not in name, len(name), name))
    return {name: Path(file) for name in ranked if (file := pygame.font.match_font(name, bold))}


@lru_cache(maxsize=256)
def _installed_with(block: int, bold: bool) -> list[Face]:
    letters = "".join(map(chr, range(block * _BLOCK, (block + 1) * _BLOCK)))
    letters = "".join(filter(str.isprintable, letters))
    return [face for face in dict.fromkeys(_installed(bold).values()) if _has(face, letters)]


def _has(face: Face, letters: str) -> bool:
    """Any of them. Only freetype admits that a glyph is missing; pygame.font measures the box."""
    try:
        font = _outlines(face)
        return font.scalable and any(font.get_metrics(letters))
    except (OSError, pygame.error):  # a system may list a font that is damaged or gone
        return False


@lru_cache(maxsize=24)
def _outlines(face: Face) -> pygame.freetype.Font:
    pygame.freetype.init()
    if _outlines.cache_info().currsize == 0:
        pygame.register_quit(_outlines.cache_clear)
    return pygame.freetype.Font(face, 12)
