"""Events and prizes as objects of a Tiled map."""

import pytest

from skirmish import Battle, load_scenario
from skirmish.files import catalogue
from skirmish.files.scenario import examine, read_document, scenario_from
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import Warband
from skirmish.model import events as e
from skirmish.model.objectives import Goal, Objective, Prize
from skirmish.model.triggers import Cue, When, Whom
from tests.scenario.samples import marker, refusal, write_map

ROWS = ["......#."] * 4
WREN = {"profile": "wizard", "traits": "leader,nimble", "spells": "mend", "wounds": "2"}
CAST = [
    marker("spawn", (0, 0), "Wren", side="red", **WREN),
    marker("spawn", (5, 3), "Grak", side="blue", profile="orc"),
]
AMBUSH = """say Don't move, "friend" {sic}
{ arrive = [
    { profile = "goblin", count = 2 }], side = "blue" }, { set = "sprung" }
Terrain rough
say = "Ha!", by = "Grak"
"""
STORY = [
    marker("event", (2, 1), "copse", (2, 1), when="start", do=AMBUSH),
    marker(
        "Event", (4, 0), when="enters", side="red", repeat=True, do="harm d4", **{"if": "sprung"}
    ),
    marker("prize", (3, 3), "idol"),
    marker("prize", (1, 3)),
    marker("prize", (2, 3)),
    marker("zone", (0, 0), "home", objective="fetch", prizes="2", rounds="", **{"for": "red"}),
]


def test_a_bare_map_tells_a_story(tmp_path):
    checked = examine(read_document(write_map(tmp_path, ROWS, CAST + STORY, {"morale": True})))
    scenario, wren = checked.scenario, checked.scenario.figures[0].character
    assert (checked.warnings, scenario.rules.morale) == ((), True)
    assert (wren.traits, wren.spells, wren.wounds) == (("leader", "nimble"), ("mend",), 2)
    assert [prize.name for prize in scenario.prizes] == ["idol", "prize 1", "prize 2"]
    assert Objective(Goal.FETCH, zone="home", prizes=2) in scenario.side("red").objectives
    trap = scenario.triggers[1]
    assert trap.when == When(Cue.ENTERS, Whom(side="red", zone="event 4"))
    assert (trap.needs, trap.repeat, scenario.zones["event 4"]) == (("sprung",), True, ((4, 0),))
    battle = Battle(scenario, 1)
    assert {battle.state.figures[f"Goblin {n}"].at for n in (1, 2)} == {(2, 1), (3, 1)}
    assert battle.state.board.terrain((3, 1)).name == "rough"
    said = [(x.figure, x.text) for x in battle.events if isinstance(x, e.Said)]
    assert said == [(None, 'Don\'t move, "friend" {sic}'), ("Grak", "Ha!")]


def test_a_scenario_adds_to_its_maps_and_a_quick_battle_has_none(tmp_path):
    path = write_map(tmp_path, ROWS, CAST + STORY)
    own = {"events": [{"when": "enters copse", "do": "say Hush"}], "prizes": {"idol": [0, 2]}}
    scenario = scenario_from({"map": str(path), "sides": [{}, {}], **own})
    assert [t.when.cue for t in scenario.triggers] == [Cue.ENTERS, Cue.START, Cue.ENTERS]
    assert (scenario.prizes[0], len(scenario.prizes)) == (Prize("idol", (0, 2)), 3)
    quick = quick_battle(path, [Warband("A", (catalogue.profiles()["orc"],))] * 2)
    assert quick.triggers == quick.prizes == ()


@pytest.mark.parametrize(
    ("when", "do", "mend"),
    [
        ("out Grok", "say Oh", 'Did you mean "Grak"?'),
        ("start", "sya Oh", 'Did you mean "say"?'),
        ("start", "{ say = Oh }", "Put text in quotes"),
        ("start", "[" * 99, "64 levels"),
        ("start\nend", "say Oh", "one time"),
        ("enters", 'arrive = {}, side = "red"', "sets itself off"),
    ],
)
def test_a_fault_names_its_object(tmp_path, when, do, mend):
    path = write_map(
        tmp_path, ROWS, [*CAST, marker("event", (2, 1), when=when, do=do, repeat=True)]
    )
    fault = refusal(load_scenario, path)
    assert "object 3, cell [2, 1]" in fault
    assert mend in fault


def test_another_games_events_and_prizes_do_not_stop_a_map(tmp_path):
    objects = [
        marker("event", (1, 1), script="door.lua"),
        marker("event", (1, 2), when="night"),
        marker("evnet", (1, 3), when="start", do="say Oh"),
        marker("prize", (40, 1)),
    ]
    checked = examine(read_document(write_map(tmp_path, ROWS, objects)))
    assert checked.scenario.triggers == checked.scenario.prizes == ()
    mends = ["both `when` and `do`", "off the board", 'Make its class "event"']
    assert [mend in text for mend, text in zip(mends, checked.warnings, strict=True)] == [True] * 3
