"""The player's best result in each built-in scenario, kept as JSON apart from the library."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from skirmish.files.atomic import write_atomically
from skirmish.files.locks import locked
from skirmish.resources import user_dir

FORMAT = 1
_DAMAGED = "bests-damaged.json"

Standing = Literal["lost", "drawn", "won"]
Opponent = Literal["random", "easy", "normal", "hard"]
OPPONENTS: tuple[Opponent, ...] = ("random", "easy", "normal", "hard")  # the weakest first
_STANDINGS = ("lost", "drawn", "won")
_Count = Annotated[int, Meta(ge=0, le=10_000)]


class Best(Struct, frozen=True):
    result: Standing = field(name="result")
    against: Opponent = field(name="against")
    fallen: _Count = field(name="fallen")  # of the player's own figures
    rounds: _Count = field(name="rounds")

    @property
    def merit(self) -> tuple[int, ...]:
        """The result counts first, then the opponent, fewer losses, and a quick win."""
        speed = -self.rounds if self.result == "won" else self.rounds
        return _STANDINGS.index(self.result), OPPONENTS.index(self.against), -self.fallen, speed


def bests_path() -> Path:
    return user_dir() / "bests.json"


def read_bests() -> dict[str, Best]:
    """By the scenario's name. What is missing or damaged is left out; this never raises."""
    try:
        entries = (_stored() or {}).get("scenarios", {})
    except OSError:
        return {}
    return {name: best for name, entry in entries.items() if (best := _best(entry))}


def keep_if_best(scenario: str, new: Best) -> None:
    """Keeps what a later release wrote, and a copy of a damaged file. Raises OSError."""
    path = bests_path()
    with locked("bests"):
        if (stored := _stored()) is None:
            write_atomically(path.with_name(_DAMAGED), path.read_bytes())
        document: dict[str, Any] = {"format": FORMAT, "scenarios": {}} | (stored or {})
        old = _best(document["scenarios"].get(scenario))
        if old is None or new.merit > old.merit:
            document["scenarios"][scenario] = msgspec.to_builtins(new)
            write_atomically(path, json.dumps(document, indent=2).encode())


def _stored() -> dict[str, Any] | None:
    """None if the file is damaged. One that is there but cannot be read raises OSError."""
    try:
        document = json.loads(bests_path().read_bytes())
    except FileNotFoundError:
        return {}
    except (RecursionError, ValueError):
        return None
    whole = isinstance(document, dict) and isinstance(document.get("scenarios", {}), dict)
    return document if whole else None


def _best(entry: object) -> Best | None:
    try:
        return msgspec.convert(entry, Best)
    except (msgspec.ValidationError, UnicodeError):
        return None
