"""Small scenarios and maps for these tests."""

import json

import pytest
from PIL import Image

from skirmish import SkirmishError
from skirmish.files.scenario import Document, examine, scenario_from

FULL = """\
title = "Café ford"
briefing = "Hold the crossing."
rules = { preset = "crt", exhaustion = "die", weapon_effects = true }
rounds = 4
darkness = true
surprise = { by = "red", distraction = 2 }
defender = "blue"

[board]
grid = "hex"
rows = ["..#.....", ".,~+:...", "....m..."]

[legend]
m = "mud"

[terrains.mud]
like = "water"
cost = 4

[zones.crossing]
from = [3, 0]
to = [4, 2]

[weapons.bill-hook]
bands = { MR = "-10%", LR = "ideal" }
sharp = true
traits = ["two-handed"]

[profiles.reeve]
like = "spearman"
armour = { head = "mail" }

[[sides]]
name = "red"
player = "human"
objectives = [{ kind = "hold", zone = "crossing", rounds = 3 }]
figures = [
  { name = "Aldric", profile = "swordsman", at = [1, 2], level = 3, class = "magic-user" },
  { profile = "reeve", count = 2 },
]

[[sides]]
name = "blue"
objectives = ["slay Aldric"]

[[sides.figures]]
name = "Duck"
size = "small"
weapons = ["bill-hook", "hand-axe"]
at = [7, 0]
"""


def document(red=({},), blue=({},), rows=("......",) * 4, grid="square", **keys):
    sides = [{"name": "red", "figures": list(red)}, {"name": "blue", "figures": list(blue)}]
    return {"board": {"grid": grid, "rows": list(rows)}, "sides": sides, **keys}


def built(*args, **keys):
    return scenario_from(document(*args, **keys))


def warnings_of(*args, **keys):
    return examine(Document(document(*args, **keys))).warnings


def refusal(function, *args, **keys):
    with pytest.raises(SkirmishError) as raised:
        function(*args, **keys)
    return str(raised.value)


def marker(kind, cell, name="", size=(1, 1), **properties):
    """An object that covers `size` cells."""
    (x, y), (width, height) = (16 * n for n in cell), (16 * n for n in size)
    box = {"x": x, "y": y, "width": width, "height": height}
    return {"type": kind, "name": name, **box, "properties": _properties(properties)}


def write_map(folder, rows, objects=(), properties=None):
    """A Tiled map: `.` is open ground and `#` a wall."""
    size = {"width": len(rows[0]), "height": len(rows)}
    tiles = [
        {"id": number, "image": "tile.png", "properties": _properties({"terrain": terrain})}
        for number, terrain in enumerate(("open", "wall"))
    ]
    tile_size = {"tilewidth": 16, "tileheight": 16}
    ground = [".#".index(mark) + 1 for row in rows for mark in row]
    numbered = [{"id": number, **item} for number, item in enumerate(objects, 1)]
    tiled = {
        "type": "map",
        "orientation": "orthogonal",
        **size,
        **tile_size,
        "properties": _properties(properties or {}),
        "tilesets": [{"firstgid": 1, "name": "t", "tilecount": 2, **tile_size, "tiles": tiles}],
        "layers": [
            {"type": "tilelayer", "name": "ground", **size, "data": ground},
            {"type": "objectgroup", "name": "units", "objects": numbered},
        ],
    }
    Image.new("RGB", (16, 16)).save(folder / "tile.png")
    path = folder / "yard.tmj"
    path.write_text(json.dumps(tiled))
    return path


def _properties(values):
    kinds = {str: "string", int: "int", bool: "bool", float: "float", dict: "class"}
    return [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()]
