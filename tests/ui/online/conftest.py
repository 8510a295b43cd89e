from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from skirmish.online.server.crews import Crews
from skirmish.ui.menus.main import MainMenu
from tests.ui.online.visitor import Visitor


@pytest.fixture
def visitor(app, tmp_path, monkeypatch):
    monkeypatch.setattr(Crews, "new_pool", lambda self, crew: ThreadPoolExecutor(2))
    app.settings = replace(app.settings, animation_speed=0)
    monkeypatch.setattr(MainMenu, "_draw_first_battle", lambda *_: None)  # it is slow
    app.push(MainMenu(app))
    visitor = Visitor(app, tmp_path)
    yield visitor
    app.quit()
    visitor.others.close()
