"""How often each bot beats the one below it, in mirror matches with the seats swapped.

    python -m tests.benchmarks.bench_strength [--games N] [--only hard] [--arenas ford,hex:crt]

Each seed is played from both seats. A draw is not a win. The interval is Wilson's, at 95%.
Times are the first bot's CPU time for one decision, cold caches included. Each match has a
process to itself, as in `simulate`, so the garbage collector never stops for another's caches.
"""

import argparse
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import NamedTuple

from scipy.stats import binomtest

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import DEFAULT_BUDGET, random_warband

FIRST_SEED = 20_000  # neither training nor tuning used any from here on
BLUNT = "tests.benchmarks.blunt:Blunt"
PRESETS = tuple(f"assorted:{preset}" for preset in ("cards", "opposed", "crt", "classic"))
LADDER = {
    "easy": ("random", 100, ("square",)),
    "normal": ("easy", 100, ("assorted", "ford", "hex")),
    BLUNT: ("normal", 400, ("ford",)),
    "hard": ("normal", 100, ("assorted", "ford", "hex", *PRESETS)),
}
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
        return assorted(seed, rules or "skirmish")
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


class Score(NamedTuple):
    bots: tuple[str, str]
    arena: str
    games: int
    wins: int
    draws: int
    times: list[float]

    def row(self):
        low, high = binomtest(self.wins, self.games).proportion_ci(method="wilson")
        first, second = (bot.rpartition(":")[2] for bot in self.bots)
        return (
            f"| `{first}` against `{second}` | `{self.arena}` | {self.wins} of {self.games} "
            f"| {self.draws} | {self.wins / self.games:.0%} | {low:.0%} to {high:.0%} |"
        )


def match(bots, name, games, first_seed):
    wins, draws, times = 0, 0, []
    for game in range(games):
        seed, seat = first_seed + game // 2, game % 2
        scenario = arena(name, seed)
        winner = play(scenario, seed, bots[::-1] if seat else bots, bots[0], times)
        wins += winner == scenario.sides[seat].team
        draws += winner is None
    return Score(bots, name, games, wins, draws, times)


def lines(jobs=None, games=None, only=None, arenas=None, seed=FIRST_SEED):
    matches = [
        ((first, second), name, games or usual_games, seed)
        for first, (second, usual_games, usual_arenas) in LADDER.items()
        if only in (None, first)
        for name in arenas or usual_arenas
    ]
    yield "| match | arena | won | drawn | rate | interval |"
    yield "|---|---|---|---|---|---|"
    times = []
    with ProcessPoolExecutor(jobs, max_tasks_per_child=1) as processes:
        for score in processes.map(match, *zip(*matches, strict=True)):
            yield score.row()
            times += score.times if score.bots[0] == "hard" else []
    if times:
        yield from ("", *thinking(times))


def thinking(seconds):
    times = [1000 * each for each in seconds]
    median, mean = statistics.median(times), statistics.mean(times)
    slow = statistics.quantiles(times, n=10)[-1]
    yield f"A decision took `hard` {median:.1f} ms at the median, and {mean:.0f} ms on average."
    yield f"One in ten took over {slow:.0f} ms, and the longest {max(times):,.0f} ms."


def table(jobs, games=None):
    return list(lines(jobs, games))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int)
    parser.add_argument("--only", choices=LADDER)
    parser.add_argument("--arenas", type=lambda names: names.split(","))
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=int)
    for line in lines(**vars(parser.parse_args())):
        print(line, flush=True)


if __name__ == "__main__":
    main()
