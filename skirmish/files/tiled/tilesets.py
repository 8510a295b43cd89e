"""A map's tilesets, wherever they are kept, and their plain form for pytmx."""

from bisect import bisect_right, insort
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from skirmish.errors import SkirmishError
from skirmish.files.inputs import note_input
from skirmish.files.named import beside
from skirmish.files.references import Purport, referred
from skirmish.files.tiled.attributes import choice, element, whole
from skirmish.files.tiled.cells import TILE_BITS
from skirmish.files.tiled.faults import MemoryBudget, at
from skirmish.files.tiled.images import Images
from skirmish.files.tiled.sources import Sources, identity
from skirmish.files.typed.spelling import fold, quoted
from skirmish.model.art import MAX_TILE_SIDE, Point

TILE_BYTES = 512  # of memory, for each tile that is cut from a sheet or laid on the map

# The point of a tile object that lies at its position, as shares of its width and height.
_ANCHORS: dict[str, Point | None] = {
    "unspecified": None,  # the map's orientation decides
    "topleft": (0, 0),
    "top": (0.5, 0),
    "topright": (1, 0),
    "left": (0, 0.5),
    "center": (0.5, 0.5),
    "right": (1, 0.5),
    "bottomleft": (0, 1),
    "bottom": (0.5, 1),
    "bottomright": (1, 1),
}
# A tileset that only a template uses gets gids from here, far above any that the map has.
_BORROWED_GIDS = range(2**27, TILE_BITS, 2**18)
_LONGEST_LABEL = 40
_first_gid = attrgetter("first_gid")


@dataclass
class Tileset:
    first_gid: int
    place: str
    node: Element
    folder: Path  # that its images' paths start from
    tiles: dict[int, Element]  # by id; only those that have a <tile> element
    offset: tuple[int, int]
    anchor: Point | None
    fills_cell: bool
    keeps_shape: bool
    lacks_images: bool = False  # and the user has been warned
    is_missing: bool = False  # which matters only if the map uses it
    label: str = ""  # its name, told apart from any other's

    @classmethod
    def read(cls, node: Element, first_gid: int, place: str, folder: Path) -> "Tileset":
        shift = next(node.iterfind("tileoffset"), Element("tileoffset"))
        return cls(
            first_gid,
            place,
            node,
            folder,
            {whole(tile, "id", None, 0, TILE_BITS): tile for tile in node.findall("tile")},
            (whole(shift, "x"), whole(shift, "y")),
            _ANCHORS[choice(node, "objectalignment", tuple(_ANCHORS))],
            fills_cell=choice(node, "tilerendersize", ("tile", "grid")) == "grid",
            keeps_shape=choice(node, "fillmode", ("stretch", "preserve-aspect-fit")) != "stretch",
        )


