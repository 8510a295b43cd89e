"""What the screen keeps from frame to frame never shows: a frame looks as if drawn afresh."""

import pygame
import pytest

from skirmish.draw.scene import Scene
from skirmish.engine.battle import Battle
from tests.staging import scenario_on
from tests.ui.battle.player import WARBANDS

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
