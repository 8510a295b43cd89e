"""Pictures of a recorded battle for sharing: a still, or the frames of an animation."""

from collections.abc import Collection
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from skirmish.board import Cell
from skirmish.board.bases import BASE_LENGTH
from skirmish.draw import palette, shapes, text
from skirmish.draw.animation import Beat, draw_flourishes, poses_in
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import STANDARD, Palette
from skirmish.draw.poses import Pose, lunge
from skirmish.draw.scene import Scene
from skirmish.draw.speech import draw_speech
from skirmish.model.art import Point
from skirmish.model.events import Said, Struck
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.model.state import State

# In pixels.
_BOARD, _LARGEST_CELL = (800, 520), 64
_TOP, _BOTTOM, _MARGIN = 34, 56, 12
_GAUGE = 64


class Take(NamedTuple):
    """One frame: a state, and whatever is under way in it."""

    state: State
    caption: str
    milliseconds: int
    side: str | None = None  # whose colour the caption wears
    named: tuple[FigureId, ...] = ()  # those whom the caption is about
    stepping: tuple[FigureId, Cell] | None = None
    striking: Struck | None = None
    wounds: tuple[tuple[FigureId, int], ...] = ()
    moment: tuple[Beat, float] | None = None  # an event, and how far through it
    speech: Said | None = None


def still(state: State, size: tuple[int, int], colours: Palette = STANDARD) -> Surface:
    """The ground round the figures. No larger than `size`, and smaller where the board ends."""
    scene = Scene(state.scenario, colours, consult_rules=False)
    surface, camera = Surface(size), Camera(scene.layout)
    camera.fit(size, list(state.occupied))
    surface.fill(palette.WELL)
    scene.draw(surface, state, camera)
    return surface.subsurface(camera.board_in_view())


class Film:
    """A fixed camera on some cells, between a title with each side's health and a caption."""

    def __init__(self, scenario: Scenario, cells: Collection[Cell]) -> None:
        self._scene = Scene(scenario, consult_rules=False)
        self._camera = camera = Camera(self._scene.layout)
        camera.fit(_BOARD, cells)
        if camera.cell > _LARGEST_CELL:
            camera.zoom_by(_LARGEST_CELL / camera.cell, (_BOARD[0] / 2, _BOARD[1] / 2))
        # A long, low board needs less height. The width stays, for the captions.
        shown = camera.board_in_view().inflate(0, camera.cell // 2).clip(Rect((0, 0), _BOARD))
        middle = camera.world((_BOARD[0] / 2, shown.centery))
        camera.size = _BOARD[0], shown.height
        camera.look_at(middle)
        self.size = _BOARD[0], _TOP + shown.height + _BOTTOM

    def frame(self, take: Take) -> bytes:
        """Three bytes a pixel: red, green and blue."""
        surface = Surface(self.size)
        surface.fill(palette.PANEL)
        board = surface.subsurface((0, _TOP), self._camera.size)
        board.fill(palette.TABLE)
        self._scene.draw(board, take.state, self._camera, poses=self._poses(take))
        self._draw_names(board, take)
        if take.moment:
            draw_flourishes(board, self._camera, *take.moment)
        if take.speech:
            draw_speech(board, self._camera, take.state, take.speech, self._scene.styles)
        self._draw_title(surface, take.state)
        self._draw_caption(surface, take)
        return pygame.image.tobytes(surface, "RGB")

    def _place(self, state: State, name: FigureId) -> Point:
        return self._scene.layout.middle(state.figures[name].cells)

    def _poses(self, take: Take) -> dict[FigureId, Pose]:
        state, layout = take.state, self._scene.layout
        if take.moment:
            return poses_in(take.moment[0], layout, take.moment[1])
        hurt = (name for name, _ in take.wounds if not state.figures[name].plunged)
        poses = {name: Pose(self._place(state, name), flash=0.5) for name in hurt}
        if take.stepping:
            name, at = take.stepping
            cells = state.board.grid.footprint(at, state.figures[name].base)
            poses[name] = Pose(layout.middle(cells))
        if take.striking:
            poses[take.striking.attacker] = lunge(state, layout, take.striking, 1)
        return poses

    def _draw_names(self, board: Surface, take: Take) -> None:
        """With any wound. Of two, the upper one's goes above it and the lower one's below."""
        here = (name for name in take.named if name in take.state.figures)  # some are yet to arrive
        places = {name: self._camera.project(self._place(take.state, name)) for name in here}
        wounds = dict(take.wounds)
        for order, name in enumerate(sorted(places, key=lambda name: places[name][1])):
            figure, (x, y) = take.state.figures[name], places[name]
            style = self._scene.styles[figure.side]
            if name in wounds:
                told = f"{name} −{wounds[name]}"
                label = strokes.label(told, 15, palette.FOCUS, palette.RED_INK, palette.FOCUS)
            else:
                label = strokes.label(name, 13, style.text, palette.PANEL, style.text)
            clear = self._camera.cell * (max(BASE_LENGTH[figure.base], 1) / 2 + 0.1) + _MARGIN
            box = label.get_rect(center=(x, y + (clear if order else -clear)))
            board.blit(label, box.clamp(board.get_rect()))

    def _draw_title(self, surface: Surface, state: State) -> None:
        row = Rect(_MARGIN, 0, surface.width - 2 * _MARGIN, _TOP)
        for side, style in reversed(self._scene.styles.items()):
            figures = [figure for figure in state.counted() if figure.side == side]
            whole = sum(figure.character.health for figure in figures)  # none, before they arrive
            left = sum(figure.health for figure in figures if not figure.beaten) / max(whole, 1)
            gauge = Rect(row.right - _GAUGE, row.centery - 5, _GAUGE, 10)
            surface.fill(palette.SHADOW, gauge)
            surface.fill(style.text, gauge.move_to(width=round(_GAUGE * left)))
            shapes.side_mark(surface, style, (gauge.left - _MARGIN, row.centery), 16)
            row.width -= _GAUGE + 3 * _MARGIN
        heading = text.Style(17, palette.BRIGHT_BRASS, bold=True)
        room = row.move_to(width=row.width - 110)
        written = text.write(surface, state.scenario.title, room, heading, may_cut=True)
        if state.round:
            room = row.move_to(left=written.right + _MARGIN, width=100)
            text.write(surface, f"Round {state.round}", room, text.Style(15, palette.MUTED))

    def _draw_caption(self, surface: Surface, take: Take) -> None:
        box = Rect(0, surface.height - _BOTTOM, surface.width, _BOTTOM).inflate(-2 * _MARGIN, -8)
        style = text.Style(16, self._scene.styles[take.side].text if take.side else palette.TEXT)
        spare = max(box.height - text.height(take.caption, box.width, style), 0)
        box = box.move_to(top=box.top + spare // 2, height=box.height - spare // 2)
        text.paragraph(surface, take.caption, box, style, "centre", may_cut=True)
