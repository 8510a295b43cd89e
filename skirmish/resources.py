"""Where the game's own files and the player's files live."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent


def data_dir(name: Literal["assets", "docs", "maps", "scenarios"]) -> Path:
    """A folder that ships with the game: inside an installed package, else in the checkout."""
    installed = _PACKAGE / "_data"
    return (installed if installed.is_dir() else _PACKAGE.parent) / name


def user_dir() -> Path:
    """The folder for saves, settings and warbands. It may not exist yet."""
    chosen = os.environ.get("SKIRMISH_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("skirmish", appauthor=False)
