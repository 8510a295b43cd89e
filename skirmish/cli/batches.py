"""What `simulate` and `compare` share: their options, and playing games behind a progress bar."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from skirmish.bots.driver import HUMAN, STAND_IN
from skirmish.cli.arguments import AsJson, Players, Preset, player_names
from skirmish.lab.batch.games import Game, fixtures
from skirmish.lab.batch.keeping import GamesTable, save_game
from skirmish.lab.batch.results import Results
from skirmish.lab.batch.workers import Workers, play_all
from skirmish.model.scenario import Scenario

MOST_JOBS = 1024

_POSITIVE = Parameter(validator=validators.Number(gte=1))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Batch:
    """The options of a batch of games.

    Parameters
    ----------
    games
        How many games to play.
    seed
        The same seed gives the same games, wherever they are played.
    swap
        Play each seed from every seat, by rotating the players.
    jobs
        How many processes to play in. Without it, one for each core.
    cluster
        Play on the Dask cluster whose scheduler is at this address.
    save
        A folder in which to save every game.
    csv
        A file in which to write a row for every game.
    """

    games: Annotated[int, _POSITIVE] = 200
    seed: int = 0
    rules: Preset = None
    players: Players = None
    swap: bool = False
    jobs: Annotated[int | None, Parameter(validator=validators.Number(gte=1, lte=MOST_JOBS))] = None
    cluster: str | None = None
    save: Path | None = None
    csv: Path | None = None
    as_json: AsJson = False

    def bots(self, scenario: Scenario) -> tuple[str, ...]:
        """One for each side. A human's seat goes to `normal`."""
        names = player_names(self.players, scenario)
        return tuple(STAND_IN if name == HUMAN else name for name in names)


class Run:
    """Plays batches under one progress bar. Ctrl-C ends the run, and keeps what has finished."""

    def __init__(self, batch: Batch, tick: Callable[[], None], table: GamesTable | None) -> None:
        self.batch = batch
        self.interrupted = False
        self._tick, self._table = tick, table

    def play(
        self, results: Results, folder: Path | None, labels: Sequence[str] = ()
    ) -> Iterator[Game]:
        """Each game as it finishes, once it is in `results`, the table and the folder."""
        batch, scenario, began = self.batch, results.scenario, time.perf_counter()
        schedule = fixtures(batch.games, batch.seed, results.players, batch.swap)
        workers = Workers(min(batch.jobs, batch.games) if batch.jobs else None, batch.cluster)
        with closing(play_all(scenario, schedule, workers, keep_actions=bool(folder))) as games:
            for game in games:
                if folder:
                    save_game(scenario, game, folder)
                results.add(game)
                results.seconds = time.perf_counter() - began
                if self._table:
                    self._table.add(scenario, game, labels)
                self._tick()
                yield game


@contextmanager
def running(batch: Batch, scenario: Scenario, batches: int, labels: Sequence[str]) -> Iterator[Run]:
    """Files that cannot be written are refused before any game is played."""
    if batch.save:
        batch.save.mkdir(parents=True, exist_ok=True)
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), "games", TimeRemainingColumn())
    progress = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = progress.add_task("games", total=batch.games * batches)
    with _table(batch.csv, scenario, labels) as table, progress:
        run = Run(batch, lambda: progress.advance(task), table)
        try:
            yield run
        except KeyboardInterrupt:
            run.interrupted = True


@contextmanager
def _table(
    path: Path | None, scenario: Scenario, labels: Sequence[str]
) -> Iterator[GamesTable | None]:
    if path is None:
        yield None
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        yield GamesTable(file, scenario, labels)
