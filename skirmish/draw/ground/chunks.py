"""The ground at any zoom, kept as chunks so that a frame costs a few dozen blits."""

import math
import time
from dataclasses import dataclass, field, replace
from itertools import count
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from skirmish.board import Board
from skirmish.draw.copies import quick_copy
from skirmish.draw.geometry import Layout
from skirmish.draw.ground.changes import differences
from skirmish.draw.ground.painter import GroundPainter
from skirmish.draw.ground.patch import Patch
from skirmish.draw.ground.stamps import frame_number
from skirmish.draw.shelf import Shelf
from skirmish.model.art import BYTES_A_PIXEL, MARGIN, MapArt, Tile, art_in_play

CHUNK = 192  # a chunk's side on screen, roughly: small enough to paint one between two frames
HURRY_SECONDS = 0.005  # a hurried frame paints this long, while older chunks can stand in
PATIENCE_SECONDS = 0.04  # and this long when the alternative is a hole
_LEAST_SHELF_BYTES = 12 * 2**20
_SCREENS_SHELVED, _ANIMATED_SCREENS_SHELVED = 3, 8
_PHASES_KEPT = 4  # pictures of one animated chunk
_PIXEL_ART_CELL = 32  # art with cells up to this size is enlarged crisply, not blurred
_MAX_STAND_IN_STRETCH = 6
_ALL_BUT_OPAQUE = 253  # blending rounds down

Spot = tuple[int, int]  # a chunk's column and row


class Level(NamedTuple):
    """How the map is cut up at one zoom.

    It is painted `shrink` times smaller than its own scale, in squares of `side` pixels, and
    each of those is stretched by `stretch` to a chunk.
    """

    shrink: int
    side: int
    stretch: tuple[float, float]

    def box(self, spot: Spot) -> Rect:
        """A chunk's place in the zoomed world. Neighbours round alike, so they always meet."""
        across, down = self.side * self.stretch[0], self.side * self.stretch[1]
        left, top = round(spot[0] * across), round(spot[1] * down)
        return Rect(
            left, top, round((spot[0] + 1) * across) - left, round((spot[1] + 1) * down) - top
        )

    def spots(self, view: Rect) -> list[Spot]:
        """The chunks that touch a part of the zoomed world."""
        if not view:
            return []
        across, down = self.side * self.stretch[0], self.side * self.stretch[1]
        columns = range(math.floor(view.left / across), math.ceil(view.right / across))
        rows = range(math.floor(view.top / down), math.ceil(view.bottom / down))
        return [(column, row) for row in rows for column in columns]


@dataclass
class Chunk:
    """`pictures` has one for each recent phase of its `moving` tiles, the newest last."""

    moving: tuple[Tile, ...]
    pictures: dict[tuple[int, ...], Surface] = field(default_factory=dict)

    def phase(self, milliseconds: int) -> tuple[int, ...]:
        return tuple(frame_number(tile, milliseconds) for tile in self.moving)

    @property
    def newest(self) -> Surface:
        return next(reversed(self.pictures.values()))


# All grounds share one, so that the screens beneath the top one add nothing to a window's memory.
_SHELF: Shelf[tuple[int, Level, Spot], Chunk] = Shelf(_LEAST_SHELF_BYTES)
_NUMBERS = count()


