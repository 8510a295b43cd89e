"""How often each bot beats the one below it, in mirror matches with the seats swapped.

    python -m tests.benchmarks.bench_strength [--games N] [--only hard] [--arenas square,hex]

Each seed is played from both seats. A draw is not a win. The interval is Wilson's, at 95%.
Times are the stronger bot's CPU time for one decision, cold caches included. Each match has a
process to itself, as in `simulate`, so the garbage collector never stops for another's caches.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from scipy.stats import binomtest

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import DEFAULT_BUDGET, random_warband

LADDER = {"easy": ("random", 400), "normal": ("easy", 400), "hard": ("normal", 200)}
FIELD = """
    ................
    ......+..+......
    ................
    .......##.......
    ................
    ......,..,......
    ......,..,......
    ................
    .......##.......
    ................
    ......+..+......
    ................
"""
BAND = ("swordsman", "spearman", "swordsman", "swordsman", "spearman", "swordsman")


@cache
def mirror(grid, rules="skirmish"):
    """Four swords and two spears a side, on a field that is the same from both ends."""
    rows = FIELD.split()
    red = [{"profile": name, "at": [1, 3 + i]} for i, name in enumerate(BAND)]
    blue = [{"profile": name, "at": [14, 8 - i]} for i, name in enumerate(BAND)]
    sides = [{"name": "red", "figures": red}, {"name": "blue", "figures": blue}]
    return scenario_from({"board": {"grid": grid, "rows": rows}, "rules": rules, "sides": sides})


@cache
def assorted(number, rules="skirmish"):
    """A random warband against its twin, on each built-in map in turn."""
    maps, warband = sorted(catalogue.maps()), random_warband(DEFAULT_BUDGET, number)
    return quick_battle(maps[number % len(maps)], [warband, warband], rules)


def arena(name, seed):
    """`square`, `hex`, `assorted` or a scenario's name; `hex:crt` sets the rules."""
    ground, _, rules = name.partition(":")
    if ground in ("square", "hex"):
        return mirror(ground, rules or "skirmish")
    if ground == "assorted":
        return assorted(seed % 25, rules or "skirmish")
    return built_in(ground, rules or None)


built_in = cache(load_scenario)


def play(scenario, seed, players, timed, times):
    driver = Driver(Battle(scenario, seed), players)
    while (decision := driver.battle.decision) is not None:
        start = time.process_time()
        driver.step()
        if driver.players[decision.side] == timed:
            times.append(time.process_time() - start)
    return driver.battle.result.winner


def match(name, stronger, weaker, games, first_seed):
    wins, draws, times = 0, 0, []
    for game in range(games):
        seed, seat = first_seed + game // 2, game % 2
        scenario = arena(name, seed)
        players = (weaker, stronger) if seat else (stronger, weaker)
        winner = play(scenario, seed, players, stronger, times)
        wins += winner == scenario.sides[seat].team
        draws += winner is None
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    slow = statistics.quantiles(times, n=100)[94]
    print(
        f"{stronger} v {weaker}, {name}: {wins}/{games} = {wins / games:.1%} "
        f"({low:.1%} to {high:.1%}), {games - wins - draws} lost, {draws} drawn; a decision: mean "
        f"{statistics.mean(times) * 1000:.1f} ms, 95% under {slow * 1000:.0f} ms, "
        f"longest {max(times) * 1000:.0f} ms",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int)
    parser.add_argument("--only", choices=LADDER)
    parser.add_argument("--arenas", default="square,hex,assorted")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    for stronger, (weaker, games) in LADDER.items():
        if asked.only in (None, stronger):
            for name in asked.arenas.split(","):
                with ProcessPoolExecutor(1) as process:
                    terms = stronger, weaker, asked.games or games, asked.seed
                    process.submit(match, name, *terms).result()


if __name__ == "__main__":
    main()
