"""Memory over many simulated games in one process (Linux).

uv run python -m tests.benchmarks.bench_memory [SCENARIO] [GAMES] [PLAYER]
"""

import sys
from pathlib import Path

import skirmish
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.results import Results
from skirmish.lab.batch.workers import Workers, play_all


def resident_megabytes():
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


def main(name="ford", games="10000", player="normal"):
    scenario, players = skirmish.load_scenario(name), (player, player)
    results = Results(scenario, players)
    for game in play_all(scenario, fixtures(int(games), 0, players, swap=False), Workers(jobs=1)):
        results.add(game)
        if results.games % (int(games) // 10) == 0:
            print(f"{results.games:7,} games {resident_megabytes():6.0f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
