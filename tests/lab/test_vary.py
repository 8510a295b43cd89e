"""A varied key gives the very scenario that the file would, if it were written there."""

import pytest

from skirmish import SkirmishError, load_scenario
from skirmish.files.scenario import read_document
from skirmish.lab.comparison.variants import variants

RAID = """
rounds = 9
include = "homebrew.toml"
board = { rows = ["........", "...~....", "........"] }
zones.gate = { cells = [[7, 0]] }
# top
[weapons.pole]
like = "spear"
[[sides]]
Name = "red"
objectives = "hold gate 2; rout"
figures = [
  { name = "Ann", weapons = ["pole"], armour = "mail" },
  { profile = "swordsman", weapons = ["flail-2"] },
]
[[sides]]
figures = [
  { name = "Grak", profile = "orc", level = 5 },
  { profile = "orc", count = 2 },
  { profile = "swordsman" },
]
[[events]]
when = "round 3"
do = { arrive = { profile = "goblin" }, side = "blue", zone = "gate" }
"""
POLE = '[weapons.pole]\nlike = "spear"'


@pytest.fixture
def raid(tmp_path):
    (tmp_path / "homebrew.toml").write_text('weapons.flail-2 = { like = "mace", sharp = true }')
    (tmp_path / "raid.toml").write_text(RAID)
    return tmp_path / "raid.toml"


def varied(path, *keys):
    return [variant.scenario for variant in variants(read_document(path), None, keys)]


@pytest.mark.parametrize(
    ("vary", "old", "new"),
    [
        ("ROUNDS=same,4", "rounds = 9", "rounds = 4"),
        ("darkness=no,yes", "# top", "darkness = true"),
        ("surprise=none,blue", "# top", 'surprise = "blue"'),
        ('surprise=none,{by="red",distraction=2}', "# top", "surprise={by='red',distraction=2}"),
        ("pole.size=same,small", POLE, f"{POLE}\nsize = 'small'"),
        (
            "weapons.spear.size=same,small",
            POLE,
            f"[weapons.spear]\nlike='spear'\nsize='small'\n{POLE}",
        ),
        (
            "flail-2.size=same,small",
            POLE,
            f"{POLE}\n[weapons.flail-2]\nlike='flail-2'\nsize='small'",
        ),
        ("water.cost=same,4", "# top", "terrains.water = { like = 'water', cost = 4 }"),
        ("orc.count=2,4", "count = 2", "count = 4"),
        ("Orc.level=same,4", "count = 2", "count = 2, level = 4"),
        ("orc.at=same,[5,2]", "count = 2", "count = 2, at = [5, 2]"),
        ("sides.blue.figures.2.count=2,1", "count = 2", "count = 1"),
        ("sides.2.figures.grak=same,none", '{ name = "Grak", profile = "orc", level = 5 },', ""),
        ("blue.swordsman.level=same,7", '"swordsman" }', '"swordsman", level = 7 }'),
        ("goblin.count=1,3", '"goblin"', '"goblin", count = 3'),
        ("goblin.level=1,3", '"goblin"', '"goblin", level = 3'),
        ("Ann.armor.head=mail,none", '"mail"', '{ torso = "mail", arms = "mail", legs = "mail" }'),
        ("red.objectives.1.rounds=2,5", "gate 2", "gate 5"),
        ("events.1.when.round=3,6", "round 3", "round 6"),
    ],
)
def test_a_key_varies_as_if_the_file_said_so(raid, vary, old, new):
    baseline, changed = varied(raid, vary)
    assert baseline == load_scenario(raid) != changed
    raid.write_text(RAID.replace(old, new))
    assert changed == load_scenario(raid)


def test_one_band_varies_and_the_others_stay(raid):
    before, after = (each.weapons["pole"] for each in varied(raid, "pole.bands.SR=same,-70%"))
    assert after.bands[0].steps == 7
    assert (after.bands[1:], after.ideal) == (before.bands[1:], before.ideal)


def test_the_narrowest_name_wins_and_a_group_follows_its_count(raid):
    *_, last = varied(raid, "Orc 1.level=9", "orc.level=8", "blue.level=7", "orc.count=2,3")
    assert [f.character.level for f in last.figures if f.side == "blue"] == [7, 9, 8, 8, 7]


@pytest.mark.parametrize(
    ("keys", "mend"),
    [
        (["rouns=1,2"], 'Did you mean "rounds"'),
        (["rounds=0,1"], "from 1 to 10,000"),
        (["darkness=none,true"], "true or false"),
        (["weapons.sper.size=small,large"], 'Did you mean "spear"'),
        (["pole.sise=small,large"], 'Did you mean "size"'),
        (["pole.traits=none,slashng"], 'Did you mean "slashing"'),
        (["pike.size=small,large"], "gives the same battle"),
        (["pole.size=small,large", "weapons.pole.size=small,large"], "given twice"),
        (["swordsman.count=1,2"], "sides.1.figures.2.count, sides.2.figures.3.count"),
        (["events.2.repeat=true,false"], "Choose from: 1."),
        (["red.team=a,b"], "cannot be compared"),
        (["Ann.weapons=[sword,axe"], "not TOML"),
    ],
)
def test_a_fault_is_one_line_with_its_mend(raid, keys, mend):
    with pytest.raises(SkirmishError, match=r"\A--vary.*\Z") as refusal:
        varied(raid, *keys)
    assert mend in str(refusal.value)


def test_a_varied_player_takes_the_seat(run, duel):
    found = run("compare", duel, "--vary", "blue.player=random,easy", "--games", 2)
    assert [variant["players"][1] for variant in found["variants"]] == ["random", "easy"]
    assert "--players" in run(
        "compare", duel, "--vary", "blue.player=random,easy", "--players", "easy", status=2
    )
