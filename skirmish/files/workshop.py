"""A folder in which to make maps and scenarios. Nothing in it names a path outside it."""

import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

from skirmish.resources import data_dir

GRIDS = ("square", "hex")
PROJECT, MAP, SCENARIO = "skirmish.tiled-project", "map.tmx", "scenario.toml"

_SCHEMA = "scenario.schema.json"
_SCENARIO = f"""#:schema ./{_SCHEMA}
# Proofread this with `skirmish check {SCENARIO}`, and play it with `skirmish play {SCENARIO}`.
# From the map it takes the ground, spawns, zones and events, but no title, rules or objectives.

title = "A new battle"
briefing = "Hold the middle of the road for three rounds, or rout the enemy."
map = "{MAP}"
rules = "skirmish"
rounds = 20

# A side fields the figures that its spawns on the map describe, unless it lists its own:
#   figures = [{{ name = "Ivo", profile = "archer", token = "ivo.png" }}]

[[sides]]
name = "red"
player = "human"
objectives = ["rout", {{ kind = "hold", zone = "middle", rounds = 3 }}]

[[sides]]
name = "blue"
player = "normal"
objectives = ["rout", {{ kind = "hold", zone = "middle", rounds = 3 }}]
"""


def workshop_files(grid: str) -> dict[str, bytes]:
    """Each file's content, by its name in the folder."""
    maps, tiles = data_dir("maps"), data_dir("assets") / "tiles"
    starter = (maps / "starters" / f"{grid}.tmx").read_bytes()
    starter = starter.replace(b'"../../assets/tiles/', b'"tiles/')
    project = json.loads((maps / PROJECT).read_bytes()) | {"folders": ["."]}
    files = {
        SCENARIO: _SCENARIO.encode(),
        MAP: starter.replace(b'"../templates/', b'"templates/'),
        PROJECT: f"{json.dumps(project, indent=2)}\n".encode(),
        _SCHEMA: (data_dir("docs") / _SCHEMA).read_bytes(),
    }
    for path in sorted([*maps.glob("templates/*"), *maps.glob("extensions/*")]):
        files[path.relative_to(maps).as_posix()] = path.read_bytes()
    for tileset in sorted((tiles / grid).glob("*.tsx")):
        for path in (tileset, *_images_of(tileset)):
            files[f"tiles/{path.resolve().relative_to(tiles.resolve()).as_posix()}"] = (
                path.read_bytes()
            )
    return files


def _images_of(tileset: Path) -> list[Path]:
    images = fromstring(tileset.read_bytes()).iter("image")
    return [tileset.parent / image.attrib["source"] for image in images]
