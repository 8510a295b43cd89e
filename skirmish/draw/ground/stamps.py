"""A map's tiles and images as surfaces ready to lay: cut out, flipped, turned, tinted, shrunk."""

from collections import defaultdict
from typing import NamedTuple

import pygame
from PIL import Image, ImageChops
from pygame import Surface

from skirmish.draw.shelf import Shelf
from skirmish.model.art import WHITE, Colour, Frame, MapArt, Tile, opened, turned_size

_Box = tuple[int, int, int, int]  # left, top, width, height

_PIECE_OVERHEAD = 200  # an image takes as much memory as this many more pixels
_SHELF_BYTES = 32 * 2**20
_MAX_STRETCHED_PIXELS = 4096 * 4096  # a small file must not be able to ask for gigabytes


class Placing(NamedTuple):
    """How a tile is shown. `size` is its width and height before it is turned."""

    size: tuple[int, int]
    degrees: float = 0
    tint: Colour = WHITE


class Stamps:
    """Stamps have premultiplied alpha. Without `smooth`, turned pixels stay hard, as in Tiled."""

    def __init__(self, art: MapArt, *, smooth: bool) -> None:
        self._art = art
        self._smooth = smooth
        self._boxes: dict[int, set[_Box]] = defaultdict(set)  # the parts in use of each image
        for tile in art.tiles:
            for frame in tile.frames:
                self._boxes[frame.image].add(frame.box)
        self._images: dict[int, Image.Image | None] = {}  # None if it is damaged
        self._pieces: dict[tuple[int, _Box], Image.Image] = {}
        self._shelf: Shelf[tuple[Tile, Frame, Placing], Surface] = Shelf(_SHELF_BYTES)

    def whole_image(self, image: int) -> Tile:
        size = opened(self._art.images[image]).size
        return Tile((Frame(image, (0, 0, *size)),), size)

    def stamp(self, tile: Tile, pose: Placing, milliseconds: int) -> Surface | None:
        """The tile as it looks at that moment, or None if its image is missing or damaged."""
        if not tile.frames:
            return None
        frame = tile.frames[frame_number(tile, milliseconds)]
        stamp = self._shelf.get((tile, frame, pose))
        if stamp is not None:
            return stamp
        _, _, width, height = frame.box
        across, down = turned_size(pose.size, pose.degrees)
        if across * down > max(_MAX_STRETCHED_PIXELS, width * height):
            return None
        if (piece := self._piece(frame)) is None:
            return None
        stamp = _surface(self._posed(piece, tile, pose))
        return self._shelf.put((tile, frame, pose), stamp, stamp)

    def _piece(self, frame: Frame) -> Image.Image | None:
        """Where a map uses little of a sheet, only those pieces are kept."""
        number = frame.image
        if piece := self._pieces.get((number, frame.box)):
            return piece
        if (image := self._image(number)) is None:
            return None
        boxes = self._boxes[number]
        used = sum(width * height + _PIECE_OVERHEAD for _, _, width, height in boxes)
        if frame.box in boxes and used < image.width * image.height:
            self._pieces |= {(number, box): _cropped(image, box) for box in boxes}
            del self._images[number]
        return _cropped(image, frame.box)

    def _image(self, number: int) -> Image.Image | None:
        if number not in self._images:
            try:
                with opened(self._art.images[number]) as file:
                    self._images[number] = file.convert("RGBA")
            except Exception:  # Pillow has no one error for a damaged file
                self._images[number] = None
        return self._images[number]

    def _posed(self, picture: Image.Image, tile: Tile, pose: Placing) -> Image.Image:
        if tile.transposed:
            picture = picture.transpose(Image.Transpose.TRANSPOSE)
        if tile.flip_x:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if tile.flip_y:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if pose.size != picture.size:
            blur = self._smooth and pose.size[0] < picture.width
            picture = picture.resize(pose.size, Image.Resampling["BOX" if blur else "NEAREST"])
        if pose.tint != WHITE:
            picture = ImageChops.multiply(picture, Image.new("RGBA", picture.size, pose.tint))
        if pose.degrees:
            resample = Image.Resampling["BILINEAR" if self._smooth else "NEAREST"]
            picture = picture.rotate(-pose.degrees, resample, expand=True)
        return picture


def frame_number(tile: Tile, milliseconds: int) -> int:
    """Which of a tile's frames shows at that moment. Animations loop."""
    loop = sum(frame.milliseconds for frame in tile.frames)
    if loop:
        moment = milliseconds % loop
        for number, frame in enumerate(tile.frames):
            moment -= frame.milliseconds
            if moment < 0:
                return number
    return 0


def _cropped(image: Image.Image, box: _Box) -> Image.Image:
    left, top, width, height = box
    return image.crop((left, top, left + width, top + height))


def _surface(picture: Image.Image) -> Surface:
    red, green, blue, alpha = picture.convert("RGBa").split()
    pixels = Image.merge("RGBA", (blue, green, red, alpha)).tobytes()  # the order of fast blits
    return pygame.image.frombytes(pixels, picture.size, "BGRA")
