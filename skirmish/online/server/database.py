"""The battles on the disk: SQLite in WAL mode, synced at every commit."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.errors import SkirmishError
from skirmish.online.server.folder import PRIVATE_FILE

SCHEMA = 1
CHAT_KEPT = 200  # lines

_TABLES = f"""
BEGIN;
CREATE TABLE server (uptime REAL NOT NULL);
INSERT INTO server VALUES (0);
CREATE TABLE battles (
    id TEXT PRIMARY KEY, docket BLOB NOT NULL, pending BLOB, touched REAL NOT NULL,
    playing INTEGER NOT NULL, computer_is_asked INTEGER NOT NULL, clock_runs INTEGER NOT NULL
);
CREATE INDEX running_clocks ON battles (clock_runs) WHERE clock_runs;
CREATE TABLE scenarios (
    battle TEXT PRIMARY KEY REFERENCES battles ON DELETE CASCADE, json BLOB NOT NULL
);
CREATE TABLE actions (
    battle TEXT REFERENCES battles ON DELETE CASCADE, position INTEGER, json BLOB NOT NULL,
    PRIMARY KEY (battle, position)
) WITHOUT ROWID;
CREATE TABLE chat (
    battle TEXT REFERENCES battles ON DELETE CASCADE, position INTEGER, json BLOB NOT NULL,
    PRIMARY KEY (battle, position)
) WITHOUT ROWID;
PRAGMA user_version = {SCHEMA};
COMMIT;
"""
_KEEP_BATTLE = """
INSERT INTO battles VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
    docket = excluded.docket, pending = excluded.pending, touched = excluded.touched,
    playing = excluded.playing, computer_is_asked = excluded.computer_is_asked,
    clock_runs = excluded.clock_runs
