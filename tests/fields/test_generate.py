import json
from xml.etree.ElementTree import parse

import pytest

from skirmish.campaign.fields import GRIDS, make_field
from skirmish.campaign.fields.saving import TILES_FOLDER
from skirmish.campaign.missions import MISSIONS
from skirmish.cli import main
from skirmish.cli.generate import staged
from skirmish.files.scenario import examine, load_scenario, read_document, scenario_from


def generate(path, *options):
    return main(["generate", "--out", str(path), *options])


@pytest.mark.parametrize(("seed", "mission"), list(enumerate(MISSIONS)))
def test_the_file_holds_the_whole_mission(seed, mission, tmp_path):
    field, data = staged(make_field(seed, grid=list(GRIDS)[seed % 2]), MISSIONS[mission])
    (path := tmp_path / "battle.tmx").write_text(field.tmx(TILES_FOLDER, data), "utf-8")
    checked, meant = examine(read_document(path)), scenario_from(field.document(data))
    assert not checked.warnings
    for part in set(meant.__struct_fields__) - {"name", "zones"}:
        assert getattr(checked.scenario, part) == getattr(meant, part), part
    zones = [{name: set(x) for name, x in each.zones.items()} for each in (checked.scenario, meant)]
    assert zones[0] == zones[1]


def test_a_seed_gives_the_same_bytes_in_any_folder_with_all_that_tiled_needs(tmp_path, capsys):
    one, other = tmp_path / "one.tmx", tmp_path / "far" / "away" / "other.tmx"
    assert generate(one, "--seed", "9", "--grid", "HEX", "--mission", "hold", "--json") == 0
    told = json.loads(capsys.readouterr().out)
    assert generate(other, "--grid", "hex", "--mission", "hold", "--seed", str(told["seed"])) == 0
    assert one.read_bytes() == other.read_bytes()
    for tileset in (other.parent / x.get("source") for x in parse(other).iter("tileset")):
        assert (tileset.parent / parse(tileset).find("image").get("source")).is_file()
    assert load_scenario(other).title == told["title"]


def test_only_an_unchanged_generated_map_is_replaced(tmp_path, capsys):
    path = tmp_path / "battle.tmx"
    assert generate(path, "--seed", "1") == generate(path, "--seed", "2") == 0
    path.write_bytes(edited := path.read_bytes().replace(b'"red"', b'"gold"', 1))
    assert generate(path, "--seed", "2") != 0
    assert "may hold your own work" in capsys.readouterr().err
    assert path.read_bytes() == edited


@pytest.mark.parametrize(
    ("name", "options", "told"),
    [("a.png", [], "End it with .tmx"), ("a.tmx", ["--mission", "holt"], 'Did you mean "hold"')],
)
def test_a_faulty_request_writes_nothing(name, options, told, tmp_path, capsys):
    assert generate(tmp_path / "new" / name, *options) != 0
    assert told in capsys.readouterr().err
    assert not (tmp_path / "new").exists()
