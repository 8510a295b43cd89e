"""A newcomer at the screen, who knows only what the coach says."""

import re

from msgspec.structs import replace

from skirmish.files.scenario import load_scenario
from skirmish.ui.menus.main import MainMenu
from tests.lessons.following import MOST_QUESTIONS
from tests.ui.battle.player import Player

MOST_CLICKS = 5  # back twice, the spells, a spell and its target


class Pupil(Player):
    def __init__(self, app):
        super().__init__(app)
        app.settings = replace(app.settings, animation_speed=0)
        app.push(MainMenu(app))

    @property
    def screen(self):
        return self.app.screen

    @property
    def coach(self):
        return self.screen.asker.coach

    def begin(self, name, rules=None, seed=None):
        self.app.navigator.start_battle(load_scenario(name, rules), seed)

    def questions(self, most=MOST_QUESTIONS):
        """Each question as the screen asks it, until the battle is over."""
        for _ in range(most + 1):
            if not self.await_turn():
                return
            yield self.question
        raise AssertionError(f"still not over after {most} questions")

    def obey_by_key(self):
        """Enter takes the one thing advised. Where there is a choice, its number does."""
        first, *others = self.coach.choices
        self.press(str(self.question.buttons.index(first) + 1) if others else "return")

    def obey(self):
        """Clicks as told until that answers the question: a spell takes several clicks."""
        picker = self.screen.picker
        for _ in range(MOST_CLICKS):
            self.click_as_told()
            if getattr(self.screen, "picker", None) is not picker:
                return
            self.app.draw()

    def click_as_told(self):
        """Clicks the first thing that the coach's order names."""
        order = self.coach.order
        names = re.findall("“(.*?)”", order)
        if "cell" in order:
            self.click(self.at(self.coach.choices[0].path[-1]))
        elif "and then" in order:
            for name in names:
                self.click(name)
        else:
            self.click(names[0] if names else self.coach.choices[0].id)
