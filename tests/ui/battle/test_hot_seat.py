"""A secret is kept if changing it changes no pixel that the other player can see."""

import pygame
import pytest

from skirmish.model.decisions import Kind
from tests.ui.battle.player import FRAME, duel, skirmish_of

HUMANS = ("human", "human")


def pixels(player):
    player.app.draw()
    return pygame.image.tobytes(player.app.surface, "RGB")


def seen_after_aiming(player, key, lower_card):
    """Every frame from Red's answer until Blue is asked to defend."""
    player.app.quit()
    battle = duel("S.w", red=f"9S {lower_card}")
    screen = player.sit(battle, HUMANS, animation_speed=1)
    player.await_turn()
    player.press("1")
    player.await_turn()
    assert battle.decision.secret
    assert "Over to Red" in player.proof().text
    player.pause()
    player.press("return", key)
    frames = [pixels(player)]
    for _ in range(50):
        if not screen.picker:
            screen.update(FRAME)
            frames.append(pixels(player))
    assert player.question.decision.kind is Kind.DEFENCE
    player.hover(player.on("S"))
    return [*frames, pixels(player)]


def test_neither_the_aim_nor_the_lower_card_shows_to_the_defender(player):
    low = seen_after_aiming(player, "1", "4H")
    high = seen_after_aiming(player, "3", "2C")
    assert len(low) > 3
    assert [a == b for a, b in zip(low, high, strict=True)] == [True] * len(low)


def hold_button(player, id):
    player.send(pygame.MOUSEBUTTONDOWN, pos=player.point(id), button=pygame.BUTTON_LEFT)


def let_go_on_the_board(player):
    hold_button(player, "peek")
    player.send(pygame.MOUSEBUTTONUP, pos=player.at((1, 0)), button=pygame.BUTTON_LEFT)


PEEKS = {
    "nothing": (lambda player: None, False),
    "key held": (lambda player: player.key_down("p"), True),
    "button held": (lambda player: hold_button(player, "peek"), True),
    "hint held": (lambda player: player.key_down("i"), True),
    "key let go": (lambda player: player.press("p"), False),
    "hint let go": (lambda player: player.press("i"), False),
    "button let go": (let_go_on_the_board, False),
    "answered": (lambda player: [player.key_down(key) for key in "php"], False),
    "dialog": (lambda player: [player.key_down(key) for key in "po"], False),
    "focus lost": (lambda p: [p.key_down("p"), p.send(pygame.WINDOWFOCUSLOST)], False),
}


@pytest.mark.parametrize(("peek", "shows"), PEEKS.values(), ids=PEEKS)
def test_a_lower_card_shows_only_while_its_owner_holds_a_key_or_a_button(player, peek, shows):
    def weighing_a_charge(lower_card):
        player.app.quit()
        screen = player.sit(duel(red=f"9S {lower_card}"), HUMANS)
        player.await_turn()
        peek(player)
        frames = []
        for point in (player.on("S"), player.on("w"), player.at((1, 0))):
            player.hover(point)
            frames.append(pixels(player))
        assert screen.asker.privacy.private_to == ("red" if shows else None)
        player.key_up("p")
        return frames

    same = weighing_a_charge("8H") == weighing_a_charge("2C")
    assert same is not shows


def test_a_charge_says_what_it_assumes_until_its_player_peeks(player):
    player.sit(duel(), HUMANS)
    player.await_turn()
    player.press("right")
    assert "The odds take it for a 1" in player.question.targets["w"].note
    player.key_down("p")
    assert "drops from 9 to 8, so the blow is face down" in player.question.targets["w"].note
    assert player.screen.picker.cursor == (1, 0)


def test_the_screen_changes_hands_once_for_each_face_down_answer_and_for_nothing_else(player):
    battle = skirmish_of()
    screen, handed, secrets = player.sit(battle, HUMANS), 0, 0
    for _ in range(30):
        player.await_turn()
        secrets += battle.decision.secret
        if screen.asker.handing_over:
            handed += 1
            player.press("return")
        question = player.question
        screen.picker.choose(
            next(iter(question.buttons), None) or question.choice_at(min(question.places))
        )
    assert 0 < handed == secrets


@pytest.mark.parametrize("preset", ["opposed", "crt", "classic"])
def test_rules_without_secrets_never_hand_over(player, preset):
    screen, asked = player.sit(skirmish_of(preset), HUMANS), set()
    for _ in range(8):
        player.await_turn()
        assert screen.asker.handing_over is None
        asked.add(player.question.decision.side)
        player.click(player.question.buttons[0].id)
    assert asked == {"red", "blue"}


def test_a_dodge_at_a_shared_screen_does_not_guess_at_the_hidden_card(player):
    player.sit(duel("S.w.", red="5S 4H", blue="5H 2H"), HUMANS)
    player.await_turn()
    player.press("1")
    player.await_turn()
    player.hover("Dodge")
    assert "attack. Costs the 5♥." in player.proof().text
