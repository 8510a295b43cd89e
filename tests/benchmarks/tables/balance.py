"""The tables of docs/balance.md on scenarios, campaigns and pace."""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from skirmish.campaign.lore import USUAL_DIFFICULTY, lore
from skirmish.campaign.missions import FINALE, MISSIONS
from skirmish.files import catalogue
from skirmish.lab.batch.runs import EARLY
from tests.benchmarks import bench_pace
from tests.benchmarks.tables.measuring import aim, markdown, percent, skirmish

MOST_WON, MOST_DRAWN = 0.62, 0.05
GAMES = {"harvest": 100}  # any other has 200
RUNS = {"hard": 12}  # its opponent is slow. Any other has 40
HEADINGS = ("scenario", "wins", "drawn", "mean rounds")


def simulate(name, effort, games, *options):
    return skirmish("simulate", name, "--seed", 1, *effort.options(games), *options)


def _played(effort, lessons):
    for name in sorted(catalogue.scenarios()):
        if name.startswith("lesson-") == lessons:
            yield name, simulate(name, effort, GAMES.get(name, 200))


def _row(name, result):
    games = result["games"]
    wins = ", ".join(f"{team} {percent(won, games, 1)}" for team, won in result["wins"].items())
    return f"`{name}`", wins, percent(result["draws"], games, 1), f"{result['mean_rounds']:.1f}"


def _is_fair(result):
    games = result["games"]
    return max(result["wins"].values()) / games <= MOST_WON and result["draws"] / games < MOST_DRAWN


def scenarios(effort):
    rows = [
        (*_row(name, result), "met" if _is_fair(result) else "**missed**")
        for name, result in _played(effort, lessons=False)
    ]
    return markdown((*HEADINGS, "aim"), rows)


def lessons(effort):
    return markdown(HEADINGS, [_row(*each) for each in _played(effort, lessons=True)])


def company(effort):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "runs.csv"
        result = simulate("company", effort, 200, "--csv", path)
        battles = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    return [*_aims(result, battles), "", *_by_battle(result), "", *_by_mission(battles)]


def _aims(result, battles):
    done, runs, rates = result["completed"], result["games"], result["win_rates"]
    set_back = len({b["run"] for b in battles if b["won"] == "0" and int(b["battle"]) <= EARLY})
    recovered = round((result["completion_rate_after_early_defeat"] or 0) * set_back)
    rows = [
        (
            "runs completed",
            f"{done} of {runs}, or {percent(done, runs, 1)}",
            aim("30% to 65%", 0.3 <= done / runs <= 0.65),
        ),
        (
            "of those that lost one of the first three battles",
            f"{recovered} of {set_back}, or {percent(recovered, set_back)}",
            aim("a fifth or more", 5 * recovered >= set_back),
        ),
        (
            "each battle won",
            f"{min(rates):.0%} to {max(rates):.0%}",
            aim("50% to 85%", all(0.5 <= rate <= 0.85 for rate in rates)),
        ),
        ("deaths in a run", f"{result['mean_deaths']:.1f}", ""),
    ]
    return markdown(("", "measured", "aim"), rows)


def _by_battle(result):
    fought, won = result["fought"], [f"{rate:.0%}" for rate in result["win_rates"]]
    return markdown(("battle", *range(1, len(won) + 1)), [("fought", *fought), ("won", *won)])


def _by_mission(battles):
    missions = defaultdict(list)
    for battle in battles:
        missions[battle["scenario"]].append(battle)
    names = sorted(missions, key=[*MISSIONS, FINALE.name].index)

    def means(column, form):
        return [format(fmean(int(b[column]) for b in missions[name]), form) for name in names]

    rows = [
        ("fought", *(len(missions[name]) for name in names)),
        ("won", *means("won", ".0%")),
        ("mean rounds", *means("rounds", ".1f")),
    ]
    return markdown(("[mission](missions.md)", *(f"`{name}`" for name in names)), rows)


def other_companies(effort):
    _, *banners = lore().banners
    levels = [level for level in lore().difficulties if level != USUAL_DIFFICULTY]
    options = [("--company", each) for each in banners] + [("--difficulty", x) for x in levels]
    results = (simulate("company", effort, RUNS.get(x[1], 40), *x) for x in options)
    rates = [result["completion_rate"] for result in results]
    row = ("runs completed", *(f"{rate:.0%}" for rate in rates))
    return markdown(("", *(f"`{name}`" for _, name in options)), [row])


def tin_bell(effort):
    result = simulate("tin-bell", effort, 40)
    completed = f"It is completed in {result['completed']} of {result['games']} runs."
    return [completed, "", *_by_battle(result)]


def pace(effort):
    rounds, scratches, questions, down, up = bench_pace.measured(
        "ford", effort.games or bench_pace.GAMES, effort.jobs
    )
    rows = [
        ("rounds", f"{rounds:.1f}", aim("5 to 8", 5 <= rounds <= 8)),
        (
            "wounds that are 1-point scratches",
            f"{scratches:.0%}",
            aim("a third at most", scratches <= 1 / 3),
        ),
        (
            "questions for one player, under the default orders",
            f"{questions:.1f}",
            aim("70 at most", questions <= 70),
        ),
        (
            "a face-down blow's mean damage, against a face-up one's",
            f"{down / up:.2f}×",
            aim("1.5× or more", down / up >= 1.5),
        ),
    ]
    return markdown(("", "measured", "aim"), rows)