class Tilesets:
    def __init__(self, sources: Sources, images: Images) -> None:
        self.allowance = MemoryBudget("the map's tiles", "Use fewer of them.")
        self._sources = sources
        self._images = images
        self._names: Counter[str] = Counter()
        self._all: list[Tileset] = []
        self._spare_gids = iter(_BORROWED_GIDS)
        self._by_file: dict[str, Tileset] = {}

    def add(self, node: Element, folder: Path, *, borrowed: bool = False) -> Tileset:
        """Adds a map's <tileset>. With `borrowed` it is a template's, and gets new gids."""
        source = node.get("source")
        place = f"tileset {quoted(source or node.get('name', ''))}"
        with at(place):
            first_gid = whole(node, "firstgid", 1, 1, TILE_BITS)
            if not source:
                tileset = Tileset.read(node, first_gid, place, folder)
            elif (path := self._sources.find(folder, source)) is None:
                tileset = Tileset.read(Element("tileset"), first_gid, place, folder)
                # Tiled has a tileset of its own, for the rules of automapping.
                tileset.lacks_images = source.startswith((":/", "qrc:"))
                tileset.is_missing = not tileset.lacks_images
            elif borrowed and identity(path) in self._by_file:
                return self._by_file[identity(path)]
            else:
                root = self._sources.document(path, "tileset")
                tileset = self._by_file[identity(path)] = Tileset.read(
                    root, first_gid, place, path.parent
                )
            if borrowed:
                tileset.first_gid = next(self._spare_gids, 0)
                if not tileset.first_gid:
                    raise SkirmishError("templates bring in too many. Add it to the map in Tiled.")
        for image in tileset.node.iter("image"):  # even those that the map has no use for yet
            written = image.get("source", "").strip().replace("\\", "/")
            if picture := beside(tileset.folder, written):
                note_input(referred(tileset.folder, written, picture, Purport.IMAGE))
        name = tileset.node.get("name", "").strip()[:_LONGEST_LABEL] or "tileset"
        self._names[fold(name)] += 1
        tileset.label = name + (f" ({count})" if (count := self._names[fold(name)]) > 1 else "")
        insort(self._all, tileset, key=_first_gid)
        return tileset

    def owner(self, gid: int) -> Tileset | None:
        """The tileset of a gid that has no flip bits."""
        before = bisect_right(self._all, gid, key=_first_gid)
        return self._all[before - 1] if before else None

    def plain(self, gids: Iterable[int]) -> list[Element]:
        """Inline tilesets with just what these tiles need. An image's `source` is its index."""
        wanted: dict[int, set[int]] = defaultdict(set)
        for gid in gids:
            if tileset := self.owner(gid):
                wanted[id(tileset)].add(gid - tileset.first_gid)
        for tileset in self._all:
            if tileset.is_missing and (id(tileset) in wanted or not wanted):
                raise SkirmishError(
                    f"{tileset.place}: there is no such file. Copy it, with its images, to that"
                    " place, or embed it in the map in Tiled."
                )
            if tileset.is_missing:
                self._sources.warn(f"The {tileset.place} is missing, but the map does not use it.")
        return [self._plain(each, wanted[id(each)]) for each in self._all if id(each) in wanted]

    def _plain(self, tileset: Tileset, ids: set[int]) -> Element:
        with at(tileset.place):
            plain = element("tileset", firstgid=tileset.first_gid)
            frames = {
                number: _frames(tile)
                for number in sorted(ids)
                if (tile := tileset.tiles.get(number)) is not None
                and tile.find("animation") is not None
            }
            ids = ids.union(frame for each in frames.values() for frame, _ in each)
            self._add_sheet(plain, tileset, max(ids))
            for number in sorted(ids & tileset.tiles.keys()):
                image = self._image(tileset, tileset.tiles[number])
                if image is not None or number in frames:
                    plain.append(_plain_tile(number, image, frames.get(number, [])))
            return plain

    def _image(self, tileset: Tileset, owner: Element) -> int | None:
        node = owner.find("image")
        if node is None:
            return None
        image = self._images.add(node, tileset.folder)
        tileset.lacks_images |= image is None
        return image

    def _add_sheet(self, plain: Element, tileset: Tileset, last_id: int) -> None:
        image = self._image(tileset, tileset.node)
        if image is None:
            return
        sizes = {
            "tilewidth": whole(tileset.node, "tilewidth", None, 1, MAX_TILE_SIDE),
            "tileheight": whole(tileset.node, "tileheight", None, 1, MAX_TILE_SIDE),
            "margin": whole(tileset.node, "margin", least=0),
            "spacing": whole(tileset.node, "spacing", least=0),
        }
        tile_width, tile_height, margin, spacing = sizes.values()
        # The real size, whatever was declared; less a margin, which pytmx wrongly adds.
        width, height = (max(side - margin, 0) for side in self._images.pictures[image].size)
        columns = max(1, (width + spacing) // (tile_width + spacing))
        rows = min(last_id // columns + 1, (height + spacing) // (tile_height + spacing))
        self.allowance.spend(columns * rows * TILE_BYTES)
        plain.attrib.update({key: str(size) for key, size in sizes.items()})
        height = rows * (tile_height + spacing) - spacing
        plain.append(element("image", source=image, width=width, height=height))


def _plain_tile(number: int, image: int | None, frames: list[tuple[int, int]]) -> Element:
    tile = element("tile", id=number)
    if image is not None:
        tile.append(element("image", source=image))
    animation = SubElement(tile, "animation")
    animation.extend([element("frame", tileid=frame, duration=time) for frame, time in frames])
    return tile


def _frames(tile: Element) -> list[tuple[int, int]]:
    """Each frame's tile id and milliseconds."""
    with at(f"tile {tile.get('id')}"):
        return [
            (whole(frame, "tileid", None, 0, TILE_BITS), whole(frame, "duration", least=0))
            for frame in tile.iterfind("animation/frame")
        ]
