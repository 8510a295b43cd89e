"""How terrain is written."""

from collections.abc import Mapping

from msgspec.structs import replace

from skirmish.board import Terrain
from skirmish.files.definitions.inheritance import LIKE, resolve_definitions
from skirmish.files.typed.shapes import Flag, Key, Keys, Named, Section, Whole

MOST_TERRAINS = 200  # a cell is one byte, and the built-ins need room too

TERRAINS = Named(
    Keys(
        {
            "like": LIKE,
            "cost": Key(Whole(1, 99), "the move that a step onto it takes"),
            "passable": Key(Flag(), "false where nothing can stand"),
            "blocks_lines": Key(Flag(), "whether it stops strikes, as a wall does"),
            "unstable": Key(Flag(), "whether it hinders those who stand in it"),
            "cover": Key(Flag(), "whether it hinders strikes into it from beyond contact"),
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
    passable = entry.get("passable", "cost" in entry or like.cost is not None)
    if "cost" in entry and not passable:
        (entry.place / "cost").error("nothing can step here. Remove `cost` or `passable`.")
    cost = entry.get("cost", like.cost or 1) if passable else None
    flags = {key: entry[key] for key in ("blocks_lines", "unstable", "cover") if key in entry}
    return replace(like, name=name, cost=cost, **flags)
