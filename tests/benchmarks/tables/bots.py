"""The tables of docs/bots.md."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import bench_calibration, bench_habits, bench_strength
from tests.benchmarks.tables.measuring import DOCS, markdown, percent, skirmish


def habits(effort):
    games = effort.games or bench_habits.GAMES

    def row(words, style, cost):
        won, worths = bench_habits.measured(style, games=games, jobs=effort.jobs)
        return words, percent(won, games, 1), cost.format_map(worths)

    rows = [
        row("mixes", "mixes", ""),
        row("always aims low", "aims-low", "its face-down blows are worth {dealt:.0%}"),
        row("always guards high", "guards-high", "face-down blows at it are worth {taken:.0%}"),
    ]
    return markdown(("the side", "won", "against the best mix"), rows)


def strength(effort):
    return bench_strength.table(effort.jobs, effort.games)


def calibration(effort):
    first = bench_calibration.FIRST_GAME
    games = range(first, first + (effort.games or bench_calibration.GAMES))
    return bench_calibration.table(bench_calibration.report_on(games, ["normal"], effort.jobs))


def example_bot(effort):
    manual = (DOCS / "bots.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(# mine.py.*?)```", manual, re.DOTALL)[1]
    match = "ford", "--players", "mine:Bold,easy", "--swap", "--seed", 100
    with TemporaryDirectory() as folder:
        (Path(folder) / "mine.py").write_text(code, encoding="utf-8")
        result = skirmish("simulate", *match, *effort.options(200), folder=folder)
    return [f"It wins {result['player_wins'][0]} of those {result['games']} games."]
