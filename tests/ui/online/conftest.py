import pytest
from msgspec.structs import replace

from skirmish.ui.menus.main import MainMenu
from tests.ui.online.visitor import Visitor


@pytest.fixture
def visitor(app, tmp_path):
    app.settings = replace(app.settings, animation_speed=0)
    app.push(MainMenu(app))
    visitor = Visitor(app, tmp_path)
    yield visitor
    app.quit()
    visitor.others.close()
