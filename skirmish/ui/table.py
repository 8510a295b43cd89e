"""The walnut table on which every screen lies."""

from functools import lru_cache

import numpy as np
import pygame

from skirmish.draw.copies import quick_copy
from skirmish.draw.palette import TABLE

# Painted once at this size and stretched to the window.
_WIDTH, _HEIGHT = 1280, 720
_PLANKS = 5
_FULL_LIGHT = 128  # of 256 shades, so that a pixel is kept in one byte


@lru_cache(maxsize=1)
def table_top(size: tuple[int, int]) -> pygame.Surface:
    """Planks lit from above the middle. The picture is shared: do not draw on it."""
    return quick_copy(pygame.transform.smoothscale(_planks().convert(), size))


@lru_cache(maxsize=1)
def _planks() -> pygame.Surface:
    rng = np.random.default_rng(7)
    x = np.linspace(-1, 1, _WIDTH, dtype=np.float32)[:, None]
    y = np.linspace(-1, 1, _HEIGHT, dtype=np.float32)[None, :]
    plank, across = np.divmod(np.arange(_HEIGHT), _HEIGHT // _PLANKS)

    rings = np.sin(_noise(rng, 5, 14) * 26 + y * 60 + plank * 9)
    grain = 0.05 * rings + 0.2 * _noise(rng, 14, 420) + 0.14 * _noise(rng, 4, 50)
    tone = rng.uniform(0.82, 0.96, _PLANKS)[plank]
    seams = np.select([across < 2, across == 2], [0.5, 1.15], 1)
    lamp = 1.22 - 0.3 * x**2 - 0.26 * y**2
    light = (tone + grain) * seams * lamp
    planks = pygame.surfarray.make_surface((light * _FULL_LIGHT).round().astype(np.uint8))
    planks.set_palette([[part * shade // _FULL_LIGHT for part in TABLE] for shade in range(256)])
    return planks


def _noise(rng: np.random.Generator, across: int, down: int) -> np.ndarray:
    """Smooth values from 0 to 1, with that many bumps each way."""
    bumps = rng.integers(0, 256, (across, down, 1), dtype=np.uint8).repeat(3, axis=2)
    smooth = pygame.transform.smoothscale(pygame.surfarray.make_surface(bumps), (_WIDTH, _HEIGHT))
    return pygame.surfarray.array_red(smooth).astype(np.float32) / 255
