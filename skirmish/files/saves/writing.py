"""Turning a battle into a file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import msgspec
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import expanded
from skirmish.files.saves.archive import zipped
from skirmish.files.saves.faults import LimitError
from skirmish.files.saves.header import (
    ART,
    BATTLE,
    HEADER,
    IMAGE_SUFFIXES,
    SCENARIO,
    Header,
    image_member,
)
from skirmish.files.saves.limits import require_decodable, require_small
from skirmish.files.saves.trimming import trimmed
from skirmish.model.art import MapArt, opened
from skirmish.model.record import Action, Record
from skirmish.model.scenario import Scenario


def save(battle: Battle, path: str | PathLike[str]) -> None:
    """Save at any decision. If that fails, raises SkirmishError and leaves an older file whole."""
    Writer().write(battle.record(), expanded(path))


def to_bytes(record: Record, battle_id: str = "") -> bytes:
    """A save to send to another machine. Raises SkirmishError if it is past a limit."""
    try:
        return zipped(Writer().members(record, battle_id))
    except LimitError as error:
        raise SkirmishError(
            f"The battle cannot be sent, since {error}. Use a map with less art."
        ) from error


class Writer:
    """Writes one battle again and again, encoding only what has changed since the last time."""

    def __init__(self) -> None:
        self._scenario: Scenario | None = None
        self._scenario_members: dict[str, bytes] = {}
        self._lines: list[tuple[Action, bytes]] = []

    def write(self, record: Record, path: Path, battle_id: str = "") -> None:
        with saving(path):
            write_atomically(path, zipped(self.members(record, battle_id)))

    def members(self, record: Record, battle_id: str = "") -> dict[str, bytes]:
        """Raises LimitError rather than make a file that would not open."""
        if record.scenario is not self._scenario:
            self._scenario_members = _scenario_members(record.scenario)
            self._scenario = record.scenario
        members = {
            HEADER: _indented(Header.of(record, battle_id)),
            BATTLE: self._battle(record),
            **self._scenario_members,
        }
        require_small(map(len, members.values()))
        require_decodable(BATTLE, members[BATTLE])
        return members

    def _battle(self, record: Record) -> bytes:
        """One action a line, so that a text editor or `diff` can make sense of it."""
        lines, actions = self._lines, record.actions
        del lines[len(actions) :]
        while lines and lines[-1][0] is not actions[len(lines) - 1]:  # taken back by an undo
            lines.pop()
        lines += [(action, _encoded(action)) for action in actions[len(lines) :]]
        return b'{"seed":%b,"reseeds":%b,%b"actions":[\n%b\n],"pending":\n%b\n}\n' % (
            _encoded(record.seed),
            _encoded(record.reseeds),
            b'"pledge":%b,' % _encoded(record.pledge) if record.pledge else b"",
            b",\n".join([line for _, line in lines]),
            _encoded(record.pending),
        )


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turns whatever stops a battle from being written there into a message for the player."""
    try:
        with explaining(path, "the battle"):
            yield
    except LimitError as error:
        raise SkirmishError(
            f"{path}: the battle was not saved, since {error}. Use a map with less art."
        ) from error


def _scenario_members(scenario: Scenario) -> dict[str, bytes]:
    members = {SCENARIO: _indented(replace(scenario, art=None))}
    if art := scenario.art and trimmed(scenario.art, scenario.board):
        # Converted, so that a length is written alike whether it came from a map or from a save.
        members[ART] = _encoded(
            msgspec.convert(msgspec.to_builtins(replace(art, images=())), MapArt)
        )
    for name, text in members.items():
        require_decodable(name, text)
    for index, image in enumerate(art.images if art else ()):
        members[image_member(index, IMAGE_SUFFIXES[opened(image).format or ""])] = image
    return members


def _encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # a terminal or a file name can give half a character
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def _indented(value: object) -> bytes:
    return msgspec.json.format(_encoded(value), indent=1) + b"\n"
