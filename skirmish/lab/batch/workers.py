"""Where games are played: in this process, on every core, or on a Dask cluster."""

import pickle
import signal
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.lab.batch.games import Fixture, Game, play
from skirmish.model.scenario import Scenario
from skirmish.release import VERSION

CONNECT_SECONDS = 10
_TASKS_AHEAD_PER_THREAD = 4


class Workers(NamedTuple):
    jobs: int | None = None  # None: every core
    cluster: str | None = None  # a Dask scheduler's address


def play_all(
    scenario: Scenario, fixtures: Iterable[Fixture], workers: Workers, keep_actions: bool = False
) -> Generator[Game]:
    """The games in order, wherever they are played. Close it to stop the work early."""
    packed = pickle.dumps(replace(scenario, art=None))
    tasks = ((packed, fixture, keep_actions, VERSION) for fixture in fixtures)
    if workers.cluster is not None:
        yield from _on_cluster(tasks, workers.cluster)
    elif workers.jobs == 1:
        yield from (_play_packed(*task) for task in tasks)
    else:
        yield from _on_cores(tasks, workers.jobs)


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Scenario:
    """One copy for all of a worker's games, so that they share what the board remembers."""
    scenario: Scenario = pickle.loads(packed)
    return scenario


def _play_packed(packed: bytes, fixture: Fixture, keep_actions: bool, release: str) -> Game:
    if release != VERSION:
        raise SkirmishError(
            f"a worker has Skirmish {VERSION}, and this machine {release}, so their games would "
            "differ. Install the same release on every worker."
        )
    return play(_unpacked(packed), fixture, keep_actions)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _on_cores(tasks: Iterator[tuple[Any, ...]], jobs: int | None) -> Iterator[Game]:
    from joblib import Parallel, delayed

    pool = Parallel(jobs or -1, return_as="generator", initializer=_leave_ctrl_c_to_the_parent)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*adjusting the input task iterator")  # on an early stop
        with closing(pool(delayed(_play_packed)(*task) for task in tasks)) as games:
            yield from games


def _on_cluster(tasks: Iterator[tuple[Any, ...]], address: str) -> Iterator[Game]:
    with _connected(address) as client:
        ahead = _TASKS_AHEAD_PER_THREAD * sum(client.nthreads().values())
        running: deque[Any] = deque()
        while True:
            for task in islice(tasks, ahead - len(running)):
                running.append(client.submit(_play_packed, *task, pure=False))
            if not running:
                return
            yield _result(running.popleft(), address)


def _connected(address: str) -> Any:
    """A client of a cluster that has workers, all of which can import the game."""
    try:
        from distributed import Client
    except ImportError:
        raise SkirmishError(
            "--cluster needs Dask. In the game's folder, run: pip install '.[cluster]'"
        ) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SkirmishError(
            f"--cluster: no Dask scheduler answers at {address!r} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        client.run(lambda: __import__("skirmish").__name__)
    except (TimeoutError, ImportError) as error:
        client.close()
        lack = (
            "has no workers" if isinstance(error, TimeoutError) else "has a worker without Skirmish"
        )
        raise SkirmishError(
            f"--cluster: {address} {lack}. Where Skirmish is installed, run: "
            f"dask worker {address} --nworkers auto --nthreads 1"
        ) from None
    return client


def _result(future: Any, address: str) -> Game:
    from concurrent.futures import CancelledError

    from distributed import KilledWorker

    try:
        game: Game = future.result()
    except (CancelledError, KilledWorker, OSError) as error:
        raise SkirmishError(
            f"--cluster: {address} lost a game ({error}). Check the scheduler and its workers."
        ) from None
    return game
