"""A battle with a coach, and the ways to go on afterwards."""

from functools import partial

import pygame

from skirmish import lessons
from skirmish.files import catalogue
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.files.scenario import load_scenario
from skirmish.match import Match
from skirmish.model.scenario import Scenario
from skirmish.ui.battle import BattleScreen
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.coach import Coach
from skirmish.ui.canvas import Canvas
from skirmish.ui.keyboard import key_of
from skirmish.ui.menus.rule_form import PRESETS
from skirmish.ui.navigator import ScenarioSource
from skirmish.ui.screen import ScreenHost


class LessonScreen(BattleScreen):
    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app, match)
        self.asker.coach = _coach_for(app, match.scenario)

    def handle(self, event: pygame.Event) -> bool:
        """Space never leaves the closing words: a player may tap it, however slowly, to skip."""
        return super().handle(event) or (self.ended and key_of(event) == "space")

    def draw(self, canvas: Canvas) -> None:
        if self.asker.coach:
            canvas.untaught = self.asker.coach.lesson.hides
            if self.picker:
                self.asker.coach.keep_up(self.picker)
        super().draw(canvas)

    def closed(self) -> None:
        super().closed()
        lessons.note_if_finished(self.view.state)


def _coach_for(app: ScreenHost, scenario: Scenario) -> Coach | None:
    if (lesson := lessons.lesson_of(scenario)) is None:
        return None
    if following := lessons.after(lesson):
        onward = [Tool("next", "Next lesson", partial(_start, app, following.name))]
    else:
        title = catalogue.titles()[FIRST_BATTLE]
        onward = [Tool("next", title, partial(_start, app, FIRST_BATTLE))]
    for preset in lesson.encores:
        start = partial(_start, app, lesson.name, preset)
        onward.append(Tool(("again", preset), f"Try {PRESETS[preset][0]}", start))
    if not lesson.encores:
        onward.append(Tool("again", "Once more", partial(_start, app, lesson.name)))
    return Coach(lesson, onward)


def _start(app: ScreenHost, name: str, preset: str | None = None) -> None:
    path = catalogue.scenarios()[name]
    app.navigator.start_battle(load_scenario(path, preset), source=ScenarioSource(path, preset))
