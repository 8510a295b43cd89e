"""Skirmish: a miniatures game on square and hex boards.

The names in `__all__` are the public API. Each is imported on first use, which keeps the
command line quick to start.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from skirmish.errors import SkirmishError
from skirmish.release import VERSION

if TYPE_CHECKING:
    from skirmish.bots.roster import make_bot
    from skirmish.engine.battle import Battle
    from skirmish.files.saves import load, save
    from skirmish.files.scenario import load_scenario
    from skirmish.lab.learning import env

__all__ = ["Battle", "SkirmishError", "env", "load", "load_scenario", "make_bot", "save"]
__version__ = VERSION

_HOMES = {
    "Battle": "skirmish.engine.battle",
    "env": "skirmish.lab.learning",
    "load": "skirmish.files.saves",
    "load_scenario": "skirmish.files.scenario",
    "make_bot": "skirmish.bots.roster",
    "save": "skirmish.files.saves",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'skirmish' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
