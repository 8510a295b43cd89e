"""What a newcomer must be able to tell from the screen alone."""

import pytest
from pygame import Rect

from skirmish.draw import palette
from skirmish.engine.battle import Battle
from skirmish.files.scenario import scenario_from
from skirmish.model.decisions import Kind
from skirmish.model.options import CloseIn, Strike
from skirmish.ui.battle.pointing import marks_for
from skirmish.ui.battle.question import Question
from tests.staging import battle_on
from tests.ui.battle.player import duel, staged


def seated(player, battle, players=("human", "normal")):
    player.sit(battle, players)
    player.await_turn()
    player.wait(1)
    return player.screen.theatre


def test_a_white_arrow_shows_which_of_two_enemies_is_struck(player):
    line = staged("a.S.b", S="swordsman", a="swordsman", b="swordsman")
    line.answer(Strike("b"))
    seated(player, line)
    assert player.question.decision.kind is Kind.AIM
    colours = [player.app.surface.get_at(player.at(cell))[:3] for cell in ((1, 0), (3, 0))]
    assert [colour == palette.FOCUS for colour in colours] == [False, True]


def test_a_turn_opens_with_one_ring_and_pointing_brings_all_four(player):
    theatre = seated(player, duel())
    assert theatre.marks.ideal_only
    for point in (player.on("S"), player.at((1, 0))):
        player.hover(point)
        assert theatre.marks.rings.name == "S"
        assert not theatre.marks.ideal_only


def test_a_defender_is_told_what_it_takes_and_not_what_it_deals(player):
    battle = duel("S.w")
    battle.answer(Strike("w"))
    seated(player, battle, ("normal", "human"))
    assert player.question.decision.kind is Kind.DEFENCE
    for plan in player.question.buttons:
        assert [line.split()[0] for line in plan.forecast.lines] == ["wounded", "takes"]


def test_places_are_numbered_on_the_board_and_named_by_the_compass():
    battle = battle_on("S..w.", dice=(20, 1), S="swordsman", w="spearman")
    battle.answer(CloseIn("w"))
    question = Question(battle.view("red"), battle.decision)
    marks = marks_for(question, None, None)
    assert marks.numbered == tuple(plan.path[-1] for plan in question.buttons)
    assert question.plan_at((2, 0)).caption == "Go east"
    assert len({plan.label for plan in question.buttons}) == len(marks.numbered) > 1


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
    theatre = seated(player, duel("..Sw.. ...... ...... ......"))
    board = theatre.board
    banner = board.clear_spot(Rect(0, 0, 200, 50), board.rect, theatre.state)
    assert board.rect.contains(banner)
    assert banner.top > player.on("S")[1] + board.camera.cell
