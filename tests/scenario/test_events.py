"""A scenario's events and prizes: that they read and play, and what is said of their faults."""

import pytest

from skirmish import Battle, load_scenario
from skirmish.files.scenario import Document, examine, read_document, scenario_from
from skirmish.model import events as e
from skirmish.model.objectives import Goal
from tests.saves.battles import played
from tests.scenario.samples import document, refusal

YARD = """\
rounds = 5
board.rows = ["..#.....", "..D..1..", "..#....."]
zones.road = { from = [7, 0], to = [7, 2] }
zones.yard = { from = [0, 0], to = [1, 2] }
zones.gate = { cells = [[2, 0]] }
[[sides]]
figures = [{ name = "Ivo", profile = "archer", wounds = 3, health = 500, at = [0, 0] }]
[[sides]]
figures = [{ name = "Grak", health = 500, at = [6, 2] }]
"""
FIRST_LINE = YARD.count("\n") + 1


@pytest.fixture
def write(tmp_path):
    """Each event takes three lines, from `FIRST_LINE`, and more if it has further keys."""

    def write(*events, top=""):
        tables = [f"[[events]]\nwhen = {w}\ndo = {do}\n{''.join(x)}" for w, do, *x in events]
        (tmp_path / "yard.toml").write_text(top + YARD + "".join(tables))
        return tmp_path / "yard.toml"

    return write


def warnings_in(path):
    return "\n".join(examine(read_document(path)).warnings)


def test_reinforcements_come_as_their_round_begins(write):
    do = """[
      { say = "Horns on the road!", by = "Ivo" },
      { arrive = [{ profile = "orc", count = 3 }], side = "blue", zone = "road" },
      { terrain = "open", zone = "gate" },
      { set = "alarm" },
    ]"""
    path = write(("{ round = 2 }", do, 'if = "not alarm"\nrepeat = true\n'))
    battle = played(load_scenario(path))
    since = battle.events[
        battle.events.index(e.RoundBegan(2)) : battle.events.index(e.RoundBegan(3))
    ]
    assert e.Said("Ivo", "Horns on the road!") in since
    assert [x.placement.name for x in since if isinstance(x, e.Entered)] == [
        "Orc 1",
        "Orc 2",
        "Orc 3",
    ]
    assert len(battle.state.figures) == 5
    assert (battle.state.board.terrain((2, 0)).name, battle.state.flags) == ("open", {"alarm"})
    assert warnings_in(path) == ""


def test_every_other_time_and_effect(write):
    begin = """[
      { change = "Grak", level = 7, traits = "undead, nimble" },
      { arrive = { name = "Sly" }, side = "red" },
      { change = "Sly", side = "blue" },
      { objectives = "slay Sly", side = "red" },
      { move = "Ivo", zone = "road" },
    ]"""
    path = write(
        ('"start"', begin),
        ('{ enters = "road", side = "red" }', '[{ remove = "Grak" }, { harm = 99, on = "Sly" }]'),
        ('{ out = "Sly" }', '{ win = "red" }'),
        ('{ attacked = "Grak" }', '"say Never"'),
        ('{ won = "blue" }', '"say Never"'),
        ('"end"', '"say So it ended."'),
    )
    battle = Battle(load_scenario(path), 1)
    figures = battle.state.figures
    assert battle.result.winner == "red"
    assert (figures["Ivo"].at, figures["Ivo"].health, figures["Sly"].side) == ((7, 1), 497, "blue")
    assert (figures["Grak"].character.level, len(figures["Grak"].traits)) == (7, 2)
    assert battle.state.side("red").objectives[0].kind is Goal.SLAY
    assert [x.text for x in battle.events if isinstance(x, e.Said)] == ["So it ended."]


@pytest.mark.parametrize(
    ("when", "do", "line", "mend"),
    [
        ('{ out = "Grok" }', '"say Oh"', 1, 'unknown figure "Grok". Did you mean "Grak"?'),
        ('{ enters = "yrad" }', '"say Oh"', 1, 'unknown zone "yrad". Did you mean "yard"?'),
        ('{ out = "any", side = "bleu" }', '"say Oh"', 1, 'Did you mean "blue"?'),
        ('"strat"', '"say Oh"', 1, 'Did you mean "start"?'),
        ('"start"', '{ give = "burnign", on = "Ivo" }', 2, 'Did you mean "burning"?'),
        ('"start"', '{ say = "Oh", by = "Iva" }', 2, 'Did you mean "Ivo"?'),
        ('"start"', '{ terrain = "opne", zone = "gate" }', 2, 'Did you mean "open"?'),
        ('"start"', '{ terrain = "open" }', 2, "needs a place"),
        ('"start"', '{ arrive = {}, side = "gold" }', 2, "unknown side"),
        ('"start"', '{ arrive = {}, side = "red", at = [9, 9] }', 2, "off the board"),
        ('"start"', '{ arrive = { count = 1999 }, side = "red" }', 2, "limit of 2,000 figures"),
        ('"start"', '{ arrive = { name = "Ivo" }, side = "red" }', 2, "Rename one"),
        ('"start"', "{ harm = 1 }", 2, "no figure sets this event off"),
        ('"start"', '{ set = "not now" }', 2, "Choose another name"),
        ('"start"', '{ set = "a", say = "b" }', 2, "Give each its own"),
        ('"start"', '{ objectives = "fetch road", side = "red" }', 2, "no prizes"),
        ('"start"', '{ objectives = "escort Grak to road", side = "red" }', 2, "unknown friend"),
        ('"out any"', '{ harm = 1, on = "it", side = "red" }', 2, "Move `side` to `when`"),
        ('"end"', '{ win = "red" }', 2, "Choose an earlier"),
    ],
)
def test_a_fault_has_its_line_and_mend(write, when, do, line, mend):
    path = write((when, do))
    (fault,) = refusal(load_scenario, path).splitlines()
    assert fault.startswith(f"{path}, line {FIRST_LINE + line}, ")
    assert mend in fault


