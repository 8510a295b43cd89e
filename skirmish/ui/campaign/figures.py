"""A campaign's figures off the board: their miniatures, and what is said on pointing at one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import pygame
from pygame import Rect

from skirmish import words
from skirmish.board.bases import BASE_LENGTH
from skirmish.campaign import book
from skirmish.draw.miniatures import miniature, portrait
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.files.definitions.library import Definitions
from skirmish.files.warbands.loadout import plays_as
from skirmish.model.character import Character
from skirmish.ui.canvas import Canvas, Control, ControlId
from skirmish.ui.menus.kit import summary, title_of
from skirmish.ui.widgets import explain
from skirmish.words import wares

_HEIGHT = 1.3  # of a miniature with its base, in cells
_WEST = 180
_FADED = (255, 255, 255, 130)


class Livery(NamedTuple):
    """How one side's figures are painted."""

    style: SideStyle
    known: Definitions
    facing: int = 0

    @classmethod
    def of(cls, canvas: Canvas, side: str, known: Definitions, *, enemy: bool = False) -> "Livery":
        return cls(side_styles([side], canvas.palette)[side], known, _WEST * enemy)

    def stand(
        self, canvas: Canvas, rect: Rect, character: Character, *, shrouded: bool = False
    ) -> None:
        """On the bottom of `rect`, and about as tall. A long weapon may reach out of it."""
        if not rect.colliderect(canvas.surface.get_clip()):
            return
        cell = round(rect.height / _HEIGHT / max(BASE_LENGTH[character.base], 1) ** 0.85)
        style, weapons = self.style, self.known.weapons
        picture = miniature(
            character, style.number, style.colour, cell, self.facing, weapons=weapons
        )
        below = picture.height - picture.get_bounding_rect().bottom
        if shrouded:
            picture = pygame.transform.grayscale(picture)
            picture.fill(_FADED, special_flags=pygame.BLEND_RGBA_MULT)
        canvas.surface.blit(picture, picture.get_rect(midbottom=rect.midbottom).move(0, below))

    def parade(
        self,
        canvas: Canvas,
        row: Rect,
        characters: Sequence[Character],
        *,
        id: ControlId | None = None,
        shrouded: bool = False,
    ) -> None:
        """In a line, as close as they must be. With an `id`, pointing at one describes it."""
        step = min(row.height, row.width // max(len(characters), 1))
        left = row.centerx - step * len(characters) // 2
        height = min(row.height, step * 8 // 5)
        for place, character in enumerate(characters):
            box = Rect(left + place * step, row.bottom - height, step, height)
            self.stand(canvas, box, character, shrouded=shrouded)
            if id is not None:
                explain(canvas, box, particulars(character, self.known), id=(id, "figure", place))

    def bust(
        self, canvas: Canvas, square: Rect, character: Character, *, grey: bool = False
    ) -> None:
        if square.colliderect(canvas.surface.get_clip()):
            size, weapons = square.height, self.known.weapons
            picture = portrait(character, self.style.colour, size, weapons=weapons)
            canvas.surface.blit(pygame.transform.grayscale(picture) if grey else picture, square)


@contextmanager
def as_one_button(canvas: Canvas, button: Control) -> Iterator[None]:
    """What is drawn inside keeps its tooltips, but a click on any of it presses `button`."""
    before = len(canvas.controls)
    yield
    for control in canvas.controls[before:]:
        control.press = button.press


def particulars(character: Character, known: Definitions) -> str:
    """All that bears on how it fights. What `known` lacks, such as a story's own, is only named."""
    health = f"{character.health - character.wounds}/{character.health}"
    who = title_of(character) + f", {book.trade(character)}" * bool(character.name)
    lines = [f"{who}: health {health}, move {character.move}.", f"{summary(character)}."]
    for name in filter(known.weapons.__contains__, dict.fromkeys(character.weapons)):
        brief = wares.weapon_in_brief(plays_as(character, name, known.weapons), character.base)
        lines.append(f"{words.capital(words.weapon(name))}: {brief}.")
    traits = filter(known.traits.__contains__, character.traits)
    spells = filter(known.spells.__contains__, character.spells)
    meanings = [(name, words.trait_meaning(known.traits[name])) for name in traits]
    meanings += [(name, words.spell_meaning(known.spells[name])) for name in spells]
    lines += [f"{words.capital(words.ability(name))}: {meaning}" for name, meaning in meanings]
    return "\n".join(lines)
