"""A canvas with height, lit from the top left like a model on a table."""

from math import cos, sin, tau

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float64]
Colour = str | Field
Point = tuple[float, float]

FINE = 2  # samples to a pixel, each way


def rgb(colour: Colour) -> Field:
    if isinstance(colour, str):
        return np.array(list(bytes.fromhex(colour.lstrip("#"))), dtype=float)
    return colour


def ramp(value: Field, start: float, end: float) -> Field:
    """Rises smoothly from 0 at `start` to 1 at `end`, which may be the smaller."""
    part = np.clip((value - start) / (end - start), 0, 1)
    return np.asarray(part * part * (3 - 2 * part))


def mix(under: Colour, over: Colour, part: Field | float) -> Field:
    share = np.asarray(part)[..., None]
    return np.asarray(rgb(under) * (1 - share) + rgb(over) * share)


def blur(field: Field, across: float, down: float | None = None) -> Field:
    """A Gaussian blur, measured in pixels, that wraps round the edges."""
    rows = np.fft.fftfreq(field.shape[0])[:, None] * (down or across) * FINE
    columns = np.fft.rfftfreq(field.shape[1]) * across * FINE
    kernel = np.exp(-2 * np.pi**2 * (rows**2 + columns**2))
    return np.asarray(np.fft.irfft2(np.fft.rfft2(field) * kernel, field.shape))


class Relief:
    """Measured in pixels. Whatever crosses an edge comes in at the other, so textures repeat."""

    def __init__(self, width: int, height: int, seed: int) -> None:
        self.size = (width, height)
        self.rng = np.random.default_rng(seed)
        rows, columns = np.mgrid[: height * FINE, : width * FINE]
        self.x: Field = (columns + 0.5) / FINE
        self.y: Field = (rows + 0.5) / FINE
        self.colour: Field = np.zeros((*rows.shape, 3))
        self.alpha: Field = np.zeros(rows.shape)
        self.height: Field = np.zeros(rows.shape)

    def between(self, low: float, high: float) -> float:
        return float(self.rng.uniform(low, high))

    def anywhere(self) -> Point:
        return self.between(0, self.size[0]), self.between(0, self.size[1])

    def near(self, centre: Point, radius: float) -> Point:
        angle, distance = self.between(0, tau), radius * self.between(0, 1) ** 0.5
        return centre[0] + distance * cos(angle), centre[1] + distance * sin(angle)

    def at(self, field: Field, point: Point) -> Field:
        row, column = int(point[1] * FINE), int(point[0] * FINE)
        return np.asarray(field[row % field.shape[0], column % field.shape[1]])

    def noise(self, across: float, down: float | None = None) -> Field:
        """Smooth noise with a standard deviation of 1, and features about this many pixels big."""
        field = blur(self.rng.normal(size=self.x.shape), across, down)
        return np.asarray((field - field.mean()) / field.std())

    def wash(self, colour: Colour, cover: Field | float = 1.0) -> None:
        """Lay paint over what is there."""
        alpha = cover + self.alpha * (1 - cover)
        self.colour = mix(self.colour, colour, cover / np.maximum(alpha, 1e-6))
        self.alpha = alpha

    def shade(self, change: Field) -> None:
        """Lighten where `change` is positive, darken where it is negative."""
        self.colour = self.colour * (1 + change[..., None])

    def dome(
        self, at: Point, radii: Point, colour: Colour, base: float = 0, angle: float = 0
    ) -> None:
        """A leaf, a pebble or a blade: half an egg that lies at height `base`."""
        along, across = self._around(at, max(radii), angle)
        inside = 1 - (along / radii[0]) ** 2 - (across / radii[1]) ** 2
        self._raise(at, inside > 0, base + 0.7 * min(radii) * np.sqrt(inside.clip(0)), colour)

    def slab(self, at: Point, size: Point, colour: Colour, top: float, angle: float = 0) -> None:
        """A plank or a flagstone, with bevelled edges."""
        along, across = self._around(at, float(np.hypot(*size)) / 2, angle)
        inside = np.minimum(size[0] / 2 - abs(along), size[1] / 2 - abs(across))
        self._raise(at, inside > 0, top - 1 + inside.clip(0, 1.2) / 1.2, colour)

    def rock(self, at: Point, radius: float, colour: Colour, base: float = 0) -> None:
        """A stone with flat facets."""
        x, y = self._around(at, radius * 1.5, self.between(0, tau))
        top = radius * 0.62 + x * self.between(-0.2, 0.2)
        for facet in range(7):
            angle = (facet + self.between(-0.3, 0.3)) * tau / 7
            inside = radius * self.between(0.78, 1.05) - x * cos(angle) - y * sin(angle)
            top = np.minimum(top, inside * self.between(0.9, 1.8))
        self._raise(at, top > 0, base + top, colour)

    def light(self, strength: float = 0.4, hollows: float = 0.1) -> None:
        """Light the slopes that face the lamp, and darken the hollows as an ink wash would."""
        slope = np.roll(self.height, (-1, -1), (0, 1)) - np.roll(self.height, (1, 1), (0, 1))
        sunk = (blur(self.height, 1.8) - self.height).clip(-0.6, 4)
        self.shade(strength * np.tanh(slope * 0.7) - hollows * sunk)

    def cast_shadow(self, length: float, darkness: float = 0.45) -> None:
        """Put a soft shadow beneath everything painted so far."""
        colour, alpha = self.colour, self.alpha
        shift = round(length * FINE)
        shadow = blur(np.roll(alpha, (shift, shift * 2 // 3), (0, 1)), 0.8 + length / 3)
        self.colour = np.zeros_like(colour) + rgb("#141c16")
        self.alpha = shadow.clip(0, 1) * darkness
        self.wash(colour, alpha)

    def picture(self) -> Image.Image:
        channels = np.dstack([self.colour, self.alpha * 255]).clip(0, 255)
        return Image.fromarray(channels.round().astype(np.uint8)).reduce(FINE)

    def _around(self, at: Point, reach: float, angle: float) -> tuple[Field, Field]:
        """Distances along and across a line through `at`, for the samples within reach."""
        half = int(reach * FINE) + 2
        steps = np.arange(-half, half + 1) / FINE
        x, y = np.meshgrid(steps, steps)
        return x * cos(angle) + y * sin(angle), y * cos(angle) - x * sin(angle)

    def _raise(self, at: Point, inside: NDArray[np.bool_], top: Field, colour: Colour) -> None:
        rows, columns = np.nonzero(inside)
        heights, half = top[inside], len(inside) // 2
        rows = (rows - half + int(at[1] * FINE)) % self.x.shape[0]
        columns = (columns - half + int(at[0] * FINE)) % self.x.shape[1]
        shows = heights >= self.height[rows, columns]
        where = rows[shows], columns[shows]
        self.height[where] = heights[shows]
        self.colour[where] = rgb(colour)
        self.alpha[where] = 1
