"""The names that the manual gives to a user's bot."""

import re
from pathlib import Path

import pytest

import skirmish
from skirmish.engine.seen_figures import CONDITIONS
from skirmish.model.events import Struck
from tests.saves.battles import PRESETS
from tests.staging import battle_on, only, play, random_play

MANUAL = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")
MACES = {"A": {"weapons": ["mace"]}, "b": {"weapons": ["mace"]}}


def example(start):
    names = {}
    exec(re.search(rf"```python\n({start}.*?)```", MANUAL, re.DOTALL)[1], names)
    return names


def test_a_view_says_where_everything_is():
    cast = {"A": {"profile": "spearman", "health": 8, "wounds": 6}, "b": "swordsman"}
    view = battle_on("A.#\n..b", cards={"A": "9S 2C", "b": "3H 2H"}, **cast).view("red")
    me = view.figures["A"]
    assert (me.side, me.team, me.cell, me.score, me.weapon) == ("red", "red", (0, 0), 9, "spear")
    assert me.strikes_at == (1, 2, 3)  # in contact it has its fists
    assert me.max_health - me.health == 6 and me.conditions == {"hurt"}
    assert view.figures["b"].cell == (2, 1)
    assert (view.round, view.team, view.aim) == (1, "red", None)
    assert [view.terrain((2, row)) for row in range(3)] == ["wall", "open", "void"]
    assert [view.cost((2, row)) for row in range(3)] == [None, 1, None]
    assert view.distance((0, 0), (2, 1)) == 2
    assert sorted(view.neighbours((0, 0))) == [(0, 1), (1, 0), (1, 1)]


def test_a_view_gives_the_goals():
    view = skirmish.Battle(skirmish.load_scenario("tomb"), seed=1).view("red")
    (goal,) = [each for each in view.objectives["red"] if each.kind == "fetch"]
    assert view.zones[goal.zone] and view.prizes
    assert view.prizes.keys() == {prize.name for prize in view.state.scenario.prizes}


@pytest.mark.parametrize("rules", PRESETS)
def test_an_option_is_its_kind_target_cell_and_choice(rules):
    battle = skirmish.Battle(skirmish.load_scenario("wizard", rules), seed=2)
    for decision, _ in zip(random_play(battle), range(80), strict=False):
        for option in decision.options:
            cell = option.cell and "{},{}".format(*option.cell)
            parts = option.kind, option.target, cell, option.choice
            assert " ".join(filter(None, parts)) == str(option)


@pytest.mark.parametrize(("lead", "shown"), [("9S 3C 2C", None), ("7S 3C 2C", "high")])
def test_only_an_aim_that_is_face_up_is_shown(lead, shown):
    battle = battle_on("A.b.", cards={"A": lead, "b": "7H 6H 1H"}, **MACES)
    play(battle, "strike b", "aim high")
    assert (battle.view("red").aim, battle.view("blue").aim) == ("high", shown)


def test_the_odds_of_a_strike_are_those_of_its_best_aim():
    battle = battle_on("A.b.", cards={"A": "7S 3C 2C", "b": "7H 6H 1H"}, **MACES)
    view = battle.view("red")
    odds = {str(option): view.odds(option) for option in battle.decision.options}
    assert odds["hold"] is None and view.prospects() == {}
    assert battle.view("blue").odds(battle.decision.options[0]) is None
    play(battle, "strike b")
    aims = [battle.view("red").odds(option) for option in battle.decision.options]
    assert odds["strike b"].balance == pytest.approx(max(each.balance for each in aims))
    assert odds["strike b"].defender == "b" and odds["strike b"].mean_damage > 0


def test_the_manual_names_every_condition():
    assert all(f"`{name}`" in MANUAL for name in CONDITIONS)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_manuals_bot_plays_under_every_preset(rules):
    bots = {"red": example("# mine.py")["Bold"](1), "blue": skirmish.make_bot("random", 1)}
    battle = skirmish.Battle(skirmish.load_scenario("lesson-4-table", rules), seed=1)
    while decision := battle.decision:
        battle.answer(bots[decision.side].choose(battle.view(decision.side), decision))
    assert any(battle.state.is_on("red", blow.attacker) for blow in only(Struck, battle.events))
