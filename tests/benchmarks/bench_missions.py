"""How `normal` bots fare in each mission, and the odds at which the fight would be even.

python tests/benchmarks/bench_missions.py [GAMES [MISSION[=ODDS] ...]]

Each game has a new field, on squares and hexes in turn, and two new warbands, ours of 120 points.
"""

import sys
from collections import Counter
from statistics import mean, quantiles

from skirmish.bots.driver import Driver
from skirmish.campaign.fields import make_field
from skirmish.campaign.missions import FINALE, MISSIONS, Force, mission_battle
from skirmish.engine.battle import Battle
from skirmish.files.warbands import random_warband

POINTS = 120


def played(mission, odds, seed):
    field = make_field(seed, grid=("square", "hex")[seed % 2])
    ours = random_warband(POINTS, 2 * seed)
    theirs = random_warband(round(ours.points * odds), 2 * seed + 1)
    forces = Force("red", ours.figures), Force("blue", theirs.figures)
    battle = Battle(mission_battle(field, mission, *forces, seed), seed=seed)
    Driver(battle).run()
    return battle


def report(mission, odds, seeds):
    states = [played(mission, odds, seed).state for seed in seeds]
    rounds = [state.round for state in states]
    low, *_, high = quantiles(rounds, n=10)
    won = mean(state.verdict.winner == "red" for state in states)
    endings = Counter(
        f"{v.winner or 'draw'} {v.objective.kind if v.objective else v.ending}"
        for v in (state.verdict for state in states)
    )
    print(
        f"{mission.name:9} odds {odds:.2f}  won {won:.0%}  rounds {mean(rounds):.1f}"
        f" ({low:.0f} to {high:.0f})  {dict(endings.most_common())}",
        flush=True,
    )


if __name__ == "__main__":
    games, *asked = sys.argv[1:] or ["100"]
    known = {**MISSIONS, FINALE.name: FINALE}
    for name, _, odds in (each.partition("=") for each in asked or known):
        report(known[name], float(odds or known[name].odds), range(int(games)))
