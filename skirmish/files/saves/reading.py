"""Opening a save. Whatever is wrong with one comes out here, and never later as a crash."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, reduce
from itertools import count, takewhile
from operator import or_
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, defstruct
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files.catalogue import PLAYERS
from skirmish.files.paths import expanded
from skirmish.files.saves.archive import decoded, open_archive
from skirmish.files.saves.event_checks import check_events
from skirmish.files.saves.faults import DamageError, LimitError, require
from skirmish.files.saves.header import ART, BATTLE, FORMAT, HEADER, SCENARIO, Header, image_member
from skirmish.files.saves.migrations import Members, migrated
from skirmish.files.saves.scenario_checks import check_scenario
from skirmish.files.typed.spelling import quoted
from skirmish.model.art import MapArt
from skirmish.model.events import EVENT_TYPES
from skirmish.model.record import Action, Record
from skirmish.model.scenario import STAND_IN, Scenario
from skirmish.release import VERSION


def load(path: str | PathLike[str]) -> Battle:
    """The battle, at the decision where it was saved. Its `notices` say what had to change."""
    record, notices = read_with_notices(path)
    battle = Battle.resume(record)
    battle.notices = (*notices, *battle.notices)
    return battle


def read_record(path: str | PathLike[str]) -> Record:
    """What happened, for watching. Runs no rules; every event is known to apply."""
    return read_with_notices(path)[0]


def read_with_notices(path: str | PathLike[str]) -> tuple[Record, tuple[str, ...]]:
    """The record, and what to tell a player who means to play on from it."""
    record, notices = _read(expanded(path))
    with _refusing(expanded(path)):
        check_events(record)
    return record, notices


def read_claims(path: str | PathLike[str]) -> Record:
    """A record whose events may be nonsense: fit to be compared with the rules, not applied."""
    return _read(expanded(path))[0]


def read_header(path: str | PathLike[str]) -> Header:
    """Quick, since it leaves the battle packed: that may yet turn out to be damaged."""
    with _members(expanded(path)) as members:
        return decoded(members, HEADER, Header)


def _read(path: Path) -> tuple[Record, tuple[str, ...]]:
    with _members(path) as members:
        header = decoded(members, HEADER, Header)
        scenario, notices = _safely_seated(_scenario(members))
        stored = decoded(members, BATTLE, _stored_battle())
    record = Record(
        scenario=scenario,
        seed=stored.seed,
        actions=tuple([Action(action.events, action.drawn) for action in stored.actions]),
        pending=Action(stored.pending.events, stored.pending.drawn),
        reseeds=stored.reseeds,
        release=header.release,
    )
    return record, notices


def _scenario(members: Members) -> Scenario:
    scenario = decoded(members, SCENARIO, Scenario)
    if ART in members:
        names = takewhile(members.__contains__, map(image_member, count()))
        images = tuple(members[name] for name in names)
        scenario = replace(scenario, art=replace(decoded(members, ART, MapArt), images=images))
    check_scenario(scenario)
    return scenario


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


@cache
def _stored_battle() -> type[Any]:
    """The shape of battle.json. The model says only `Event`, where a decoder needs every kind."""
    any_event = reduce(or_, EVENT_TYPES)
    events = tuple[any_event, ...]  # type: ignore[valid-type]
    action = defstruct("Action", [("events", events), ("drawn", Annotated[int, Meta(ge=0)])])
    actions = list[action]  # type: ignore[valid-type]
    return defstruct(
        "Battle",
        [("seed", int), ("reseeds", dict[int, int]), ("actions", actions), ("pending", action)],
    )


class _Stamp(Struct):
    """All that is read from a file before its format is known. No format may move these."""

    format: int
    release: object = None


@contextmanager
def _members(path: Path) -> Iterator[Members]:
    with _refusing(path), open_archive(path) as archive:
        stamp = decoded(archive, HEADER, _Stamp)
        require(stamp.format >= 1, f"there is no format {quoted(stamp.format)}")
        if stamp.format > FORMAT:
            raise SkirmishError(
                f"{path}: this save is from a newer Skirmish (format {quoted(stamp.format)}, "
                f"release {quoted(stamp.release)}). This is release {VERSION}, which reads up to "
                f"format {FORMAT}. Update Skirmish to open it."
            )
        yield migrated(archive, stamp.format)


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
