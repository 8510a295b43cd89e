"""A window with a home of its own and files to open, and the steps that lead through it."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager
from unittest.mock import patch

import pygame

from skirmish import save
from skirmish.engine import stream
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.saves import path_for
from skirmish.files.settings import Settings
from skirmish.online import server
from skirmish.online.server.crews import Crews
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.online import home_server
from tests.campaign.staging import write_tale
from tests.tiled.test_foreign_cases import CASES
from tests.ui.monkeying.census import noting_openers
from tests.ui.monkeying.fence import LOOPBACK, fenced
from tests.ui.online.visitor import Visitor
from tests.ui.tour import DUEL, finished_duel

FOREIGN_MAP = "foreign/shore.tmx"


class Stage(Visitor):
    def __init__(self, app, folder):
        super().__init__(app, folder)
        self.clipboard = [""]
        self.for_a_moment = ExitStack()
        """What a route holds only until the first random event."""

    def follow(self, route):
        """A step is a control to click, or a function of the stage."""
        for step in route:
            step(self) if callable(step) else self.click(step)

    def breaks(self, owner, name):
        """As a full disk would, or a fault in a user's own files."""
        failing = patch.object(owner, name, side_effect=SkirmishError("It went wrong."))
        self.for_a_moment.enter_context(failing)


@contextmanager
def staged(app, folder):
    """At the menu, with a new home in `folder`. It reaches no server or clipboard but its own."""
    stage = Stage(app, folder)
    (folder / "home").mkdir(parents=True)
    with ExitStack() as stack:
        for condition in (
            fenced(),
            noting_openers(),
            chdir(folder),
            patch.object(stream, "randbits", random.Random(1).getrandbits),
            patch.dict(os.environ, SKIRMISH_HOME=str(folder / "home")),
            patch.multiple(home_server, EVERY_INTERFACE=LOOPBACK, DEFAULT_PORT=0),
            patch.object(server, "local_hosts", lambda: [LOOPBACK]),
            patch.object(Crews, "new_pool", lambda self, crew: ThreadPoolExecutor(2)),
            patch.object(pygame.scrap, "put_text", stage.clipboard.append),
            patch.object(pygame.scrap, "get_text", lambda: stage.clipboard[-1]),
            stage.others,
        ):
            stack.enter_context(condition)
        stack.callback(leave, app)
        stack.enter_context(stage.for_a_moment)
        stage.files = files_in(folder)
        random.seed(1)  # for random warbands
        app.settings, app.pointer = Settings(), None
        app.toasts.seconds_left.clear()
        app.push(MainMenu(app))
        yield stage


def leave(app):
    """Work under way ends first, while its home and its fence still stand."""
    app.surface.set_clip(None)
    for job in app.jobs:
        job.exception()
    app.jobs.clear()
    app.quit()


def files_in(folder):
    """A duel under each preset, for one player and for two; saves; a story; a map; and rubbish."""
    for preset in catalogue.presets():
        duel = f'rules = "{preset}"{DUEL}'
        (folder / f"{preset}.toml").write_text(duel)
        (folder / f"{preset}-for-two.toml").write_text(duel.replace("normal", "human"))
    armed = DUEL.replace('"swordsman"', '"swordsman", weapons = ["sword", "dagger"]')
    (folder / "armed.toml").write_text(armed)
    save(finished_duel(), folder / "over.skirmish")
    save(finished_duel(), path_for("A duel"))
    write_tale(folder)
    shutil.copytree(CASES / "water-is-dry-ground", folder / "foreign")
    for name in ("bad.toml", "bad.tmx", "bad.skirmish"):
        (folder / name).write_bytes(b"\x00[[")
    return [*sorted(folder.glob("*.*")), folder / FOREIGN_MAP]
