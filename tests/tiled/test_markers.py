import json

import pytest

from tests.tiled.making import (
    chunk,
    chunked,
    hexes,
    layer,
    load,
    properties,
    sheet,
    tag,
    things,
    tmx,
    write,
)

GROUND = layer([[1] * 5] * 5)


def field(*children, tiles=None, **header):
    return tmx(tiles or sheet(), GROUND, *children, size=(5, 5), **header)


@pytest.mark.parametrize(
    ("attributes", "tileset", "cell"),
    [
        ({"width": 32, "height": 32}, {}, (3, 3)),
        ({"width": 16, "height": 16, "rotation": 90}, {}, (1, 2)),
        ({"width": 16, "height": 16, "rotation": 180}, {}, (1, 1)),
        ({"gid": 1}, {}, (2, 1)),
        ({"gid": 0xC0000001, "width": 48, "height": 48}, {}, (3, 0)),
        ({"gid": 1, "rotation": 90}, {}, (2, 2)),
        ({"gid": 1}, {"objectalignment": "topright"}, (1, 2)),
        ({"x": -1}, {}, (-1, 2)),
    ],
)
def test_a_spawn_is_in_the_cell_of_its_centre(tmp_path, attributes, tileset, cell):
    spawn = tag("object", **{"type": "spawn", "x": 32, "y": 32} | attributes)
    assert load(tmp_path, field(things(spawn), tiles=sheet(**tileset))).spawns[0].cell == cell


def test_offsets_of_groups_and_cropping_move_a_spawn(tmp_path):
    spawn = things(tag("object", id=7, class_="Spawn", x=0.5), offsetx=-16.75, name="units")
    group = tag("group", spawn, offsetx=-16, offsety=100, visible=0)
    text = tmx(sheet(), chunked(chunk([[1] * 5] * 5, -4, 3)), group, infinite=1)
    assert load(tmp_path, text).spawns[0].place == 'layer "units", object 7, cell [1, 3]'


def test_a_hex_holds_the_points_within_its_outline(tmp_path):
    points = [(8, 15), (1, 15), (15, 15), (15, 11)]
    spawns = things(*(tag("object", type="spawn", x=x, y=y) for x, y in points))
    found = [spawn.cell for spawn in load(tmp_path, field(spawns, **hexes())).spawns]
    assert found == [(0, 0), (-1, 1), (0, 1), (0, 0)]


@pytest.mark.parametrize("form", ["xml", "json"])
def test_an_object_overrules_its_template_which_overrules_its_tile(tmp_path, form):
    inherited = properties(side="red", profile="orc", level=1, armour={"head": "mail"})
    write(tmp_path, sheet(tag("tile", inherited, id=2, type="spawn")), "kit/men.tsx")
    template = tag(
        "template",
        tag("tileset", firstgid=5, source="men.tsx"),
        tag("object", properties(side="blue", level=2), gid=7, name="Wat", x=70),
    )
    if form == "json":
        values = [{"name": "side", "value": "blue"}, {"name": "level", "value": 2}]
        thing = {"gid": 7, "name": "Wat", "properties": values}
        template = json.dumps({"tileset": {"firstgid": 5, "source": "men.tsx"}, "object": thing})
    write(tmp_path, template, "kit/man.tx")
    own = properties(level=3, armour={"legs": "plate"})
    loaded = load(tmp_path, field(things(tag("object", own, template="kit/man.tx", x=16, y=16))))
    (spawn,) = loaded.spawns
    assert (spawn.name, spawn.side, spawn.cell) == ("Wat", "blue", (1, 0))
    armour = {"head": "mail", "legs": "plate"}
    assert spawn.properties == {"side": "blue", "profile": "orc", "level": 3, "armour": armour}
    assert len(loaded.art.layers) == 1  # its picture is not scenery


def test_a_missing_template_is_a_warning(tmp_path):
    loaded = load(tmp_path, field(things(tag("object", template="gone.tx"))))
    assert '"gone.tx" is missing' in loaded.warnings[0]


@pytest.mark.parametrize(
    ("shape", "attributes", "picture"),
    [
        ("", {"x": 16, "y": 16, "width": 32, "height": 16}, "..... .xx.. ..... ..... ....."),
        (
            "",
            {"x": 16, "y": 16, "width": 32, "height": 16, "rotation": 90},
            "..... x.... x.... ..... .....",
        ),
        ("", {"x": -500, "y": 64, "width": 532, "height": 900}, "..... ..... ..... ..... xx..."),
        ("", {"x": 17, "y": 1, "width": 3, "height": 3}, ".x... ..... ..... ..... ....."),
        ("", {"x": 900, "width": 30, "height": 30}, "..... ..... ..... ..... ....."),
        (tag("point"), {"x": 70, "y": 3}, "....x ..... ..... ..... ....."),
        (tag("ellipse"), {"width": 80, "height": 80}, ".xxx. xxxxx xxxxx xxxxx .xxx."),
        (tag("capsule"), {"y": 5, "width": 80, "height": 38}, ".xxx. xxxxx .xxx. ..... ....."),
        (tag("polygon", points="0,0 50,0 0,50"), {"x": 16}, ".xxx. .xx.. .x... ..... ....."),
        (
            tag("polyline", points="0,0 32,0 32,32"),
            {"x": 8, "y": 8},
            "xxx.. ..x.. ..x.. ..... .....",
        ),
    ],
)
def test_a_zone_covers_the_cells_whose_centres_it_holds(tmp_path, shape, attributes, picture):
    zone = things(tag("object", shape, type="zone", name="ford", **attributes))
    cells = load(tmp_path, field(zone)).zones[0].cells
    rows = ["".join(".x"[(x, y) in cells] for x in range(5)) for y in range(5)]
    assert " ".join(rows) == picture
