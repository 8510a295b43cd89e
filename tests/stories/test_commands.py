import json
from pathlib import Path

import pytest

from skirmish.cli import main
from tests.stories.conftest import FARM, ROAD

NIGHT = """darkness = true
board.rows = ["......", "......", "......"]
sides = [{ name = "red", figures = [{ profile = "orc" }] }, { name = "blue" }]
"""


def test_check_tells_the_ways_through_a_campaign(written, capsys):
    assert main(["check", str(written()), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert [battle["lost"]["next"] for battle in found["battles"]] == ["end", "end"]
    assert found["points"]["red"] == sum(member["points"] for member in found["company"])
    assert main(["check", str(written())]) == 0
    text = capsys.readouterr().out
    assert "If won   bridge" in text
    assert f"Points   red {found['points']['red']}, blue {found['points']['blue']}" in text


def test_check_refuses_a_faulty_campaign(written, capsys):
    assert main(["check", str(written(road=ROAD.replace("farm", "fram")))]) == 2
    assert "line 6" in capsys.readouterr().err


def test_list_has_the_campaigns(capsys):
    assert main(["list", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["campaigns"] == ["company", "tin-bell"]


def test_a_command_for_one_battle_says_what_to_do_with_a_campaign(written, tmp_path, capsys):
    for campaign in (str(written()), "tin-bell"):
        assert main(["render", campaign, "--out", str(tmp_path / "road.png")]) == 2
        assert "skirmish campaign" in capsys.readouterr().err


@pytest.mark.parametrize("battle", ["road.toml/Bridge", "road.toml/2", "road.zip/bridge"])
def test_one_battle_is_proofread_with_all_who_have_joined(written, tmp_path, capsys, battle):
    road = ROAD.replace('"red"', '"blue"') + 'title = "Dusk"\njoins = [{ name = "Edda" }]\n'
    path = written(road=road, farm=FARM.replace('"red"\n', '"red"\nbudget = 50\n'), bridge=NIGHT)
    assert main(["pack", str(path), "--out", str(tmp_path / "road.zip")]) == 0
    capsys.readouterr()
    assert main(["check", str(tmp_path / battle), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["title"], found["darkness"]) == ("Dusk", True)
    assert [side["player"] for side in found["sides"]] == ["normal", "human"]
    assert {"Ivo", "Edda"} <= {each["name"] for each in found["figures"] if each["side"] == "blue"}


def test_the_commands_for_a_scenario_take_one_battle(written, tmp_path, capsys):
    farm = str(written() / "farm")
    batch = ["--games", "1", "--jobs", "1", "--json"]
    assert main(["compare", farm, "--vary", "Ivo.level=1,5", *batch]) == 0
    assert len(json.loads(capsys.readouterr().out)["variants"]) == 2
    assert main(["odds", farm, "Ivo", "Grak", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["kind"] == "shoot"
    assert main(["render", farm, "--out", str(tmp_path / "farm.png")]) == 0
    assert main(["play", farm, "--text", "--players", "easy", "--seed", "1"]) == 0
    assert "Ivo" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "file", "said"),
    [
        ("check", "road.toml/brige", 'Did you mean "bridge"?'),
        ("check", "farm.toml", "name CAMPAIGN/farm"),
        ("check", ".", "this is a folder. Choose from: bridge.toml, farm.toml"),
        ("check", "road.zip/old/farm.toml", 'Did you mean "road.zip/farm.toml"?'),
        ("check", "ivo.png", "this is a picture"),
        ("replay", "road.zip", "this is a pack, and not a saved battle"),
        ("replay", "farm.toml", "not a saved battle. Fight it with `skirmish play`"),
    ],
)
def test_the_wrong_file_is_named_for_what_it_is(written, monkeypatch, capsys, command, file, said):
    monkeypatch.chdir(written().parent)
    Path("ivo.png").write_bytes(b"\x89PNG")
    assert main(["pack", "road.toml", "--out", "road.zip"]) == 0
    assert main([command, file]) == 2
    assert said in capsys.readouterr().err
