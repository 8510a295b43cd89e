"""What the board shows of a question, and when its view may move."""

import pygame
import pytest
from msgspec.structs import replace

from skirmish.draw.overlays.chances import Stake
from skirmish.model.decisions import Kind
from skirmish.rules.acts import Strike
from skirmish.ui.battle.pointing import ground_at, marks_for
from skirmish.ui.battle.question import Question
from tests.draw.test_crowds import felled
from tests.rules.sparring import armed
from tests.staging import battle_on, state_on
from tests.ui.battle.player import staged

LONG = 60  # cells: more than the smallest window can show


def in_a_lane(player, second):
    """Two friends who act in turn, the first at column 10, and an enemy far away."""
    row = ["."] * LONG
    row[10], row[second], row[-1] = "A", "B", "z"
    cards = {"A": "9S 2H", "B": "8S 2D", "z": "1H"}
    player.sit(staged("".join(row), **dict.fromkeys("ABz", "swordsman"), cards=cards))
    player.await_turn()
    board = player.screen.display.board
    board.zoom(0)
    board.camera.zoom = 1
    board.camera.look_at(board.scene.layout.centre((10, 0)))
    return board


@pytest.mark.parametrize(
    ("rows", "attacker", "foe", "stake"),
    [
        ("S.w", "swordsman", "swordsman", Stake.WOUND),
        ("S..w", "swordsman", "spearman", Stake.CONTEST),
        ("S.w", armed("net"), "swordsman", Stake.EFFECT),
    ],
)
def test_a_targets_percentage_says_what_it_is_the_chance_of(rows, attacker, foe, stake):
    battle = battle_on(rows, S=attacker, w=foe)
    question = Question(battle.view("red"), battle.decision)
    for choice in (None, question.targets["w"]):
        marks = marks_for(question, choice, None)
        assert marks.targets["w"].endswith("%")
        assert marks.stake("w") is stake


def test_pointing_at_a_body_names_it():
    state = felled(state_on("S.w.x", S="swordsman", w="orc", x="orc"), "w")
    assert ground_at(state, (2, 0)).endswith("w fell here.")


def test_only_the_enemy_that_is_struck_stands_on_red(player):
    line = staged("a.S.b", S="swordsman", a="swordsman", b="swordsman")
    line.answer(Strike("b"))
    board = player.sit(line).display.board
    player.await_turn()
    assert player.question.decision.kind is Kind.AIM

    def is_red(name):
        box = pygame.Rect(0, 0, board.camera.cell, board.camera.cell)
        cell = player.app.surface.subsurface(box.move_to(center=player.on(name)))
        return bool(pygame.mask.from_threshold(cell, board.scene.colours.target, (1, 1, 1)).count())

    assert (is_red("a"), is_red("b")) == (False, True)


def test_the_view_keeps_still_for_a_figure_in_sight_whose_moves_are_not(player):
    board = in_a_lane(player, 15)
    before = player.on("B")
    player.press("h")
    player.await_turn()
    assert player.question.mover.name == "B"
    assert not all(board.rect.collidepoint(player.at(cell)) for cell in player.question.places)
    assert player.on("B") == before


def test_no_click_answers_while_the_view_goes_to_a_figure_out_of_sight(player):
    board = in_a_lane(player, 25)
    player.press("h")
    while not player.screen.picker:
        player.wait(0.01)
    question, tries = player.question, 0
    while not board.steady:
        if board.rect.collidepoint(point := player.at((24, 0))):
            player.click(point)
            tries += 1
        player.wait(0.05)
    assert tries > 3
    assert player.question is question
    player.click(player.at((24, 0)))
    assert player.screen.view.state.figures["B"].at == (24, 0)


def test_a_click_is_void_if_the_ground_moved_while_the_button_was_down(player):
    board = in_a_lane(player, 15)
    question, point = player.question, player.at((11, 0))
    player.send(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT)
    board.camera.pan(board.camera.cell, 0)
    player.send(pygame.MOUSEBUTTONUP, pos=point, button=pygame.BUTTON_LEFT)
    assert player.question is question


@pytest.mark.parametrize(("cells", "returns"), [(1, False), (12, True)])
def test_a_new_round_moves_the_view_only_if_the_fight_is_out_of_it(player, cells, returns):
    field = " ".join(["." * 20] * 6 + ["........S..w........"] + ["." * 20] * 6)
    display = player.sit(staged(field, S="swordsman", w="swordsman"), ("human", "human")).display
    player.await_turn()

    def new_round():
        display.board.close_in_on(replace(display.state, round=2))
        player.await_turn()
        return player.on("S")

    framed = new_round()
    display.board.camera.pan(0, cells * display.board.camera.cell)
    strayed = player.on("S")
    assert new_round() == (framed if returns else strayed)
