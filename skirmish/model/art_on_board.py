"""The part of a map's art that belongs to its board. Play shows it, and a save carries it."""

from msgspec.structs import replace

from skirmish.board import Board
from skirmish.model.art import (
    ImageLayer,
    Layer,
    MapArt,
    Point,
    Sprite,
    SpriteLayer,
    TileLayer,
    opened,
    turned_size,
)
from skirmish.model.tiling import Tiling


def on_board(art: MapArt, board: Board) -> MapArt:
    """Without an editor's markers, and what lies wholly off the board, such as notes."""
    extent = Tiling.for_board(board, art).size(board.width, board.height)
    layers = (_layer_on_board(layer, art, extent) for layer in art.layers if not layer.editor_only)
    return replace(art, layers=tuple(filter(None, layers)))


def _layer_on_board(layer: Layer, art: MapArt, extent: Point) -> Layer | None:
    match layer:
        case TileLayer():
            return layer if _touches(layer.offset, extent, extent) else None
        case ImageLayer(offset=(left, top)):
            corner = 0 if layer.repeat_x else left, 0 if layer.repeat_y else top
            return layer if _touches(corner, opened(art.images[layer.image]).size, extent) else None
        case SpriteLayer():
            sprites = [s for s in layer.sprites if _touches(*_box(s, layer.offset), extent)]
            return replace(layer, sprites=tuple(sprites)) if sprites else None


def _box(sprite: Sprite, offset: Point) -> tuple[Point, Point]:
    """Its top left corner and its size."""
    (x, y), (width, height) = sprite.centre, turned_size(sprite.size, sprite.degrees)
    return (x + offset[0] - width / 2, y + offset[1] - height / 2), (width, height)


def _touches(corner: Point, size: Point, extent: Point) -> bool:
    return all(-size[axis] < corner[axis] < extent[axis] for axis in (0, 1))
