"""Results as rows of text, for the terminal and the HTML report alike. The first row is a head."""

from skirmish.lab.batch.results import Results
from skirmish.words import percent

Rows = list[list[str]]

WIN_RATE = "win rate (95% interval)"
NO_GAMES = "No game has finished."


def teams(results: Results) -> Rows:
    rows = [["team", "wins", WIN_RATE, "figures lost"]]
    for team, won in results.wins.items():
        sides = [side.name for side in results.scenario.sides if side.team == team]
        lost = sum(map(results.mean_casualties, sides))
        size = sum(sheet.side in sides for sheet in results.scenario.figures)
        rows.append([team, str(won), results.rate(won).as_percent(), f"{lost:.1f} of {size}"])
    return [*rows, ["(drawn)", str(results.draws), results.rate(results.draws).as_percent(), ""]]


def players(results: Results) -> Rows:
    seats = zip(results.players, results.player_wins, strict=True)
    rows = [[name, str(won), results.rate(won).as_percent()] for name, won in seats]
    return [["player", "wins", WIN_RATE], *rows]


def figures(results: Results) -> Rows:
    """Each one's means a game."""
    rows = [["figure", "side", "out", "blows", "dealt", "taken", "felled"]]
    for sheet in results.scenario.figures:
        out, *means = results.mean_feats(sheet.name).values()
        rows.append([sheet.name, sheet.side, percent(out), *(f"{mean:.2f}" for mean in means)])
    return rows


def course(results: Results) -> str:
    """How long the games ran, and how they ended."""
    if not results.games:
        return NO_GAMES
    span = f"{min(results.rounds)} to {max(results.rounds)}"
    endings = ", ".join(
        f"{ending.replace('-', ' ')} {percent(count / results.games)}"
        for ending, count in results.endings.most_common()
    )
    return f"Rounds: {results.mean_rounds:.1f} on average ({span}). Ended by: {endings}."
