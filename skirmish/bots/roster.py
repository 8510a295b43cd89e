"""Bots by name."""

from collections.abc import Callable

from skirmish.bots.bot import Bot, RandomBot
from skirmish.bots.easy import EasyBot
from skirmish.bots.hard import HardBot
from skirmish.bots.normal import NormalBot
from skirmish.bots.plugin import PluggedBot
from skirmish.errors import SkirmishError

BUILT_IN: dict[str, Callable[[int], Bot]] = {
    "random": RandomBot,
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
}


def make_bot(name: str, seed: int) -> Bot:
    """A built-in bot, or `module:Class`. That runs code, so the name must be the user's own."""
    if name in BUILT_IN:
        return BUILT_IN[name](seed)
    if ":" in name:
        return PluggedBot(name, seed)
    raise SkirmishError(f"There is no bot {name!r}. Use {', '.join(BUILT_IN)} or module:Class.")
