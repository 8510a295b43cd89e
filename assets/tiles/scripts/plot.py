"""The canvas for one tile of a patch, which knows where the patch ends."""

from functools import cache

import numpy as np
from relief import FINE, Field, Point, Relief, blur, ramp

from skirmish.board import Grid, HexGrid, SquareGrid
from skirmish.draw.tiles import HEX_SIDE, TILE_SIZE

GRIDS: dict[str, Grid] = {"square": SquareGrid(), "hex": HexGrid()}
WIDTH, HEX_HEIGHT = TILE_SIZE["hex"]
ROW_STEP = {"square": WIDTH, "hex": (HEX_HEIGHT + HEX_SIDE) // 2}
MARGIN = 8  # painted and then cut off, so that light and blur are right up to the border
FAR = 99.0


def neighbour_centres(shape: str) -> list[Point]:
    shear = 0.5 if shape == "hex" else 0
    return [((q + r * shear) * WIDTH, r * ROW_STEP[shape]) for q, r in GRIDS[shape].STEPS]


def inside_cell(shape: str, x: Field, y: Field) -> Field:
    """How far points lie inside the cell around the origin; negative outside it."""
    sides = neighbour_centres(shape)[: 6 if shape == "hex" else 4]
    lengths = [float(np.hypot(*side)) for side in sides]
    clear = [
        far / 2 - (x * dx + y * dy) / far for (dx, dy), far in zip(sides, lengths, strict=True)
    ]
    return np.asarray(np.min(clear, axis=0))


class Plot(Relief):
    """`joins` has a bit for each neighbour into which the patch continues."""

    def __init__(self, shape: str, joins: int, seed: int, size: tuple[int, int]) -> None:
        width, height = size
        super().__init__(width + 2 * MARGIN, height + 2 * MARGIN, seed)
        self.shape = shape
        self.joins = joins
        self.dx: Field = self.x - self.size[0] / 2
        self.dy: Field = self.y - self.size[1] / 2
        self.inside = inside_cell(shape, self.dx, self.dy)

    def noise(self, across: float, down: float | None = None) -> Field:
        """The tile's own in the middle, but the same for all tiles along the border."""
        shared = _repeating_noise(self.shape, across, down)
        rows = np.floor(self.dy * FINE).astype(int) % shared.shape[0]
        columns = np.floor(self.dx * FINE).astype(int) % shared.shape[1]
        own = ramp(self.inside, 1, 18) * np.pi / 2
        return np.asarray(
            shared[rows, columns] * np.cos(own) + super().noise(across, down) * np.sin(own)
        )

    def depth(self, rounding: float, down: float = 0) -> Field:
        """How far into the patch lies the point `down` pixels below each sample.

        It reaches `rounding` at most, which is also the radius of outer corners.
        """
        squares = np.zeros_like(self.x)
        corners = np.full_like(self.x, FAR)
        for side, (x, y) in enumerate(neighbour_centres(self.shape)):
            if self.joins >> side & 1:
                continue
            away = self._distance_to_cell(self.dx - x, self.dy + down - y)
            if self.shape == "square" and x and y:
                corners = np.minimum(corners, away)
            else:
                squares += (rounding - away).clip(0) ** 2
        return np.asarray(np.minimum(rounding - np.sqrt(squares), corners))

    def clearance(self, down: float = 0) -> Field:
        """`depth` with sharp corners, as a mason would leave them."""
        nearest = np.full_like(self.x, FAR)
        for side, (x, y) in enumerate(neighbour_centres(self.shape)):
            if not self.joins >> side & 1:
                outside = -inside_cell(self.shape, self.dx - x, self.dy + down - y)
                nearest = np.minimum(nearest, outside)
        return nearest

    def shore(self, wobble: float, down: float = 0) -> Field:
        """`depth` with a natural edge, which still stays within the cell."""
        depth = self.depth(34 if self.shape == "square" else 27, down)
        wander = np.tanh(self.noise(5.5) * 0.7 + self.noise(1.6) * 0.22)
        return depth + wander * wobble * ramp(depth, -1, 6)

    def _distance_to_cell(self, x: Field, y: Field) -> Field:
        if self.shape == "square":
            return np.asarray(np.hypot((abs(x) - WIDTH / 2).clip(0), (abs(y) - WIDTH / 2).clip(0)))
        # Folded into one quarter, a hex has an upright side and a sloping one.
        x, y = abs(x), abs(y)
        upright = np.hypot(x - WIDTH / 2, (y - HEX_SIDE / 2).clip(0))
        run, rise = WIDTH / 2, (HEX_SIDE - HEX_HEIGHT) / 2
        along = ((x * run + (y - HEX_HEIGHT / 2) * rise) / (run**2 + rise**2)).clip(0, 1)
        sloping = np.hypot(x - along * run, y - HEX_HEIGHT / 2 - along * rise)
        return np.where(inside_cell("hex", x, y) > 0, 0, np.minimum(upright, sloping))


class Bend(Plot):
    """Rounds off the inner corners that a patch makes around one square which is not part of it.

    Here `joins` has a bit for each corner to round, clockwise from the bottom right.
    """

    RADIUS = 29

    def depth(self, rounding: float, down: float = 0) -> Field:
        x = abs(self.dx) - WIDTH / 2 + self.RADIUS
        y = abs(self.dy + down) - WIDTH / 2 + self.RADIUS
        return np.asarray(np.hypot(x.clip(0), y.clip(0)) - self.RADIUS)

    def fade(self) -> None:
        """Keep only what differs from the neighbours' own tiles, and melt into those."""
        corner = np.where(self.dy > 0, self.dx < 0, 2 + (self.dx > 0))
        near = np.minimum(abs(self.dx), abs(self.dy))
        rim = self.size[0] / 2 - MARGIN - np.maximum(abs(self.dx), abs(self.dy))
        self.alpha *= (self.joins >> corner & 1) * ramp(near, 2, 12) * ramp(rim, 0, 5)


@cache
def _repeating_noise(shape: str, across: float, down: float | None) -> Field:
    step = ROW_STEP[shape] * FINE
    white = np.random.default_rng(round(across * 100)).normal(size=(step, WIDTH * FINE))
    next_row = np.roll(white, WIDTH * FINE // 2, axis=1) if shape == "hex" else white
    field = blur(np.vstack([white, next_row]), across, down)
    return np.asarray((field - field.mean()) / field.std())
