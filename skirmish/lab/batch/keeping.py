"""Keeping the games of a batch: a row of CSV for each, or a saved battle."""

import csv
from collections.abc import Iterable, Sequence
from contextlib import suppress
from io import StringIO
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.paths import is_file
from skirmish.files.saves import SUFFIX, read_header
from skirmish.files.saves.reading import read_claims
from skirmish.files.saves.writing import Writer
from skirmish.files.typed.spelling import printable
from skirmish.lab.batch.games import Fixture, Game
from skirmish.lab.batch.results import ending
from skirmish.model.record import Action, Record
from skirmish.model.scenario import Scenario

_STARTS_A_FORMULA = ("=", "+", "-", "@")


class GamesTable:
    """`labels` names leading columns of the caller's own, such as the variant."""

    def __init__(self, scenario: Scenario, labels: Sequence[str] = ()) -> None:
        self.games = 0
        self._lines: list[str] = []
        sides = [side.name for side in scenario.sides]
        self._write(
            *labels,
            *("game", "seed", "winner", "ending", "rounds", "decisions"),
            *(f"{side} {column}" for side in sides for column in ("player", "out", "dealt")),
        )

    def add(self, scenario: Scenario, game: Game, labels: Sequence[str] = ()) -> None:
        by_side: list[str | int] = []
        for side, player in zip(scenario.sides, game.fixture.players, strict=True):
            feats = [each for each in game.feats.values() if each.side == side.name]
            out = sum(feat.beaten for feat in feats)
            by_side += player, out, sum(feat.dealt for feat in feats)
        number, seed, winner = game.fixture.number, game.fixture.seed, game.result.winner or ""
        self._write(
            *labels, number, seed, winner, ending(game), game.rounds, game.decisions, *by_side
        )
        self.games += 1

    def text(self) -> str:
        return "".join(self._lines)

    def _write(self, *cells: str | int) -> None:
        self._lines.append(csv_text([cells]))


def csv_text(rows: Iterable[Sequence[str | int]]) -> str:
    text = StringIO()
    csv.writer(text).writerows([_as_text(c) if isinstance(c, str) else c for c in r] for r in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_A_FORMULA) else cell


def save_game(scenario: Scenario, game: Game, folder: Path, force: bool) -> None:
    """For a game that was played with its actions kept."""
    if not force:
        require_room(scenario, game.fixture, folder, game.actions)
    record = Record(
        scenario=scenario.seated(game.fixture.players),
        seed=game.fixture.seed,
        actions=game.actions[:-1],
        pending=game.actions[-1],
    )
    Writer().write(record, _path(game.fixture, folder))


def require_room(
    scenario: Scenario, fixture: Fixture, folder: Path, actions: Sequence[Action] = ()
) -> None:
    """Refuses if another battle has this game's file. Before play, only its start is compared."""
    path = _path(fixture, folder)
    if not is_file(path):
        return
    with suppress(SkirmishError):
        there, players = read_claims(path), tuple(read_header(path).players.values())
        alike = (there.seed, players) == (fixture.seed, fixture.players)
        alike = alike and there.scenario.seated(players) == scenario.seated(players)
        if alike and (not actions or (*there.actions, there.pending) == actions):
            return
    raise SkirmishError(
        f"--save: {path} holds a different battle. Name another folder, or add --force to "
        "replace it."
    )


def _path(fixture: Fixture, folder: Path) -> Path:
    return folder / f"game-{fixture.number:04}{SUFFIX}"
