"""A Tiled map as a quick battle, or as a whole scenario."""

import pytest

from skirmish import load_scenario
from skirmish.files.scenario import examine, read_document, scenario_from
from skirmish.model.body import Armour
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Ambush
from tests.scenario.samples import marker, refusal, write_map

YARD = ["........"] * 3 + ["...#...."]
CAST = [
    marker("spawn", (0, 0), "Aldric", side="Guard", profile="knight", level=7, look=""),
    marker("spawn", (0, 2), "Levy", side="Guard", profile="militia", weapons="pike, dagger"),
    marker("spawn", (0, 3), "Levy", side="Guard", profile="militia", armour={"head": "mail"}),
    marker("spawn", (7, 0), side="Raiders", profile="orc", count=2),
]


def findings(*args):
    return examine(read_document(write_map(*args)))


def test_a_bare_map_is_a_mirror_match_that_starts_on_the_spawns(tmp_path):
    spawns = [marker("spawn", (0, 1), side="red"), marker("spawn", (7, 1), side="blue")]
    found = findings(tmp_path, YARD, spawns)
    red, blue = found.scenario.figures[:6], found.scenario.figures[6:]
    assert [each.character.profile for each in red] == [each.character.profile for each in blue]
    assert (red[0].at, blue[0].at, found.warnings) == ((0, 1), (7, 1), ())


@pytest.mark.parametrize(("rows", "figures"), [(["."], 1), ([".."], 2), (["........"], 4)])
def test_a_cramped_map_shrinks_the_warbands(tmp_path, rows, figures):
    found = findings(tmp_path, rows)
    assert len(found.scenario.figures) == figures
    assert "cramped" in found.warnings[0]


def test_a_map_with_nowhere_to_stand_checks_but_does_not_play(tmp_path):
    assert findings(tmp_path, ["##"]).scenario.figures == ()
    assert "no room" in refusal(load_scenario, tmp_path / "yard.tmj")


def test_a_map_as_a_whole_scenario(tmp_path):
    gate = {"objective": "escape", "for": "raiders", "figures": 2, "rounds": 1}
    properties = {
        "Title": "The yard",
        "rules": "crt",
        "rules.exhaustion": "off",
        "surprise": "Raiders",
        "distraction": 3,
        "guard.objectives": "survive 8; slay Orc 1",
    }
    found = findings(tmp_path, YARD, [*CAST, marker("zone", (1, 0), "gate", **gate)], properties)
    scenario = found.scenario
    assert found.warnings == ()
    assert [s.name for s in scenario.figures] == ["Aldric", "Levy 1", "Levy 2", "Orc 1", "Orc 2"]
    aldric, pikeman, helmed, *_ = scenario.figures
    assert (aldric.character.level, pikeman.character.weapons) == (7, ("pike", "dagger"))
    assert (helmed.at, helmed.character.armour.head) == ((0, 3), Armour.MAIL)
    assert (scenario.title, scenario.surprise) == ("The yard", Ambush("Raiders", 3))
    assert (scenario.rules.melee, scenario.rules.exhaustion) == ("direct", "off")
    assert [side.objectives for side in scenario.sides] == [
        (Objective(Goal.SURVIVE, rounds=8), Objective(Goal.SLAY, figure="Orc 1")),
        (Objective(Goal.ROUT), Objective(Goal.ESCAPE, zone="gate", figures=2)),
    ]


def test_faults_in_a_map_name_their_layer_and_cell(tmp_path):
    faulty = marker("spawn", (3, 3), side="Guard", profile="nkight")
    message = refusal(findings, tmp_path, YARD, [*CAST, faulty], {"rounds": 0})
    assert 'map property "rounds"' in message
    assert 'Did you mean "knight"?' in message
    assert "[3, 3] is wall" in message
    assert message.count('layer "units"') == 2


def test_a_figure_needs_a_side(tmp_path):
    stray = marker("spawn", (4, 0), profile="ogre")
    assert "Give it a `side`" in findings(tmp_path, YARD, [*CAST, stray]).warnings[0]


def test_another_games_properties_are_only_warnings(tmp_path):
    spawn = marker("spawn", (0, 0), side="left", health=12.5, levle=2)
    found = findings(tmp_path, YARD, [spawn], {"darkness": 0.7, "music": "cave.ogg"})
    assert len(found.scenario.figures) == 12
    assert not found.scenario.darkness
    assert any('Did you mean "level"?' in warning for warning in found.warnings)


def test_a_scenario_file_uses_the_spawns_of_its_map(tmp_path):
    path = write_map(tmp_path, YARD, CAST)
    sides = [{"name": "guard", "figures": [{"name": "Wat"}]}, {"name": "raiders"}]
    figures = scenario_from({"map": str(path), "sides": sides}).figures
    assert [(s.name, s.at) for s in figures[:2]] == [("Wat", (0, 0)), ("Orc 1", (7, 0))]
