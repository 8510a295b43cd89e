"""Processes for slow work, so that it delays no other battle. They die with the server."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from enum import Enum, auto
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import TypeVar, TypeVarTuple

Found = TypeVar("Found")
Values = TypeVarTuple("Values")

_NICENESS = 5


class Crew(Enum):
    """Each has its own processes, so that quick work never queues behind slow."""

    FILES = auto()
    QUICK_BOTS = auto()
    HARD_BOTS = auto()


class Crews:
    """A process starts when there is first work for it."""

    def __init__(self) -> None:
        self._pools: dict[Crew, Executor] = {}
        self._context = multiprocessing.get_context("spawn")
        self._lifeline, self._held_end = self._context.Pipe(duplex=False)

    async def run(self, crew: Crew, work: Callable[[*Values], Found], *values: *Values) -> Found:
        """If a process is killed, all the work of its crew is tried once more."""
        try:
            return await self._attempt(crew, work, *values)
        except BrokenProcessPool:
            return await self._attempt(crew, work, *values)

    def close(self) -> None:
        """Work under way is dropped. None of it has been acknowledged to anyone."""
        self._held_end.close()
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)
        self._lifeline.close()

    def new_pool(self, crew: Crew) -> Executor:
        size = 2 if crew is Crew.FILES else min(4, max(2, os.cpu_count() or 1))
        return ProcessPoolExecutor(size, self._context, _begin, (self._lifeline, crew))

    async def _attempt(
        self, crew: Crew, work: Callable[[*Values], Found], *values: *Values
    ) -> Found:
        if crew not in self._pools:
            self._pools[crew] = self.new_pool(crew)
        pool = self._pools[crew]
        try:
            # Handing work over may start a process, which takes too long for the event loop.
            job = await asyncio.to_thread(lambda: pool.submit(work, *values))
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            if self._pools.get(crew) is pool:
                del self._pools[crew]
            raise


def _begin(lifeline: Connection, crew: Crew) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    if sys.platform != "win32" and crew is not Crew.FILES:
        os.nice(_NICENESS)
    Thread(target=_end_with, args=(lifeline,), daemon=True).start()


def _end_with(lifeline: Connection) -> None:
    """The pipe closes when the server does, however it ends."""
    wait([lifeline])
    os._exit(0)
