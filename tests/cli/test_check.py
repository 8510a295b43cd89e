import json
from pathlib import Path

import pytest
from PIL import Image

import skirmish
from skirmish.bots.driver import Driver
from skirmish.cli import main
from tests.scenario.samples import FULL, built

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


def test_a_save_says_who_stands_where_now(tmp_path, capsys):
    bands = [{"profile": "swordsman", "count": 2}]
    battle, path = skirmish.Battle(built(bands, bands), seed=1), tmp_path / "a.skirmish"
    driver = Driver(battle, ["easy", "easy"])
    while all(figure.fate is None for figure in battle.state.figures.values()):
        assert driver.step()
    skirmish.save(battle, path)
    found = checked(path, capsys)
    assert found["now"] == [
        {"name": each.name, "side": each.side, "cell": list(each.at), "health": each.health}
        for each in battle.state.on_board()
    ]
    assert len(found["now"]) < len(found["figures"])


def test_points_are_given_by_side(ford, capsys):
    found = checked(ford, capsys)
    costs = [figure["points"] for figure in found["figures"]]
    assert found["points"] == {"red": sum(costs[:3]), "blue": costs[3]}
    assert "now" not in found


def test_a_warband(tmp_path, capsys):
    path = tmp_path / "watch.toml"
    path.write_text('figures = [{ profile = "swordsman", count = 3, skills = { pike = 4 } }]')
    found = checked(path, capsys)
    assert (found["name"], found["points"]) == ("watch", 60)
    assert [figure["skills"] for figure in found["figures"]] == [{"pike": 4}] * 3
    assert main(["check", str(path)]) == 0
    assert "3 figures, for 60 points" in capsys.readouterr().out
    path.write_text('name = "Watch"\nfigures = [{ profile = "ork" }]')
    assert main(["check", str(path)]) == 2
    assert "line 2" in capsys.readouterr().err


@pytest.mark.skipif(not OUTSIDE_MAPS.is_dir(), reason="the collection of maps is not here")
def test_maps_give_their_expected_answers(capsys):
    answers = sorted(OUTSIDE_MAPS.rglob("*.expected.json"))
    assert answers
    for answer in answers:
        stem = answer.name.removesuffix(".expected.json")
        paths = (answer.with_name(stem + suffix) for suffix in (".tmx", ".tmj", ".json"))
        found = checked(next(path for path in paths if path.exists()), capsys)
        assert json.loads(answer.read_text()).items() <= found.items(), stem


def test_it_shows_a_habit_and_sends_a_table_of_skill_to_skills(tmp_path, capsys):
    assert main(["check", "arena"]) == 0
    assert "guards-last-aim" in capsys.readouterr().out
    (tmp_path / "band.toml").write_text("figures = [{ skill = { spear = 4 } }]")
    assert main(["check", str(tmp_path / "band.toml")]) != 0
    assert "write `skills`" in capsys.readouterr().err


PROOFS = """
darkness = true
defender = "blue"
encounter_distance = true
surprise = { by = "red", distraction = 2 }
rules = { preset = "crt", exhaustion = "die", weapon_effects = true, table = "grim.toml" }
legend = { m = "mud" }
board = { rows = ["..m.........", "............"] }
terrains.mud = { cost = 3, unstable = true }
weapons.glaive = { bands = { MR = "-20%", LR = "ideal" }, size = "large" }
spells.zap = { effects = ["harm 2"] }
[[sides]]
figures = [{ name = "Ann", weapons = ["glaive"], armour = { head = "plate" }, dex = 15 }]
[[sides]]
figures = [{ name = "Bo", class = "magic-user", spells = ["zap"] }]
[[events]]
when = { round = 2 }
do = [
  { harm = "d6+1", on = "Bo" },
  { change = "Ann", level = 4 },
  { objectives = "survive 5", side = "blue" },
  { arrive = [{ name = "Grak", profile = "orc" }], side = "blue", at = [5, 0] },
]
"""


def test_it_shows_all_that_an_author_proofreads(tmp_path, capsys):
    (tmp_path / "grim.toml").write_text('[columns]\n"1:1" = "- S S W K K"\n"2:1" = "S W X K K K"')
    (path := tmp_path / "proofs.toml").write_text(PROOFS)
    found = checked(path, capsys)
    assert found["rules_changed"] == {
        "table": "standard",
        "exhaustion": "column",
        "weapon_effects": False,
    }
    assert (found["darkness"], found["defender"]) == (True, "blue")
    assert found["surprise"] == {"by": "red", "distraction": 2}
    assert found["table"] == {"1:1": list("-SSWKK"), "2:1": list("SWXKKK")}
    assert main(["check", str(path)]) == 0
    text = " ".join(capsys.readouterr().out.split())
    for part in (
        *("Darkness", "Defender blue", "red lies in wait, with a distraction of 2", "rolled"),
        *('exhaustion = "die", where the preset has "column"', "weapon_effects = true"),
        *("table grim d6 1:1 2:1 1 - S 2 S W", "glaive – −20% ideal – large", "mud cost 3, unst"),
        *("plate (head); dex 15", "takes 2 damage", "Grak for blue", "harm Bo by 1d6 + 1"),
        *("change Ann (level = 4)", "new objectives (Survive"),
    ):
        assert part in text


def test_what_is_usual_is_not_listed(capsys):
    assert main(["check", "ford"]) == 0
    text = capsys.readouterr().out
    assert not any(part in text for part in ("the preset has", "Darkness", "Its own", "table"))


@pytest.mark.parametrize("layer", ["", '<layer width="2" height="1"><data encoding="csv">0,0'])
def test_an_empty_map_fails(tmp_path, capsys, layer):
    (path := tmp_path / "blank.tmx").write_text(
        '<map orientation="orthogonal" width="2" height="1" tilewidth="32" tileheight="32">'
        f"{layer and layer + '</data></layer>'}</map>"
    )
    assert main(["check", str(path), "--json"]) == 2
    assert "this map is empty" in capsys.readouterr().err


def test_a_token_is_given_by_its_name(tmp_path, capsys):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "ivo.png")
    (path := tmp_path / "band.toml").write_text('figures = [{ token = "ivo.png" }, {}]')
    assert [figure["token"] for figure in checked(path, capsys)["figures"]] == ["ivo.png", None]
    assert main(["check", str(path)]) == 0
    assert "token ivo.png" in capsys.readouterr().out
