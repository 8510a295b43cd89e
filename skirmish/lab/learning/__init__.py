"""A scenario as an environment for reinforcement learning."""

from collections.abc import Mapping
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING

from skirmish.errors import SkirmishError
from skirmish.files.scenario import load_scenario
from skirmish.model.scenario import Scenario

if TYPE_CHECKING:
    from skirmish.lab.learning.environment import Environment


def env(
    scenario: Scenario | str | PathLike[str], bots: Mapping[str, str] | None = None
) -> "Environment":
    """A PettingZoo AEC environment. Each side is an agent, unless `bots` names a player for it."""
    if not find_spec("pettingzoo"):
        raise SkirmishError(
            "skirmish.env needs PettingZoo. In the game's folder, run: pip install '.[rl]'"
        )
    from skirmish.lab.learning.environment import Environment

    loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
    return Environment(loaded, bots or {})