class Ground:
    """Draws a board. Keep one for as long as the board is shown: the cache knows it."""

    def __init__(self, board: Board, art: MapArt | None) -> None:
        self.busy = False  # the last frame was hurried, and more frames will sharpen it
        self.animated = False  # something in the last frame moves
        self._painter = GroundPainter(board, art_in_play(art), play=True)
        self.layout = replace(Layout.of(board, art), depth=self._painter.depth)
        self._number = next(_NUMBERS)
        self._sharp_zoom: float | None = None  # of the last frame that was drawn in full
        self._view = self._view_before = Rect()
        self._zoom = 0.0
        self._ahead: list[Spot] | None = []  # None until it is wanted
        self._milliseconds = 0

    def show(self, board: Board) -> None:
        """Draws this board from now on: the first one, with any changes to its terrain."""
        if board is self._painter.board:
            return
        tiling, changed = self.layout.tiling, differences(self._painter.board, board)
        self._painter.show(board)
        # Neighbours' edges change too, and a prop that is gone may have overhung them.
        size = tiling.width, tiling.height
        stale = [Rect(tiling.corner(*cell), size).inflate(self._margins) for cell in changed]

        def is_stale(key: tuple[int, Level, Spot]) -> bool:
            number, level, (column, row) = key
            side = level.side * level.shrink
            box = Rect(column * side, row * side, side, side)
            return number == self._number and box.collidelist(stale) >= 0

        _SHELF.discard(is_stale)

    def draw(
        self,
        surface: Surface,
        scroll: tuple[float, float],
        zoom: float,
        milliseconds: int = 0,
        *,
        hurry: Rect | None = None,
        table: Surface | None = None,
    ) -> None:
        """Paints what shows of the board, over the surface or else over a `table` of its size.

        The surface's top left is the point `scroll` of the zoomed world. In a `hurry`, which
        is the part of the surface that will be seen at once, chunks that there is no time to paint
        are stretched from the last zoom, or left out.
        """
        screens = _ANIMATED_SCREENS_SHELVED if self.animated else _SCREENS_SHELVED
        self.busy = self.animated = False
        if zoom <= 0:  # the board has been fitted to a window of no size
            return
        level, view = self._level(zoom), Rect(round(scroll[0]), round(scroll[1]), *surface.size)
        _SHELF.capacity = max(_LEAST_SHELF_BYTES, screens * view.w * view.h * BYTES_A_PIXEL)
        self._milliseconds = milliseconds
        started = time.perf_counter()
        on_board = set(level.spots(view.clip(self._extent(zoom))))
        for spot in level.spots(view):
            target = level.box(spot).move(-view.x, -view.y)
            picture = self._ready(level, spot) if spot in on_board else None
            if table and (picture is None or picture.get_flags() & pygame.SRCALPHA):
                surface.blit(table, target, target)
            if spot not in on_board:
                continue
            if picture is None:
                spent = time.perf_counter() - started if hurry else 0
                unseen = hurry and not hurry.colliderect(target)
                can_wait = spent > HURRY_SECONDS and (
                    unseen or self._stand_in(surface, target, spot, zoom)
                )
                if can_wait or spent > PATIENCE_SECONDS:
                    self.busy = True
                    continue
                chunk = self._paint(level, spot)
                self.animated |= bool(chunk.moving)
                picture = chunk.newest
            _lay(surface, picture, target)
        if not self.busy:
            self._sharp_zoom = zoom
        self._view_before, self._view, self._zoom, self._ahead = self._view, view, zoom, None

    def prepare(self) -> bool:
        """Paints one chunk just outside the last view. False when there are none left to paint."""
        if self._ahead is None:
            self._ahead = self._around(self._view, self._view_before, self._zoom)
        while self._ahead:
            level, spot = self._level(self._zoom), self._ahead.pop(0)
            if self._kept(level, spot) is None:
                self._paint(level, spot)
                return True
        return False

    def _around(self, view: Rect, before: Rect, zoom: float) -> list[Spot]:
        """The chunks near a view, nearest first, favouring those that it is heading for."""
        level = self._level(zoom)
        heading = pygame.Vector2(view.center) - before.center
        ahead = view.move(heading.normalize() * CHUNK / 2) if heading else view

        def distance(spot: Spot) -> int:
            x, y = level.box(spot).center
            return max(ahead.left - x, x - ahead.right, ahead.top - y, y - ahead.bottom)

        near = level.spots(view.inflate(2 * CHUNK, 2 * CHUNK).clip(self._extent(zoom)))
        missing = [spot for spot in near if self._kept(level, spot) is None]
        return sorted(missing, key=distance)

    def _level(self, zoom: float) -> Level:
        across, down = (scale * zoom for scale in self.layout.scale)
        shrink = 1
        while max(across, down) * shrink <= 0.5:
            shrink *= 2
        stretch = (across * shrink, down * shrink)
        return Level(shrink, max(2, round(CHUNK / max(stretch))), stretch)

    @property
    def _margins(self) -> tuple[int, int]:
        """What art may add to a box. A diamond is flattened, but what stands on it is not."""
        tiling = self.layout.tiling
        height = max(tiling.width, tiling.height) if tiling.has_diamonds else tiling.height
        return 2 * MARGIN * tiling.width, 2 * MARGIN * height

    def _extent(self, zoom: float) -> Rect:
        """The part of the zoomed world in which there may be anything to draw."""
        across, down = (scale * zoom for scale in self.layout.scale)
        box = self._painter.board_box.inflate(self._margins)
        return Rect(box.x * across, box.y * down, box.w * across + 1, box.h * down + 1)

    def _kept(self, level: Level, spot: Spot) -> Chunk | None:
        return _SHELF.get((self._number, level, spot))

    def _ready(self, level: Level, spot: Spot) -> Surface | None:
        chunk = self._kept(level, spot)
        if chunk is None:
            return None
        self.animated |= bool(chunk.moving)
        return chunk.pictures.get(chunk.phase(self._milliseconds) if chunk.moving else ())

    def _paint(self, level: Level, spot: Spot) -> Chunk:
        size = level.box(spot).size
        crisp = self.layout.tiling.width <= _PIXEL_ART_CELL and min(level.stretch) > 1
        # pygame enlarges from the first pixel to the last. Given the next chunk's first as its
        # last, a chunk runs smoothly into its neighbour.
        source = [level.side + (length > level.side and not crisp) for length in size]
        box = Rect(spot[0] * level.side, spot[1] * level.side, *source)
        patch = Patch(box, level.shrink, self._milliseconds)
        picture = _stretched(self._painter.paint(patch), size, crisp=crisp)

        chunk = self._kept(level, spot) or Chunk(tuple(patch.moving))
        if len(chunk.pictures) >= _PHASES_KEPT:
            del chunk.pictures[next(iter(chunk.pictures))]
        chunk.pictures[chunk.phase(self._milliseconds)] = picture
        _SHELF.put((self._number, level, spot), chunk, *chunk.pictures.values())
        return chunk

    def _stand_in(self, surface: Surface, target: Rect, spot: Spot, zoom: float) -> bool:
        """Fills a chunk's place from another phase or the last sharp zoom, if they cover it."""
        level = self._level(zoom)
        if chunk := self._kept(level, spot):
            _lay(surface, chunk.newest, target)
            return True
        if self._sharp_zoom is None:
            return False
        ratio = self._sharp_zoom / zoom
        if not 1 / _MAX_STAND_IN_STRETCH <= ratio <= _MAX_STAND_IN_STRETCH:
            return False
        old_level, box = self._level(self._sharp_zoom), level.box(spot)
        old_box = Rect(box.x * ratio, box.y * ratio, box.w * ratio + 1, box.h * ratio + 1)
        blits = []
        for old_spot in old_level.spots(old_box.clip(self._extent(self._sharp_zoom))):
            if (chunk := self._kept(old_level, old_spot)) is None:
                return False
            blits.append((chunk.newest, old_level.box(old_spot).move(-old_box.x, -old_box.y)))
        old = Surface(old_box.size, pygame.SRCALPHA)
        for picture, place in blits:
            _lay(old, picture, place)
        _lay(surface, pygame.transform.scale(old, box.size), target)
        return True


def _lay(surface: Surface, picture: Surface, place: Rect) -> None:
    has_alpha = picture.get_flags() & pygame.SRCALPHA
    surface.blit(picture, place, special_flags=pygame.BLEND_PREMULTIPLIED if has_alpha else 0)


def _without_needless_alpha(picture: Surface) -> Surface:
    """Copying is several times quicker than blending."""
    if pygame.surfarray.pixels2d(picture).min() >> 24 < _ALL_BUT_OPAQUE:  # alpha is the top byte
        return picture
    solid = Surface(picture.size, depth=32)
    solid.blit(picture, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    return solid


def _stretched(picture: Surface, size: tuple[int, int], *, crisp: bool) -> Surface:
    """A crisp enlargement repeats pixels to just past the size, and only then smooths."""
    solid = _without_needless_alpha(picture)
    if crisp:
        factors = [math.ceil(new / old) for new, old in zip(size, solid.size, strict=True)]
        solid = pygame.transform.scale_by(solid, factors)
    if solid.size != size:
        solid = pygame.transform.smoothscale(solid, size)
    return solid if solid.get_flags() & pygame.SRCALPHA else quick_copy(solid)
