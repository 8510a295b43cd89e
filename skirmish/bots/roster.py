"""Bots by name."""

from collections.abc import Callable

from skirmish.bots.bot import Bot, RandomBot
from skirmish.bots.easy import EasyBot
from skirmish.bots.hard import HardBot
from skirmish.bots.normal import NormalBot
from skirmish.bots.plugin import PluggedBot
from skirmish.errors import SkirmishError
from skirmish.model.players import BOTS

_CLASSES = {cls.__name__: cls for cls in (EasyBot, HardBot, NormalBot, RandomBot)}
# The bot named `easy` is the class `EasyBot`. A name with no class fails as this module loads.
BUILT_IN: dict[str, Callable[[int], Bot]] = {name: _CLASSES[f"{name.title()}Bot"] for name in BOTS}


def make_bot(name: str, seed: int = 0) -> Bot:
    """Makes a built-in bot, or the one that `module:Class` names.

    Loading `module:Class` runs code, so such a name must come from the user and never from a file.
    """
    if name in BUILT_IN:
        return BUILT_IN[name](seed)
    if ":" in name:
        return PluggedBot(name, seed)
    raise SkirmishError(f"There is no bot {name!r}. Use {', '.join(BUILT_IN)} or module:Class.")
