"""Random warbands."""

from collections.abc import Mapping
from functools import cache
from random import Random

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario.document import MAX_FIGURES, MAX_SIDES
from skirmish.files.typed.shapes import Key, Keys, ListOf, Named, Text
from skirmish.files.warbands.costs import points
from skirmish.files.warbands.warband import Warband

BUDGETS = (60, 90, 120, 180, 240, 400, 600)
DEFAULT_BUDGET = 120

# A warband that is one giant is no warband: nobody takes more of the budget, if it can be helped.
DEAREST_SHARE = 0.45
ATTEMPTS = 40

_COMPANIES = Named(
    Keys({"profiles": Key(ListOf(Text(), 50), "who may join", required=True)}), folded=False
)


def random_warband(budget: int, seed: int) -> Warband:
    """Figures that belong together, for as nearly the whole budget as a few tries can spend."""
    prices = {name: points(sheet) for name, sheet in catalogue.profiles().items()}
    lowest = {name: min(prices[p] for p in profiles) for name, profiles in _companies().items()}
    affordable = [name for name in lowest if lowest[name] <= budget]
    if not affordable:
        raise SkirmishError(f"{budget} points buy nobody. Allow at least {min(lowest.values())}.")
    rng = Random(seed)
    company = rng.choice(affordable)
    dearest = max(lowest[company], budget * DEAREST_SHARE)
    pool = {name: prices[name] for name in _companies()[company] if prices[name] <= dearest}
    tries = (_spend(budget, pool, rng) for _ in range(ATTEMPTS))
    hired = max(tries, key=lambda names: sum(prices[name] for name in names))
    hired.sort(key=lambda name: (-prices[name], name))
    return Warband(company, tuple(catalogue.profiles()[name] for name in hired))


def _spend(budget: int, prices: Mapping[str, int], rng: Random) -> list[str]:
    hired: list[str] = []
    while len(hired) < MAX_FIGURES // MAX_SIDES:
        affordable = [name for name, price in prices.items() if price <= budget]
        if not affordable:
            break
        hired.append(rng.choice(affordable))
        budget -= prices[hired[-1]]
    return hired


@cache
def _companies() -> dict[str, list[str]]:
    entries = catalogue.data_file("companies", _COMPANIES)
    return {name: entry["profiles"] for name, entry in entries.items()}
