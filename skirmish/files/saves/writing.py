"""Turning a battle into a file."""

import json
from concurrent.futures import Future, ThreadPoolExecutor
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
from skirmish.files.saves.header import ART, BATTLE, HEADER, SCENARIO, Header, image_member
from skirmish.files.saves.limits import require_decodable, require_small
from skirmish.model.record import Action, Record
from skirmish.model.scenario import Scenario

# One thread, so that saves reach the disk in order. Python waits for it before it exits.
_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="save")


def save(battle: Battle, path: str | PathLike[str]) -> None:
    """Save at any decision. If that fails, raises SkirmishError and leaves an older file whole."""
    Writer().write(battle.record(), expanded(path))


def save_soon(battle: Battle, path: Path) -> Future[None]:
    """Saves the battle as it is now, on another thread. The result raises what `save` would."""
    return _THREAD.submit(Writer().write, battle.record(), path)


class Writer:
    """Writes one battle again and again, encoding only what has changed since the last time."""

    def __init__(self) -> None:
        self._scenario: Scenario | None = None
        self._scenario_members: dict[str, bytes] = {}
        self._lines: list[tuple[Action, bytes]] = []

    def write(self, record: Record, path: Path) -> None:
        try:
            content = self.packed(record)
        except LimitError as error:
            raise SkirmishError(
                f"{path}: the battle was not saved, since {error}. Use a map with less art."
            ) from error
        with explaining(path, "the battle"):
            write_atomically(path, content)

    def packed(self, record: Record) -> bytes:
        """Raises LimitError rather than make a file that would not open."""
        if record.scenario is not self._scenario:
            self._scenario_members = _scenario_members(record.scenario)
            self._scenario = record.scenario
        members = {
            HEADER: _indented(Header.of(record)),
            BATTLE: self._battle(record),
            **self._scenario_members,
        }
        require_small(map(len, members.values()))
        require_decodable(BATTLE, members[BATTLE])
        return zipped(members)

    def _battle(self, record: Record) -> bytes:
        """One action a line, so that a text editor or `diff` can make sense of it."""
        lines, actions = self._lines, record.actions
        del lines[len(actions) :]
        while lines and lines[-1][0] is not actions[len(lines) - 1]:  # taken back by an undo
            lines.pop()
        lines += [(action, _encoded(action)) for action in actions[len(lines) :]]
        return b'{"seed":%b,"reseeds":%b,"actions":[\n%b\n],"pending":\n%b\n}\n' % (
            _encoded(record.seed),
            _encoded(record.reseeds),
            b",\n".join([line for _, line in lines]),
            _encoded(record.pending),
        )


def _scenario_members(scenario: Scenario) -> dict[str, bytes]:
    members = {SCENARIO: _indented(replace(scenario, art=None))}
    if art := scenario.art:
        members[ART] = _encoded(replace(art, images=()))
    for name, text in members.items():
        require_decodable(name, text)
    images = art.images if art else ()
    return members | {image_member(index): image for index, image in enumerate(images)}


def _encoded(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # a terminal or a file name can give half a character
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def _indented(value: object) -> bytes:
    return msgspec.json.format(_encoded(value), indent=1) + b"\n"
