"""A line of text in the pieces that can be drawn at one go: one script, one font, one direction."""

import re
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional, category

import pygame
from bidi.algorithm import get_display
from fontTools.unicodedata import script

from skirmish.draw import fonts

JOINERS = "\u200c\u200d"  # they have no picture, but change how Persian and Indic letters join
RIGHTWARD_MARK, LEFTWARD_MARK = "\u200e", "\u200f"

_LEFTWARD = ("R", "AL")
_LEFTWARD_WORD = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c\u200d]+"
# Its words, and the number of a figure that is one of several.
_LEFTWARD_NAME = re.compile(rf"{_LEFTWARD_WORD}(?:[ '\"-]{_LEFTWARD_WORD})*(?: \d+(?![\d%/♠♥♦♣]))?")
_LATIN, _INHERITED, _COMMON = "Latn", "Zinh", "Zyyy"
_LEFTWARD_SHARE = 0.75
# The reordering drops joiners, and keeps marks. So each passes through it as an unusual mark.
_AS_MARKS = str.maketrans(JOINERS, "\ufe00\ufe01")
_AS_JOINERS = str.maketrans("\ufe00\ufe01", JOINERS)


class _Kind(NamedTuple):
    face: fonts.Face
    script: str = _LATIN
    leftward: bool = False


class TextRun(NamedTuple):
    kind: _Kind
    letters: str  # in the order in which they are read

    def font(self, size: int) -> pygame.Font:
        """Set up for these letters. It is shared, so use it before asking for another run's."""
        font = fonts.sized(self.kind.face, size)
        font.set_script(self.kind.script)
        font.set_direction(pygame.DIRECTION_RTL if self.kind.leftward else pygame.DIRECTION_LTR)
        return font


def runs(line: str, main: fonts.Face, bold: bool) -> list[TextRun]:
    """From left to right."""
    if line.isascii():
        return [TextRun(_Kind(main), line)]
    if any(bidirectional(letter) in _LEFTWARD for letter in line):
        line = _as_shown(line)
    line = line.replace(LEFTWARD_MARK, "").replace(RIGHTWARD_MARK, "")
    found = []
    for kind, group in groupby(_with_marks(line), lambda each: _kind(each[0], main, bold)):
        letters = list(group)
        found.append(TextRun(kind, "".join(reversed(letters) if kind.leftward else letters)))
    return found


def reads_leftward(line: str) -> bool:
    """By a mark at its start, else by most of its letters: English may open with a Hebrew name."""
    if line.startswith((LEFTWARD_MARK, RIGHTWARD_MARK)):
        return line.startswith(LEFTWARD_MARK)
    ways = [bidirectional(letter) in _LEFTWARD for letter in line if letter.isalpha()]
    return sum(ways) > _LEFTWARD_SHARE * len(ways)


def _as_shown(line: str) -> str:
    """In an English line, a mark after each name keeps it from turning what follows it round."""
    leftward = reads_leftward(line)
    if not leftward:
        line = _LEFTWARD_NAME.sub(rf"\g<0>{RIGHTWARD_MARK}", line)
    shown: str = get_display(line.translate(_AS_MARKS), base_dir="R" if leftward else "L")
    return shown.translate(_AS_JOINERS)


def _with_marks(shown: str) -> list[str]:
    """Each letter with the marks on it, which follow it whichever way it reads."""
    letters: list[str] = []
    for each in shown:
        if letters and (each in JOINERS or category(each).startswith("M")):
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def _kind(letter: str, main: fonts.Face, bold: bool) -> _Kind:
    written_in, way = script(letter), bidirectional(letter)
    if written_in in (_COMMON, _INHERITED):
        written_in = "Arab" if way == "AL" else _LATIN
    return _Kind(fonts.face_with(letter, main, bold), written_in, way in _LEFTWARD)
