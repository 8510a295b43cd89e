"""A record of the text that a frame draws, to find any that is clipped or overlaps."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import pygame


@dataclass(frozen=True)
class Written:
    """One line of text: `ink` is the box round its letters, `seen` the part inside the clip."""

    text: str
    surface: pygame.Surface
    ink: pygame.Rect
    seen: pygame.Rect
    cut: bool


@dataclass
class Proof:
    """The lines on show, and the faults found while they were drawn."""

    lines: list[Written] = field(default_factory=list)
    _clipped: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Everything legible, in the order drawn."""
        return " ".join(line.text for line in self.lines)

    def faults(self) -> list[str]:
        overlaps = [
            f"{first.text!r} overlaps {second.text!r}"
            for first, second in itertools.combinations(self.lines, 2)
            if first.surface is second.surface and first.seen.colliderect(second.seen)
        ]
        return self._clipped + overlaps

    def add(self, line: Written) -> None:
        # A clip smaller than the surface is a scrolling area, whose ends may cross a line.
        scrolling = line.surface.get_clip() != line.surface.get_rect()
        if scrolling and not line.seen:
            return
        whole = line.seen.width == line.ink.width if scrolling else line.seen == line.ink
        if line.cut or not whole:
            self._clipped.append(f"{line.text!r} is clipped at {tuple(line.ink)}")
        self.lines.append(line)


_open_proofs: list[Proof] = []


@contextmanager
def proofing() -> Iterator[Proof]:
    """Records the text drawn inside the block, which should draw one frame."""
    _open_proofs.append(Proof())
    try:
        yield _open_proofs[-1]
    finally:
        _open_proofs.pop()


def note(
    text: str, surface: pygame.Surface, picture: pygame.Surface, at: pygame.Rect, cut: bool
) -> None:
    """Tells any open proof that a line's picture was put on a surface."""
    for proof in _open_proofs:
        ink = picture.get_bounding_rect().move(at.topleft)
        if ink:
            proof.add(Written(text, surface, ink, ink.clip(surface.get_clip()), cut))


def cover(surface: pygame.Surface, rect: pygame.Rect) -> None:
    """Says that something, such as a dialog, hides the text under `rect` on purpose."""
    for proof in _open_proofs:
        proof.lines = [
            line
            for line in proof.lines
            if line.surface is not surface or not line.seen.colliderect(rect)
        ]
