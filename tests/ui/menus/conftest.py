import random

import pytest

from skirmish.ui.menus.main import MainMenu
from skirmish.ui.screen import Screen
from skirmish.ui.widgets import table


class EmptyTable(Screen):
    def draw(self, canvas):
        table(canvas)


@pytest.fixture(autouse=True)
def beneath(app):
    """Something for the screen under test to return to, and the same random warbands each time."""
    random.seed(1)
    app.push(EmptyTable(app))


@pytest.fixture
def menu(app):
    app.replace(MainMenu(app))
    return app.screen
