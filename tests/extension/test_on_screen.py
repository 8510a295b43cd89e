"""The new act and status on the battle screen, with no line of it written for them."""

import pygame

from skirmish.board import Terrain
from skirmish.draw.scene import picture
from skirmish.model.apply import apply
from skirmish.model.events import BlowEnded, Performed, StatusGiven, TerrainChanged
from tests.extension.toys import ThrowFlask
from tests.staging import only, state_on
from tests.ui.battle.player import FRAME, Player, staged


def seated(app, **settings):
    battle = staged("A...b.. ....c..", A="swordsman", b="swordsman", c="swordsman")
    player = Player(app)
    player.sit(battle, ("human", "easy"), **settings)
    player.await_turn()
    return player, battle


def test_it_has_a_button_and_odds_for_each_figure(app):
    player, _ = seated(app)
    assert "Charge b" in [choice.label for choice in player.question.buttons]
    player.hover(player.on("b"))
    shown = player.proof().text
    for words in ("Flask at b", "wounds 67%", ThrowFlask.hint, "c: 67%, 1.7 damage."):
        assert words in shown
    assert player.screen.display.marks.targets == {"b": "67%", "c": "67%"}


def test_it_is_played_on_the_tray_and_leaves_a_badge_and_a_line_in_the_log(app):
    player, battle = seated(app, animation_speed=1)
    player.click("Flask at b")
    assert only(Performed, battle.events)
    assert only(StatusGiven, battle.events), "this seed's first d6 is a hit"
    display = player.screen.display
    for _ in range(100):
        player.wait(FRAME)
        if isinstance(display.playback.exchange[-1], BlowEnded):
            break
    shown = player.proof().text
    for words in ("A throws a flask at b", "needs 3", "c is burning for 2 rounds."):
        assert words in shown
    assert "burning" in display.board.scene.badges(display.state, display.state.figures["b"])
    player.hover(player.on("b"))
    badge = player.screen.controls.with_id(("badge", "burning"))
    assert badge.tip == "Burning. Loses 1 health a round. Until round 2 ends."


def test_changed_terrain_is_drawn(app):
    state = state_on("A...b", A="swordsman", b="swordsman")
    walled = apply(state, TerrainChanged(((2, 0),), Terrain("wall", None, blocks_lines=True)))
    before, after = (pygame.surfarray.array3d(picture(each)) for each in (state, walled))
    columns = (before != after).any(axis=(1, 2)).nonzero()[0] / len(before)
    assert 0.4 < columns.min() < 0.5 < columns.max() < 0.6
