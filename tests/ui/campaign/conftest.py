import pytest

from skirmish.campaign import shelf
from skirmish.ui.menus.main import MainMenu
from tests.campaign.staging import write_tale


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("skirmish.campaign.campaign.fresh_seed", lambda: 1)


@pytest.fixture(autouse=True)
def at_the_menu(app):
    app.push(MainMenu(app))


@pytest.fixture
def in_a_battle(robot, tmp_path):
    """The first of a small story. Returns its run's folder."""
    robot.drop(write_tale(tmp_path))
    robot.finish_jobs()
    robot.click("march")
    return next(shelf.shelved()).folder
