"""What a newcomer must be able to tell from the screen alone."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace
from pygame import Rect

from skirmish.draw.proofing import proofing
from skirmish.engine.battle import Battle
from skirmish.files.scenario import load_scenario, scenario_from
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Kind
from skirmish.model.events import Landed, TableRead
from skirmish.model.modifiers import Cause, Modifier
from skirmish.model.options import Aim, Defence, Defend, Target
from skirmish.model.ruleset import Severity
from skirmish.rules.acts import CloseIn, Hold, Strike
from skirmish.ui.battle.forecast_panel import bars_of
from skirmish.ui.battle.pointing import advice, marks_for
from skirmish.ui.battle.question import Question
from skirmish.ui.battle.top_bar import ChipId
from skirmish.ui.battle.tray import BlowSoFar, damage
from skirmish.ui.canvas import Canvas
from tests.rules.sparring import armed
from tests.staging import battle_on, scenario_on
from tests.ui.battle.player import duel, staged


def seated(player, battle, players=("human", "normal")):
    player.sit(battle, players)
    player.await_turn()
    player.wait(1)
    return player.screen.display


def test_a_turn_opens_with_one_ring_and_pointing_brings_all_four(player):
    display = seated(player, duel())
    assert display.marks.ideal_only
    for point in (player.on("S"), player.at((1, 0))):
        player.hover(point)
        assert display.marks.rings.name == "S"
        assert not display.marks.ideal_only


def test_a_defender_is_told_what_it_takes_and_not_what_it_deals(player):
    battle = duel("S.w..")
    battle.answer(Strike("w"))
    seated(player, battle, ("normal", "human"))
    assert player.question.decision.kind is Kind.DEFENCE
    lines = {choice.label: choice.forecast.lines for choice in player.question.buttons}
    assert [line.split()[0] for line in lines["Sustain"]] == ["falls", "wounded"]
    assert lines["Dodge"] == ("unharmed", "loses its attack")
    tables = {choice.label: choice.forecast.lookup for choice in player.question.buttons}
    assert tables["Sustain"] and not tables["Dodge"]


@pytest.mark.parametrize(("cards", "named"), [("9S 8H", False), ("5S 4H", True)])
def test_the_odds_of_a_face_up_aim_say_why_it_does_so_little(cards, named):
    battle = duel("S.w..", red=cards, blue="5C 2H")
    battle.answer(Strike("w"))
    while battle.decision.kind is not Kind.AIM:
        battle.answer(battle.decision.options[0])
    forecast = Question(battle.view("red"), battle.decision).likeliest
    assert forecast.title == "Aim low"
    assert any("only glance" in term for term in forecast.terms) is named
    battle.answer(battle.decision.options[0])
    sustain = Question(battle.view("blue"), battle.decision).choice_for(Defend(Defence.SUSTAIN))
    assert not any("only glance" in term for term in sustain.forecast.terms)


def test_places_are_numbered_on_the_board_and_named_by_the_compass():
    battle = battle_on("S..w.", dice=(20, 1), S="swordsman", w="spearman")
    battle.answer(CloseIn("w"))
    question = Question(battle.view("red"), battle.decision)
    marks = marks_for(question, None, None)
    assert marks.numbered == tuple(choice.path[-1] for choice in question.buttons)
    assert question.choice_at((2, 0)).label == "Go east"
    assert len({choice.id for choice in question.buttons}) == len(marks.numbered) > 1


def test_a_place_inside_gives_the_odds_against_the_enemy_that_was_passed():
    cast = {"S": "swordsman", "v": "swordsman", "w": "spearman"}
    battle = battle_on("S..w. ...v.", dice=(20, 1), **cast)
    battle.answer(CloseIn("w"))
    question = Question(battle.view("red"), battle.decision)
    assert any("v" in choice.arrival.targets() for choice in question.buttons)
    assert {foe for choice in question.buttons for foe in choice.strikes} == {"w"}


@pytest.mark.parametrize("count", [3, 4])
def test_every_side_has_its_objective_in_the_top_bar(player, count):
    sides = [
        {
            "name": name,
            "figures": [{"profile": "swordsman", "at": [3 * place, 0]}],
            "objectives": [{"kind": "survive", "rounds": 11 + place}],
        }
        for place, name in enumerate(["red", "blue", "green", "gold"][:count])
    ]
    scenario = scenario_from({"board": {"rows": ["." * 10]}, "rules": "crt", "sides": sides})
    seated(player, Battle(scenario, 1), ["human"] * count)
    proof = player.proof()
    assert all(f"0/{11 + place}" in proof.text for place in range(count))
    assert proof.faults() == []


def test_the_result_stands_clear_of_the_figures(player):
    display = seated(player, duel("..Sw.. ...... ...... ......"))
    board = display.board
    banner = board.clear_spot(Rect(0, 0, 200, 50), board.rect, display.state)
    assert board.rect.contains(banner)
    assert banner.top > player.on("S")[1] + board.camera.cell


@pytest.mark.parametrize(("health", "last"), [(12, ["7+", "out"]), (20, ["7", "8+"])])
def test_the_worst_wounds_share_the_last_bar_unless_one_fells(health, last):
    bars = bars_of(SimpleNamespace(damage=dict.fromkeys(range(1, 13), 1 / 12)), health)
    assert [name for name, _ in bars[-2:]] == last
    assert sum(chance for _, chance in bars) == pytest.approx(1)


def test_a_figure_that_declared_a_far_enemy_is_told_why_it_cannot_strike_a_near_one():
    figures = {"S": "swordsman", "a": "swordsman", "b": "swordsman"}
    battle = Battle(scenario_on("a...S...............b", rules="opposed", **figures), 1)
    for _ in figures:
        battle.answer(Target("b") if battle.decision.figure == "S" else Hold())
    question = Question(battle.view("red"), battle.decision)
    assert advice(question, by_keys=False).endswith("It may attack only b, as it declared.")


def test_the_tray_names_every_shift_of_the_table(player):
    display = seated(player, duel())
    shifts = tuple(Modifier(cause, -1) for cause in (Cause.ARMOUR, Cause.SHIELD, Cause.EXHAUSTED))
    read = TableRead("S", "w", 0, shifts, -3, (Modifier(Cause.EXHAUSTED, -1),), 5, Severity.WOUND)
    landed = Landed("S", "w", Part.TORSO)
    blow = BlowSoFar(display.state, (landed, read), display.board.scene.styles, None, 1)
    with proofing() as proof:
        damage.draw(
            Canvas(player.app.surface, 1, player.app.settings),
            Rect(0, 0, 366, 120),
            blow,
            landed,
        )
    assert proof.text.endswith("on the die")


def test_a_crowd_is_shown_whole_at_first_and_then_close_enough_to_read(player):
    display = player.sit(Battle(load_scenario("harvest"), 1), ("human", "human")).display
    player.await_turn()
    board, state = display.board, display.state
    assert all(board.rect.collidepoint(player.at(cell)) for cell in state.occupied)
    board.close_in_on(replace(state, round=2))
    player.wait(1)
    assert board.camera.cell > 36


def test_the_panel_turns_to_the_next_figure_though_the_pointer_stays_on_the_last(player):
    kit = {"A": "axeman", "B": "spearman", "z": "swordsman"}
    seated(player, staged("A.......z B........", **kit, cards={"A": "9S 2H", "B": "8S", "z": "1H"}))
    x, y = player.at((1, 0))
    player.click((x, y))
    player.await_turn()
    assert player.question.mover.name == "B"
    assert "Spear" in player.proof().text
    assert "not being asked" not in player.proof().text
    player.hover((x + 1, y))
    assert "Axe" in player.proof().text


def test_a_blow_is_played_under_the_board_and_moves_no_camera(player):
    battle = duel("...... ...... ..S.w. ...... ......", rules="crt")
    display = seated(player, battle)
    before = player.on("S")
    player.app.settings = replace(player.app.settings, animation_speed=1)
    player.press("1")
    for _ in range(5000):
        if display.blow:
            break
        player.wait(0.1)
    title = next(line for line in player.proof().lines if line.text == "S strikes w")
    assert title.ink.top >= display.board.rect.bottom
    assert player.on("S") == before


def test_an_attacker_keeps_its_chip_while_it_aims(player):
    battle = duel("S.w")
    battle.answer(Strike("w"))
    seated(player, battle)
    assert player.question.decision.kind is Kind.AIM
    chips = [each.id for each in player.screen.controls.all if isinstance(each.id, ChipId)]
    assert chips == [ChipId("S"), ChipId("w")]


def test_the_log_tells_a_sides_holds_in_one_line(player):
    battle = staged("a.b.c......S", **dict.fromkeys("abcS", "swordsman"))
    while battle.decision.side == "blue":
        battle.answer(Hold())
    seated(player, battle)
    assert "a, b and c hold." in player.proof().text
    assert "holds" not in player.proof().text


def test_the_odds_of_a_nudge_name_the_part_that_it_would_hit():
    battle = battle_on("Sw", dice=(3, 3, 3), S=armed("dagger"), w="swordsman")
    battle.answer(Strike("w"))
    battle.answer(battle.decision.options[0])  # the dagger, not the fists
    battle.answer(Aim(Zone.BODY))
    battle.answer(Defend(Defence.SUSTAIN))
    question = Question(battle.view("red"), battle.decision)
    parts = {choice.label: choice.forecast.terms[0].split(":")[0] for choice in question.buttons}
    assert parts == {
        "Nudge to 2": "On the right leg",
        "Keep the 3": "On the torso",
        "Nudge to 4": "On the head",
    }


def test_a_figure_that_is_still_aiming_has_not_had_its_turn(player):
    seated(player, duel("S.w.."))
    player.click("Strike w")
    player.await_turn()
    assert player.question.decision.kind is Kind.AIM
    assert "Is acting now." in player.proof().text


@pytest.mark.parametrize(("zone", "shown"), [("gate", "Hold the gate"), ("gate " * 11, "Hold 0/3")])
def test_objectives_too_long_for_the_top_bar_are_told_in_brief(player, zone, shown):
    aims = [{"kind": "hold", "zone": zone.strip(), "rounds": 3}, {"kind": "rout"}]
    zones = {"zones": {zone.strip(): {"cells": [[2, 0]]}}}
    seated(player, duel(extra=zones, sides={"red": {"objectives": aims}}))
    player.resize((1024, 640))
    assert shown in player.proof().text


def test_a_narrow_button_keeps_the_targets_number_and_what_is_attacked(player):
    foe = {"profile": "spearman", "name": "Goblin spearman of the hills 3"}
    sides = [
        {"name": "red", "figures": [{"profile": "swordsman", "at": [0, 0], "dex": 20}]},
        {"name": "blue", "figures": [foe | {"at": [3, 0]}]},
    ]
    rules = {"preset": "skirmish", "initiative": "dex-fixed"}
    seated(
        player,
        Battle(scenario_from({"board": {"rows": ["...."]}, "rules": rules, "sides": sides}), 1),
    )
    assert "3's spear" in player.proof().text


def test_a_hindrance_that_has_been_passed_is_no_longer_a_risk(player):
    seated(player, duel("S..w."))
    player.hover("Strike w")
    assert "Goes astray" in player.proof().text
    player.click("Strike w")
    player.await_turn()
    assert player.question.decision.kind is Kind.AIM
    assert "Goes astray" not in player.proof().text


def test_a_captains_chip_has_its_name_and_not_its_epithet(player):
    sides = [
        {"name": "red", "figures": [{"name": "Ivo", "profile": "swordsman"}]},
        {"name": "blue", "figures": [{"name": "Clothild the Red", "profile": "swordsman"}]},
    ]
    battle = Battle(scenario_from({"board": {"rows": ["." * 30]}, "sides": sides}), seed=1)
    seated(player, battle, ("human", "human"))
    assert "Clothild" in [line.text for line in player.proof().lines]