"""
_KEEP_UPTIME = "UPDATE server SET uptime = ? WHERE EXISTS (SELECT 1 FROM battles WHERE clock_runs)"


class StoredBattle(NamedTuple):
    """Each part is JSON. The scenario, which has no art, and the actions are as in a save."""

    docket: bytes
    scenario: bytes
    actions: Sequence[bytes] = ()
    pending: bytes | None = None  # None until it has begun
    chat: Sequence[bytes] = ()


class Amendment(NamedTuple):
    """What one request changed. It is stored whole or not at all."""

    docket: bytes
    pending: bytes | None
    flags: tuple[bool, bool, bool]  # playing, computer_is_asked, clock_runs
    scenario: bytes | None = None
    kept: int = 0  # how many stored actions still stand
    actions: Sequence[bytes] = ()
    chat: Sequence[tuple[int, bytes]] = ()


class Database:
    """One thread does all its work. What arrives during one commit shares the next."""

    def __init__(self, path: Path) -> None:
        try:
            path.touch(PRIVATE_FILE)  # SQLite gives its other files the same mode
            self._sql = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._started = time.monotonic() - self._open(path)
        except sqlite3.Error as error:
            raise SkirmishError(
                f"{path}: this database cannot be opened ({error}). "
                "Put back a copy, or name another folder."
            ) from error
        self._thread = ThreadPoolExecutor(1, "database")
        self._queue: list[tuple[str, Amendment, asyncio.Future[None]]] = []
        self._committing: asyncio.Task[None] | None = None

    def _open(self, path: Path) -> float:
        (version,) = self._sql.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA:
            self._sql.close()
            raise SkirmishError(
                f"{path}: this is from a newer Skirmish. Update Skirmish to use it."
            )
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = 1"):
            self._sql.execute(f"PRAGMA {pragma}")
        self._sql.execute("PRAGMA foreign_keys = 1")
        if version == 0:
            self._sql.executescript(_TABLES)
        return float(self._sql.execute("SELECT uptime FROM server").fetchone()[0])

    def uptime(self) -> float:
        """The time by which battles' clocks go. It stands still while the server is down."""
        return time.monotonic() - self._started

    async def store(self, battle: str, amendment: Amendment) -> None:
        """Returns once it is on the disk. Raises sqlite3.Error if it is not."""
        stored = asyncio.get_running_loop().create_future()
        self._queue.append((battle, amendment, stored))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_queue())
        await stored

    async def docket(self, battle: str) -> bytes | None:
        found = await self._on_thread(
            self._column, "SELECT docket FROM battles WHERE id = ?", battle
        )
        return found[0] if found else None

    async def load(self, battle: str) -> StoredBattle:
        stored: StoredBattle = await self._on_thread(self._load, battle)
        return stored

    async def count(self) -> int:
        return int((await self._on_thread(self._column, "SELECT count(*) FROM battles"))[0])

    async def waiting_on_computer(self) -> list[str]:
        query = "SELECT id FROM battles WHERE computer_is_asked"
        return list(await self._on_thread(self._column, query))

    async def forget(self, days: float, but: Container[str]) -> list[str]:
        """Deletes the battles that have lain for so long and are not in play, and names them."""
        query = "SELECT id FROM battles WHERE NOT playing AND touched < ?"
        old = await self._on_thread(self._column, query, time.time() - days * 86_400)
        forgotten = []
        for battle in old:
            if battle not in but:
                await self._on_thread(self._column, "DELETE FROM battles WHERE id = ?", battle)
                forgotten.append(battle)
        return forgotten

    async def keep_uptime(self) -> None:
        """Writes nothing unless a clock is running."""
        await self._on_thread(self._column, _KEEP_UPTIME, self.uptime())

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._on_thread(self._sql.close)
        self._thread.shutdown()

    async def _on_thread(self, work: Callable[..., Any], *values: object) -> Any:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *values)

    async def _commit_queue(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            together = await self._on_thread(self._commit, [each[:2] for each in batch])
            for battle, amendment, stored in batch:
                # If they failed together, each tries alone, so that only the one at fault fails.
                error = together and await self._on_thread(self._commit, [(battle, amendment)])
                if stored.cancelled():
                    continue
                if error:
                    stored.set_exception(error)
                else:
                    stored.set_result(None)

    def _commit(self, batch: Sequence[tuple[str, Amendment]]) -> sqlite3.Error | None:
        try:
            with self._sql:
                self._sql.execute("BEGIN IMMEDIATE")
                for battle, amendment in batch:
                    self._amend(battle, amendment)
                self._sql.execute(_KEEP_UPTIME, (self.uptime(),))
        except sqlite3.Error as error:
            return error
        return None

    def _amend(self, battle: str, new: Amendment) -> None:
        run = self._sql.execute
        run(_KEEP_BATTLE, (battle, new.docket, new.pending, time.time(), *new.flags))
        if new.scenario is not None:
            run("INSERT OR REPLACE INTO scenarios VALUES (?, ?)", (battle, new.scenario))
        run("DELETE FROM actions WHERE battle = ? AND position >= ?", (battle, new.kept))
        for position, action in enumerate(new.actions, new.kept):
            run("INSERT INTO actions VALUES (?, ?, ?)", (battle, position, action))
        for position, line in new.chat:
            run("INSERT INTO chat VALUES (?, ?, ?)", (battle, position, line))
            run(
                "DELETE FROM chat WHERE battle = ? AND position <= ?",
                (battle, position - CHAT_KEPT),
            )

    def _load(self, battle: str) -> StoredBattle:
        query = (
            "SELECT docket, json, pending FROM battles JOIN scenarios ON battle = id WHERE id = ?"
        )
        docket, scenario, pending = self._sql.execute(query, (battle,)).fetchone()
        actions, chat = (
            self._column(f"SELECT json FROM {table} WHERE battle = ? ORDER BY position", battle)
            for table in ("actions", "chat")
        )
        return StoredBattle(docket, scenario, actions, pending, chat)

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._sql.execute(query, values)]
