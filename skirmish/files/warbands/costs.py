"""What a figure is worth, as measured in battles under the default rules.

A figure pays for each of its roles: melee, missiles and spells. Each quality multiplies a role's
cost, which is in proportion to e^Σ(weight × quality). The weights are in `assets/data/points.toml`,
which `fit_points.py` beside it writes.

Any weapon can be drawn and any spell cast, so a role costs as much as the dearest way to play it.
The order of a list then cannot matter, and a longer one cannot be cheaper. Nor can a mount: a
rider costs at least what it would with the same arms on its own base.

Numbers tell, so the sum is bent at both ends: see `bent`.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from math import exp, pow

from msgspec.structs import replace

from skirmish.files import catalogue
from skirmish.files.typed.toml import read_toml
from skirmish.files.warbands.loadout import Armoury, Loadout, loadout_of
from skirmish.files.warbands.qualities import roles
from skirmish.model.character import Character
from skirmish.resources import data_dir

YARDSTICK = "swordsman"
YARDSTICK_POINTS = 20
DEAR = 1.5  # times the yardstick's worth


def points(character: Character, known: Armoury | None = None) -> int:
    """A figure's cost, at least 1. Pass its scenario, which may define things of its own."""
    return _points(loadout_of(character, known))


@lru_cache(maxsize=1024)  # the builder asks for every price in every frame
def _points(loadout: Loadout) -> int:
    usual = _worth(loadout_of(catalogue.profiles()[YARDSTICK]))
    weights = quality_weights()
    on_foot = loadout._replace(character=replace(loadout.character, mount=None))
    price = bent(max(map(_worth, {loadout, on_foot})) / usual, weights["body"], weights["dear"])
    return max(1, round(YARDSTICK_POINTS * price))


def bent(worth: float, body: float, dear: float) -> float:
    """A price from a worth, both in yardsticks.

    The poorest figure still draws blows and helps to surround, so `body` of a yardstick is paid for
    being there. The best can be surrounded, so worth above `DEAR` is paid for only to a power of
    1 - `dear`.
    """
    return body + (1 - body) * worth / pow(max(1, worth / DEAR), dear)


def _worth(loadout: Loadout) -> float:
    weights = quality_weights()
    return sum(
        exp(max(sum(weights[name] * amount for name, amount in way.items()) for way in ways))
        for ways in roles(loadout)
    )


@cache
def quality_weights() -> Mapping[str, float]:
    return read_toml(data_dir("assets") / "data" / "points.toml")[0]
