"""Where games are played: in this process, on every core, or on a Dask cluster."""

import gc
import logging
import pickle
import signal
import sys
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from itertools import islice
from multiprocessing import resource_tracker
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from skirmish.engine.standpoint import Standpoint
from skirmish.errors import SkirmishError
from skirmish.lab.batch.games import Fixture, Game, play
from skirmish.model.scenario import Scenario
from skirmish.release import VERSION
from skirmish.rules.acts import ACTS

CONNECT_SECONDS = 10
_TASKS_AHEAD_PER_THREAD = 4
_NEW_OBJECTS_A_COLLECTION = 5_000  # in place of 700: most are in caches, and no garbage
_INSTALL_IT = "Install it there, with pip install '.[cluster]', and start that again."

Answer = TypeVar("Answer")


class Workers(NamedTuple):
    jobs: int | None = None  # None: every core
    cluster: str | None = None  # a Dask scheduler's address


class WorkersLostError(SkirmishError):
    """A process or the cluster went away. The games that came before it are sound."""


def play_all(
    start: Scenario | Standpoint,
    fixtures: Iterable[Fixture],
    workers: Workers,
    keep_actions: bool = False,
) -> Generator[Game]:
    """The games in order, wherever they are played. Close it to stop the work early."""
    packed = pickle.dumps(_without_art(start))
    yield from work_all(_play_packed, ((packed, each, keep_actions) for each in fixtures), workers)


def work_all(
    work: Callable[..., Answer], arguments: Iterable[tuple[Any, ...]], workers: Workers
) -> Generator[Answer]:
    """`work` of each of the arguments, in order. It is a function that a worker can import."""
    acts = pickle.dumps(ACTS)  # a worker has only the built-in ones
    tasks: Iterator[tuple[Any, ...]] = ((VERSION, acts, work, *each) for each in arguments)
    if workers.cluster is not None:
        yield from _on_cluster(tasks, workers.cluster)
    elif workers.jobs == 1:
        yield from (_on_a_worker(*task) for task in tasks)
    else:
        yield from _on_cores(tasks, workers.jobs)


def _without_art(start: Scenario | Standpoint) -> Scenario | Standpoint:
    if isinstance(start, Scenario):
        return replace(start, art=None)
    return Standpoint(replace(start.seen, scenario=replace(start.seen.scenario, art=None)))


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Scenario | Standpoint:
    """One copy for all of a worker's games, so that they share what the board remembers."""
    start: Scenario | Standpoint = pickle.loads(packed)
    return start


def _play_packed(packed: bytes, fixture: Fixture, keep_actions: bool) -> Game:
    return play(_unpacked(packed), fixture, keep_actions)


def _on_a_worker(release: str, acts: bytes, work: Callable[..., Any], *arguments: Any) -> Any:
    if release != VERSION:
        raise SkirmishError(
            f"a worker has Skirmish {VERSION}, and this machine {release}, so their games would "
            "differ. Install the same release on every worker."
        )
    ACTS[:] = pickle.loads(acts)
    return work(*arguments)


def _set_up_our_own_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is left to the parent
    gc.freeze()  # the modules live for ever
    gc.set_threshold(_NEW_OBJECTS_A_COLLECTION)


@contextmanager
def _born_deaf_to_ctrl_c() -> Iterator[None]:
    """Processes started here inherit a blocked SIGINT. Their initializer comes a second late."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # left until the first process starts, it would unblock it
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _on_cores(tasks: Iterator[tuple[Any, ...]], jobs: int | None) -> Iterator[Any]:
    from joblib import Parallel, delayed

    pool = Parallel(jobs or -1, return_as="generator", initializer=_set_up_our_own_process)
    with warnings.catch_warnings(), ExitStack() as stack:
        warnings.filterwarnings("ignore", ".*adjusting the input task iterator")  # on an early stop
        try:
            with _born_deaf_to_ctrl_c():
                games = pool(delayed(_on_a_worker)(*task) for task in tasks)
                stack.enter_context(closing(games))
            yield from games
        except BrokenExecutor:
            raise WorkersLostError(
                "a process died while it played: it was killed, ran out of memory, or a bot of "
                "your own crashed it. Try fewer --jobs; with --jobs 1 a crash shows itself."
            ) from None


def _on_cluster(tasks: Iterator[tuple[Any, ...]], address: str) -> Iterator[Any]:
    with _without_dasks_log(), _connected(address) as client, _noticing_loss(address):
        ahead = _TASKS_AHEAD_PER_THREAD * max(1, sum(client.nthreads().values()))
        running: deque[Any] = deque()
        while True:
            for task in islice(tasks, ahead - len(running)):
                running.append(client.submit(_on_a_worker, *task, pure=False))
            if not running:
                return
            yield running.popleft().result()


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """It prints pages of tracebacks for a lost connection, which we report in a line."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(before)


def _connected(address: str) -> Any:
    """A client of a cluster that has workers, and can run the game."""
    try:
        from distributed import Client
    except ImportError:
        raise SkirmishError(
            "--cluster needs Dask. In the game's folder, run: .uv/bin/uv tool install '.[cluster]' "
            "or, in a virtual environment: pip install '.[cluster]'"
        ) from None
    connect: Any = Client
    try:
        with warnings.catch_warnings(action="ignore"):  # a table of versions, which we judge below
            client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise SkirmishError(
            f"--cluster: no Dask scheduler answers at {address!r} ({error}). Start one with "
            "`dask scheduler`, and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from None
    try:
        client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        fault = _unfitness(client.get_versions(packages=["skirmish"]))
    except TimeoutError:
        fault = f"it has no workers. Run: dask worker {address} --nworkers auto --nthreads 1"
    if fault:
        client.close()
        raise SkirmishError(f"--cluster: {address}: {fault}")
    return client


def _unfitness(versions: dict[str, Any]) -> str | None:
    """Judged from what Dask reports. Code that was sent to ask would crash another Python."""
    ours = "{}.{}".format(*sys.version_info)
    workers = {f"the worker {address}": each for address, each in versions["workers"].items()}
    for machine, found in {"the scheduler": versions["scheduler"], **workers}.items():
        python = ".".join(found["host"]["python"].split(".")[:2])
        if python != ours:
            return (
                f"{machine} has Python {python}, and this machine {ours}. Start it with the same "
                "version."
            )
        if found["packages"].get("skirmish") is None:
            return f"{machine} does not have Skirmish. {_INSTALL_IT}"
    return None


@contextmanager
def _noticing_loss(address: str) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.client import ClosedClientError

    try:
        yield
    except ImportError:  # on a worker that joined after the others were checked
        raise WorkersLostError(
            f"--cluster: {address}: a worker does not have Skirmish. {_INSTALL_IT}"
        ) from None
    except (CancelledError, ClosedClientError, KilledWorker, OSError) as error:
        died = isinstance(error, KilledWorker)
        cause = "a game killed every worker that tried it" if died else "the connection was lost"
        raise WorkersLostError(
            f"--cluster: {address}: {cause}. Look at what the scheduler and its workers printed."
        ) from None
