"""How fast battles play, beside Catanatron and python-chess in the same process.

    uv run --with catanatron --with chess python -m tests.benchmarks.bench_play

Each contender is timed in turn, several times over, in CPU seconds; the median is reported.
"""

import random
import statistics
import time
from itertools import count

import skirmish
from skirmish.bots.driver import Driver
from skirmish.files.scenario import scenario_from

PASSES = 5
SECONDS = 2.0


def open_field(a_side):
    """Two lines of swords and spears, ten cells apart, as dense for any number a side."""
    rows = a_side + 4

    def line(column):
        profiles = ("swordsman", "swordsman", "spearman")
        return [{"profile": profiles[i % 3], "at": [column, i + 2]} for i in range(a_side)]

    sides = [{"name": "red", "figures": line(2)}, {"name": "blue", "figures": line(13)}]
    return scenario_from({"board": {"rows": ["." * 16] * rows}, "sides": sides})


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


def catan_game(seed):
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
    game.play()
    return len(game.state.actions)


def chess_game(seed):
    import chess

    board, rng = chess.Board(), random.Random(seed)
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def rates(game, seeds):
    """Steps and games a second, over whole games with fresh seeds."""
    steps, games, began = 0, 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        steps += game(next(seeds))
        games += 1
    return steps / spent, games / spent


def main():
    ford = skirmish.load_scenario("ford")
    contenders = {
        "Catanatron, random": catan_game,
        "python-chess, random": chess_game,
        "ford, random": random_play(ford),
        "open field, 6 a side, random": random_play(open_field(6)),
        "open field, 60 a side, random": random_play(open_field(60)),
        "ford, normal": normal_play(ford),
        "open field, 6 a side, normal": normal_play(open_field(6)),
        "open field, 60 a side, normal": normal_play(open_field(60)),
    }
    seeds = count(1)
    passes = [
        {name: rates(game, seeds) for name, game in contenders.items()} for _ in range(PASSES)
    ]
    print(f"{'':32}{'steps/s':>10}{'games/s':>10}")
    for name in contenders:
        steps, games = map(statistics.median, zip(*(run[name] for run in passes), strict=True))
        print(f"{name:32}{steps:10,.0f}{games:10.1f}")


if __name__ == "__main__":
    main()
