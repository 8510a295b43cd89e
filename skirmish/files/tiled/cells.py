"""A tile layer's numbers: decoded from every encoding, and gathered onto the board's area."""

import base64
import sys
import zlib
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element

import numpy as np
import zstandard
from numpy.typing import NDArray

from skirmish.errors import SkirmishError
from skirmish.files.tiled.attributes import choice, whole
from skirmish.files.tiled.faults import RESAVE, MemoryBudget, at, check_size
from skirmish.limits import MAX_UNPACKED_TEXT
from skirmish.model.art import BYTES_A_CELL

Gids = NDArray[np.uint32]

# A gid's top four bits turn its tile; the rest say which tile it is.
FLIP_X = 1 << 31
FLIP_Y = 1 << 30
DIAGONAL = 1 << 29  # on hexes, a turn of 60°
TURN_120 = 1 << 28  # on hexes only
TILE_BITS = TURN_120 - 1
MAX_GID = 2**32 - 1

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class CellBox(NamedTuple):
    """A box of cells, counted as the file counts them."""

    left: int
    top: int
    width: int
    height: int


class Block(NamedTuple):
    """A finite layer, or one chunk of an infinite one."""

    left: int
    top: int
    gids: Gids  # by row, then column


def read_size(node: Element, what: str, default: CellBox | None = None) -> tuple[int, int]:
    width = whole(node, "width", default.width if default else None, 0, sys.maxsize)
    height = whole(node, "height", default.height if default else None, 0, sys.maxsize)
    check_size(what, width, height)
    return width, height


def read_blocks(layer: Element, area: CellBox | None, allowance: MemoryBudget) -> list[Block]:
    """`area` is None on an infinite map, where a layer may have no cells at all."""
    data = layer.find("data")
    if data is None:
        raise SkirmishError(f"it has no data. {RESAVE}")
    chunks = data.findall("chunk")
    if not chunks and (area or (data.text or "").strip()):
        return [_block(layer, data.text or "", data, area, allowance)]
    blocks = []
    for number, chunk in enumerate(chunks, 1):
        with at(f"chunk {number}"):
            blocks.append(_block(chunk, chunk.text or "", data, None, allowance))
    return blocks


def used_area(blocks: Iterable[Block]) -> CellBox:
    """The box around every filled cell."""
    columns: list[int] = []
    rows: list[int] = []
    for left, top, gids in blocks:
        if gids.any():
            columns += (left + np.flatnonzero(gids.any(axis=0))[[0, -1]]).tolist()
            rows += (top + np.flatnonzero(gids.any(axis=1))[[0, -1]]).tolist()
    if not columns:
        raise SkirmishError("this infinite map has no tiles. Paint some ground in Tiled.")
    area = CellBox(
        min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    )
    check_size("the painted part of the map", area.width, area.height)
    return area


def gather(blocks: Iterable[Block], area: CellBox) -> Gids:
    """Joins the blocks into one grid that covers the area. Cells outside it are dropped."""
    grid = np.zeros((area.height, area.width), np.uint32)
    for left, top, gids in blocks:
        x, y = left - area.left, top - area.top
        part = gids[max(-y, 0) : max(area.height - y, 0), max(-x, 0) : max(area.width - x, 0)]
        x, y = max(x, 0), max(y, 0)
        grid[y : y + part.shape[0], x : x + part.shape[1]] = part
    return grid


def from_base64(text: str) -> bytes:
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise SkirmishError(f"its data is not base64. {RESAVE}") from None


def _block(
    node: Element, text: str, data: Element, default: CellBox | None, allowance: MemoryBudget
) -> Block:
    width, height = read_size(node, "it", default)
    allowance.spend(width * height * BYTES_A_CELL)
    if choice(data, "encoding", ("csv", "base64")) == "csv":
        gids = _from_csv(text, width, height)
    else:
        compression = choice(data, "compression", ("", "zlib", "gzip", "zstd"))
        gids = _from_bytes(from_base64(text), compression, width, height)
    gids = np.where(gids & TILE_BITS, gids, 0)  # some editors leave flips on empty cells
    return Block(whole(node, "x"), whole(node, "y"), gids.reshape(height, width))


def _from_csv(text: str, width: int, height: int) -> Gids:
    text = text.strip().removesuffix(",")
    count = text.count(",") + 1 if text else 0
    if count != width * height:
        raise _wrong_count(f"{count:,}", width, height)
    words = text.split(",") if text else []
    try:
        return np.fromiter(map(int, words), np.uint32, count)
    except (ValueError, OverflowError):
        row, column = divmod(next(n for n, word in enumerate(words) if not _is_gid(word)), width)
        raise SkirmishError(f"cell [{column}, {row}] is not a tile's number. {RESAVE}") from None


def _is_gid(word: str) -> bool:
    try:
        return 0 <= int(word) <= MAX_GID
    except ValueError:
        return False


def _from_bytes(data: bytes, compression: str, width: int, height: int) -> Gids:
    """Decompresses at most one byte more than the layer needs, so oversized data stays cheap."""
    size = width * height * BYTES_A_CELL
    try:
        if compression == "zstd":
            data = zstandard.ZstdDecompressor().stream_reader(data).read(size + 1)
        elif compression:
            data = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, size + 1)
    except (zlib.error, zstandard.ZstdError):
        raise SkirmishError(f"its {compression} data is damaged. {RESAVE}") from None
    if compression and len(data) > size:
        raise SkirmishError(
            f"it unpacks to more than its {width:,} by {height:,} cells can hold, and was stopped"
            f" there, short of the limit of {MAX_UNPACKED_TEXT}. {RESAVE}"
        )
    if len(data) != size:
        raise _wrong_count(f"{len(data) / BYTES_A_CELL:,.10g}", width, height)
    return np.frombuffer(data, "<u4")


def _wrong_count(count: str, width: int, height: int) -> SkirmishError:
    return SkirmishError(
        f"it has {count} cells, but {width:,} by {height:,} makes {width * height:,}. Mend its"
        " size or its data, or save the map from Tiled again."
    )
