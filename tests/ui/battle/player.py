"""Plays battles through the screen, with nothing but the events that a person could send."""

import pygame
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.match import Match
from skirmish.model.events import Ranked, RoundBegan
from skirmish.model.record import Action, Record
from skirmish.ui.battle import BattleScreen
from skirmish.ui.battle.skip_guard import GRACE_SECONDS
from skirmish.ui.battle.strip import REPORT
from tests.staging import scenario_on, state_on
from tests.ui.robot import Robot, battle_at

FRAME = 0.1
MELEE = """
    .A....x.
    .B.,..y.
    ....#...
"""
WARBANDS = {"A": "swordsman", "B": "spearman", "x": "spearman", "y": "axeman"}


def skirmish_of(rules="skirmish", grid="square", seed=1):
    return Battle(scenario_on(MELEE, grid, rules, **WARBANDS), seed)


def staged(picture, **setup):
    """A battle with a past, which can be saved, whose first cards are dealt as `state_on` does."""
    state = state_on(picture, **setup)
    dealt = Ranked({name: figure.standing for name, figure in state.figures.items()})
    past = (Action((RoundBegan(1), dealt), 0),)
    return Battle.resume(
        Record(scenario=state.scenario, seed=1, actions=past, pending=Action((), 0))
    )


def duel(picture="S....w", red="9S 8H", blue="5S 2H", **setup):
    return staged(
        picture, **{"S": "swordsman", "w": "swordsman", **setup}, cards={"S": red, "w": blue}
    )


class Player(Robot):
    def sit(self, battle, players=("human", "normal"), **settings):
        self.app.settings = replace(self.app.settings, **{"animation_speed": 0, **settings})
        self.screen = BattleScreen(self.app, Match(battle, players))
        self.app.push(self.screen)
        return self.screen

    @property
    def question(self):
        return self.screen.picker.question

    @property
    def over(self):
        return self.screen.controls.with_id(REPORT) is not None

    def await_turn(self):
        """Lets frames pass until the screen wants something. False once the battle is over."""
        for _ in range(5000):
            self.wait(FRAME)
            asks = self.screen.picker and self.screen.display.board.steady
            if asks or self.screen.asker.handing_over or self.over:
                return not self.over
        raise AssertionError("the screen never asked for anything")

    def pause(self):
        """Long enough that a key is no longer taken for one that skips an animation."""
        self.wait(GRACE_SECONDS)

    def key_down(self, key):
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=0, scancode=0)

    def key_up(self, key):
        self.send(pygame.KEYUP, key=pygame.key.key_code(key), mod=0, scancode=0)

    def at(self, cell):
        return self.screen.display.board.point_of(cell)

    def on(self, name):
        return self.at(battle_at(self.screen).state.figures[name].at)

    def walk_cursor(self, cell):
        column, row = self.screen.picker.cursor or self.question.mover.at
        across, down = cell[0] - column, cell[1] - row
        self.press(*["right"] * across, *["left"] * -across, *["down"] * down, *["up"] * -down)
