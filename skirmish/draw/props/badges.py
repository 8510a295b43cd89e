"""Small round marks for what ails a figure, and the game's own emblem."""

from functools import lru_cache

import pygame

from skirmish.draw.magic import status_sign
from skirmish.draw.palette import STANDARD, Colour
from skirmish.draw.svg import parts, picture, placed
from skirmish.model.figure import Figure

BADGES: dict[str, Colour] = {
    "at-bay": (196, 104, 20),
    "inside": (24, 128, 116),
    "outnumbered": (124, 62, 156),
    "prone": (112, 84, 56),
    "tangled": (96, 112, 40),
    "bleeding": (176, 28, 34),
    "stuck": (84, 94, 110),
    "lodged": (120, 40, 70),
    "exhausted": (52, 84, 150),
    "dazed": (176, 72, 130),
    "surprised": (176, 132, 16),
    "hurt": (140, 48, 36),
    "hunted": (20, 16, 14),
    "holds": (92, 78, 62),
    "escorted": (20, 72, 64),
    "shaken": (104, 84, 150),
    "fleeing": (66, 40, 104),
    "unloaded": (104, 96, 84),
    "burning": (214, 84, 16),
    "mending": (36, 132, 64),
    "warded": (40, 110, 190),
    "exposed": (140, 50, 120),
    "keen": (168, 124, 12),
    "weakened": (120, 56, 132),
    "hasted": (16, 136, 150),
    "slowed": (84, 76, 116),
    "status": (40, 110, 170),
}


def sign_of(condition: str, figure: Figure) -> str:
    """The badge for one of a figure's conditions. A status has the badge of what it does."""
    statuses = (timed.status for timed in figure.statuses if timed.status.name == condition)
    return next(map(status_sign, statuses), condition)


@lru_cache(maxsize=128)
def badge(name: str, size: int) -> pygame.Surface:
    """Each of `BADGES` has its own sign, so none depends on its colour. Others get an hourglass."""
    marks, kind = parts("props/badges"), name if name in BADGES else "status"
    return picture(marks["disc"] + marks[kind], (size, size), size / 100, {"badge": BADGES[kind]})


def window_icon(size: int = 64) -> pygame.Surface:
    """A shield over crossed swords."""
    gear = parts("miniatures/gear")
    sword = placed(gear["sword"], (-23, 0))
    emblem = placed(sword, turn=-45) + placed(sword, turn=-135) + gear["shield-medium"]
    return picture(emblem, (size, size), size / 52, {"side": STANDARD.sides[0].colour})
