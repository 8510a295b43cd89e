"""A map's looks, as images and placements that need neither Tiled's files nor a window.

These values go into saved battles, so a field's name and meaning never change, and a new field
has a default. Lengths are the map's own pixels, from the top left of the board.
"""

import math
import warnings
import zlib
from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING, Literal

from msgspec import Struct, field

from skirmish.errors import SkirmishError
from skirmish.limits import MAX_UNPACKED, MAX_UNPACKED_TEXT

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

MARGIN = 3  # cells beyond the board's edge in which art that touches the board still shows
MAX_TILE_SIDE = 16_384
MAX_REACH = 2**25  # no offset or position lies further from the board
BYTES_A_PIXEL = 4
BYTES_A_CELL = 4

Point = tuple[float, float]
Box = tuple[int, int, int, int]  # left, top, width, height
Colour = tuple[int, int, int, int]
Order = Literal["right-down", "right-up", "left-down", "left-up"]  # in which cells are drawn
BLENDS = (
    *("normal", "add", "multiply", "screen", "overlay", "darken", "lighten"),
    *("color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion"),
)
WHITE: Colour = (255, 255, 255, 255)


class Frame(Struct, frozen=True, array_like=True):
    """A part of one of the map's images, and how long an animation shows it."""

    image: int
    box: Box
    milliseconds: int = 0


class Tile(Struct, frozen=True, omit_defaults=True):
    """A picture as it is laid: stretched to `size`, transposed, flipped, then turned clockwise.

    It stands on the bottom left corner of its cell, moved by `offset`. It has one frame unless it
    is animated, and none if its image was missing.
    """

    frames: tuple[Frame, ...] = field(name="frames")
    size: tuple[int, int] = field(name="size")
    offset: Point = field(name="offset", default=(0, 0))
    transposed: bool = field(name="transposed", default=False)
    flip_x: bool = field(name="flip_x", default=False)
    flip_y: bool = field(name="flip_y", default=False)
    degrees: int = field(name="degrees", default=0)


class Sprite(Struct, frozen=True, array_like=True):
    """A tile placed freely: stretched to `size`, and turned clockwise about its centre."""

    tile: int
    centre: Point
    size: Point
    degrees: float = 0
    opacity: float = 1


