"""The road: three contracts before each battle, and the set piece at its end."""

from functools import lru_cache
from itertools import count
from random import Random

from msgspec.structs import replace

from skirmish.board import Size
from skirmish.campaign import captains, kit, lineup, rewards
from skirmish.campaign.aftermath import with_news
from skirmish.campaign.fields import COUNTRIES, Field, make_field
from skirmish.campaign.lore import lore
from skirmish.campaign.missions import FINALE, MISSIONS, Mission
from skirmish.campaign.recruits import filled_out
from skirmish.campaign.run import Captain, Contract, Outcome, Run
from skirmish.files.warbands import points, random_warband
from skirmish.model.character import Character
from skirmish.model.figure import Fate
from skirmish.model.state import State
from skirmish.words import counted

OFFERED = 3
# The enemy's points by danger, as a share of what would make an even fight.
SHARES = {1: 0.74, 2: 0.82, 3: 0.9}
FINALE_SHARE = 0.85
# The enemy is measured partly against the cap, and partly against what the company can field. So
# a battered company meets less, and a thriving one still gains by its strength.
BY_THE_COMPANY = 0.7
MOST_LIEUTENANTS = 2  # of the captains at large, beside their lord
FEWEST_POINTS = 30  # for a captain's troops
SEED_BITS = 32


def length() -> int:
    """How many battles a whole run has."""
    return len(lore().caps)


def field_of(contract: Contract) -> Field:
    return _field(contract.seed, contract.country)


@lru_cache(maxsize=2 * OFFERED)
def _field(seed: int, country: str) -> Field:
    return make_field(seed, country=country)


def mission_of(contract: Contract) -> Mission:
    return FINALE if contract.mission == FINALE.name else MISSIONS[contract.mission]


def defeats_left(run: Run) -> int:
    """How many more lost contracts end the run."""
    return lore().difficulties[run.difficulty].defeats - run.defeats


def marched_on(run: Run, contract: Contract, state: State) -> Run:
    """For a run whose last battle, fought for this contract, has just been settled."""
    won = run.battles[-1].outcome is Outcome.WON
    run = captains.after_facing(replace(run, contracts=()), contract, state)
    if contract.reward is None:
        ending = "The road is open, and the company's name is made." if won else _LOST_AT_LAST
        return replace(with_news(run, ending), end=Outcome.WON if won else Outcome.LOST)
    if defeats_left(run) <= 0:
        return replace(with_news(run, _DISBANDED), end=Outcome.LOST)
    if won:
        run = with_news(
            _looted(run, contract, state), f"Reward: {rewards.described(contract.reward)}."
        )
        run = rewards.paid(run, contract.reward)
    else:
        left = counted(defeats_left(run), "more lost contract")
        run = with_news(run, f"The contract is lost. The company will break up at {left}.")
    return with_contracts(replace(filled_out(run), evening=True))


_LOST_AT_LAST = "The company came to the road's end, and could go no further."
_DISBANDED = "Nobody will hire a company that has lost so often, and it breaks up."


def _looted(run: Run, contract: Contract, state: State) -> Run:
    """A fallen captain's arms go into the baggage, unless somebody has picked them up."""
    captain = contract.captain.character
    fallen = [
        f for f in state.figures.values() if f.character.id == captain.id and f.fate is Fate.OUT
    ]
    return kit.with_spoils(run, [g for f in fallen if not f.plunged for g in kit.carried_by(f)])


def with_contracts(run: Run) -> Run:
    """Drawn before the camp's choices, so that nothing done there changes the enemy."""
    dice = run.dice("contracts")
    if run.number >= length():
        return replace(run, contracts=(_finale(run, dice),))
    missions = dice.sample(list(MISSIONS), OFFERED)
    countries = dice.sample(list(COUNTRIES), OFFERED)
    bands = dice.sample(list(lore().bands), OFFERED)
    taken = captains.names_in_use(run)
    met_last = run.battles[-1].enemy if run.battles else ""
    returning = [each for each in run.at_large if each.character.name != met_last][:1]
    contracts = []
    for index, danger in enumerate(dice.sample(list(SHARES), OFFERED)):
        budget = _even_fight(run, MISSIONS[missions[index]]) * SHARES[danger]
        if returning and danger == 2:
            captain = returning[0]
        else:
            captain = captains.new_captain(dice, bands[index], budget, taken)
            taken.add(captain.character.name)
        contracts.append(
            Contract(
                seed=dice.getrandbits(SEED_BITS),
                country=countries[index],
                mission=missions[index],
                danger=danger,
                captain=captain,
                troops=_troops(dice, captain, budget),
                reward=rewards.drawn_reward(run, dice, danger),
            )
        )
    return replace(run, contracts=tuple(contracts))


def _finale(run: Run, dice: Random) -> Contract:
    assert run.lord, "the generated campaign has one from its start"
    budget = _even_fight(run, FINALE) * FINALE_SHARE
    sworn = sorted(run.at_large, key=lambda each: -each.escapes)[:MOST_LIEUTENANTS]
    lieutenants = [each.character for each in sworn]
    while (
        lieutenants
        and sum(map(points, [run.lord.character, *lieutenants])) > budget - FEWEST_POINTS
    ):
        lieutenants.pop()
    troops = _troops(dice, run.lord, budget - sum(map(points, lieutenants)))
    return Contract(
        seed=dice.getrandbits(SEED_BITS),
        country=dice.choice(list(COUNTRIES)),
        mission=FINALE.name,
        danger=max(SHARES),
        captain=run.lord,
        troops=(*lieutenants, *troops),
        reward=None,
    )


def _even_fight(run: Run, mission: Mission) -> float:
    rested = run.with_members(*(member.changed(wounds=0) for member in run.serving))
    ours = lineup.strength(rested, lineup.best_lineup(rested))
    basis = BY_THE_COMPANY * ours + (1 - BY_THE_COMPANY) * lineup.cap(run)
    return basis * mission.odds * lore().difficulties[run.difficulty].enemy


def _troops(dice: Random, captain: Captain, budget: float) -> tuple[Character, ...]:
    left = max(FEWEST_POINTS, round(budget - points(captain.character)))
    bands = (
        random_warband(left, dice.getrandbits(SEED_BITS), company=captain.band) for _ in count()
    )
    # Generated maps are sure to have a way for a large base, but not for a huge one.
    return next(b.figures for b in bands if all(each.base is not Size.HUGE for each in b.figures))
