"""Random warbands."""

from functools import cache
from math import ceil
from random import Random
from typing import NamedTuple, Self

from skirmish.board import Size
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.library import Definitions
from skirmish.files.typed.shapes import Key, Keys, ListOf, Named, Text
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.files.warbands.costs import points
from skirmish.files.warbands.warband import Warband
from skirmish.limits import MAX_FIGURES, MAX_SIDES
from skirmish.model.character import Character
from skirmish.model.traits import Power
from skirmish.rules.casting import castings

BUDGETS = (60, 90, 120, 180, 240, 400, 600)
DEFAULT_BUDGET = 120

# No figure costs more than this share of the budget, unless its company has none cheaper.
DEAREST_SHARE = 0.45
# What a huge base is worth hangs on the map and on the foe, so less may be staked on one.
HUGE_SHARE = 0.25
ATTEMPTS = 40
UNSPENT_SHARE = 0.02  # is allowed, or the few warbands that cost the exact budget would recur
# Prices miss the advantage of numbers, so warbands aim at one figure per this many points.
USUAL_PRICE = 20
SIZE_TOLERANCE = 0.2  # the share by which a warband may miss that size with no penalty
SIZE_WEIGHT = 0.1  # beyond that, being 10% off in size is as bad as 1% unspent
KINDS, SAMENESS = 3, 0.03  # each kind of figure short of so many is as bad as that share unspent
GUARDS = 2  # figures for the melee, at the least, to each that shoots or casts
SHORT_THROW = 3  # cells

_COMPANIES = Named(
    Keys({"profiles": Key(ListOf(Text(), 50), "who may join", required=True)}), folded=False
)


class _Recruit(NamedTuple):
    character: Character
    price: int
    supports: bool
    """It shoots or casts."""
    leads: bool

    @classmethod
    def of(cls, character: Character, known: Definitions) -> Self:
        supports = shoots(character, known) or casts(character)
        return cls(character, points(character, known), supports, leads(character, known))

    @property
    def greatest_share(self) -> float:
        return HUGE_SHARE if self.character.base is Size.HUGE else DEAREST_SHARE


def company_names() -> tuple[str, ...]:
    """The companies that random warbands are drawn from."""
    return tuple(_companies())


def random_warband(
    budget: int, seed: int, known: Definitions | None = None, *, company: str | None = None
) -> Warband:
    """A mix of figures that belong together, of a usual size, for nearly the whole budget.

    The dearest comes first. Pass a scenario's definitions, since it may have changed the built-in
    ones. Without a `company`, the seed picks one.
    """
    known = known or catalogue.definitions()
    companies = {
        each: [_Recruit.of(known.profiles[name], known) for name in _companies()[each]]
        for each in (_companies() if company is None else [_company_named(company)])
    }
    lowest = {name: _cheapest_start(members) for name, members in companies.items()}
    affordable = [name for name in lowest if lowest[name] <= budget]
    if not affordable:
        buy = "point buys" if budget == 1 else "points buy"
        raise SkirmishError(f"{budget} {buy} nobody. Allow at least {min(lowest.values())}.")
    rng = Random(seed)
    company = rng.choice(affordable)
    pool = [
        each
        for each in companies[company]
        if each.price <= max(lowest[company], budget * each.greatest_share)
    ]
    tries = (_spend(budget, pool, rng) for _ in range(ATTEMPTS))
    hired = min(tries, key=lambda band: _penalty(band, budget))
    hired.sort(key=lambda each: (-each.price, each.character.profile))
    return Warband(company, tuple(each.character for each in hired))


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


def _company_named(name: str) -> str:
    if found := match(name, _companies()):
        return found
    raise SkirmishError(f"there is no company {quoted(name)}. {suggestion(name, _companies())}")


def _cheapest_start(company: list[_Recruit]) -> int:
    """A warband begins with a figure for the melee, if its company has any."""
    return min(company, key=lambda each: (each.supports, each.price)).price


def _spend(budget: int, pool: list[_Recruit], rng: Random) -> list[_Recruit]:
    """Hires from a shuffled pack that holds a few of each profile.

    That keeps warbands mixed. One made of a single profile tends to win or lose on that alone.
    """
    pack = pool * (1 + ceil(budget / sum(each.price for each in pool)))
    rng.shuffle(pack)
    hired: list[_Recruit] = []
    guarded = not all(each.supports for each in pool)
    while pack and len(hired) < MAX_FIGURES // MAX_SIDES:
        supporting = sum(each.supports for each in hired)
        wants_melee = guarded and len(hired) - supporting < GUARDS * (supporting + 1)
        led = any(each.leads for each in hired)
        pack = [each for each in pack if each.price <= budget and not (led and each.leads)]
        recruit = next((each for each in pack if not (wants_melee and each.supports)), None)
        if recruit is None:
            break
        pack.remove(recruit)
        hired.append(recruit)
        budget -= recruit.price
    return hired


def _penalty(band: list[_Recruit], budget: int) -> float:
    """How poor a warband is: its unspent share of the budget, an unusual size, and sameness."""
    unspent = 1 - sum(each.price for each in band) / budget
    oddness = abs(len(band) * USUAL_PRICE / budget - 1)
    return (
        max(0, unspent - UNSPENT_SHARE)
        + SIZE_WEIGHT * max(0, oddness - SIZE_TOLERANCE)
        + SAMENESS * max(0, KINDS - len(set(band)))
    )


@cache
def _companies() -> dict[str, list[str]]:
    entries = catalogue.data_file("companies", _COMPANIES)
    return {name: entry["profiles"] for name, entry in entries.items()}
