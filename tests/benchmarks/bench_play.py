"""How fast mixed warbands play from a cold start, beside Catanatron and python-chess.

    uv run --with catanatron --with chess python -m tests.benchmarks.bench_play
        [--only random,normal,scale] [--grids square,hex] [--sides 6,60,1000]
        [--passes 5] [--seconds 2] [--json]

The contenders take turns, and each pass of each has a fresh process. It plays whole games with
new seeds until the seconds are up. Imports and loading are not timed; filling caches is. Times are
CPU time, and every figure is the median of the passes.
"""

import argparse
import json
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, repeat
from multiprocessing import get_context

import skirmish
from skirmish.bots.driver import Driver
from skirmish.files.scenario import scenario_from

PARTS = ("random", "normal", "scale")
GRIDS = ("square", "hex")
CATAN, CHESS = "Catanatron", "python-chess"
BUDGET = 150

FIELD = """
    ....................
    .......+.....,,.....
    .............,,.....
    .........##.........
    ......,.............
    ......,,....+.......
    ....................
    .......+....,,......
    .............,......
    .........##.........
    .....,,.............
    .....,,.....+.......
    ....................
""".split()  # noqa: SIM905 - a picture
# Each profile, with its row.
BAND = {"swordsman": 1, "pikeman": 3, "ogre": 5, "spearman": 8, "goblin": 9, "axeman": 11}


def mixed(grid, a_side=6):
    """A large figure, a small one, a pike and three others. Bigger sides repeat band and field."""
    bands = -(-a_side // len(BAND))
    # A board is at most 1,024 cells each way, so the biggest battles also repeat sideways.
    across = -(-bands // 64)
    down = -(-bands // across)
    corners = [(i // down * len(FIELD[0]), i % down * len(FIELD)) for i in range(bands)]

    def figures(column):
        return [
            {"profile": profile, "at": [left + column, top + row]}
            for left, top in corners
            for profile, row in BAND.items()
        ][:a_side]

    sides = [{"name": "red", "figures": figures(2)}, {"name": "blue", "figures": figures(16)}]
    rows = [row * across for row in FIELD] * down
    return scenario_from({"board": {"grid": grid, "rows": rows}, "sides": sides})


def drawn(grid, number):
    """Two random warbands, which often hold archers and casters, on a new board."""
    draws = {"red": 2 * number, "blue": 2 * number + 1}
    sides = [{"name": name, "budget": BUDGET, "draw": draw} for name, draw in draws.items()]
    return scenario_from({"board": {"grid": grid, "rows": FIELD}, "sides": sides})


def random_play(scenario):
    def game(seed):
        battle, rng, decisions = skirmish.Battle(scenario, seed), random.Random(seed), 0
        while (decision := battle.decision) is not None:
            battle.answer(rng.choice(decision.options))
            decisions += 1
        return decisions

    return game


def normal_play(scenario):
    return lambda seed: Driver(skirmish.Battle(scenario, seed), ["normal", "normal"]).run()


def mixed_games(play, grid, a_side=6):
    return repeat(play(mixed(grid, a_side)))


def drawn_games(play, grid):
    return (play(drawn(grid, number)) for number in count())


def catan_games():
    from catanatron import Color, Game, RandomPlayer

    def game(seed):
        catan = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        catan.play()
        return len(catan.state.actions)

    return repeat(game)


def chess_games():
    import chess

    def game(seed):
        board, rng = chess.Board(), random.Random(seed)
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        return board.ply()

    return repeat(game)


def one_pass(games, first_seed, seconds):
    steps, times = [], []
    for seed, game in enumerate(games(), first_seed):
        began = time.process_time()
        steps.append(game(seed))
        times.append(time.process_time() - began)
        if sum(times) >= seconds:
            break
    return {
        "steps": sum(steps) / sum(times),
        "games": len(times) / sum(times),
        "first_game_steps": steps[0] / times[0],
    }


def contenders(parts, grids, sides):
    """By name, what makes an endless series of games."""
    found = {}
    if "random" in parts or "normal" in parts:
        found[CATAN] = catan_games
    if "random" in parts:
        found[CHESS] = chess_games
    for part, play in (("random", random_play), ("normal", normal_play)):
        for grid in grids if part in parts else ():
            found[f"{part}, mixed, {grid}"] = partial(mixed_games, play, grid)
            found[f"{part}, drawn, {grid}"] = partial(drawn_games, play, grid)
    for a_side in sides if "scale" in parts else ():
        found[f"scale, {a_side} a side"] = partial(mixed_games, random_play, grids[0], a_side)
    return found


def with_ratios(run):
    """One pass's rates, each with its ratios to the peers or to the smallest battle."""
    smallest = next((rates for name, rates in run.items() if name.startswith("scale")), None)
    for name, rates in run.items():
        if name.startswith("random"):
            rates["of_catanatron"] = rates["steps"] / run[CATAN]["steps"]
            rates["of_chess"] = rates["steps"] / run[CHESS]["steps"]
        elif name.startswith("normal"):
            rates["of_catanatron_games"] = rates["games"] / run[CATAN]["games"]
        elif name.startswith("scale"):
            rates["cost"] = smallest["steps"] / rates["steps"]
    return run


def measure(series, passes, seconds):
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh_process:
        runs = [
            with_ratios(
                {
                    name: fresh_process.submit(one_pass, games, 1000 * number + 1, seconds).result()
                    for name, games in series.items()
                }
            )
            for number in range(passes)
        ]
    return {
        name: {key: statistics.median(run[name][key] for run in runs) for key in rates}
        for name, rates in runs[0].items()
    }


RATIOS = {
    "of_catanatron": "Catanatron's steps",
    "of_chess": "python-chess's",
    "of_catanatron_games": "Catanatron's games",
    "cost": "the first size's cost",
}


def show(figures):
    print(f"{'':24}{'steps/s':>9}{'in game 1':>11}{'games/s':>9}")
    for name, rates in figures.items():
        numbers = f"{rates['steps']:9,.0f}{rates['first_game_steps']:11,.0f}{rates['games']:9.2f}"
        ratios = [f"{rates[key]:.2f} x {words}" for key, words in RATIOS.items() if key in rates]
        print(f"{name:24}{numbers}  {', '.join(ratios)}".rstrip())


def some_of(known):
    def names(text):
        if not set(text.split(",")) <= set(known):
            raise argparse.ArgumentTypeError(f"choose among {','.join(known)}")
        return text.split(",")

    return names


def numbers(text):
    return [int(part) for part in text.split(",")]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", type=some_of(PARTS), default=PARTS, help=",".join(PARTS))
    parser.add_argument("--grids", type=some_of(GRIDS), default=GRIDS, help="scale takes the first")
    parser.add_argument("--sides", type=numbers, default=(6, 60, 1000), help="sizes for scale")
    parser.add_argument("--passes", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2, help="the least length of a pass")
    parser.add_argument("--json", action="store_true", help="print one object of all the figures")
    asked = parser.parse_args()
    figures = measure(contenders(asked.only, asked.grids, asked.sides), asked.passes, asked.seconds)
    if asked.json:
        print(json.dumps(figures, indent=2))
    else:
        show(figures)


if __name__ == "__main__":
    main()