class _Layer(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    offset: Point = (0, 0)
    opacity: float = 1
    tint: Colour = WHITE
    blend: str = "normal"
    editor_only: bool = field(name="editor_only", default=False)  # marks that play does not show


class TileLayer(_Layer, frozen=True, tag="tiles"):
    """`cells` is a zlib stream of one little-endian 32-bit number a cell, row after row.

    0 is an empty cell; any other number, less one, is an index into `MapArt.tiles`.
    """

    cells: bytes = field(name="cells")

    def unpacked(self, count: int) -> bytes:
        """The numbers of `count` cells. Raises ValueError if the stream holds more or fewer."""
        size = count * BYTES_A_CELL
        try:
            numbers = zlib.decompressobj().decompress(self.cells, size + 1)
        except zlib.error as error:
            raise ValueError("a tile layer cannot be unpacked") from error
        if len(numbers) != size:
            raise ValueError("a tile layer is not the size of the board")
        return numbers


class ImageLayer(_Layer, frozen=True, tag="image"):
    image: int = field(name="image")
    repeat_x: bool = field(name="repeat_x", default=False)
    repeat_y: bool = field(name="repeat_y", default=False)


class SpriteLayer(_Layer, frozen=True, tag="sprites"):
    sprites: tuple[Sprite, ...] = field(name="sprites")  # in drawing order


Layer = TileLayer | ImageLayer | SpriteLayer


class MapArt(Struct, frozen=True, omit_defaults=True):
    """Everything needed to draw a board as its author saw it. The board gives size and stagger."""

    cell_size: tuple[int, int] = field(name="cell_size")
    picture: Box = field(name="picture")  # what a picture of the whole map shows
    images: tuple[bytes, ...] = field(name="images", default=())  # PNG, JPEG or WebP files
    tiles: tuple[Tile, ...] = field(name="tiles", default=())
    layers: tuple[Layer, ...] = field(name="layers", default=())  # bottom first
    hex_side: int = field(
        name="hex_side", default=0
    )  # the length of the two edges that run along the stagger axis
    order: Order = field(name="order", default="right-down")
    background: Colour | None = field(name="background", default=None)
    photographs: tuple[int, ...] = field(
        name="photographs", default=()
    )  # images held as PNG, whose own files were lossy
    trimmed: bool = field(
        name="trimmed", default=False
    )  # whether its images have been cut down to what the board shows
    isometric: bool = field(name="isometric", default=False)  # its squares are seen from a corner

    def __repr__(self) -> str:
        return f"<MapArt: {len(self.layers)} layers of {len(self.tiles)} tiles>"

    def validate(self, width: int, height: int) -> None:
        """Raises SkirmishError unless this is safe to draw on a board of that size.

        The message gives only the cause: the caller knows the file. Images are measured, not
        decoded; one that turns out to be damaged is drawn as a missing one.
        """
        try:
            fault = next(self._faults(width * height), None)
        except ValueError as error:
            fault = str(error)
        if fault:
            raise SkirmishError(f"the map's art is damaged: {fault}")

    def _faults(self, cells: int) -> Iterator[str]:
        sizes = [opened(image).size for image in self.images]
        if sum(width * height for width, height in sizes) * BYTES_A_PIXEL > MAX_UNPACKED:
            yield f"its images unpack to more than {MAX_UNPACKED_TEXT}"
        tile_layers = sum(isinstance(layer, TileLayer) for layer in self.layers)
        if tile_layers * cells * BYTES_A_CELL > MAX_UNPACKED:
            yield f"its layers unpack to more than {MAX_UNPACKED_TEXT}"
        if not (_fits(*self.cell_size) and 0 <= self.hex_side <= MAX_TILE_SIDE):
            yield "its cells have an impossible size"
        if not _near(*self.picture) or min(self.picture[2:]) < 1:
            yield "its picture has an impossible size"
        if self.background and not _is_colour(self.background):
            yield "its background is not a colour"
        for size, offset, degrees in {(t.size, t.offset, t.degrees) for t in self.tiles}:
            if not (_fits(*size) and _near(*offset, degrees)):
                yield "a tile has an impossible size or place"
        if not all(_is_part(frame, sizes) for tile in self.tiles for frame in tile.frames):
            yield "a tile lies outside its image"
        for layer in self.layers:
            yield from self._layer_faults(layer, cells)

    def _layer_faults(self, layer: Layer, cells: int) -> Iterator[str]:
        if not (_near(*layer.offset) and 0 <= layer.opacity <= 1 and _is_colour(layer.tint)):
            yield "a layer has an impossible offset, opacity or tint"
        match layer:
            case TileLayer():
                import numpy  # late: it would double the time that importing the model takes

                if numpy.frombuffer(layer.unpacked(cells), "<u4").max(initial=0) > len(self.tiles):
                    yield "a layer names a tile that is not there"
            case ImageLayer(image=image) if not 0 <= image < len(self.images):
                yield "a layer names an image that is not there"
            case SpriteLayer(sprites=sprites):
                for sprite in sprites:
                    if not 0 <= sprite.tile < len(self.tiles):
                        yield "an object names a tile that is not there"
                    if not (_near(*sprite.centre, sprite.degrees) and _fits(*sprite.size)):
                        yield "an object has an impossible size or place"
                    if not 0 <= sprite.opacity <= 1:
                        yield "an object has an impossible opacity"


def art_in_play(art: MapArt | None) -> MapArt | None:
    """A map that has lost every image looks best as a board without art, at the game's scale."""
    return art if art is not None and art.images else None


def opened(image: bytes) -> "ImageFile":
    """Its size and format, with the pixels not yet decoded. Raises ValueError if it has none."""
    from PIL import Image  # late, as numpy is

    try:
        with warnings.catch_warnings(action="ignore"):
            return Image.open(BytesIO(image), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError:
        raise ValueError(f"its images unpack to more than {MAX_UNPACKED_TEXT}") from None
    except Exception as error:  # Pillow has no one error for a damaged file
        raise ValueError("an image is not a PNG, JPEG or WebP file") from error


def turned_size(size: Point, degrees: float) -> Point:
    """The size of the upright box around a turned one."""
    cos, sin = abs(math.cos(math.radians(degrees))), abs(math.sin(math.radians(degrees)))
    return size[0] * cos + size[1] * sin, size[0] * sin + size[1] * cos


def _near(*lengths: float) -> bool:
    """False for NaN too."""
    return all(abs(length) <= MAX_REACH for length in lengths)


def _fits(*sides: float) -> bool:
    return all(1 <= side <= MAX_TILE_SIDE for side in sides)


def _is_colour(colour: Colour) -> bool:
    return all(0 <= channel <= 255 for channel in colour)


def _is_part(frame: Frame, sizes: list[tuple[int, int]]) -> bool:
    if not (0 <= frame.image < len(sizes) and 0 <= frame.milliseconds <= MAX_REACH):
        return False
    left, top, width, height = frame.box
    across, down = sizes[frame.image]
    return 0 <= left < left + width <= across and 0 <= top < top + height <= down