@pytest.mark.parametrize(
    ("event", "line", "mend"),
    [
        (('"start"', '"set alarm"', 'if = "not alram"'), 3, 'Did you mean "alarm"?'),
        (('"start"', '"clear alarm"', 'if = "alarm"'), 3, "never fires"),
        (("{ round = 6 }", '"say Oh"'), 1, "Raise `rounds`"),
        (('"round 1"', '{ arrive = { count = 500 }, side = "red" }', "repeat = true"), 0, "2,000"),
    ],
)
def test_what_cannot_happen_is_a_warning(write, event, line, mend):
    (warning,) = warnings_in(write(event)).splitlines()
    assert f"yard.toml, line {FIRST_LINE + line}, " in warning
    assert mend in warning


def bounce(start, to, *more):
    return (f'{{ enters = "{start}" }}', f'{{ move = "it", zone = "{to}" }}', *more)


def test_plain_loops_are_refused(write):
    again = "repeat = true\n"
    fault = refusal(
        load_scenario, write(bounce("yard", "road", again), bounce("road", "yard", again))
    )
    assert f"line {FIRST_LINE}, " in fault
    assert f"line {FIRST_LINE + 4}) set each other off without end" in fault
    breeding = ('"enters road"', '{ arrive = {}, side = "red", zone = "road" }', again)
    assert "sets itself off" in refusal(load_scenario, write(breeding))


@pytest.mark.parametrize(
    "back",
    [
        bounce("road", "yard"),
        bounce("road", "road", "repeat = true"),
        (
            '"enters road"',
            '[{ move = "it", zone = "yard" }, "set x"]',
            'repeat = true\nif = "not x"',
        ),
        ('"enters road"', '[{ move = "it", zone = "yard" }, "harm 200"]', "repeat = true"),
    ],
)
def test_chains_that_end_are_not(write, back):
    shove = ('"start"', '{ move = "Grak", zone = "yard" }')
    battle = Battle(load_scenario(write(shove, bounce("yard", "road", "repeat = true\n"), back)), 1)
    assert e.Gait.PLACED in [x.gait for x in battle.events if isinstance(x, e.Moved)]


def test_a_prize_that_nobody_can_fetch():
    def warnings(cell, objectives="fetch home", **keys):
        data = document(
            [{"at": [0, 0]}], [{"at": [1, 0]}], ["..#.."], prizes={"idol": cell}, **keys
        )
        data["zones"], data["sides"][0]["objectives"] = {"home": {"cells": [[0, 0]]}}, objectives
        return "".join(examine(Document(data)).warnings)

    assert warnings([1, 0]) == ""
    assert 'prizes, idol: nobody who is to fetch "idol" can reach it' in warnings([4, 0])
    assert "lies in wall" in warnings([2, 0])
    assert "no side is out to fetch" in warnings([1, 0], "rout")
    assert (
        warnings([4, 0], events=[{"when": "round 2", "do": {"terrain": "open", "at": [2, 0]}}])
        == ""
    )
    assert "off the board" in refusal(warnings, [5, 0])


def test_the_kinds_of_terrain_that_events_make_have_a_limit():
    doors = {f"door{n}": {"door": True} for n in range(130)}
    events = [{"when": "start", "do": {"terrain": name, "at": [3, 3]}} for name in doors]
    assert "limit of 256" in refusal(scenario_from, document(terrains=doors, events=events))
    assert (
        len(
            Battle(
                scenario_from(document(terrains=doors, events=events[:127])), 1
            ).state.board.terrains
        )
        == 128
    )


def test_or_is_not_taken_for_part_of_a_flag(write):
    path = write(('"start"', '{ set = "alarm" }', 'if = "alarm or truce"\n'))
    assert 'no "or"' in refusal(load_scenario, path)


@pytest.mark.parametrize(("profile", "warned"), [("archer", False), ("swordsman", True)])
def test_an_archer_on_a_ledge_is_not_cut_off(profile, warned):
    sides = [{"figures": [{"profile": profile, "at": [0, 0]}]}, {"figures": [{"at": [6, 0]}]}]
    checked = examine(Document({"board": {"rows": ["22....."]}, "sides": sides}))
    assert bool(checked.warnings) is warned
