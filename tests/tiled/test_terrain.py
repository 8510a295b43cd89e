import pytest

from skirmish import SkirmishError
from tests.tiled.making import drawn, land, layer, load, properties, sheet, tag, things, tmx

FLOOR = layer([[1, 1, 1]], name="Floor")
SHAPE = tag("objectgroup", tag("object", width=16, height=16))


def strip(*children):
    return tmx(*children, size=(3, 1))


def test_the_topmost_visible_terrain_wins(tmp_path):
    layers = [layer([[3, 3, 3]]), layer([[2, 4, 0]]), layer([[1, 1, 1]], visible=0)]
    loaded = load(tmp_path, strip(land(), *layers))
    assert (drawn(loaded.board), loaded.inferred) == (",##", ())


def test_a_stated_void_is_not_filled_by_a_decoration(tmp_path):
    tiles = sheet(tag("tile", properties(Terrain=" VOID "), id=1))
    assert drawn(load(tmp_path, strip(tiles, layer([[1, 2, 0]]), FLOOR)).board) == "._."


@pytest.mark.parametrize(
    ("mark", "board", "sentence"),
    [
        (properties(collides=True), ".#.", "`collides`"),
        (properties(Solid="true"), ".#.", "`Solid`"),
        (properties(blocked=1), ".#.", "`blocked`"),
        (SHAPE, ".#.", "collision shape"),
        (properties(collides=False) + SHAPE, "...", "nothing is marked"),
        (tag("objectgroup"), "...", "nothing is marked"),
    ],
)
def test_walls_are_inferred_from_tiles(tmp_path, mark, board, sentence):
    text = strip(sheet(tag("tile", mark, id=1)), layer([[1, 2, 1]]), FLOOR)
    loaded = load(tmp_path, text)
    assert drawn(loaded.board) == board
    assert sentence in loaded.inferred[0]


@pytest.mark.parametrize("visible", [0, 1])
@pytest.mark.parametrize(
    ("name", "board"),
    [
        ("Collisions", ".#."),
        ("wall_2", ".#."),
        ("OuterWalls", ".#."),
        ("Wallpaper", "..."),
        ("no-collision", "..."),
    ],
)
def test_walls_are_inferred_from_layers(tmp_path, name, board, visible):
    tiles = layer([[0, 2, 0]], name=name, visible=visible)
    objects = things(tag("object", x=16, width=16, height=16), name=name, visible=visible)
    for walls in (tiles, objects, tag("group", layer([[0, 2, 0]]), name=name, visible=visible)):
        assert drawn(load(tmp_path, strip(sheet(), walls, FLOOR)).board) == board


def test_nothing_is_inferred_where_tiles_name_their_terrain(tmp_path):
    assert (
        drawn(load(tmp_path, strip(land(), FLOOR, layer([[0, 4, 0]], name="Walls"))).board) == "..."
    )


@pytest.mark.parametrize(
    ("contents", "board"),
    [
        (layer([[1, 0, 0]], name="Walls"), "#.."),
        (layer([[1, 1, 1]], name="Walls"), "..."),
        (tag("imagelayer", tag("image", source="sheet.png")), "..."),
        (things(tag("object", gid=1)), "..."),
        (layer([[0, 0, 0]]), "___"),
    ],
)
def test_a_map_without_ground_is_given_some_unless_it_is_blank(tmp_path, contents, board):
    assert drawn(load(tmp_path, strip(sheet(), contents)).board) == board


@pytest.mark.parametrize("word", ["Pond", "lake", "biome = LAKE", "wet", "deep_end", "7", "Extras"])
def test_a_legend_knows_layers_classes_and_values(tmp_path, word):
    values = properties(biome="Lake", wet=True, dry=False, more={"part": "deep end"}, depth=7)
    tiles = sheet(tag("tile", values, id=1, type="pond"))
    text = strip(tiles, FLOOR, layer([[0, 2, 0]], name="extras"))
    loaded = load(tmp_path, text, {word: "Water", "floor": "rough"})
    assert (drawn(loaded.board), loaded.warnings) == (",~,", ())


def test_a_legend_overrules_marks_and_reaches_objects(tmp_path):
    tiles = sheet(tag("tile", SHAPE, id=1, type="bush"))
    pit = things(tag("object", type="pit", x=40, y=8))
    text = strip(tiles, layer([[1, 2, 1]]), pit)
    assert drawn(load(tmp_path, text, {"bush": "cover", "pit": "void"}).board) == ".+_"


def test_slips_in_a_legend_are_reported(tmp_path):
    text = strip(sheet(), FLOOR)
    assert 'Did you mean "floor"?' in load(tmp_path, text, {"flor": "rough"}).warnings[0]
    with pytest.raises(SkirmishError, match=r'legend, "floor".*Did you mean "rough"'):
        load(tmp_path, text, {"floor": "ruogh"})


def named(*names):
    tiles = [tag("tile", properties(terrain=name), id=n) for n, name in enumerate(names)]
    return strip(sheet(*tiles), layer([[1, 2, 3]]))


@pytest.mark.parametrize("names", [("open", "wall", "lava"), ("grass", "sand", "watter")])
def test_an_unknown_terrain_is_refused_with_its_cell(tmp_path, names):
    with pytest.raises(SkirmishError, match=rf'"ground", cell \[2, 0\].*"{names[2]}" is not'):
        load(tmp_path, named(*names))


def test_another_games_terrains_are_warnings_until_a_legend_explains_them(tmp_path):
    text = named("grass", "forest", "water")
    loaded = load(tmp_path, text)
    assert (drawn(loaded.board), len(loaded.warnings)) == ("..~", 2)
    assert len(load(tmp_path, text, {"grass": "open"}).warnings) == 1
    loaded = load(tmp_path, text, {"grass": "open", "forest": "cover"})
    assert (drawn(loaded.board), loaded.warnings, loaded.inferred) == (".+~", (), ())
