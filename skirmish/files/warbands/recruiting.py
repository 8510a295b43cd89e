"""Random warbands."""

from collections.abc import Mapping
from functools import cache
from math import ceil
from random import Random

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.library import Definitions
from skirmish.files.typed.shapes import Key, Keys, ListOf, Named, Text
from skirmish.files.warbands.costs import points
from skirmish.files.warbands.warband import Warband
from skirmish.limits import MAX_FIGURES, MAX_SIDES
from skirmish.model.character import Character
from skirmish.model.traits import Power
from skirmish.model.weapons import Weapon
from skirmish.rules.casting import castings

BUDGETS = (60, 90, 120, 180, 240, 400, 600)
DEFAULT_BUDGET = 120

# No figure costs more than this share of the budget, unless its company has none cheaper.
DEAREST_SHARE = 0.45
ATTEMPTS = 40
UNSPENT_SHARE = 0.02  # is allowed, or the few warbands that cost the exact budget would recur
# Prices miss the advantage of numbers, so warbands aim at one figure per this many points.
USUAL_PRICE = 20
SIZE_TOLERANCE = 0.2  # the share by which a warband may miss that size with no penalty
SIZE_WEIGHT = 0.1  # beyond that, being 10% off in size is as bad as 1% unspent
SHORT_THROW = 3  # cells

_COMPANIES = Named(
    Keys({"profiles": Key(ListOf(Text(), 50), "who may join", required=True)}), folded=False
)


def random_warband(
    budget: int,
    seed: int,
    profiles: Mapping[str, Character] | None = None,
    weapons: Mapping[str, Weapon] | None = None,
) -> Warband:
    """A mix of figures that belong together, of a usual size, for nearly the whole budget.

    Pass a scenario's `profiles` and `weapons`, since it may have changed the built-in ones.
    """
    profiles = profiles or catalogue.profiles()
    prices = {name: points(profiles[name], weapons) for name in catalogue.profiles()}
    lowest = {name: min(prices[p] for p in members) for name, members in _companies().items()}
    affordable = [name for name in lowest if lowest[name] <= budget]
    if not affordable:
        raise SkirmishError(f"{budget} points buy nobody. Allow at least {min(lowest.values())}.")
    rng = Random(seed)
    company = rng.choice(affordable)
    dearest = max(lowest[company], budget * DEAREST_SHARE)
    pool = [name for name in _companies()[company] if prices[name] <= dearest]
    tries = (_spend(budget, pool, prices, rng) for _ in range(ATTEMPTS))
    hired = min(tries, key=lambda names: _penalty([prices[name] for name in names], budget))
    hired.sort(key=lambda name: (-prices[name], name))
    return Warband(company, tuple(profiles[name] for name in hired))


def shoots(character: Character, known: Definitions | None = None) -> bool:
    """Whether the weapon in its hand is first of all a missile, which a dagger is not."""
    weapons = (known or catalogue.definitions()).weapons
    held = [weapons[name] for name in character.weapons[:1]]
    return any(weapon.range > SHORT_THROW or not weapon.strikes for weapon in held)


def casts(character: Character) -> bool:
    return bool(character.spells and castings(character))


def leads(character: Character, known: Definitions | None = None) -> bool:
    traits = (known or catalogue.definitions()).traits
    return any(Power.LEADS in traits[name].powers for name in character.traits)


def _spend(budget: int, pool: list[str], prices: Mapping[str, int], rng: Random) -> list[str]:
    """Hires from a shuffled pack that holds a few of each profile.

    That keeps warbands mixed. One made of a single profile tends to win or lose on that alone.
    """
    pack = pool * (1 + ceil(budget / sum(prices[name] for name in pool)))
    rng.shuffle(pack)
    hired: list[str] = []
    for name in pack:
        if prices[name] <= budget and len(hired) < MAX_FIGURES // MAX_SIDES:
            hired.append(name)
            budget -= prices[name]
    return hired


def _penalty(prices: list[int], budget: int) -> float:
    """How poor a warband is: its unspent share of the budget, plus a term for an unusual size."""
    unspent = 1 - sum(prices) / budget
    oddness = abs(len(prices) * USUAL_PRICE / budget - 1)
    return max(0, unspent - UNSPENT_SHARE) + SIZE_WEIGHT * max(0, oddness - SIZE_TOLERANCE)


@cache
def _companies() -> dict[str, list[str]]:
    entries = catalogue.data_file("companies", _COMPANIES)
    return {name: entry["profiles"] for name, entry in entries.items()}
