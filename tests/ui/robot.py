"""Drives the window as a player would, with synthetic events, one frame at a time."""

from collections import Counter
from concurrent.futures import wait
from numbers import Real

import pygame

from skirmish.draw.proofing import Proof, proofing
from skirmish.ui.app import App

SIZES = ((1024, 640), (1920, 1080), (3840, 2160))
MODIFIERS = {"ctrl": pygame.KMOD_LCTRL, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_LSHIFT}


def battle_at(screen):
    """The true battle behind a screen, which the screen itself never sees."""
    return screen.match._battle


def await_autosave(screen):
    screen.match._store.flush()


def assert_distinct_ids(controls):
    counts = Counter(control.id for control in controls)
    assert [id for id, count in counts.items() if count > 1] == []


class Robot:
    def __init__(self, app: App):
        self.app = app

    def send(self, kind, **fields):
        self.app.step([pygame.Event(kind, fields)])

    def wait(self, seconds=0.0):
        self.app.step(seconds=seconds)

    def finish_jobs(self):
        """Waits for saves and exports, and then for the frame that reports them."""
        assert not wait(self.app.jobs, timeout=60).not_done
        self.wait()

    def control(self, wanted):
        """The control with that label, else with that id, else the first whose label starts so."""
        self.wait()
        controls = self.app.screen.controls.all
        assert_distinct_ids(controls)
        found = [each for each in controls if each.label == wanted]
        found += [each for each in controls if each.id == wanted]
        if isinstance(wanted, str):
            found += [each for each in controls if each.label.startswith(wanted)]
        assert found, f"no {wanted!r} among {[(each.id, each.label) for each in controls]}"
        return found[0]

    def point(self, target):
        """A point, or the middle of a control, which is first scrolled into view."""
        if isinstance(target[0], Real):
            return tuple(target)
        control = self.control(target)
        if control.scroll and control.seen != control.rect:
            control.scroll.reveal(control.rect)
            self.app.draw()
        return self.control(target).seen.center

    def hover(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.point(target), rel=(0, 0), buttons=(0, 0, 0))

    def click(self, target, button=pygame.BUTTON_LEFT):
        pos = self.point(target)
        self.send(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=pos, button=button)

    def wheel(self, turns):
        self.send(pygame.MOUSEWHEEL, x=0, y=turns, precise_x=0, precise_y=turns, flipped=False)

    def press(self, *keys):
        """Presses keys written as in the settings: "tab", "ctrl+s"."""
        for key in keys:
            mod = 0
            while (word := key.partition("+")[0]) in MODIFIERS:
                mod, key = mod | MODIFIERS[word], key.partition("+")[2]
            fields = {"key": pygame.key.key_code(key), "mod": mod, "unicode": "", "scancode": 0}
            self.app.step([pygame.Event(kind, fields) for kind in (pygame.KEYDOWN, pygame.KEYUP)])

    def tab_to(self, target):
        wanted = self.control(target).id
        for _ in self.app.screen.controls.all:
            if self.app.screen.controls.focus != wanted:
                self.press("tab")
        assert self.app.screen.controls.focus == wanted

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def resize(self, size):
        self.app.window.size = size
        pygame.event.clear()
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def proof(self) -> Proof:
        """Draws a frame: `.text` is what can be read, `.faults()` what is clipped or overlaps."""
        with proofing() as proof:
            self.app.draw()
        assert_distinct_ids(self.app.screen.controls.all)
        return proof

    def screenshot(self, path):
        self.app.draw()
        pygame.image.save(self.app.surface, path)
