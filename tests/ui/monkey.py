"""A seeded player who clicks, types and resizes at random, on whatever screen it finds."""

import random
from collections import Counter

import pygame

from skirmish import save
from skirmish.files import catalogue
from skirmish.resources import data_dir, user_dir
from skirmish.ui.menus.files import FileChooser
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.online.lobby import OPEN_A_PORT
from tests.campaign.staging import write_tale
from tests.ui.robot import Robot, assert_distinct_ids
from tests.ui.tour import DUEL, finished_duel

COMMON_KEYS = ("tab", "shift+tab", "return", "return", "space", "up", "down", "left", "right")
RARE_KEYS = (
    *"abcdefghijklmnopqrstuvwxyz0123456789+-=[],./",
    *("escape", "backspace", "delete", "home", "end", "page up", "page down"),
    *("f1", "f2", "f5", "f9", "ctrl+s", "ctrl+z", "ctrl+r", "ctrl+f", "ctrl+m", "ctrl+a"),
)
TEXTS = ("a", "42", "-1", " ", "<b>&</b>", "[red]", "日本語♠", "\x1b[31m", "W" * 300)
LEAVING = ("Back", "Quit", "Menu", "Close")
BATTLES = ("BattleScreen", "CampaignBattle")
MOST_STEPS_HOME = 40
FAIR_SHARE = 0.06


class Monkey:
    """It drops files that it has made in `folder`, and opens none but those and the game's."""

    def __init__(self, app, seed, folder, largest=(1600, 1000)):
        random.seed(seed)  # for random warbands
        self.app, self.robot, self.rng = app, Robot(app), random.Random(seed)
        self.files, self.largest = files_in(folder), largest
        self.bounds = (folder.resolve(), user_dir().resolve(), data_dir("maps"))
        self.visits = Counter()

    def act(self):
        """One click, key, resize or pause."""
        if not self.app.screens:  # it pressed Quit
            self.app.push(MainMenu(self.app))
            self.robot.wait()
        self.visits[type(self.app.screen).__name__] += 1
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
            self.move_on: 12 if self.is_bored() else 0,
        }
        self.rng.choices(list(weights), list(weights.values()))[0]()
        if self.has_strayed():
            self.robot.press("escape")

    def is_bored(self):
        """Whether this screen has had more than its share, though the battle never has."""
        name = type(self.app.screen).__name__
        return name not in BATTLES and self.visits[name] > self.visits.total() * FAIR_SHARE

    def move_on(self):
        self.robot.press("escape")

    def has_strayed(self):
        """Into a folder that is not its own, or to the point of opening a port."""
        if self.app.screens and getattr(self.app.screen, "title", "") == OPEN_A_PORT:
            return True
        if not (self.app.screens and isinstance(self.app.screen, FileChooser)):
            return False
        return not any(map(self.app.screen.folder.resolve().is_relative_to, self.bounds))

    def anywhere(self):
        width, height = self.app.surface.get_size()
        return self.rng.randrange(-5, width + 5), self.rng.randrange(-5, height + 5)

    def click_a_control(self):
        assert_distinct_ids(self.app.screen.controls.all)
        controls = [each for each in self.app.screen.controls.all if each.seen]
        # Leaving as often as anything else would keep it from the deeper screens.
        weights = [0.2 if each.label in LEAVING else 1 for each in controls]
        if controls:
            self.robot.click(self.rng.choices(controls, weights)[0].seen.center)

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
        self.robot.drop(self.rng.choice(self.files))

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


def files_in(folder):
    """A duel under each preset, for one player and for two; a save; a story; and rubbish."""
    for preset in catalogue.presets():
        duel = f'rules = "{preset}"{DUEL}'
        (folder / f"{preset}.toml").write_text(duel)
        (folder / f"{preset}-for-two.toml").write_text(duel.replace("normal", "human"))
    save(finished_duel(), folder / "over.skirmish")
    write_tale(folder)
    for name in ("bad.toml", "bad.tmx", "bad.skirmish"):
        (folder / name).write_bytes(b"\x00[[")
    return sorted(folder.glob("*.*"))


def is_exit(control):
    name = control.label.lower()
    return name == "discard" or "main menu" in name or name.startswith("leave")
