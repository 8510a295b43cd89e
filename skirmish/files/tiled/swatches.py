"""What a tile looks like, as far as that tells what it is for."""

import io
from collections import defaultdict
from typing import NamedTuple

import numpy as np
from PIL import Image

from skirmish.files.tiled.parsed import ParsedMap

MOST_TILES = 8_000  # that are looked at. A map with more is one big picture, cut up
_SAMPLE = (12, 12)  # pixels
_SOLID = 250  # alpha


class Swatch(NamedTuple):
    filled: float = 1  # the share of its box that hides what is beneath
    is_blank: bool = False
    is_translucent: bool = False
    is_flat: bool = False  # in a colour or two
    colour: tuple[int, int, int] = (128, 128, 128)  # on average

    @property
    def is_garish(self) -> bool:
        """Flat red or magenta, which artists leave to editors."""
        red, green, _ = self.colour
        return self.is_flat and red > 215 and green < 70

    @property
    def is_blue(self) -> bool:
        red, green, blue = self.colour
        return blue > red + 35 and blue > green + 8

    @property
    def is_black(self) -> bool:
        return self.is_flat and max(self.colour) < 32


def swatches(parsed: ParsedMap) -> defaultdict[int, Swatch]:
    """By gid without flip bits. A tile with no picture counts as solid and of no note."""
    by_image = defaultdict(list)
    for gid, tile in list(parsed.tiles.items())[:MOST_TILES]:
        if tile.frames:
            by_image[tile.frames[0].image].append((gid, tile.frames[0].box))
    found: defaultdict[int, Swatch] = defaultdict(Swatch)
    for number, boxes in by_image.items():
        try:
            image = Image.open(io.BytesIO(parsed.pictures[number].file))
            image.load()
        except Exception:  # Pillow has no one error for a damaged file
            continue
        for gid, (left, top, width, height) in boxes:
            box = (left, top, left + width, top + height)
            found[gid] = _swatch(image.resize(_SAMPLE, Image.Resampling.NEAREST, box))
    return found


def _swatch(sample: Image.Image) -> Swatch:
    pixels = np.array(sample.convert("RGBA")).reshape(-1, 4)
    painted = pixels[pixels[:, 3] > 0]
    if not len(painted):
        return Swatch(filled=0, is_blank=True)
    solid = int((painted[:, 3] >= _SOLID).sum())
    red, green, blue = painted[:, :3].mean(axis=0).round().astype(int).tolist()
    return Swatch(
        filled=solid / len(pixels),
        is_translucent=solid < len(painted) / 2,
        is_flat=len(set(painted.view(np.uint32).ravel().tolist())) <= 3,
        colour=(red, green, blue),
    )
