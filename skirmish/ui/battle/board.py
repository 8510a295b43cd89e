"""The board in its window: panning, zooming, and what the pointer is over."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import partial
from typing import Literal

import pygame
from pygame import Rect, Surface, Vector2

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL
from skirmish.draw.overlays import Marks
from skirmish.draw.poses import Pose
from skirmish.draw.scene import Scene
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.ui.battle import keys
from skirmish.ui.battle.board_buffer import BoardBuffer
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import inset, take_bottom, take_left
from skirmish.ui.screen import ScreenHost
from skirmish.ui.table import table_top
from skirmish.ui.widgets import button

_LEGIBLE_CELL, _CROWDED_CELL, _AMPLE_CELL = 24, 39, 60  # pixels at a scale of 1
_CROWD = 30  # with this many figures, the camera shows part of the fight at a legible size
_FIGURE_HEIGHT = 1.6  # cells, with its head and its weapon
_SPOTS = ("midtop", "midbottom", "topleft", "topright", "bottomright")
_IN_SIGHT = 0.25  # a cell is in sight while its centre is this many cells inside the view
_HEADROOM = 0.55  # cells more at the top, where a figure stands taller than its cell
_ELBOW_ROOM = 2  # cells round what the camera goes to, so that it need not soon go again
_WORTH_ZOOMING = 1.25
_WORTH_PANNING = 1.25  # times as many figures in sight
_REACTION = 0.25  # seconds after the view has moved, in which a click was aimed at the old one
_DRAG_BEGINS = 6
_ZOOM_STEP = 1.2
_PAN_SHARE = 0.2
_GLIDE_RATE = 12  # the share of the way left that the camera covers in a second
_TILE_FRAME = 0.1  # seconds between frames when only animated tiles move
_PANS = {
    keys.PAN_UP: (0, -1),
    keys.PAN_LEFT: (-1, 0),
    keys.PAN_DOWN: (0, 1),
    keys.PAN_RIGHT: (1, 0),
}
_ZOOM_KEYS = {"=": 1, "+": 1, "shift+=": 1, "-": -1}


class BoardView:
    def __init__(self, app: ScreenHost, scene: Scene) -> None:
        self.scene, self.camera = scene, Camera(scene.layout)
        self.rect = Rect()
        self.on_click: Callable[[Cell], object] = lambda cell: None
        self.dragging = False
        self.ignored_pointer: tuple[int, int] | None = None
        """Where the last click left the pointer. It hovers over nothing until the mouse is used."""
        self._app = app
        self._framing: Literal["action", "board", "by hand"] = "action"
        self._aim: Camera | None = None  # where the camera is gliding to
        self._held_at: Vector2 | None = None
        self._pressed_on: Camera | None = None  # the view as the button went down, if it was still
        self._asking = False  # whether a click would answer a question
        self._settling = False  # whether a question waits for the glide to end
        self._unsteady = 0.0  # seconds until a click can have been aimed at the view as it is
        self._watched: Sequence[Cell] = ()
        self._clock = 0.0
        self._buffer = BoardBuffer()

    @property
    def steady(self) -> bool:
        """Whether the view has been at rest for long enough that a click is aimed at what shows."""
        return not self._unsteady

    def cell_under(self, point: tuple[int, int] | None) -> Cell | None:
        if point is None or not self.rect.collidepoint(point):
            return None
        cell = self.camera.cell_at((point[0] - self.rect.left, point[1] - self.rect.top))
        return cell if self.scene.scenario.board.contains(cell) else None

    def pointed(self, pointer: tuple[int, int] | None) -> Cell | None:
        blind = self.dragging or self._settling or pointer == self.ignored_pointer
        return None if blind else self.cell_under(pointer)

    def point_of(self, cell: Cell) -> tuple[int, int]:
        """A cell's centre in the window."""
        x, y = self.camera.centre(cell)
        return round(x) + self.rect.left, round(y) + self.rect.top

    def clear_spot(self, box: Rect, room: Rect, state: State) -> Rect:
        """The box, moved to the place on the edge of `room` where it hides the fewest figures."""
        figure = Rect(0, 0, self.camera.cell, self.camera.cell * _FIGURE_HEIGHT)
        figures = [figure.move_to(center=self.point_of(cell)) for cell in state.occupied]
        spots = [box.move_to(**{edge: getattr(room, edge)}) for edge in _SPOTS]
        return min(spots, key=lambda spot: len(spot.collidelistall(figures)))

    def watch(self, cells: Sequence[Cell], with_them: Collection[Cell] = ()) -> None:
        """Glides to these cells, or to as many as fit round the first, if any is out of sight.

        Once it has to move, it also brings in what it can of `with_them`.
        """
        self._watched = cells or self._watched
        before = self._aim or self.camera
        if not self.rect or _count_in_sight(before, cells) == len(cells):
            return
        aim = copy(before)
        aim.bring_in([*cells, *with_them], _ELBOW_ROOM)
        aim.bring_in(cells, _ELBOW_ROOM / 2)
        aim.bring_in(cells[:1], _ELBOW_ROOM / 2)
        # Where they cannot all fit, a move that shows no more of them is not worth making.
        gain = _count_in_sight(aim, cells) > _count_in_sight(before, cells)
        if gain or not _count_in_sight(before, cells[:1]):
            self._glide_to(aim)

    def take_in(self, cells: Sequence[Cell]) -> None:
        """As `watch`, but it draws back if it must, to show both ends of a shot."""
        self.watch(cells)
        aim = copy(self._aim or self.camera)
        if self.rect and _count_in_sight(aim, cells) < len(cells):
            aim.fit(self.rect.size, cells, most=aim.cell)
            self._glide_to(aim)

    def settle_on(self, cells: Sequence[Cell], with_them: Collection[Cell] = ()) -> None:
        """As `watch`, for a new question. The board offers no cell until the view is at rest."""
        self.watch(cells, with_them)
        self._settling = self._aim is not None

    def close_in_on(self, state: State) -> None:
        """Frames the figures afresh if that shows much more, unless the player moved the camera."""
        if self._framing == "action" and self.rect and state.occupied:
            aim, before = self._camera_on_figures(state), self._aim or self.camera
            then, now = (_count_in_sight(each, state.occupied) for each in (aim, before))
            shows_more = now < then and (then == len(state.occupied) or then > now * _WORTH_PANNING)
            if shows_more or aim.zoom >= before.zoom * _WORTH_ZOOMING:
                self._glide_to(aim)

    def _glide_to(self, aim: Camera) -> None:
        self._aim, self._unsteady = aim, _REACTION

    def fit(self) -> None:
        self._framing, self._aim = "board", None
        self.camera.fit(self.rect.size)

    def zoom(self, steps: float, about: tuple[int, int] | None = None) -> None:
        x, y = about or self.rect.center
        self._framing, self._aim = "by hand", None
        self.camera.zoom_by(_ZOOM_STEP**steps, (x - self.rect.left, y - self.rect.top))

    def handle(self, event: pygame.Event, key: str) -> bool:
        if key:
            return self._key(event, key)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.ignored_pointer = None
        if event.type == pygame.MOUSEWHEEL and self.rect.collidepoint(self._app.pointer or (-1, 0)):
            self.zoom(max(min(event.y, 3), -3), self._app.pointer)
        elif event.type == pygame.MOUSEBUTTONDOWN and self.rect.collidepoint(event.pos):
            self._held_at, self.dragging = Vector2(event.pos), False
            self._pressed_on = copy(self.camera) if self.steady else None
        elif event.type == pygame.MOUSEMOTION and self._held_at is not None:
            self._drag(self._held_at - event.pos, any(event.buttons))
        elif event.type == pygame.MOUSEBUTTONUP and self._held_at is not None:
            clicked = not self.dragging and event.button == pygame.BUTTON_LEFT
            aimed = self.steady and self._pressed_on == self.camera
            self._held_at, self.dragging = None, False
            cell = self.cell_under(event.pos)
            if clicked and cell and (aimed or not self._asking):
                self.on_click(cell)
        else:
            return False
        return True

    def update(self, seconds: float, *, has_time: bool = True) -> bool:
        """A frame that `has_time` also makes a picture that a later one may need."""
        ground, before = self.scene.ground, self._clock
        self._clock += seconds
        if self._aim:
            if self.camera.glide_to(self._aim, min(seconds * _GLIDE_RATE, 1)):
                self._aim = None
            self._settling &= self._aim is not None
            return True
        self._settling, self._unsteady = False, max(self._unsteady - seconds, 0)
        if has_time and not (ground.busy or ground.prepare() or self.dragging):
            self.scene.prepare()
        ticked = before // _TILE_FRAME != self._clock // _TILE_FRAME
        return self.scene.busy or (ground.animated and ticked)

    def draw(
        self, canvas: Canvas, rect: Rect, state: State, marks: Marks, poses: Mapping[FigureId, Pose]
    ) -> Surface:
        """Returns the part of the window that it drew on."""
        resized = rect != self.rect
        if resized:
            self._resize(rect, state)
        self._asking = marks.asked
        if self._settling:
            marks = Marks(marks.selected, marks.asked, blow=marks.blow)
        window, time = canvas.surface.subsurface(rect), round(self._clock * 1000)

        def paint(surface: Surface, camera: Camera) -> bool:
            in_sight = Rect(Vector2(self.camera.origin) - camera.origin, rect.size)
            hurry = None if resized else in_sight
            if surface is window:
                table = table_top(canvas.rect.size).subsurface(rect)
            else:
                table = None
                surface.fill(palette.TABLE)
            self.scene.draw(
                surface, state, camera, marks, poses, milliseconds=time, hurry=hurry, table=table
            )
            return not self.scene.busy

        tick = self.scene.ground.animated and self._clock // _TILE_FRAME
        shows = (self.scene, state, marks, canvas.palette, tick, rect.copy(), canvas.rect)
        if not poses and self._scrolls_over_ground() and self._buffer.keeps_up(self.camera):
            self._buffer.slide(window, self.camera, shows, paint)
        else:
            self._buffer.hold(window, self.camera, poses, shows, paint)
        self.scene.draw_signposts(window, self.camera)
        return window

    def _scrolls_over_ground(self) -> bool:
        """Whether the view is scrolling with only board in sight. The table top does not scroll."""
        gliding = self._aim is not None and self._aim.zoom == self.camera.zoom
        board = Rect((0, 0), self.scene.layout.size).inflate(-CELL, -CELL)
        left, top, right, bottom = self.camera.in_view(margin=0)
        return (self.dragging or gliding) and board.contains(left, top, right - left, bottom - top)

    def draw_buttons(self, canvas: Canvas) -> None:
        """Draws the zoom buttons, for a mouse with no wheel."""
        row = take_bottom(inset(self.rect, canvas.px(6)), canvas.px(24))
        for id, label, press, tip in (
            ("zoom out", "−", partial(self.zoom, -1), "Zoom out, as the wheel does."),
            ("zoom in", "+", partial(self.zoom, 1), "Zoom in, as the wheel does."),
            ("fit", "Fit", self.fit, "Show the whole board. Drag the board to pan."),
        ):
            box = take_left(row, canvas.px(22 + 4 * len(label)), canvas.px(3))
            button(canvas, box, label, press, id=id, tip=tip, size=SMALL).focusable = False

    def _camera_on_figures(self, state: State) -> Camera:
        """Frames the figures. In round 1 it adds the board or the objectives, if legible."""
        whole, close, scale = copy(self.camera), copy(self.camera), self._app.scale
        whole.fit(self.rect.size)
        crowded = state.round > 1 and len(state.on_board()) >= _CROWD
        least = (_CROWDED_CELL if crowded else _LEGIBLE_CELL) * scale
        most = max(_AMPLE_CELL * scale, whole.cell)
        if state.round <= 1 and whole.cell >= least:
            return whole
        goals = self.scene.objective_cells if state.round <= 1 else ()
        close.fit(self.rect.size, [*state.occupied, *goals], most=most)
        if close.cell < least:
            close.fit(self.rect.size, list(state.occupied), least, most)
        return close

    def _resize(self, rect: Rect, state: State) -> None:
        self.rect, self._aim, self._settling = rect.copy(), None, False
        if self._framing == "board":
            self.fit()
        elif self._framing == "action":
            self.camera = self._camera_on_figures(state)
            self.watch(self._watched)
            self.camera, self._aim = self._aim or self.camera, None
            self._unsteady = 0
        else:
            middle, self.camera.size = self.camera.middle, rect.size
            self.camera.look_at(middle)

    def _drag(self, by: Vector2, still_held: bool) -> None:
        if not still_held:  # the button came up outside the window, or over a dialog
            self._held_at, self.dragging = None, False
        elif self._held_at is not None and (self.dragging or by.length() > _DRAG_BEGINS):
            self._framing, self._aim, self.dragging = "by hand", None, True
            self.camera.pan(by.x, by.y)
            self._held_at -= by

    def _key(self, event: pygame.Event, key: str) -> bool:
        pressed = partial(self._app.pressed, event)
        for shortcut, way in _PANS.items():
            if pressed(shortcut):
                self._framing, self._aim = "by hand", copy(self._aim or self.camera)
                self._aim.pan(*(Vector2(way) * self.rect.height * _PAN_SHARE))
                return True
        if pressed(keys.FIT):
            self.fit()
        elif steps := pressed(keys.ZOOM_IN) - pressed(keys.ZOOM_OUT) or _zoom_steps(event, key):
            self.zoom(steps)
        else:
            return False
        return True


def _count_in_sight(camera: Camera, cells: Iterable[Cell]) -> int:
    left, top, right, bottom = camera.in_view(-_IN_SIGHT)
    top += _HEADROOM * CELL
    return sum(
        left <= x <= right and top <= y <= bottom for x, y in map(camera.layout.centre, cells)
    )


def _zoom_steps(event: pygame.Event, key: str) -> int:
    """A German keyboard has its + in the place of `]`, and by that name."""
    return _ZOOM_KEYS.get(key) or int(event.key == pygame.K_PLUS)
