"""A seeded player who clicks, types and resizes at random, on whatever screen it finds."""

import random
from collections import Counter
from contextlib import suppress

import pygame

from skirmish.errors import SkirmishError
from skirmish.resources import data_dir
from skirmish.ui.battle import BattleScreen
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.main import MainMenu
from tests.ui.monkeying.census import names_of
from tests.ui.robot import assert_distinct_ids

COMMON_KEYS = ("tab", "shift+tab", "return", "return", "space", "up", "down", "left", "right")
RARE_KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789+-=[],./",
    *("escape", "backspace", "delete", "home", "end", "page up", "page down"),
    *("f1", "f2", "f5", "f9", "ctrl+s", "ctrl+z", "ctrl+r", "ctrl+f", "ctrl+m", "ctrl+a"),
    *("ctrl+v", "ctrl+return", "shift+up", "shift+right"),
)
TEXTS = ("a", "42", "-1", " ", "<b>&</b>", "[red]", "日本語♠", "\x1b[31m", "W" * 300)
LEAVING = ("Back", "Quit", "Menu", "Close")
MOST_STEPS_HOME = 40


class Monkey:
    """It drops the stage's files, and opens none but those and the game's.

    `visits` counts the events that each screen has had, and `tried` the clicks on each control.
    Monkeys that share them seek out what none has tried.
    """

    def __init__(self, stage, seed, visits, tried, largest=(1600, 1000)):
        self.app, self.robot, self.rng = stage.app, stage, random.Random(seed)
        self.visits, self.tried, self.largest = visits, tried, largest
        self.bounds = (stage.folder.resolve(), data_dir("maps"))

    def act(self):
        """One click, key, resize or pause."""
        if not self.app.screens:  # it pressed Quit
            self.app.push(MainMenu(self.app))
            self.robot.wait()
        self.visits.update(names_of(self.app.screen))
        in_battle = isinstance(self.app.screen, BattleScreen)
        weights = {
            self.click_a_control: 30,
            self.click_anywhere: 14,
            self.press_a_key: 34,
            self.hover: 6,
            self.drag: 3,
            self.turn_the_wheel: 3,
            self.type: 2,
            self.pause: 7,
            self.resize: 0.7,
            self.drop_a_file: 0.3,
            self.click_a_figure: 14 * in_battle,
            self.friend_plays: 10 * bool(self.robot.friends),
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()
        self.robot.for_a_moment.close()
        if self.has_strayed():
            self.app.pop()

    def has_strayed(self):
        """Into a folder that is not its own."""
        if not (self.app.screens and isinstance(self.app.screen, FileChooser)):
            return False
        return not any(map(self.app.screen.folder.resolve().is_relative_to, self.bounds))

    def anywhere(self):
        width, height = self.app.surface.get_size()
        return self.rng.randrange(-5, width + 5), self.rng.randrange(-5, height + 5)

    def click_a_control(self):
        assert_distinct_ids(self.app.screen.controls.all)
        controls = [each for each in self.app.screen.controls.all if each.seen]
        kinds = [(type(self.app.screen), kind_of(each)) for each in controls]
        alike = Counter(kinds)
        # Leaving as often as anything else would keep it from the deeper screens.
        weights = [
            (0.05 if each.label in LEAVING else 1) / alike[kind] / (1 + self.tried[kind]) ** 0.5
            for each, kind in zip(controls, kinds, strict=True)
        ]
        if controls:
            (place,) = self.rng.choices(range(len(controls)), weights)
            self.tried[kinds[place]] += 1
            self.robot.click(controls[place].seen.center)

    def click_a_figure(self):
        """Or a cell near one."""
        display = self.app.screen.display
        x, y = self.rng.choice(list(display.state.figures.values())).at
        across, down = (self.rng.choice((0, 0, 0, -1, 1, -2, 2)) for _ in range(2))
        self.robot.click(display.board.point_of((x + across, y + down)))

    def friend_plays(self):
        """The other side of an online battle, which answers at random too."""
        friend = self.rng.choice(self.robot.friends)
        with suppress(SkirmishError):  # the monkey may have closed the port
            friend.advance()
            if friend.waits_for_human:
                seat = friend.seats[friend.side]
                seat.answer([self.rng.choice(seat.view.decision.options)])
        self.robot.wait(1)

    def click_anywhere(self):
        self.robot.click(self.anywhere(), self.rng.choice((1, 1, 1, 2, 3, 4)))

    def press_a_key(self):
        self.robot.press(self.rng.choice(self.rng.choice((COMMON_KEYS, COMMON_KEYS, RARE_KEYS))))

    def hover(self):
        self.robot.hover(self.anywhere())

    def drag(self):
        button, start, end = self.rng.randint(1, 3), self.anywhere(), self.anywhere()
        held = tuple(int(button == each) for each in (1, 2, 3))
        moved = (end[0] - start[0], end[1] - start[1])
        self.robot.send(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self.robot.send(pygame.MOUSEMOTION, pos=end, rel=moved, buttons=held)
        self.robot.send(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def turn_the_wheel(self):
        self.robot.wheel(self.rng.choice((-5, -1, 1, 5)))

    def type(self):
        self.robot.type(self.rng.choice(TEXTS))

    def pause(self):
        self.robot.wait(self.rng.choice((0.1, 1, 5)))

    def resize(self):
        width, height = self.largest
        self.robot.resize((self.rng.randint(1024, width), self.rng.randint(640, height)))

    def drop_a_file(self):
        self.robot.drop(self.rng.choice(self.robot.files))

    def finds_the_menu(self):
        """Whether Escape, and any button that leaves, lead back to the menu."""
        for _ in range(MOST_STEPS_HOME):
            if not self.app.screens or isinstance(self.app.screen, MainMenu):
                return True
            self.robot.wait(5)
            exits = [each for each in self.app.screen.controls.all if is_exit(each)]
            if exits:
                self.robot.click(exits[0].id)
            else:
                self.robot.press("escape")
        return False


def kind_of(control):
    """The rows of a list are of one kind."""
    return control.id if isinstance(control.id, str) else (type(control.id), control.id[0])


def is_exit(control):
    name = control.label.lower()
    return name == "discard" or "main menu" in name or name.startswith("leave")
