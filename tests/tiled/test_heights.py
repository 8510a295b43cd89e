"""Heights and doors, and maps that use those words for something else."""

import pytest

from skirmish import SkirmishError
from skirmish.board import Terrain
from skirmish.files import catalogue
from skirmish.files.tiled import read_map
from tests.tiled.making import land, layer, properties, sheet, tag, things, tmx, write

GUIDE = {"skirmish-guide": True}
FLOOR = layer([[1, 2, 1]])


def read(folder, *children, legend=None, **own):
    path = write(folder, tmx(*children, size=(3, 1)))
    return read_map(path, terrains={**catalogue.terrains(), **own}, legend=legend)


def more(*tiles):
    """Tiles with these properties, from gid 5."""
    return sheet(*(tag("tile", properties(**p), id=n) for n, p in enumerate(tiles)), firstgid=5)


def row(loaded, key="name"):
    return [getattr(loaded.board.terrain((column, 0)), key) for column in range(3)]


@pytest.mark.parametrize(
    "marks",
    [
        layer([[0, 5, 5]]),
        layer([[0, 4, 4]], properties(Height="2")),
        layer([[0, 4, 4]], properties(height=2), visible=0),
        tag("group", properties(height=2.0), layer([[0, 4, 4]])),
        things(tag("object", properties(height=2), x=16, width=32, height=16)),
        things(properties(height=2), tag("object", x=16, width=32, height=16)),
    ],
)
def test_a_height_raises_whatever_terrain_is_there(tmp_path, marks):
    loaded = read(tmp_path, land(), more({"height": 2}), FLOOR, marks)
    assert (row(loaded), row(loaded, "height")) == (["open", "rough", "open"], [0, 2, 2])
    assert not loaded.warnings


def test_the_topmost_height_wins_and_a_tile_wins_over_its_layer(tmp_path):
    tiles = more({"height": 3, "facing": "Stone"}, {"height": 0})
    layers = layer([[4, 5, 4]], properties(height=1)), layer([[0, 0, 6]])
    loaded = read(tmp_path, land(), tiles, FLOOR, *layers, layer([[5, 5, 5]], visible=0))
    assert (row(loaded, "height"), row(loaded, "facing")[1]) == ([1, 3, 0], "stone")


@pytest.mark.parametrize("odd", [48, -1, 1.5, "tall", True])
def test_one_height_that_is_no_level_shows_that_none_is(tmp_path, odd):
    tiles = more({"height": 2}, {"height": odd}, {"height": 1, **GUIDE})
    loaded = read(tmp_path, land(), tiles, FLOOR, layer([[5, 6, 7]]))
    assert row(loaded, "height") == [0, 0, 1]
    assert "from 0 to 3" in loaded.warnings[0]


def test_heights_mean_nothing_on_another_games_map_or_where_the_legend_claims_them(tmp_path):
    tiles, marks = more({"height": 2}), layer([[0, 5, 0]])
    foreign = read(tmp_path, sheet(), tiles, FLOOR, marks)
    claimed = read(tmp_path, land(), tiles, FLOOR, marks, legend={"height=2": "wall"})
    assert foreign.board.is_flat and claimed.board.is_flat and row(claimed)[1] == "wall"


def test_guides_count_on_any_map_and_are_no_part_of_its_art(tmp_path):
    tiles = more({"terrain": "door", **GUIDE}, {"height": 1, **GUIDE}, {"collides": True})
    loaded = read(tmp_path, sheet(), tiles, layer([[1, 1, 7]]), layer([[5, 6, 0]]))
    assert (row(loaded), row(loaded, "height")) == (["door", "open", "wall"], [0, 1, 0])
    assert len(loaded.art.layers) == 1 and not any(row(loaded, "pictured"))


def test_tiles_may_be_doors(tmp_path):
    tiles = more({"terrain": "door"}, {"terrain": "Open door"})
    loaded = read(tmp_path, land(), tiles, layer([[5, 1, 6]]))
    assert (row(loaded, "cost"), row(loaded, "pictured")) == ([None, 1, 1], [True, False, True])


@pytest.mark.parametrize("other", [{}, {"terrain": "moor"}, {"terrain": "doors"}])
def test_another_games_door_counts_for_nothing_until_it_is_claimed(tmp_path, other):
    parts = more({"terrain": "door"}, other, {"collides": True}), layer([[5, 6, 7]])
    loaded = read(tmp_path, *parts)
    assert row(loaded) == ["open", "open", "wall"] and "[legend]" in loaded.warnings[-1]
    assert read(tmp_path, *parts, legend={"door": "door"}).board.terrain((0, 0)).door
    own = Terrain("door", 4)
    assert (
        read(tmp_path, *parts, legend={"collides": "wall"}, door=own).board.terrain((0, 0)) == own
    )


def test_a_slip_among_this_games_names_is_still_refused(tmp_path):
    with pytest.raises(SkirmishError, match='Did you mean "door"'):
        read(tmp_path, land(), more({"terrain": "doorr"}), layer([[1, 2, 5]]))
