"""Memory over many simulated games in one process (Linux).

    uv run python -m tests.benchmarks.bench_memory [SCENARIO] [GAMES] [PLAYER]

In place of a scenario, `mixed` gives each game two new warbands, and takes the built-in maps and
rule sets in turn.
"""

import sys
from itertools import product
from pathlib import Path

import skirmish
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import DEFAULT_BUDGET, random_warband
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.results import Results
from skirmish.lab.batch.workers import Workers, play_all


def resident_megabytes():
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


def simulated(name, games, players):
    scenario = skirmish.load_scenario(name)
    results = Results(scenario, players)
    for game in play_all(scenario, fixtures(games, 0, players, swap=False), Workers(jobs=1)):
        results.add(game)
        yield


def mixed(games, players):
    settings = list(product(sorted(catalogue.maps()), catalogue.presets()))
    for seed in range(games):
        ground, rules = settings[seed % len(settings)]
        warbands = [random_warband(DEFAULT_BUDGET, 2 * seed + side) for side in range(2)]
        Driver(skirmish.Battle(quick_battle(ground, warbands, rules), seed), players).run()
        yield


def main(name="mixed", games="10000", player="normal"):
    games, players = int(games), (player, player)
    series = mixed(games, players) if name == "mixed" else simulated(name, games, players)
    for played, _ in enumerate(series, 1):
        if played % max(1, games // 10) == 0:
            print(f"{played:7,} games {resident_megabytes():6.0f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
