"""Results as rows of text, for the terminal and the HTML report alike. The first row is a head."""

from collections import Counter
from collections.abc import Sequence

from skirmish.lab.batch.results import FEATS, Results
from skirmish.words import percent
from skirmish.words.goals import ENDINGS

Rows = list[list[str]]

WIN_RATE = "win rate (95% interval)"
NO_GAMES = "No game has finished."

_OCCASIONAL, _SHARES = ("fled", "shots", "spells"), ("out", "fled")


def teams(results: Results) -> Rows:
    rows = [["team", "wins", WIN_RATE, "figures lost", "won by"]]
    for team, won in results.wins.items():
        sides = [side.name for side in results.scenario.sides if side.team == team]
        lost = sum(map(results.mean_casualties, sides))
        size = sum(side in sides for side in results.side_of.values())
        rate, how = results.rate(won).as_percent(), _endings(results.won_by[team])
        rows.append([team, str(won), rate, f"{lost:.1f} of {size}", how])
    drawn = _endings(results.endings - sum(results.won_by.values(), Counter()))
    rate = results.rate(results.draws).as_percent()
    return [*rows, ["(drawn)", str(results.draws), rate, "", drawn]]


def _endings(games: Counter[str]) -> str:
    return ", ".join(f"{ENDINGS.get(name, name)} {count}" for name, count in games.most_common())


def endings(variants: Sequence[tuple[str, Results]]) -> Rows:
    """How each team won, under each of these labels."""
    rows = [["variant", *(f"how {team} won" for team in variants[0][1].won_by)]]
    return rows + [[label, *map(_endings, results.won_by.values())] for label, results in variants]


def players(results: Results) -> Rows:
    seats = zip(results.players, results.player_wins, strict=True)
    rows = [[name, str(won), results.rate(won).as_percent()] for name, won in seats]
    return [["player", "wins", WIN_RATE], *rows]


def figures(results: Results) -> Rows:
    """Each one's means a game. Flight, shots and spells have a column if there were any."""
    means = {name: results.mean_feats(name) for name in results.side_of}
    used = {feat for each in means.values() for feat in each if each[feat]}
    feats = [feat for feat in FEATS if feat in used or feat not in _OCCASIONAL]
    rows = [["figure", "side", *feats]]
    for name, own in means.items():
        cells = [percent(own[x]) if x in _SHARES else f"{own[x]:.2f}" for x in feats]
        rows.append([name, results.side_of[name], *cells])
    return rows


def course(results: Results) -> str:
    """How long the games ran."""
    if not results.games:
        return NO_GAMES
    span = f"{min(results.rounds)} to {max(results.rounds)}"
    return f"Rounds: {results.mean_rounds:.1f} on average ({span})."
