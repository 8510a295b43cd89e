"""Commanding an army in the window, by mouse alone and by keyboard alone."""

import pygame
import pytest

from skirmish.match.orders import Assault, March
from tests.ui.battle.player import FRAME, duel, staged

FIELD = """
    AB........................
    CD........................
    E........................z
"""


def army(player, players=("human", "normal"), **settings):
    cast = dict.fromkeys("ABCz", "swordsman") | dict.fromkeys("DE", "spearman")
    player.sit(staged(FIELD, **dict(sorted(cast.items()))), players, **settings)
    player.await_turn()
    return player.screen.match.seats["red"]


def selected(player):
    return "".join(sorted(player.screen.post.picker.selection.names))


def test_the_mouse_alone_selects_previews_marches_and_cancels(player):
    red = army(player)
    player.click("Orders")
    assert selected(player) == "ABCDE"
    player.click(player.on("D"))
    player.click("Select alike")
    assert selected(player) == "DE"
    player.click("Select all")
    player.send(pygame.MOUSEBUTTONDOWN, pos=player.on("C"), button=pygame.BUTTON_LEFT)
    player.send(pygame.MOUSEMOTION, pos=player.on("D"), rel=(0, 0), buttons=(1, 0, 0))
    player.send(pygame.MOUSEBUTTONUP, pos=player.on("D"), button=pygame.BUTTON_LEFT)
    player.hover(player.at((8, 1)))
    proof = player.proof()
    assert "2 figures will march to 8,1, in about 2 rounds." in proof.text
    assert proof.faults() == []
    player.click(player.at((8, 1)))
    assert {name: order.place for name, order in red.orders.items()} == {"C": (8, 1), "D": (9, 1)}
    player.await_turn()
    assert player.proof().faults() == []
    player.click("Take back")
    assert red.orders == {}


def test_a_click_after_select_all_leaves_that_figure_out(player):
    army(player)
    player.press("g", "1")
    player.click(player.on("A"))
    assert selected(player) == "BCDE"


def test_the_keyboard_alone_does_the_same(player):
    red = army(player)
    player.press("g", "shift+right")
    assert selected(player) == "CD"
    player.press("up", "return", "t", "return")
    assert red.orders == dict.fromkeys("BCD", Assault("z"))
    player.await_turn()
    player.press("u")
    assert red.orders == {}
    player.press("g", "escape", "g", *["right"] * 6, "return")
    assert [type(order) for order in red.orders.values()] == [March] * 5


def test_hold_all_is_one_key_a_round_however_long_it_is_held(player):
    red = army(player)
    for _ in range(3):
        player.send(pygame.KEYDOWN, key=pygame.K_h, mod=pygame.KMOD_LSHIFT, scancode=0)
        player.await_turn()
    assert red.view.state.round == 2


@pytest.mark.parametrize("players", [("human", "normal"), ("human", "human")])
def test_a_side_is_taken_back_while_the_computer_plays_all_of_it(player, players):
    red = army(player, players, animation_speed=1)
    player.press("g", "3")
    for _ in range(5):
        player.wait(FRAME)
    assert player.screen.display.busy
    assert player.proof().faults() == []
    player.click("Take back")
    player.await_turn()
    assert (red.orders, player.question.decision.side) == ({}, "red")


@pytest.mark.parametrize("again", ["held", "tapped", "late"])
def test_the_key_that_skips_the_last_blow_does_not_skip_the_ending(player, again):
    screen = player.sit(duel("S.w", rules="crt"), ("normal", "easy"), animation_speed=1)
    while screen.view.decision or not screen.display.busy:
        screen.display.skip()
        screen.update(0)
    while again == "late" and not screen.ended:
        screen.update(FRAME)
    for _ in range(8):
        player.key_down("space") if again == "held" else player.press("space")
        player.wait(1 if again == "held" else FRAME)
    assert screen.ended
    assert player.app.screen is screen
    player.key_up("space")
    player.pause()
    player.press("space")
    assert player.app.screen is not screen


@pytest.mark.parametrize("mid_blow", [False, True])
def test_conceding_asks_first_and_then_ends_the_battle(player, mid_blow):
    screen = player.sit(duel("S.w"), ("human", "human"))
    player.await_turn()
    if mid_blow:
        player.press("1")
        player.await_turn()
    for confirmed in (False, True):
        player.press("escape")
        assert player.proof().faults() == []
        player.click("Concede for Blue")
        assert screen.view.decision
        player.click("Concede") if confirmed else player.press("return")
    assert not player.await_turn()
    assert screen.view.state.verdict.winner == "red"
