"""Fits the weights in points.toml to simulated battles, or tries them on random warbands.

    python assets/data/fit_points.py fit journal.jsonl --games 2000
    python assets/data/fit_points.py trial --pairings 40 --games 100

`normal` plays both sides under the default rules. The model: the log odds of a side's score are in
proportion to the log of the ratio of the two warbands' points.
"""

from pathlib import Path
from random import Random

import numpy as np
from cyclopts import App
from joblib import Parallel, delayed
from msgspec import Struct, json
from msgspec.structs import replace
from scipy.optimize import minimize

from skirmish import Battle
from skirmish.board import Board, Size
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.scenario import scenario_from
from skirmish.files.warbands import DEFAULT_BUDGET, Warband, points, random_warband
from skirmish.files.warbands.costs import qualities
from skirmish.files.warbands.warband import as_written
from skirmish.model.body import Armour, Harness
from skirmish.model.character import HEALTH_BY_SIZE, Calling, Character
from skirmish.model.weapons import ShieldSize

FIELD = [
    "................",
    "....,,......+...",
    "....,...#.......",
    "................",
    "..+.............",
    ".............+..",
    "................",
    ".......#...,....",
    "...+......,,....",
    "................",
]
MATCH = 2  # games for each pair of warbands, one from each seat: new pairs tell the most
ODD = 0.08  # the share of warbands that are not as players get them
OLDER = 0.3  # what a match from an older journal counts for
CAUTION = 0.2  # the pull of each weight towards 0, which matters only for rare qualities
# How much of a battle's score is the bare result. The rest is the health that was left, which
# follows the points twice as closely.
LUCK = 0.15

# More of these never makes a figure cheaper, and more of those never dearer, whatever the noise.
BOONS = {"level", "skill", "health", "move", "str", "dex", "con", "armour", "heavy-armour"}
BOONS |= {"shield", "shield-size", "two-dice", "spare-weapon", "poisoned", "second-rank"}
BOONS |= {"level-steps"}
BURDENS = {"magic", "magic-only", "feeble", "no-damage", "one-card"}


class Match(Struct):
    """The first warband's mean result from 0 to 1, and its mean share of the health left."""

    pair: list[Warband]
    result: float
    health: float


app = App(help=__doc__, help_format="plaintext")
_boards: dict[str, Board] = {}


