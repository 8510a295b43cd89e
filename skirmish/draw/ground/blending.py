"""Tiled's layer blend modes, by the formulas of the W3C's Compositing and Blending."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from pygame import BLEND_PREMULTIPLIED, Surface, surfarray

Shades = NDArray[np.floating]  # from 0 to 1
_TINY = 1e-6


def _screen(under: Shades, over: Shades) -> Shades:
    return under + over - under * over


def _hard_light(under: Shades, over: Shades) -> Shades:
    return np.where(over <= 0.5, 2 * under * over, _screen(under, 2 * over - 1))


def _soft_light(under: Shades, over: Shades) -> Shades:
    lifted = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lifted - under)


MODES: dict[str, Callable[[Shades, Shades], Shades]] = {
    "add": np.add,
    "multiply": np.multiply,
    "screen": _screen,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color-dodge": lambda under, over: np.minimum(1, under / (1 - over + _TINY)),
    "color-burn": lambda under, over: 1 - np.minimum(1, (1 - under) / (over + _TINY)),
    "hard-light": _hard_light,
    "soft-light": _soft_light,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
}


def blend(canvas: Surface, layer: Surface, mode: str) -> None:
    """Lays a layer over a canvas of the same size, and spoils the layer. Both are premultiplied."""
    (under, backing), (over, cover) = _shades(canvas), _shades(layer)
    mixed = backing * MODES[mode](under, over).clip(0, 1) + (1 - backing) * over
    surfarray.pixels3d(layer)[...] = np.rint(mixed * cover * 255)
    canvas.blit(layer, (0, 0), special_flags=BLEND_PREMULTIPLIED)


def undo_premultiplying(picture: Surface) -> None:
    colours, alpha = surfarray.pixels3d(picture), surfarray.pixels_alpha(picture)
    for row in range(picture.height):  # a row at a time, since the picture may be huge
        translucent = np.flatnonzero((alpha[:, row] > 0) & (alpha[:, row] < 255))
        plain = colours[translucent, row] * 255.0 / alpha[translucent, row, np.newaxis]
        colours[translucent, row] = np.minimum(plain + 0.5, 255)


def _shades(picture: Surface) -> tuple[Shades, Shades]:
    """Its plain colours, and its alpha."""
    alpha = surfarray.array_alpha(picture)[..., np.newaxis].astype(np.float32)
    return (surfarray.array3d(picture) / np.maximum(alpha, 1)).clip(0, 1), alpha / 255
