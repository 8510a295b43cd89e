"""Of the positions rated 70%, are about 70% won?

    python -m tests.benchmarks.bench_calibration [--games N] [--players hard] [--json]

Even games are the built-in scenarios in turn, without the lessons; odd ones are two random warbands
on each built-in map in turn. Training uses neither. Each team's chance is taken at every position
before the end, and a draw counts as an equal share of a win. Every game weighs the same, however
long. The positions of a game share one result, so it is a row's games that say how far to trust it.

The Brier score is the mean squared error of a team's chance: lower is better. It is set beside that
of each team's share of the health left, with each team's health counted against its full health.
"""

import argparse
import json
from functools import cache
from typing import NamedTuple

import numpy as np
from joblib import Parallel, delayed

from skirmish import Battle, load_scenario
from skirmish.bots.chances.judging import win_chances
from skirmish.bots.chances.positions import positions_in
from skirmish.bots.driver import Driver
from skirmish.files import catalogue
from skirmish.files.scenario.quick import quick_battle
from skirmish.files.warbands import DEFAULT_BUDGET, random_warband
from skirmish.lessons import lesson_of
from skirmish.model.state import opening_state
from skirmish.rules.objectives import health_share

GAMES, TENTHS = 400, 10
FIRST_GAME = 1000  # earlier ones were used to fit how sure the chances are
ROW = "| {from:.0%} to {to:.0%} | {rated:.0%} | {won:.0%} | {positions} | {games} |"


class Rating(NamedTuple):
    game: int
    weight: float
    rated: float
    by_health: float
    won: float


@cache
def scenarios():
    built_in = map(load_scenario, sorted(catalogue.scenarios()))
    return [scenario for scenario in built_in if not lesson_of(scenario)]


def scenario_for(game):
    turn, maps = game // 2, sorted(catalogue.maps())
    if game % 2 == 0:
        return scenarios()[turn % len(scenarios())]
    warbands = [random_warband(DEFAULT_BUDGET, 2 * turn + seat) for seat in (0, 1)]
    return quick_battle(maps[turn % len(maps)], warbands)


def ratings(game, players):
    """With several `players`, the seats go round from one pass over the scenarios to the next."""
    scenario, shift = scenario_for(game), game // (2 * len(scenarios()))
    battle, teams = Battle(scenario, game), scenario.teams
    seats = range(shift, shift + len(scenario.sides))
    Driver(battle, [players[seat % len(players)] for seat in seats]).run()
    actions = [action.events for action in battle.record().actions]
    *positions, end = (each for _, each in positions_in(opening_state(scenario), actions))
    *judged, result = win_chances([*positions, end])
    for position, chances in zip(positions, judged, strict=True):
        health = [float(health_share(position.state, team)) for team in teams]
        for team, left in zip(teams, health, strict=True):
            share = left / sum(health) if any(health) else 1 / len(teams)
            yield Rating(game, 1 / len(positions) / len(teams), chances[team], share, result[team])


def measured(found):
    game, weight, rated, by_health, won = np.array(found).T
    tenth = np.minimum(rated * TENTHS, TENTHS - 1).astype(int)

    def mean(values, among=slice(None)):
        return round(float(np.average(values[among], weights=weight[among])), 4)

    rows = [
        {
            "from": number / TENTHS,
            "to": (number + 1) / TENTHS,
            "rated": mean(rated, tenth == number),
            "won": mean(won, tenth == number),
            "positions": int(np.sum(tenth == number)),
            "games": len(set(game[tenth == number])),
        }
        for number in np.unique(tenth).tolist()
    ]
    brier = {"chances": mean((rated - won) ** 2), "health": mean((by_health - won) ** 2)}
    return {"games": len(set(game)), "rows": rows, "brier": brier}


def _all_ratings(game, players):
    return list(ratings(game, players))


def report_on(games, players, jobs=1):
    found = Parallel(jobs)(delayed(_all_ratings)(game, players) for game in games)
    return {"players": players} | measured([rating for game in found for rating in game])


def table(report):
    brier, players = report["brier"], " and ".join(f"`{name}`" for name in report["players"])
    return [
        "| tenth | rated | won | positions | games |",
        "|---|---|---|---|---|",
        *map(ROW.format_map, report["rows"]),
        "",
        f"Brier score over {report['games']} games of {players}: {brier['chances']:.3f}, "
        f"against {brier['health']:.3f} for the share of health left.",
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument(
        "--players", default="normal", help="one for all sides, or as in hard,normal"
    )
    parser.add_argument("--seed", type=int, default=FIRST_GAME, help="the number of the first game")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    games, players = range(asked.seed, asked.seed + asked.games), asked.players.split(",")
    report = report_on(games, players)
    print(json.dumps(report) if asked.json else "\n".join(table(report)))


if __name__ == "__main__":
    main()
