"""What the screen keeps from frame to frame: it never shows, and it goes with the screen."""

import gc
import weakref

import pygame
import pytest

from skirmish.draw.camera import Camera
from skirmish.draw.scene import Scene
from skirmish.engine.battle import Battle
from skirmish.files.scenario import load_scenario
from skirmish.model.state import opening_state
from tests.staging import scenario_on
from tests.ui.battle.player import WARBANDS, duel

RANKS = """
    .Ax.......
    .B.y..,...
    .Cz...#.D.
"""


def drawn_afresh(player):
    board = player.screen.display.board
    kept = board.scene
    board.scene = Scene(kept.scenario)
    board.scene.ground = kept.ground
    player.app.draw()  # outside a step, no panel is reused
    board.scene = kept
    return pygame.image.tobytes(player.app.surface, "RGB")


@pytest.mark.parametrize("rules", ["skirmish", "opposed"])
def test_every_frame_of_a_battle_looks_as_it_would_with_nothing_kept(player, rules):
    figures = {**WARBANDS, "C": "orc", "z": "goblin", "D": "archer"}
    battle = Battle(scenario_on(RANKS, "square", rules, **figures), 1)
    player.sit(battle, ("easy", "easy"), animation_speed=2)
    seen = set()
    for _ in range(40):
        for _ in range(3):  # long enough for a picture to be kept, and shown again
            player.wait(0.04)
        frame = pygame.image.tobytes(player.app.surface, "RGB")
        unlike = frame != drawn_afresh(player)
        assert not unlike, player.screen.display.playback.event
        seen.add(hash(frame))
    assert len(seen) > 20


def test_the_report_does_not_keep_the_battles_pictures(player):
    scene = weakref.ref(player.sit(duel()).display.board.scene)
    player.screen.concede("red")
    assert not player.await_turn()
    player.click("Battle report")
    del player.screen
    gc.collect()
    assert scene() is None


def test_a_scene_is_freed_without_waiting_for_the_collector():
    """Lists of scenarios make one for each thumbnail, and each decodes megabytes of tiles."""
    state = opening_state(load_scenario("ford"))
    scene = Scene(state.scenario)
    scene.draw(pygame.Surface((200, 200)), state, Camera(scene.layout, (200, 200)))
    scene.ground.prepare()
    tiles = weakref.ref(scene.ground._painter._stamps)
    del scene
    assert tiles() is None
