"""A map's images, each read once and held as a PNG, JPEG or WebP file."""

import io
import warnings
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from skirmish.files.references import Purport
from skirmish.files.tiled.attributes import colour
from skirmish.files.tiled.cells import from_base64
from skirmish.files.tiled.faults import MemoryBudget, at
from skirmish.files.tiled.sources import Sources, identity
from skirmish.files.typed.spelling import quoted
from skirmish.limits import MAX_UNPACKED
from skirmish.model.art import BYTES_A_PIXEL, Colour

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "TGA")
_PHOTOGRAPHS = ("JPEG", "MPO", "WEBP")  # kept as they are. An MPO is a camera's JPEG
_LARGEST_SHARED = 2**19  # bytes


class MapImage(NamedTuple):
    file: bytes
    size: tuple[int, int]
    was_lossy: bool = False  # and is now several times the size, as a PNG file


class Images:
    def __init__(self, sources: Sources) -> None:
        self.pictures: list[MapImage] = []
        self._sources = sources
        self._numbers: dict[tuple[str | bytes, Colour | None], int | None] = {}
        self._pixels = MemoryBudget("the map's images", "Use fewer or smaller ones.")

    def add(self, node: Element | None, folder: Path) -> int | None:
        """An <image>'s index in `pictures`. None, with a warning, if it is missing or damaged."""
        if node is None:
            return None
        reference, embedded = node.get("source", ""), node.findtext("data")
        if not (reference or embedded):
            return None
        name = f"image {quoted(reference)}" if reference else "embedded image"
        with at(name):
            source = (
                self._sources.find(folder, reference, Purport.IMAGE)
                if reference
                else from_base64(embedded or "")
            )
            if source is None:
                self._lacking(f"The {name} is missing", "Put it there, or mend its path in Tiled")
                return None
            clear = colour(node, "trans")
            key = (identity(source) if isinstance(source, Path) else source, clear)
            if key not in self._numbers:
                self._numbers[key] = self._load(source, clear)
        if self._numbers[key] is None:
            self._lacking(f"The {name} cannot be read", "Save it again as a PNG file")
        return self._numbers[key]

    def _lacking(self, cause: str, fix: str) -> None:
        self._sources.warn(f"{cause}, so the game paints the terrain itself. {fix}.")

    def _load(self, source: Path | bytes, clear: Colour | None) -> int | None:
        data = self._sources.read(source) if isinstance(source, Path) else source
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(data), formats=FORMATS)
        except Image.DecompressionBombError:
            self._pixels.spend(MAX_UNPACKED + 1)
        except Exception:  # Pillow has no one error for a damaged file
            return None
        self._pixels.spend(image.width * image.height * BYTES_A_PIXEL)
        held = data
        try:
            if image.format == "PNG" and clear is None:
                image.verify()
            elif image.format in _PHOTOGRAPHS and clear is None and not _is_animated_webp(image):
                image.load()
            else:
                held = as_png(image, clear)
        except Exception:
            return None
        was_lossy = held is not data and _is_lossy(image, data)
        shared = _first_copy(held) if len(held) <= _LARGEST_SHARED else held
        self.pictures.append(MapImage(shared, image.size, was_lossy))
        return len(self.pictures) - 1


@lru_cache(maxsize=64)
def _first_copy(file: bytes) -> bytes:
    """Maps that are open together mostly use the same tile sheets, and can share them."""
    return file


def _is_animated_webp(image: Image.Image) -> bool:
    return image.format == "WEBP" and getattr(image, "is_animated", False)


def _is_lossy(image: Image.Image, file: bytes) -> bool:
    if image.format == "WEBP":
        return b"VP8L" not in file
    return image.format in _PHOTOGRAPHS or image.info.get("compression") == "jpeg"


def as_png(image: Image.Image, clear: Colour | None) -> bytes:
    """Encodes the image as a PNG. Pixels of the colour `clear` become transparent."""
    if clear is not None and image.mode == "P" and not image.has_transparency_data:
        colours = np.reshape(image.getpalette() or [], (-1, 3)).tolist()
        image.info["transparency"] = bytes(255 * ((*each, 255) != clear) for each in colours)
    elif clear is not None:
        pixels = np.array(image.convert("RGBA"))
        pixels[pixels.view(np.uint32)[..., 0] == np.array(clear, np.uint8).view(np.uint32)] = 0
        image = Image.fromarray(pixels)
    elif image.mode not in ("L", "P", "RGB"):
        image = image.convert("RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
