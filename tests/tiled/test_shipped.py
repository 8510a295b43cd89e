"""The game's own tilesets and templates are found wherever a map lies."""

import pytest

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.tiled import read_map
from skirmish.resources import data_dir
from tests.tiled.making import drawn, land, layer, load, tag, things, tmx, write

OURS = "../../assets/tiles/square/water.tsx"


def pond(source, side=64):
    tileset = tag("tileset", firstgid=1, source=source)
    return tmx(tileset, layer([[1, 1]]), size=(2, 1), tilewidth=side, tileheight=side)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_starter_reads_the_same_in_any_folder(tmp_path, grid):
    starter = data_dir("maps") / "starters" / f"{grid}.tmx"
    moved = write(tmp_path, starter.read_bytes())
    here, there = (read_map(path, terrains=catalogue.terrains()) for path in (starter, moved))
    assert (there.board, there.art, there.warnings) == (here.board, here.art, ())
    assert [(s.side, s.cell) for s in there.spawns] == [(s.side, s.cell) for s in here.spawns]


@pytest.mark.parametrize(
    ("source", "side"),
    [
        (OURS, 64),
        ("skirmish-tiles/square/water.tsx", 64),
        ("tiles/square/water.tsx", 64),
        (r"C:\Users\Ann\site-packages\skirmish\_data\Assets\Tiles\Square\Water.tsx", 64),
        ("/opt/skirmish/assets/tiles/square/water.tsx", 32),
    ],
)
def test_our_tileset_is_found_by_any_path(tmp_path, source, side):
    assert drawn(load(tmp_path, pond(source, side)).board) == "~~"


@pytest.mark.parametrize(("source", "side"), [("water.tsx", 64), ("art/water.tsx", 64), (OURS, 16)])
def test_a_missing_tileset_of_the_same_name_is_not_ours(tmp_path, source, side):
    with pytest.raises(SkirmishError, match="no such file"):
        load(tmp_path, pond(source, side))


def test_a_tileset_that_is_where_the_map_says_wins(tmp_path):
    write(tmp_path, land(), "tiles/square/water.tsx")
    assert drawn(load(tmp_path, pond("tiles/square/water.tsx")).board) == ".."


def test_a_tileset_beside_the_map_wins_only_if_it_is_cut_like_ours(tmp_path):
    write(tmp_path, land(), "water.tsx")
    assert drawn(load(tmp_path, pond(OURS)).board) == "~~"
    write(tmp_path, land(tilewidth=64, tileheight=64, tilecount=64), "water.tsx")
    assert drawn(load(tmp_path, pond(OURS)).board) == ".."


def test_our_templates_are_found(tmp_path):
    figure = tag("object", id=1, template="../maps/templates/blue-figure.tx")
    read = load(tmp_path, pond(OURS).replace("</map>", things(figure) + "</map>"))
    assert [spawn.side for spawn in read.spawns] == ["blue"]
