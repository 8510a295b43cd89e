"""A secret is kept if changing it changes no pixel that the other player can see."""

import pygame
import pytest

from skirmish.model.decisions import Kind
from tests.ui.battle.player import FRAME, duel, skirmish_of

HUMANS = ("human", "human")


def pixels(player):
    player.app.draw()
    for _ in range(50):  # a hurried frame may leave some of the board for the next
        if player.screen.theatre.board.scene.busy:
            player.app.draw()
    return pygame.image.tobytes(player.app.surface, "RGB")


def seen_after_aiming(player, key, lower_card):
    """Every frame from Red's answer until Blue is asked to defend."""
    player.app.quit()
    battle = duel("S.w", red=f"9S {lower_card}")
    screen = player.sit(battle, HUMANS, animation_speed=1)
    player.await_turn()
    player.press("return", "1")
    player.await_turn()
    assert battle.decision.secret
    player.press(key)
    frames = [pixels(player)]
    for _ in range(50):
        if not screen.handing_over:
            screen.update(FRAME)
            frames.append(pixels(player))
    assert "Over to Blue" in player.proof().text
    player.press("return")
    assert player.question.decision.kind is Kind.DEFENCE
    frames.append(pixels(player))
    player.hover(player.on("S"))
    return [*frames, pixels(player)]


def test_neither_the_aim_nor_the_lower_card_shows_to_the_defender(player):
    low = seen_after_aiming(player, "1", "4H")
    high = seen_after_aiming(player, "3", "2C")
    assert len(low) > 3
    assert [a == b for a, b in zip(low, high, strict=True)] == [True] * len(low)


def test_the_lower_card_does_show_to_its_owner(player):
    def own_turn(lower_card):
        player.app.quit()
        player.sit(duel(red=f"9S {lower_card}"), HUMANS)
        player.await_turn()
        player.press("return")
        return pixels(player)

    same = own_turn("4H") == own_turn("2C")
    assert not same


def test_an_open_aim_is_defended_with_no_hand_over(player):
    player.sit(duel("S.w", red="5S 4H", blue="5H 2H"), HUMANS)
    player.await_turn()
    player.press("return", "1")
    player.await_turn()
    player.press("1")
    player.await_turn()
    assert player.question.decision.side == "blue"


@pytest.mark.parametrize("preset", ["opposed", "crt", "classic"])
def test_rules_without_secrets_never_hand_over(player, preset):
    screen, asked = player.sit(skirmish_of(preset), HUMANS), set()
    for _ in range(8):
        player.await_turn()
        assert screen.handing_over is None
        asked.add(player.question.decision.side)
        player.click(player.question.buttons[0].label)
    assert asked == {"red", "blue"}


def test_a_dodge_at_a_shared_screen_does_not_guess_at_the_hidden_card(player):
    player.sit(duel("S.w.", red="5S 4H", blue="5H 2H"), HUMANS)
    player.await_turn()
    player.press("return", "1")
    player.await_turn()
    player.press("1")
    player.await_turn()
    player.hover("Dodge")
    assert "attack. Costs the 5♥." in player.proof().text
