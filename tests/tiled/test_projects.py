"""A map means what Tiled shows for it, with the classes and enums of its project."""

import json

import pytest

from skirmish import SkirmishError
from tests.tiled.making import drawn, layer, load, properties, sheet, tag, things, tmx, write

GROUND = {
    "name": "Ground",
    "type": "enum",
    "storageType": "int",
    "values": ["open", "wall", "water"],
}
ROW = layer([[1, 2, 3]])


def member(name, value, kind="string", custom=None):
    return {"name": name, "type": kind, "value": value} | (
        {"propertyType": custom} if custom else {}
    )


def a_class(name, *members, **more):
    return {"name": name, "type": "class", "members": list(members)} | more


def project(folder, *types, folders=(".",)):
    write(folder, json.dumps({"folders": folders, "propertyTypes": types}), "game.tiled-project")


def strip(*children, **header):
    return tmx(*children, size=(3, 1), **header)


def numbered():
    def terrain(n):
        entry = tag("property", name="terrain", type="int", propertytype="Ground", value=n)
        return tag("tile", tag("properties", entry), id=n)

    return strip(sheet(*map(terrain, range(3))), ROW)


@pytest.mark.parametrize(
    ("folders", "name", "board"),
    [
        (["."], "map.tmx", ".#~"),
        (["levels"], "levels/one/map.tmx", ".#~"),
        (["levels"], "downloads/map.tmx", "..."),
    ],
)
def test_an_enum_resolves_through_the_project_that_holds_the_map(tmp_path, folders, name, board):
    project(tmp_path, GROUND, folders=folders)
    assert drawn(load(tmp_path, numbered(), name=name).board) == board


def test_a_tile_has_its_classs_defaults(tmp_path):
    project(tmp_path, GROUND, a_class("Rock", member("terrain", 1, "int", "Ground")))
    tiles = (
        tag("tile", id=0, type="Rock"),
        tag("tile", properties(terrain="rough"), id=1, type="Rock"),
    )
    assert drawn(load(tmp_path, strip(sheet(*tiles), ROW)).board) == "#,."


def test_a_json_class_property_has_its_defaults_and_enums(tmp_path):
    body = a_class("Body", member("solid", True, "bool"), member("type", 0, "int", "Ground"))
    project(tmp_path, GROUND, body)
    values = [{}, {"solid": False, "type": 2}]
    tiles = [
        {
            "id": n,
            "properties": [{"name": "b", "type": "class", "propertytype": "Body", "value": v}],
        }
        for n, v in enumerate(values)
    ]
    tileset = {"tilewidth": 16, "tileheight": 16, "image": "sheet.png", "tiles": tiles}
    write(tmp_path, json.dumps(tileset), "land.tsj")
    text = strip(tag("tileset", firstgid=1, source="land.tsj"), ROW)
    assert drawn(load(tmp_path, text).board) == "#~."


def test_layers_and_the_map_have_theirs_if_the_class_is_for_them(tmp_path):
    solid = member("solid", True, "bool")
    battle = a_class("battle", member("title", "Yard"), member("rounds", 0, "int"), useAs=["map"])
    project(
        tmp_path, a_class("A", solid, useAs=["layer"]), a_class("B", solid, useAs=["tile"]), battle
    )
    layers = layer([[1, 0, 0]], class_="A"), layer([[0, 1, 0]], class_="B")
    read = load(tmp_path, strip(sheet(), ROW, *layers, class_="battle"))
    assert (drawn(read.board), read.properties) == ("#..", {"title": "Yard"})


def test_an_objects_defaults_lie_beneath_its_template(tmp_path):
    project(tmp_path, a_class("spawn", member("side", "red"), member("profile", "orc")))
    write(tmp_path, tag("template", tag("object", properties(side="blue"))), "man.tx")
    text = strip(sheet(), ROW, things(tag("object", type="spawn", template="man.tx")))
    assert load(tmp_path, text).spawns[0].properties == {"side": "blue", "profile": "orc"}


@pytest.mark.parametrize("text", ["", "{", "[]", '{"propertyTypes": [3]}'])
def test_a_broken_project_is_named(tmp_path, text):
    write(tmp_path, text, "game.tiled-project")
    assert "game.tiled-project are not used" in load(tmp_path, numbered()).warnings[0]


def test_a_class_that_holds_itself_is_refused(tmp_path):
    project(tmp_path, a_class("Loop", member("again", {}, "class", "Loop")))
    with pytest.raises(SkirmishError, match="nested past the limit"):
        load(tmp_path, strip(sheet(), ROW, class_="Loop"))
