"""The battles to learn from. None is on a built-in map, so those can test what was learned."""

from random import Random

from msgspec.structs import replace

from skirmish.campaign.fields import make_field
from skirmish.campaign.missions import MISSIONS, Force, mission_battle
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario.quick import quick_battle_on
from skirmish.files.warbands import Warband, random_warband
from skirmish.files.warbands.recruiting import casts, shoots
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Scenario

FIRST_SEED = 10**9  # of its maps and warbands: far above any that a benchmark or a player types
MOST_FIGURES = 12  # a side

_RULES = ("skirmish", "cards", "skirmish", "opposed", "skirmish", "crt", "skirmish", "classic")
_RUN = 20  # battles in a row have the same rules, so that they share a worker's odds
# Shares of the battles.
_MISSIONS, _MORALE, _TWINS, _BLADES_ONLY = 0.3, 0.25, 0.4, 0.45
_CONTESTED = 0.3  # of those with no mission: both sides want the middle


def training_battle(number: int) -> Scenario:
    rng = Random(f"training {number}")
    rules = {"preset": _RULES[number // _RUN % len(_RULES)], "morale": rng.random() < _MORALE}
    while True:
        try:
            scenario = _battle(rules, rng)
        except SkirmishError:  # such as a field with no room for a giant
            continue
        sides = [placed.side for placed in scenario.figures]
        if max(map(sides.count, sides)) <= MOST_FIGURES:
            return scenario


def _battle(rules: dict[str, object], rng: Random) -> Scenario:
    def seed() -> int:
        return FIRST_SEED + rng.randrange(FIRST_SEED)

    points, field = rng.randint(60, 140), make_field(seed())
    blades_only = rng.random() < _BLADES_ONLY

    def warband(points: int) -> Warband:
        while True:
            found = random_warband(points, seed())
            if not (blades_only and any(shoots(x, known) or casts(x) for x in found.figures)):
                return found

    known = catalogue.definitions()
    ours = warband(points)
    theirs = ours if rng.random() < _TWINS else warband(round(points * rng.uniform(0.85, 1.15)))
    if rng.random() < _MISSIONS:
        forces = Force("red", ours.figures), Force("blue", theirs.figures)
        return mission_battle(field, rng.choice([*MISSIONS.values()]), *forces, seed(), rules=rules)
    field = field.opened_for([*ours.figures, *theirs.figures])
    scenario = quick_battle_on(field.document({}), [ours, theirs], rules)
    if rng.random() < _CONTESTED:
        goals = Objective(Goal.HOLD, zone="key", rounds=rng.randint(2, 4)), Objective(Goal.ROUT)
        sides = tuple(replace(side, objectives=goals) for side in scenario.sides)
        return replace(scenario, sides=sides, zones={"key": field.zones["key"]})
    return scenario
