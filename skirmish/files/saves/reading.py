"""Opening a save. Whatever is wrong with one comes out here, and never later as a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from io import BytesIO
from itertools import count
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files.packs import main_file
from skirmish.files.paths import MAP_SUFFIXES, expanded, is_file
from skirmish.files.saves.archive import (
    Archive,
    archive_in,
    decoded,
    is_save,
    member,
    open_archive,
)
from skirmish.files.saves.effect_checks import check_effects_of, check_rulings_of
from skirmish.files.saves.event_checks import check_events
from skirmish.files.saves.faults import DamageError, LimitError, require
from skirmish.files.saves.header import (
    ART,
    BATTLE,
    FORMAT,
    HEADER,
    ID_DIGITS,
    IMAGE_SUFFIXES,
    SCENARIO,
    SUFFIX,
    Header,
    image_member,
)
from skirmish.files.saves.migrations import Members, migrated
from skirmish.files.saves.scenario_checks import check_scenario
from skirmish.files.typed.spelling import quoted
from skirmish.model.art import MapArt
from skirmish.model.players import PLAYERS
from skirmish.model.pledge import Pledge
from skirmish.model.record import Action, Record
from skirmish.model.scenario import STAND_IN, Scenario
from skirmish.release import VERSION

CUT_SHORT = "The end of this save is damaged, so the battle goes on from its last sound answer."


class Saved(NamedTuple):
    """A file as it was read, with what to tell a player who means to play on from it."""

    path: Path
    id: str
    record: Record
    notices: tuple[str, ...]
    stand_ins: tuple[str, ...]  # a notice for each seat that has gone to the computer


def load(path: str | PathLike[str]) -> Battle:
    """The battle, at the decision where it was saved. Its `notices` say what had to change."""
    saved = read_saved(path)
    battle = Battle.resume(saved.record)
    battle.notices = (*saved.notices, *saved.stand_ins, *battle.notices)
    return battle


def read_record(path: str | PathLike[str]) -> Record:
    """What happened, for watching. Runs no rules; every event is known to apply."""
    return read_saved(path).record


def read_saved(path: str | PathLike[str]) -> Saved:
    saved = _read(expanded(path))
    with _refusing(saved.path):
        check_events(saved.record)
    return saved


def from_bytes(data: bytes, name: str) -> Saved:
    """A save that another machine sent, checked as a file is. `name` starts any complaint."""
    try:
        with archive_in(BytesIO(data)) as archive:
            _require_known_format(name, archive)
            saved = _saved_in(archive, Path(name))
        require(saved.record.scenario.stock is None, "a remote battle has no referee")
        check_events(saved.record)
    except (DamageError, LimitError) as error:
        raise SkirmishError(f"{name} cannot be used: {error}.") from error
    return saved


def read_claims(path: str | PathLike[str]) -> Record:
    """A record whose events may be nonsense: fit to be compared with the rules, not applied."""
    return _read(expanded(path)).record


def read_header(path: str | PathLike[str]) -> Header:
    """Quick, since it leaves the battle undecoded: that may yet turn out to be damaged."""
    with _opened(expanded(path)) as archive:
        return _header(archive)


def _header(archive: Archive) -> Header:
    """A save that was written without an id gets one from its contents, the same every time."""
    header = decoded(archive, HEADER, Header)
    if header.id:
        return header
    battle = member(archive, BATTLE)
    if header.format == 1:  # one battle often left several files, which share only its dice
        battle = battle.partition(b'"actions"')[0]
    contents = sha256(member(archive, SCENARIO) + battle)
    return replace(header, id=contents.hexdigest()[:ID_DIGITS])


def _read(path: Path) -> Saved:
    with _opened(path) as archive:
        return _saved_in(archive, path)


def _saved_in(archive: Archive, path: Path) -> Saved:
    header = _header(archive)
    members = migrated(archive, header.format)
    scenario, stand_ins = _safely_seated(_scenario(members))
    stored = decoded(members, BATTLE, SavedBattle)
    record = Record(
        scenario=scenario,
        seed=stored.seed,
        actions=stored.actions,
        pending=stored.pending,
        reseeds=stored.reseeds,
        pledge=stored.pledge,
        release=header.release,
    )
    if scenario.stock:
        check_rulings_of(record)
    return Saved(path, header.id, record, () if archive.is_whole else (CUT_SHORT,), stand_ins)


def _scenario(members: Members) -> Scenario:
    scenario = decoded(members, SCENARIO, Scenario)
    if ART in members:
        images = tuple(_images(members))
        scenario = replace(scenario, art=replace(decoded(members, ART, MapArt), images=images))
    check_scenario(scenario)
    check_effects_of(scenario)
    return scenario


def _images(members: Members) -> Iterator[bytes]:
    for index in count():
        names = (image_member(index, suffix) for suffix in IMAGE_SUFFIXES.values())
        if (name := next(filter(members.__contains__, names), None)) is None:
            return
        yield members[name]


def _safely_seated(scenario: Scenario) -> tuple[Scenario, tuple[str, ...]]:
    """A seat such as `module:Class` names code. It goes no further than this."""
    notices = tuple(
        f"{quoted(side.player)} played {side.name}. A save never loads code, so {STAND_IN} "
        "takes that seat; --players can fill it again."
        for side in scenario.sides
        if side.player not in PLAYERS
    )
    players = [side.player if side.player in PLAYERS else STAND_IN for side in scenario.sides]
    return scenario.seated(players), notices


class SavedBattle(Struct):
    """The shape of battle.json."""

    seed: int = field(name="seed")
    reseeds: dict[int, int] = field(name="reseeds")
    actions: tuple[Action, ...] = field(name="actions")
    pending: Action = field(name="pending")
    pledge: Pledge | None = field(name="pledge", default=None)


class _Stamp(Struct):
    """All that is read from a file before its format is known. No format may move these."""

    format: int = field(name="format")
    release: Any = field(name="release", default=None)


@contextmanager
def _opened(path: Path) -> Iterator[Archive]:
    if kind := _other_kind(path):
        raise SkirmishError(
            f"{path}: this is a {kind}, and not a saved battle. Fight it with `skirmish play`, and "
            f"then name its {SUFFIX} file."
        )
    with _refusing(path), open_archive(path) as archive:
        _require_known_format(path, archive)
        yield archive


def _other_kind(path: Path) -> str | None:
    """What else of the game's it plainly is, lest a sound file be called damaged."""
    if not is_file(path) or is_save(path):
        return None
    if path.suffix.lower() in (".toml", *MAP_SUFFIXES):
        return "scenario or a map"
    try:
        return "pack" if main_file(path) != path else None
    except SkirmishError:
        return None


def _require_known_format(name: Path | str, archive: Archive) -> None:
    stamp = decoded(archive, HEADER, _Stamp)
    require(stamp.format >= 1, f"there is no format {quoted(stamp.format)}")
    if stamp.format > FORMAT:
        raise SkirmishError(
            f"{name}: this save is from a newer Skirmish (format {quoted(stamp.format)}, "
            f"release {quoted(stamp.release)}). This is release {VERSION}, which reads up to "
            f"format {FORMAT}. Update Skirmish to open it."
        )


@contextmanager
def _refusing(path: Path) -> Iterator[None]:
    try:
        if "\0" in str(path) or (path.exists() and not path.is_file()):  # a pipe would hang
            raise SkirmishError(f"{path}: this is not a file. Name a saved battle.")
        yield
    except DamageError as error:
        raise SkirmishError(
            f"{path}: this is damaged, or is not a saved battle: {error}. "
            "Use another copy, or an autosave from the library."
        ) from error
    except LimitError as error:
        raise SkirmishError(f"{path}: {error}. Save a smaller battle.") from error
    except OSError as error:
        raise SkirmishError(
            f"{path}: this cannot be read ({error.strerror}). Check the name and the folder."
        ) from error
