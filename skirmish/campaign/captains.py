"""The enemy's captains: their names and habits, and those who get away."""

from random import Random

from msgspec.structs import replace

from skirmish.campaign.aftermath import with_news
from skirmish.campaign.lore import lore
from skirmish.campaign.run import Captain, Contract, Run
from skirmish.files import catalogue
from skirmish.files.warbands import points
from skirmish.model.character import RANGES
from skirmish.model.figure import Fate
from skirmish.model.habits import Habit
from skirmish.model.state import State

DEAREST_SHARE = 0.36  # of its band's points


def new_captain(dice: Random, band: str, budget: float, taken: set[str]) -> Captain:
    """The best that the band can afford, under a name that is not `taken`."""
    profiles = lore().bands[band].captains
    prices = {name: points(catalogue.profiles()[name]) for name in profiles}
    affordable = [name for name in profiles if prices[name] <= DEAREST_SHARE * budget]
    return _named(dice, band, (affordable or profiles[:1])[-1], taken)


def new_lord(dice: Random) -> Captain:
    lords = {band: known.lord for band, known in lore().bands.items() if known.lord}
    band = dice.choice(list(lords))
    return _named(dice, band, lords[band], set())


def _named(dice: Random, band: str, profile: str, taken: set[str]) -> Captain:
    used = {part for name in taken for part in name.split(" ", 1)}
    names = lore().bands[band].names
    first = dice.choice([name for name in names if name not in used] or names)
    epithets = [each for each in lore().epithets if f"{first} {each}" not in taken]
    name = f"{first} {dice.choice([each for each in epithets if each not in used] or epithets)}"
    character = catalogue.profiles()[profile]
    habit = dice.choice(list(Habit))
    return Captain(replace(character, id=f"captain {name}", name=name, habit=habit), band)


def names_in_use(run: Run) -> set[str]:
    """Of every captain that has been met, or is still to be."""
    living = (*run.at_large, *filter(None, [run.lord]))
    return {fought.enemy for fought in run.battles} | {each.character.name for each in living}


def after_facing(run: Run, contract: Contract, state: State) -> Run:
    """A captain who was not put out comes back a level higher, with the same habit."""
    *earlier, last = run.battles
    run = replace(run, battles=(*earlier, replace(last, enemy=contract.captain.character.name)))
    fallen = {f.character.id for f in state.figures.values() if f.fate is Fate.OUT or f.bled_out}
    present = {character.id for character in contract.enemy}
    captains = {each.character.id: each for each in (*run.at_large, contract.captain)}
    at_large = []
    for id, captain in captains.items():
        name = captain.character.name
        if id not in present:
            at_large.append(captain)
        elif id in fallen:
            run = with_news(run, f"{name} will trouble nobody again.")
        else:
            at_large.append(_hardened(captain))
            run = with_news(run, f"{name} got away, and will be back." * bool(contract.reward))
    return replace(run, at_large=tuple(at_large))


def _hardened(captain: Captain) -> Captain:
    level = min(captain.character.level + 1, RANGES["level"][1])
    return Captain(replace(captain.character, level=level), captain.band, captain.escapes + 1)
