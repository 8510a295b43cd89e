"""A map's images, each read once and held as a PNG, JPEG or WebP file."""

import io
import warnings
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
from PIL import Image

from skirmish.files.tiled.attributes import colour
from skirmish.files.tiled.cells import from_base64
from skirmish.files.tiled.faults import Allowance, at
from skirmish.files.tiled.sources import Sources, find, identity
from skirmish.files.typed.spelling import quoted
from skirmish.limits import MAX_UNPACKED
from skirmish.model.art import BYTES_A_PIXEL, Colour

FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "TGA")


class Picture(NamedTuple):
    file: bytes
    size: tuple[int, int]


class Images:
    def __init__(self, sources: Sources) -> None:
        self.pictures: list[Picture] = []
        self._sources = sources
        self._numbers: dict[tuple[str | bytes, Colour | None], int | None] = {}
        self._pixels = Allowance("the map's images", "Use fewer or smaller ones.")

    def add(self, node: Element | None, folder: Path) -> int | None:
        """An <image>'s index in `pictures`. None, with a warning, if it is missing or damaged."""
        if node is None:
            return None
        reference, embedded = node.get("source", ""), node.findtext("data")
        if not (reference or embedded):
            return None
        name = f"image {quoted(reference)}" if reference else "embedded image"
        with at(name):
            source = find(folder, reference) if reference else from_base64(embedded or "")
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

    def _lacking(self, cause: str, mend: str) -> None:
        self._sources.warn(f"{cause}, so the game paints the terrain itself. {mend}.")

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
        try:
            if image.format == "PNG" and clear is None:
                image.verify()
            elif _is_photograph(image) and clear is None:
                image.load()
            else:
                data = _as_png(image, clear)
        except Exception:
            return None
        self.pictures.append(Picture(data, image.size))
        return len(self.pictures) - 1


def _is_photograph(image: Image.Image) -> bool:
    """As a PNG file it would be several times the size. An MPO is a camera's JPEG."""
    still_webp = image.format == "WEBP" and not getattr(image, "is_animated", False)
    return still_webp or image.format in ("JPEG", "MPO")


def _as_png(image: Image.Image, clear: Colour | None) -> bytes:
    """`clear` is the colour that stands for no paint at all."""
    if clear is not None:
        pixels = np.array(image.convert("RGBA"))
        pixels[pixels.view(np.uint32)[..., 0] == np.array(clear, np.uint8).view(np.uint32)] = 0
        image = Image.fromarray(pixels)
    elif image.mode not in ("L", "P", "RGB"):
        image = image.convert("RGBA")
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()