@app.command
def fit(journal: Path, /, *, games: int = 2000, older: Path | None = None, jobs: int = 1) -> None:
    """Add battles between nearly equal warbands to a journal, and fit the weights to all of it.

    Run it several times: better prices make closer battles, which tell more. `older` is a journal
    from before a change to the bots or rules, and counts for less.
    """
    matches = _read(journal) if journal.exists() else []
    stale = _read(older) if older else []
    numbers = range(len(matches), len(matches) + games // MATCH)
    with journal.open("ab", buffering=0) as file:
        for match in Parallel(jobs, return_as="generator")(map(delayed(_match), numbers)):
            file.write(json.encode(match) + b"\n")
            matches.append(match)
    fitted = _fitted(matches + stale, np.array([1.0] * len(matches) + [OLDER] * len(stale)))
    heading = "# Written by fit_points.py. Do not edit.\n"
    weights = (f"{name} = {weight:.3f}\n" for name, weight in fitted.items())
    Path(__file__).with_name("points.toml").write_text(heading + "".join(weights))


@app.command
def trial(*, pairings: int = 40, games: int = 100, seed: int = 0, jobs: int = 1) -> None:
    """Say how often the favourite wins, between random warbands of equal points."""
    fair = 0
    for pairing in range(seed, seed + pairings):
        pair = [random_warband(DEFAULT_BUDGET, 2 * pairing + seat) for seat in (0, 1)]
        results = Parallel(jobs)(delayed(_play)(pair, game) for game in range(games))
        wins = [result for result, _ in results]
        favourite = max(wins.count(0), wins.count(1)) / games
        fair += favourite <= 0.7
        print(f"{favourite:4.0%}  {pair[0].name} against {pair[1].name}", flush=True)
    print(f"The favourite won no more than 70% in {fair} of {pairings} pairings.")


def _read(journal: Path) -> list[Match]:
    return [json.decode(line, type=Match) for line in journal.read_bytes().splitlines()]


def _pairing(rng: Random) -> list[Warband]:
    budget = rng.uniform(0.85, 1.05) * DEFAULT_BUDGET
    return [_warband(round(budget * rng.uniform(0.88, 1.12)), rng) for _ in range(2)]


def _warband(budget: int, rng: Random) -> Warband:
    """Most are as players get them. The rest are of one odd kind, which shows its qualities."""
    if rng.random() >= ODD:
        return random_warband(budget, rng.getrandbits(32))
    character = rng.choice(list(catalogue.profiles().values()))
    for _ in range(rng.randrange(4)):
        character = _varied(character, rng)
    return Warband("odd", (character,) * min(14, max(1, round(budget / points(character)))))


def _varied(character: Character, rng: Random) -> Character:
    size = rng.choice(list(Size))
    changes = [
        {"level": rng.randint(1, 10)},
        {"skill": rng.randint(1, 6)},
        {"calling": rng.choice(list(Calling))},
        {"size": size, "health": HEALTH_BY_SIZE[size]},
        {"health": rng.randint(3, 24)},
        {"move": rng.randint(2, 9)},
        {rng.choice(["strength", "dex", "con"]): rng.randint(5, 20)},
        {"weapons": (rng.choice(list(catalogue.weapons())), *character.weapons[1:])},
        {"shield": rng.choice(list(ShieldSize))},
        {"armour": Harness(*[rng.choice(list(Armour))] * 4)},
    ]
    return replace(character, **rng.choice(changes))


def _play(pair: list[Warband], game: int) -> tuple[float, float]:
    """The first warband's result from 0 to 1, and its share of the health that is left.

    Games take turns at the two seats and the two grids.
    """
    sides = [{"name": f"band {n}", "figures": as_written(band)} for n, band in enumerate(pair)]
    grid = "hex" if game // 2 % 2 else "square"
    board = {"grid": grid, "rows": FIELD}
    scenario = scenario_from({"board": board, "sides": sides[::-1] if game % 2 else sides})
    # One board for all the games on a grid, since a board remembers its lines and distances.
    scenario = replace(scenario, board=_boards.setdefault(grid, scenario.board))
    battle = Battle(scenario, seed=game)
    Driver(battle, ["normal", "normal"]).run()
    left = []
    for side in sides:
        figures = [f for f in battle.state.figures.values() if f.team == side["name"]]
        left.append(sum(f.health for f in figures) / sum(f.character.health for f in figures))
    result = {"band 0": 1.0, "band 1": 0.0}.get(battle.result.winner, 0.5)
    return result, 0.5 + (left[0] - left[1]) / 2


def _match(number: int) -> Match:
    pair = _pairing(Random(number))
    games = range(number * MATCH, (number + 1) * MATCH)
    result, health = np.mean([_play(pair, game) for game in games], axis=0)
    return Match(pair, float(result), float(health))


def _fitted(matches: list[Match], trust: np.ndarray) -> dict[str, float]:
    bands = [band for match in matches for band in match.pair]
    rows = [
        qualities(character, catalogue.weapons()) for band in bands for character in band.figures
    ]
    names = list(rows[0])
    table = np.array([list(row.values()) for row in rows], dtype=float)
    band_of = np.repeat(np.arange(len(bands)), [len(band.figures) for band in bands])
    scored = np.array([LUCK * match.result + (1 - LUCK) * match.health for match in matches])

    def surprise(guess: np.ndarray) -> float:
        steepness, weights = guess[0], guess[1:]
        worth = np.log(np.bincount(band_of, np.exp(table @ weights)))
        lead = steepness * (worth[0::2] - worth[1::2])
        return trust @ (np.logaddexp(0, lead) - scored * lead) + CAUTION * (weights**2).sum()

    bounds = [(0 if name in BOONS else -2, 0 if name in BURDENS else 2) for name in names]
    best = minimize(surprise, [2.0] + [0.0] * len(names), bounds=[(0.1, 20), *bounds])
    return dict(zip(names, best.x[1:], strict=True))


if __name__ == "__main__":
    app()
