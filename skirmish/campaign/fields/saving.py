"""A generated map as a file, with the tilesets that Tiled needs beside it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring
from zlib import crc32

from skirmish.campaign.fields.field import Field
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.resources import data_dir

# Copies beside the map keep this machine's paths out of it. The game itself needs none of them.
TILES_FOLDER = "skirmish-tiles"
_LONGEST_MAP = 2**20  # bytes; far more than any that is generated


def save_map(path: Path, field: Field, data: Mapping[str, Any]) -> None:
    """Replaces only a generated map that nobody has changed, and never a tileset."""
    content = _sealed(field.tmx(TILES_FOLDER, data).encode())
    with explaining(path, "the map"):
        if path.exists() and not _is_as_generated(path):
            raise SkirmishError(
                f"{path}: a file of that name is there already, and may hold your own work. "
                "Choose another name, or delete it."
            )
        for tileset in fromstring(content).iter("tileset"):
            _copy_tileset(Path(tileset.attrib["source"]).relative_to(TILES_FOLDER), path.parent)
        write_atomically(path, content)


def _sealed(content: bytes) -> bytes:
    """Tiled drops the comment when it saves, and any other change spoils the sum."""
    return content + f"<!-- as generated: {crc32(content):08x} -->\n".encode()


def _is_as_generated(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > _LONGEST_MAP:
        return False
    content = path.read_bytes()
    return content == _sealed(content[: -len(_sealed(b""))])


def _copy_tileset(tileset: Path, folder: Path) -> None:
    shipped = data_dir("assets") / "tiles"
    images = fromstring((shipped / tileset).read_bytes()).iter("image")
    for name in (tileset, *(tileset.parent / image.attrib["source"] for image in images)):
        if not (copy := folder / TILES_FOLDER / name).exists():
            write_atomically(copy, (shipped / name).read_bytes())
