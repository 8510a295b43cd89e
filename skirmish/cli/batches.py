"""What `simulate` and `compare` share: their options, and playing games behind a progress bar."""

import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from skirmish.cli import ExitStatus
from skirmish.cli.arguments import AsJson, Players, Preset, player_names
from skirmish.cli.destinations import require_writable, write_table
from skirmish.engine.standpoint import Standpoint
from skirmish.files.paths import is_folder
from skirmish.lab.batch.games import Fixture, Game, fixtures
from skirmish.lab.batch.keeping import GamesTable, require_room, save_game
from skirmish.lab.batch.results import Results
from skirmish.lab.batch.workers import Workers, WorkersLostError, play_all
from skirmish.model.players import BOTS
from skirmish.model.scenario import HUMAN, STAND_IN, Scenario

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
    force
        Let --save replace other battles that are in that folder.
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
    force: bool = False
    csv: Path | None = None
    as_json: AsJson = False

    def bots(self, scenario: Scenario) -> tuple[str, ...]:
        """One for each side. A human's seat goes to `normal`.

        So does a `module:Class` that only a save names, since opening a file must never run code.
        """
        names = player_names(self.players, scenario)
        trusted = BOTS if self.players is None else set(names) - {HUMAN}
        return tuple(name if name in trusted else STAND_IN for name in names)

    def fixtures(self, players: Sequence[str]) -> Iterator[Fixture]:
        return fixtures(self.games, self.seed, players, self.swap)

    @property
    def workers(self) -> Workers:
        return Workers(min(self.jobs, self.games) if self.jobs else None, self.cluster)

    def require_writable(self) -> None:
        if self.save:
            require_writable("--save", self.save, folder=True)
        if self.csv:
            require_writable("--csv", self.csv)

    def check_folder(self, results: Results, folder: Path | None) -> None:
        """Refuses before any game is played, if saving these would replace other battles."""
        if folder and not self.force and is_folder(folder):
            for fixture in self.fixtures(results.players):
                require_room(results.scenario, fixture, folder)


class BatchRun:
    """Plays batches under one progress bar.

    Ctrl-C or the loss of a worker ends the run, and keeps what has finished.
    """

    def __init__(self, batch: Batch, tick: Callable[[], None], table: GamesTable | None) -> None:
        self.batch = batch
        self.stopped_by: KeyboardInterrupt | WorkersLostError | None = None
        self._tick, self._table = tick, table

    @property
    def interrupted(self) -> bool:
        return self.stopped_by is not None

    def conclude(self) -> ExitStatus:
        """For when the results have been told: it raises the fault that cut them short."""
        if isinstance(self.stopped_by, WorkersLostError):
            raise self.stopped_by
        return ExitStatus.INTERRUPTED if self.interrupted else ExitStatus.DONE

    def play(
        self,
        results: Results,
        folder: Path | None,
        labels: Sequence[str] = (),
        start: Standpoint | None = None,
    ) -> Iterator[Game]:
        """Each game as it finishes, once it is in `results`, the table and the folder."""
        batch, scenario, began = self.batch, results.scenario, time.perf_counter()
        schedule = batch.fixtures(results.players)
        with closing(
            play_all(start or scenario, schedule, batch.workers, keep_actions=bool(folder))
        ) as games:
            for game in games:
                with ctrl_c_put_off():
                    if folder:
                        save_game(scenario, game, folder, batch.force)
                    results.add(game)
                    results.seconds = time.perf_counter() - began
                    if self._table:
                        self._table.add(scenario, game, labels)
                    self._tick()
                yield game


@contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """So that a game is never half counted, nor its save cut short and taken for a bad disk."""
    if threading.current_thread() is not threading.main_thread():  # no signal arrives there
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def running(
    batch: Batch, scenario: Scenario, batches: int, labels: Sequence[str]
) -> Iterator[BatchRun]:
    """Files that cannot be written are refused before any game is played."""
    batch.require_writable()
    with (
        _table(batch.csv, scenario, labels) as table,
        progress_bar(batch.games * batches, "games") as tick,
    ):
        run = BatchRun(batch, tick, table)
        try:
            yield run
        except (KeyboardInterrupt, WorkersLostError) as cause:
            run.stopped_by = cause


@contextmanager
def progress_bar(total: int, noun: str) -> Iterator[Callable[[], None]]:
    """It yields the call that moves it on by one. Only a terminal shows it."""
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), noun, TimeRemainingColumn())
    progress = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    task = progress.add_task(noun, total=total)
    with progress:
        yield lambda: progress.advance(task)


@contextmanager
def _table(
    path: Path | None, scenario: Scenario, labels: Sequence[str]
) -> Iterator[GamesTable | None]:
    """Written when the run ends, however it does. One with no game spares the last run's rows."""
    table = GamesTable(scenario, labels) if path else None
    try:
        yield table
    finally:
        if path and table and table.games:
            with ctrl_c_put_off():
                write_table(path, table.text())
