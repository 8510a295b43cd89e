"""Whole battles: under every rule set, on awkward ground, and for every objective."""

from itertools import product

import pytest

from skirmish import Battle
from skirmish.bots.driver import Driver
from skirmish.files.scenario import scenario_from
from skirmish.model.events import Struck
from skirmish.model.state import Ending
from tests.staging import only, scenario_on

SYSTEMS = list(product(["cards", "declared", "dex-mixed"], ["cards", "opposed", "d20", "direct"]))


def fight(scenario, players, seed=0):
    battle = Battle(scenario, seed)
    Driver(battle, players).run()
    return battle


@pytest.mark.parametrize(("initiative", "melee"), SYSTEMS)
def test_every_rule_set_is_fought_to_a_finish(initiative, melee):
    number = SYSTEMS.index((initiative, melee))
    rules = {"initiative": initiative, "melee": melee, "damage": ("crt", "dice")[number % 3 == 1]}
    scenario = scenario_on(
        "A.......b B........ .........",
        grid=("square", "hex")[number % 2],
        rules={"preset": "skirmish", **rules},
        A="spearman",
        B="swordsman",
        b="swordsman",
    )
    players = [("hard", "normal"), ("normal", "easy"), ("easy", "hard")][number % 3]
    assert fight(scenario, players).result.ending is Ending.OBJECTIVE


@pytest.mark.parametrize(
    ("picture", "figures"),
    [
        ("A#b .#. .#. .#. .#. .#. .#. .#. .#. .#. .#. ...", {}),
        ("A...:.... ....:.... ....:...b", {"A": "spearman", "b": "spearman"}),
        (
            "A..#....b. ...#...... .......... ...#...... ...#...... .......... ..........",
            {"b": "ogre"},
        ),
        ("A~~~~~~~~~~~~b", {"A": {"profile": "swordsman", "move": 1}}),
    ],
    ids=["a long way round", "across a chasm", "too big for the door", "wading"],
)
@pytest.mark.parametrize("bot", ["normal", "hard"])
def test_two_of_a_kind_come_to_blows(bot, picture, figures):
    figures = {"A": "swordsman", "b": "swordsman"} | figures
    battle = Battle(scenario_on(picture, rules="classic", **figures), 0)
    driver = Driver(battle, [bot, bot])
    while battle.state.round < 12 and not only(Struck, battle.events):
        driver.step()
    assert only(Struck, battle.events)


def test_sides_that_cannot_meet_see_the_rounds_out():
    scenario = scenario_on("A.#.b ..#..", A="swordsman", b="swordsman", extra={"rounds": 4})
    assert fight(scenario, ["normal", "hard"]).result.ending is Ending.ROUND_LIMIT


def test_it_finds_the_one_gap_in_a_long_wall_on_a_big_board():
    rows = ["." * 60 + "#" + "." * 59] * 119 + ["." * 120]
    sides = [
        {"name": "red", "figures": [{"profile": "swordsman", "at": [58, 0], "move": 12}]},
        {"name": "blue", "figures": [{"profile": "swordsman", "at": [62, 0], "move": 12}]},
    ]
    scenario = scenario_from({"board": {"rows": rows}, "rules": "crt", "sides": sides})
    assert only(Struck, fight(scenario, ["normal", "normal"]).events)


@pytest.mark.parametrize("rules", ["skirmish", "opposed"])
@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
@pytest.mark.parametrize("goal", [{"kind": "hold", "rounds": 2}, {"kind": "escape", "figures": 2}])
def test_it_goes_for_its_zone_and_not_for_the_enemy(bot, rules, goal):
    scenario = scenario_on(
        "...#....A............b ........B.............",
        rules=rules,
        A="swordsman",
        B="swordsman",
        b={"profile": "swordsman", "move": 1},
        extra={"zones": {"goal": {"from": [0, 0], "to": [1, 1]}}},
        sides={"red": {"objectives": [{"zone": "goal", **goal}]}},
    )
    battle = fight(scenario, [bot, "normal"])
    assert (battle.result.winner, battle.result.objective.kind) == ("red", goal["kind"])
    assert battle.state.round <= 5


def test_four_sides_in_teams_fight_to_a_finish():
    corners = {"red": [0, 0], "blue": [7, 0], "green": [0, 5], "gold": [7, 5]}
    sides = [
        {
            "name": name,
            "team": "west" if at[0] == 0 else "east",
            "figures": [{"name": name, "profile": "axeman", "at": at}],
        }
        for name, at in corners.items()
    ]
    scenario = scenario_from({"board": {"rows": ["." * 8] * 6}, "rules": "crt", "sides": sides})
    battle = fight(scenario, ["hard", "normal", "easy", "normal"])
    assert battle.result.ending is Ending.OBJECTIVE


def test_a_weak_marked_figure_leaves_the_fighting_to_its_guard():
    slay = {"blue": {"objectives": [{"kind": "slay", "figure": "A"}]}}
    picture = "A.B" + "." * 40 + "b"
    scenario = scenario_on(picture, A="peasant", B="knight", b="swordsman", sides=slay, rules="crt")
    battle = fight(scenario, ["normal", "normal"])
    assert (battle.result.winner, battle.state.figures["A"].at) == ("red", (0, 0))
