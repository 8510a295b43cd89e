"""Keeping games as they finish: a row of CSV for each, or a saved battle."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from skirmish.files.saves import SUFFIX
from skirmish.files.saves.writing import Writer
from skirmish.files.typed.spelling import printable
from skirmish.lab.batch.games import Game
from skirmish.lab.batch.results import ending
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario

_STARTS_A_FORMULA = ("=", "+", "-", "@")


class GamesTable:
    """`labels` names leading columns of the caller's own, such as the variant."""

    def __init__(self, file: TextIO, scenario: Scenario, labels: Sequence[str] = ()) -> None:
        self._writer = csv.writer(file)
        sides = [side.name for side in scenario.sides]
        self._write(
            *labels,
            *("game", "seed", "winner", "ending", "rounds", "decisions"),
            *(f"{side} {column}" for side in sides for column in ("player", "out", "dealt")),
        )

    def add(self, scenario: Scenario, game: Game, labels: Sequence[str] = ()) -> None:
        by_side: list[str | int] = []
        for side, player in zip(scenario.sides, game.fixture.players, strict=True):
            feats = [game.feats[s.name] for s in scenario.figures if s.side == side.name]
            out = sum(feat.fell_at is not None for feat in feats)
            by_side += player, out, sum(feat.dealt for feat in feats)
        number, seed, winner = game.fixture.number, game.fixture.seed, game.result.winner or ""
        self._write(
            *labels, number, seed, winner, ending(game), game.rounds, game.decisions, *by_side
        )

    def _write(self, *cells: str | int) -> None:
        self._writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)


def _as_text(cell: str) -> str:
    """A leading apostrophe stops a spreadsheet from running a name as a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(_STARTS_A_FORMULA) else cell


def save_game(scenario: Scenario, game: Game, folder: Path) -> None:
    """For a game that was played with its actions kept."""
    record = Record(
        scenario=scenario.seated(game.fixture.players),
        seed=game.fixture.seed,
        actions=game.actions[:-1],
        pending=game.actions[-1],
    )
    Writer().write(record, folder / f"game-{game.fixture.number:04}{SUFFIX}")
