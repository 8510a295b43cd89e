"""How terrain is written."""

from collections.abc import Mapping

from msgspec.structs import replace

from skirmish.board import Terrain
from skirmish.board.board import MAX_HEIGHT
from skirmish.files.definitions.inheritance import LIKE, resolve_definitions
from skirmish.files.typed.shapes import Flag, Key, Keys, Named, Section, Whole

MOST_TERRAINS = 200  # a cell is one byte, and the built-ins need room too

_AS_WRITTEN = ("blocks_lines", "unstable", "cover", "height", "door", "deadly")

TERRAINS = Named(
    Keys(
        {
            "like": LIKE,
            "cost": Key(Whole(1, 99), "the move that a step onto it takes"),
            "passable": Key(Flag(), "false where nothing can stand"),
            "blocks_lines": Key(Flag(), "whether it stops strikes, as a wall does"),
            "unstable": Key(Flag(), "whether it hinders those who stand in it"),
            "cover": Key(Flag(), "whether it hinders strikes into it from beyond contact"),
            "height": Key(Whole(0, MAX_HEIGHT), "how high it stands"),
            "door": Key(Flag(), "whether it opens and shuts; it starts shut unless it has a cost"),
            "deadly": Key(Flag(), "whether a figure that is pushed into it is out"),
        }
    ),
    most=MOST_TERRAINS,
)


def terrains_from(
    entries: Mapping[str, Section], known: Mapping[str, Terrain]
) -> dict[str, Terrain]:
    return resolve_definitions(entries, known, "terrain", _terrain)


def _terrain(name: str, entry: Section, like: Terrain | None) -> Terrain:
    like = like or Terrain(name)
    new_door = entry.get("door", False) and not like.door
    passable = entry.get("passable", "cost" in entry or not (new_door or like.cost is None))
    if "cost" in entry and not passable:
        (entry.place / "cost").error("nothing can step here. Remove `cost` or `passable`.")
    if entry.get("deadly") and passable:
        (entry.place / "deadly").error("nothing could stand in it. Add passable = false.")
    cost = entry.get("cost", like.cost or 1) if passable else None
    changes = {key: entry[key] for key in _AS_WRITTEN if key in entry}
    terrain = replace(like, name=name, cost=cost, **changes)
    if terrain.door and "blocks_lines" not in entry:
        terrain = replace(terrain, blocks_lines=not passable)
    return replace(terrain, deadly=False) if passable else terrain
