"""Whether bows force the advance and lose to it, and whether a mixed band beats a pure one.

    python -m tests.benchmarks.bench_arms [--games N] [--grid hex] [--rules crt] [--points 120]

Both sides are `normal`, and each seed is played from both seats. A band has six figures, or with
`--points` as many as that buys. Games vary the points a little, since one figure more or less
decides a match, and so the rounding evens out. It fails if the band that should win takes half or
fewer.
"""

import argparse
import sys
from itertools import cycle, islice
from typing import NamedTuple

from msgspec.structs import replace
from scipy.stats import binomtest

from skirmish import Battle
from skirmish.bots import make_bot
from skirmish.bots.driver import seat_seed
from skirmish.files.scenario import scenario_from
from skirmish.files.warbands.costs import points
from skirmish.model.decisions import Kind
from skirmish.rules.acts import HOLD, MOVE

BROKEN = """
    ......................
    .......+....##........
    ....#.......##...+....
    ....#...,,............
    ........,,...+...11...
    ..........#......11...
    ...11......#..........
    ...11...+...,,........
    ............,,...#....
    ....+...##.......#....
    ........##....+.......
    ......................
"""
GROUNDS = {"open": ["." * 22] * 12, "broken": BROKEN.split()}
SWORD, SPEAR, BOW, CROSSBOW = (
    {"profile": name} for name in ("swordsman", "spearman", "archer", "crossbowman")
)
MAGE = {"profile": "hedge-witch", "level": 2, "spells": ["bolt", "flame", "mist", "ward"]}
BANDS = {
    "melee": (SWORD, SPEAR, SWORD),
    "still": (SWORD, SPEAR, SWORD),  # it fights whatever comes within reach, but never walks
    "missile": (BOW, BOW, CROSSBOW),
    "caster": (MAGE,),
    "mixed": (SWORD, SPEAR, BOW, SWORD, MAGE, SWORD),
}
MATCHES = (("missile", "still"), ("melee", "missile"), ("mixed", "missile"), ("mixed", "caster"))
FIGURES = 6
SHARES = [0.82 + 0.04 * step for step in range(10)]  # of the points, for each seed in turn


class Terms(NamedTuple):
    games: int
    points: int | None
    seed: int
    grid: str = "square"
    rules: str = "skirmish"


class Still:
    """`normal`, with walking taken from its choices."""

    def __init__(self, seed):
        self._normal = make_bot("normal", seed)

    def choose(self, view, decision):
        if decision.kind is Kind.ACT:
            options = [option for option in decision.options if option != MOVE]
            decision = replace(decision, options=options)
        choice = self._normal.choose(view, decision)
        return HOLD if choice == MOVE else choice


def field(bands, ground="open", grid="square", rules="skirmish"):
    """Two lists of figures, each in ranks at its own end."""
    rows, sides = GROUNDS[ground], []
    for name, band in zip(("red", "blue"), bands, strict=True):
        cells = [(1 - i // 8, (5, 6, 4, 7, 3, 8, 2, 9)[i % 8]) for i in range(len(band))]
        if name == "blue":
            cells = [(len(rows[0]) - 1 - x, len(rows) - 1 - y) for x, y in cells]
        figures = [figure | {"at": list(at)} for figure, at in zip(band, cells, strict=True)]
        sides.append({"name": name, "figures": figures})
    return scenario_from({"board": {"grid": grid, "rows": rows}, "rules": rules, "sides": sides})


def muster(name, budget):
    """The band's figures in turn, until its cost is as near to the budget as it gets."""
    if budget is None:
        return list(islice(cycle(BANDS[name]), FIGURES))
    band, spent = [], 0
    for figure in islice(cycle(BANDS[name]), 16):
        cost = points(field([[figure], [SWORD]]).figures[0].character)
        if band and spent + cost / 2 > budget:
            break
        band, spent = [*band, figure], spent + cost
    return band


def play(scenario, names, seed):
    battle, bots = Battle(scenario, seed), {}
    for seat, (side, name) in enumerate(zip(scenario.sides, names, strict=True)):
        own = seat_seed(seed, seat)
        bots[side.name] = Still(own) if name == "still" else make_bot("normal", own)
    while (decision := battle.decision) is not None:
        battle.answer(bots[decision.side].choose(battle.view(decision.side), decision))
    return battle


def match(pair, ground, asked):
    """The first band's wins, and the rounds of all the games."""
    wins = rounds = 0
    for game in range(asked.games):
        seat = game % 2
        names = pair[::-1] if seat else pair
        budget = asked.points and asked.points * SHARES[game // 2 % len(SHARES)]
        scenario = field([muster(name, budget) for name in names], ground, asked.grid, asked.rules)
        battle = play(scenario, names, asked.seed + game // 2)
        wins += battle.result.winner == scenario.sides[seat].team
        rounds += battle.state.round
    return wins, rounds


def holds(pair, ground, asked):
    wins, rounds = match(pair, ground, asked)
    low, high = binomtest(wins, asked.games).proportion_ci(method="wilson")
    print(
        f"{' v '.join(pair)}, {ground}: {wins}/{asked.games} = {wins / asked.games:.0%} "
        f"({low:.0%} to {high:.0%}), {rounds / asked.games:.1f} rounds",
        flush=True,
    )
    return 2 * wins > asked.games


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--grid", choices=("square", "hex"), default="square")
    parser.add_argument("--rules", default="skirmish")
    parser.add_argument("--points", type=int)
    parser.add_argument("--seed", type=int, default=0)
    asked = Terms(**vars(parser.parse_args()))
    held = [holds(pair, ground, asked) for pair in MATCHES for ground in GROUNDS]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
