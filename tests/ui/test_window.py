import pygame
import pytest

from skirmish.files.settings import Settings, load_settings, save_settings, settings_path
from skirmish.ui.app import App
from skirmish.ui.screen import Screen
from skirmish.ui.window import centre_pointer
from tests.ui.battle.player import Player, duel


class Resizing(Screen):
    """Drags the window to a size, and closes it a frame later."""

    def draw(self, canvas):
        pass

    def update(self, seconds):
        if self.app.window.size == (1100, 700):
            pygame.event.post(pygame.Event(pygame.QUIT))
        self.app.window.size = (1100, 700)
        return False


@pytest.fixture
def reopen(home, monkeypatch):
    """Opens the game on a desktop of 1600 by 900."""
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1600, 900)])
    apps = []
    yield lambda: apps.append(App()) or apps[-1]
    for app in apps:
        app.window.destroy()


def test_the_window_opens_as_large_as_it_was_left(reopen):
    app = reopen()
    assert app.window.size == (1360, 765)
    app.push(Resizing(app))
    app.run()
    assert load_settings() == Settings(window_size=(1100, 700))
    assert reopen().window.size == (1100, 700)


def test_a_remembered_size_is_held_to_what_fits(reopen):
    save_settings(Settings(window_size=(9000, -5)), Settings())
    assert reopen().window.size == (1600, 640)


def test_settings_that_cannot_be_used_are_pointed_out(reopen):
    settings_path().write_text('{"volume": 11}')
    (toast,) = reopen().toasts.seconds_left
    assert "volume cannot be 11" in toast


class Retina:
    """As SDL's docs have a high-DPI window: its size in points, and a surface of twice as many."""

    def __init__(self, title, size, *, resizable, allow_high_dpi=False):
        self.size = size
        self._surface = pygame.Surface([length * (1 + allow_high_dpi) for length in size])

    def get_surface(self):
        return self._surface

    def set_icon(self, icon):
        pass

    def flip(self):
        pass


def test_a_retina_screen_gets_every_pixel_and_the_pointer_follows(app, monkeypatch):
    monkeypatch.setattr(pygame, "Window", Retina)
    placed = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", placed.append)
    monkeypatch.setattr(pygame.mouse, "set_pos", placed.append)
    dense = App((1024, 640))
    assert (dense.surface.get_size(), dense.scale) == ((2048, 1280), 2 * app.scale)

    player, battle = Player(dense), duel()
    player.sit(battle)
    player.await_turn()
    player.click([length // 2 for length in player.at((2, 0))])
    assert battle.state.figures["S"].at == (2, 0)

    player.press("ctrl+s")
    caret = player.control("text").caret
    centre_pointer(dense.window)
    assert placed == [pygame.Rect([length // 2 for length in caret]), (512, 320)]
    dense.quit()
