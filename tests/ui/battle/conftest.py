import pytest

from tests.ui.battle.player import Player


@pytest.fixture
def player(app):
    return Player(app)
