import pytest

from tests.tiled.making import layer, load, properties, sheet, tag, things, tmx


def with_object(folder, kind, **values):
    thing = tag("object", properties(**values), id=4, type=kind, x=20, y=4)
    return load(folder, tmx(sheet(), layer([[1] * 3] * 2), things(thing))).warnings


def with_tile(folder, legend=None, **values):
    tiles = sheet(tag("tile", properties(**values), id=1))
    return load(folder, tmx(tiles, layer([[1, 1, 1], [1, 1, 2]])), legend).warnings


@pytest.mark.parametrize(
    ("kind", "values", "meant"),
    [
        ("spawn.", {}, "spawn"),
        ("Spwan", {}, "spawn"),
        ("zoen", {}, "zone"),
        ("spawns", {"side": "red"}, "spawn"),
        ("spwn", {"profile": "orc"}, "spawn"),
        ("zones", {"objective": "hold"}, "zone"),
    ],
)
def test_a_mistyped_class_is_placed_and_mended(tmp_path, kind, values, meant):
    (warning,) = with_object(tmp_path, kind, **values)
    assert warning.startswith(f'layer "things", object 4, cell [1, 0]: the class "{kind}"')
    assert warning.endswith(f'Make its class "{meant}".')


@pytest.mark.parametrize("kind", ["Spawn", "spawner", "respawn", "pawn", "bone", "cone", "ozone"])
def test_another_games_classes_pass(tmp_path, kind):
    assert with_object(tmp_path, kind) == ()


@pytest.mark.parametrize("name", ["terain", "terrian", "Terrain:", "terrains"])
def test_a_mistyped_terrain_property_is_placed_and_mended(tmp_path, name):
    (warning,) = with_tile(tmp_path, **{name: "wall"})
    assert warning.startswith('layer "ground", cell [2, 1]')
    assert f'"{name}" is not used. Rename it "terrain"' in warning


def test_a_property_with_another_purpose_passes(tmp_path):
    assert with_tile(tmp_path, terrain_id=3) == ()
    assert with_tile(tmp_path, terrain="rough", terrain2="wall") == ()
    assert with_tile(tmp_path, {"terrains=wall": "wall"}, terrains="wall") == ()
