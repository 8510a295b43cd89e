"""Where a match keeps its battle."""

from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from skirmish.model.record import Record


class Store(Protocol):
    """`Autosave` is the usual one, and says what each of these means."""

    @property
    def path(self) -> Path | None: ...

    def update(self, record: Record) -> None: ...

    def flush(self, patience: float | None = None) -> bool: ...

    def notice(self) -> str | None: ...

    def save_copy(self, record: Record, path: Path | None) -> Future[Path]: ...

    def would_lose(self, path: Path) -> bool: ...

    def close(self) -> Path | None: ...
