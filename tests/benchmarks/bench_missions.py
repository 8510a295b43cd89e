"""The odds at which `normal` bots find each mission an even fight, and how their games go.

    python tests/benchmarks/bench_missions.py [GAMES [MISSION[=ODDS] ...]]

Each game has a new field, on squares and hexes in turn, and two new warbands, ours of 120 points.
The odds rise after each win and fall after each loss, by ever smaller steps (Robbins and Monro's
method), and so settle where half are won.
"""

import sys
from collections import Counter
from itertools import count, islice
from math import exp
from statistics import mean, quantiles

from skirmish.bots.driver import Driver
from skirmish.campaign.fields import make_field
from skirmish.campaign.missions import FINALE, MISSIONS, Force, mission_battle
from skirmish.engine.battle import Battle
from skirmish.files.warbands import random_warband

POINTS = 120
GAIN, HEAD_START = 0.9, 8  # the step after game n is GAIN / (n + HEAD_START) of the surprise
SCORES = {"red": 1, None: 0.5, "blue": 0}


def played(mission, odds, seed):
    field = make_field(seed, grid=("square", "hex")[seed % 2])
    ours = random_warband(POINTS, 2 * seed)
    theirs = random_warband(round(ours.points * odds), 2 * seed + 1)
    forces = Force("red", ours.figures), Force("blue", theirs.figures)
    battle = Battle(mission_battle(field, mission, *forces, seed), seed=seed)
    Driver(battle).run()
    return battle


def trials(mission, odds):
    """Each game, with the odds that it leads to."""
    for seed in count():
        battle = played(mission, odds, seed)
        odds *= exp(GAIN * (SCORES[battle.result.winner] - 0.5) / (seed + HEAD_START))
        yield battle, odds


def ending(verdict):
    how = verdict.objective.kind if verdict.objective else verdict.ending
    return f"{verdict.winner or 'draw'} {how}"


def report(mission, odds, games):
    runs = list(islice(trials(mission, odds), games))
    rounds = [battle.state.round for battle, _ in runs]
    low, *_, high = quantiles(rounds, n=10)
    endings = Counter(ending(battle.result) for battle, _ in runs)
    print(
        f"{mission.name:9} odds {runs[-1][1]:.2f}  rounds {mean(rounds):.1f}"
        f" ({low:.0f} to {high:.0f})  {dict(endings.most_common())}",
        flush=True,
    )


if __name__ == "__main__":
    games, *asked = sys.argv[1:] or ["100"]
    known = {**MISSIONS, FINALE.name: FINALE}
    for name, _, odds in (each.partition("=") for each in asked or known):
        report(known[name], float(odds or known[name].odds), int(games))
