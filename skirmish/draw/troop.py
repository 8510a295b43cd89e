"""The pictures of the figures on a board. Each is kept until something that it shows changes."""

from collections.abc import Mapping
from math import inf
from time import perf_counter
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from skirmish.draw import miniatures, palette, svg
from skirmish.draw.geometry import CellShape
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.attention import Attention
from skirmish.draw.overlays.relations import Relations
from skirmish.draw.overlays.tags import tag
from skirmish.draw.palette import Colour, SideStyle
from skirmish.draw.poses import Pose
from skirmish.model.art import Point
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

HURRY_SECONDS = 0.002  # less than a new miniature takes, so that a frame makes only one
_OVERHANG = 1.5  # cells from the middle of the largest base to its edge


class Finish(NamedTuple):
    """What all of a troop's pictures have in common."""

    cell: int  # in pixels
    shape: CellShape
    styles: Mapping[str, SideStyle]
    halo: Colour


class Tableau(NamedTuple):
    """All else that decides how its figures look."""

    state: State
    relations: Relations
    attention: Attention
    stakes: Mapping[FigureId, str]  # the badges of those that objectives name


class _Sticker(NamedTuple):
    """A picture without its clear margins, which cost as much to blend as the rest."""

    picture: Surface
    left: int  # from the point that it is centred on
    top: int

    @classmethod
    def of(cls, picture: Surface) -> "_Sticker":
        used = svg.used_part(picture)
        left, top = used.left - picture.width // 2, used.top - picture.height // 2
        return cls(picture.subsurface(used), left, top)


class _Standee(NamedTuple):
    body: _Sticker
    tag: _Sticker | None
    made_from: object


class Troop:
    def __init__(self, finish: Finish, tableau: Tableau) -> None:
        self.finish, self._tableau = finish, tableau
        self.behind = False
        """Whether the last frame was in such a hurry that it showed some as they were before."""
        self._pieces: dict[FigureId, _Standee] = {}
        self._checked: set[FigureId] = set()  # the pieces that are known to fit the tableau
        self._fallen: dict[FigureId, Surface] = {}

    def turn_to(self, tableau: Tableau) -> None:
        before, self._tableau = self._tableau, tableau
        if tableau.state is not before.state:
            self._checked.clear()
        elif tableau.attention != before.attention:
            self._checked -= tableau.attention.figures | before.attention.figures

    def prepare(self) -> None:
        """Makes the pictures of one more figure, if any on the board has none."""
        standing = self._tableau.state.occupied.values()
        if name := next((name for name in standing if name not in self._pieces), None):
            self._make(name)

    def draw(
        self,
        surface: Surface,
        points: Mapping[FigureId, Point],
        poses: Mapping[FigureId, Pose],
        hurry: Rect | None,
    ) -> None:
        """Once out of time, it shows some as they were, and makes none outside the `hurry`."""
        bodies, tags, lunging = (list[tuple[Surface, Point]]() for _ in range(3))
        deadline, self.behind = perf_counter() + (HURRY_SECONDS if hurry else inf), False
        view = (hurry or surface.get_rect()).inflate([2 * _OVERHANG * self.finish.cell] * 2)
        # Those in motion cannot wait, so they have the first claim on the time.
        figures = self._tableau.state.figures
        posed = {name: self._posed(figures[name], poses[name]) for name in poses if name in points}
        for name, (x, y) in sorted(points.items(), key=lambda item: item[1][1]):
            if pose := poses.get(name):
                figure = figures[name]
                (lunging if pose.lunging else bodies).append(_on(posed[name], x, y))
                if not (pose.lunging or pose.sunk or figure.fate) and (label := self._tag(figure)):
                    tags.append(_on(label, x, y))
                continue
            if name not in self._checked and not self._still_fits(name):
                can_wait = name in self._pieces or not view.collidepoint(x, y)
                if can_wait and perf_counter() > deadline:
                    self.behind = True
                else:
                    self._make(name)
            if piece := self._pieces.get(name):
                body, left, top = piece.body
                bodies.append((body, (x + left, y + top)))
                if piece.tag:
                    label, left, top = piece.tag
                    tags.append((label, (x + left, y + top)))
        surface.fblits(bodies + tags + lunging)

    def miniature(self, figure: Figure, pose: Pose | None = None) -> Surface:
        style, facing = self.finish.styles[figure.side], pose.facing if pose else None
        return miniatures.miniature(
            figure,
            style.number,
            style.colour,
            self.finish.cell,
            self._facing(figure.name) if facing is None else facing,
            shape=self.finish.shape,
            weapons=self._tableau.state.scenario.weapons,
            striking=bool(pose and pose.swipe),
        )

    def fallen(self, figure: Figure) -> Surface:
        if figure.name not in self._fallen:
            colour = self.finish.styles[figure.side].colour
            self._fallen[figure.name] = miniatures.fallen(figure, colour, self.finish.cell)
        return self._fallen[figure.name]

    def _facing(self, name: FigureId) -> int:
        return miniatures.nearest_facing(self._tableau.relations.facings.get(name, 0))

    def _made_from(self, name: FigureId) -> object:
        """All that decides how a figure looks, unless it shows everything."""
        state, _, attention, stakes = self._tableau
        figure = state.figures[name]
        role = name in state.waiting, name in attention.priced, attention.crowded, stakes.get(name)
        return figure, self._facing(name), role, state.board.height_of(figure.cells)

    def _still_fits(self, name: FigureId) -> bool:
        piece, attention = self._pieces.get(name), self._tableau.attention
        if piece and piece.made_from == self._made_from(name) and not attention.shows_all_of(name):
            self._checked.add(name)
        return name in self._checked

    def _make(self, name: FigureId) -> None:
        state, _, attention, _ = self._tableau
        figure = state.figures[name]
        body, label = self._lit(name, self.miniature(figure)), self._tag(figure)
        made_from = None if attention.shows_all_of(name) else self._made_from(name)
        sticker = _Sticker.of(label) if label else None
        self._pieces[name] = _Standee(_Sticker.of(body), sticker, made_from)
        self._checked.add(name)

    def _tag(self, figure: Figure) -> Surface | None:
        state, relations, attention, stakes = self._tableau
        wearing = attention.wearing(state, figure, relations, stake=stakes.get(figure.name))
        return tag(figure, wearing, self.finish.cell)

    def _lit(self, name: FigureId, body: Surface) -> Surface:
        """With a halo, if it is the one that acts."""
        if name != self._tableau.attention.acting:
            return body
        return strokes.haloed(body, self.finish.halo, max(round(self.finish.cell / 24), 1))

    def _posed(self, figure: Figure, pose: Pose) -> Surface:
        body = faded(self._lit(figure.name, self.miniature(figure, pose)), pose.alpha)
        if pose.sunk:
            body = pygame.transform.rotozoom(body, 200 * pose.sunk, max(1 - pose.sunk, 0.05))
            body.set_alpha(pose.alpha)
        if pose.flash:
            glare = palette.mix((0, 0, 0), (220, 120, 100), pose.flash)
            body.fill(glare, special_flags=pygame.BLEND_RGB_ADD)
        return body


def _on(picture: Surface, x: float, y: float) -> tuple[Surface, Point]:
    return picture, (x - picture.width // 2, y - picture.height // 2)


def faded(body: Surface, alpha: int) -> Surface:
    """A copy, since miniatures are shared."""
    copy = body.copy()
    copy.set_alpha(alpha)
    return copy
