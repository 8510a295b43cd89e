"""A newcomer at the screen, who knows only what the coach says."""

import re

from msgspec.structs import replace

from skirmish.files.scenario import load_scenario
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.menus.opening import start_battle
from tests.ui.battle.player import Player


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
        return self.screen.coach

    def begin(self, name, rules=None, seed=None):
        start_battle(self.app, load_scenario(name, rules), seed)

    def obey(self):
        """Clicks the first thing that the coach's order names."""
        order = self.coach.order
        names = re.findall("“(.*?)”", order)
        if "cell" in order:
            self.click(self.at(self.coach.plans[0].path[-1]))
        elif "and then" in order:
            for name in names:
                self.click(name)
        else:
            self.click(names[0] if names else self.coach.plans[0].label)
