"""The tables of docs/balance.md on how well the points hold."""

import re

from joblib import Parallel, delayed

from tests.benchmarks import bench_arms
from tests.benchmarks.tables.measuring import ROOT, markdown, percent, python

FIT_POINTS = ROOT / "assets" / "data" / "fit_points.py"
CHALLENGERS = FIT_POINTS.with_name("points-challengers.toml")
LEAST_WON, MOST_WON = 0.3, 0.7
BANDS = {
    "melee": "blades",
    "still": "blades that stand still",
    "missile": "shooters",
    "caster": "casters",
    "mixed": "mixed",
}


def random_warbands(effort):
    said = python(FIT_POINTS, "trial", "--pairings", 20, *effort.options(60))
    *pairings, fair, median = said.splitlines()
    worst = max(int(line.partition("%")[0]) for line in pairings)
    if 5 * sum(int(line.partition("%")[0]) <= 70 for line in pairings) < 4 * len(pairings):
        fair += " The aim is **missed**."
    return [fair, median, f"It won {worst}% in the worst."]


def arms(effort):
    terms = bench_arms.Terms(games=effort.games or 100, points=120, seed=5000)
    rows = []
    for pair in bench_arms.MATCHES:
        matches = (delayed(bench_arms.match)(pair, ground, terms) for ground in bench_arms.GROUNDS)
        won = [percent(wins, terms.games) for wins, _ in Parallel(effort.jobs)(matches)]
        rows.append((" against ".join(BANDS[name] for name in pair), *won))
    return markdown((f"{terms.games} games", *(f"{x} ground" for x in bench_arms.GROUNDS)), rows)


def challengers(effort):
    said = python(FIT_POINTS, "challenge", CHALLENGERS, "--seed", 3, *effort.options(192))
    found = (
        re.fullmatch(r"(\d+) of (\d+) won at (\d+) points: (.*)", x) for x in said.splitlines()
    )
    rows = []
    for line in sorted(found, key=lambda line: -int(line[1])):
        won, games = int(line[1]), int(line[2])
        verdict = "met" if LEAST_WON <= won / games <= MOST_WON else "**missed**"
        rows.append((line[4], line[3], percent(won, games), verdict))
    return markdown(("challenger", "points", "won", "aim"), rows)
