import json
from pathlib import Path

import pytest

import skirmish
from skirmish.cli import main
from tests.scenario.samples import FULL

OUTSIDE_MAPS = Path(__file__).parents[3] / "shared" / "tiled"


def checked(file, capsys):
    assert main(["check", str(file), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture
def ford(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text(FULL, encoding="utf-8")
    return path


def test_json(ford, capsys):
    found = checked(ford, capsys)
    assert (found["grid"], found["stagger"]) == ("hex", {"axis": "y", "index": "odd"})
    assert (found["width"], found["height"], found["warnings"]) == (8, 3, [])
    assert found["terrain"][1][:5] == ["open", "rough", "water", "cover", "chasm"]
    aldric = {"name": "Aldric", "side": "red", "cell": [1, 2], "level": 3, "class": "magic-user"}
    assert aldric.items() <= found["figures"][0].items()


def test_text(ford, capsys):
    assert main(["check", str(ford)]) == 0
    text = capsys.readouterr().out
    assert all(part in text for part in ("8 × 3 hexes", "1 mud", "Reeve 2", "no warnings"))


def test_a_save_is_checked_as_its_scenario(ford, tmp_path, capsys):
    path = tmp_path / "ford.skirmish"
    skirmish.save(skirmish.Battle(skirmish.load_scenario(ford), seed=1), path)
    assert checked(path, capsys)["figures"] == checked(ford, capsys)["figures"]


@pytest.mark.skipif(not OUTSIDE_MAPS.is_dir(), reason="the collection of maps is not here")
def test_maps_give_their_expected_answers(capsys):
    answers = sorted(OUTSIDE_MAPS.rglob("*.expected.json"))
    assert answers
    for answer in answers:
        stem = answer.name.removesuffix(".expected.json")
        paths = (answer.with_name(stem + suffix) for suffix in (".tmx", ".tmj", ".json"))
        found = checked(next(path for path in paths if path.exists()), capsys)
        assert json.loads(answer.read_text()).items() <= found.items(), stem
