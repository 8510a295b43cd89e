"""Arguments that several commands share."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from skirmish.campaign.lore import COMPANY
from skirmish.engine.junctures import Juncture
from skirmish.engine.standpoint import Standpoint
from skirmish.errors import SkirmishError
from skirmish.files.campaigns import (
    Story,
    company_seated,
    is_campaign,
    is_chapter,
    load_campaign,
    read_chapter,
)
from skirmish.files.inputs import note_input
from skirmish.files.paths import is_file
from skirmish.files.saves import is_save as is_save
from skirmish.files.saves import read_record
from skirmish.files.scenario import Document, read_document, scenario_from
from skirmish.files.typed.spelling import intended_word, match, quoted, suggestion
from skirmish.model.events import Answered
from skirmish.model.players import PLAYERS
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario

AsJson = Annotated[bool, Parameter(name="--json", help="Print one JSON document and nothing else.")]
Preset = Annotated[
    str | None, Parameter(help="A preset to use instead of the scenario's rules, such as crt.")
]
At = Annotated[int | None, Parameter(help="Take a saved battle as it stood after so many actions.")]
Players = Annotated[
    str | None,
    Parameter(
        help=f"Who plays each side, in order and between commas: {', '.join(PLAYERS)} "
        "or module:Class. One name stands for all."
    ),
]

_OWN_BOT = re.compile(r"[\w.]+:[\w.]+")


def document_argument(scenario: str | Path) -> Document:
    """A SCENARIO as written: a built-in name, a scenario file, a map or a campaign's battle."""
    if is_save(scenario):
        raise SkirmishError(
            f"{scenario}: this is a saved battle. Name a scenario or a Tiled map instead."
        )
    return read_chapter(scenario) if is_chapter(scenario) else read_document(scenario)


def scenario_argument(scenario: str | Path, rules: str | None = None) -> Scenario:
    document = document_argument(scenario)
    return company_seated(scenario_from(document, rules=rules), document)


def standpoint_argument(file: str, rules: str | None, at: int | None) -> Standpoint | None:
    """Where a saved battle stands. None if the file is no save."""
    if not is_save(file):
        if at is not None:
            raise SkirmishError(f"--at needs a saved battle, and {file} is none. Leave it out.")
        return None
    if rules:
        raise SkirmishError(f"{file}: a saved battle keeps its own rules. Leave out --rules.")
    return Standpoint.of(record_argument(file, at), at)


def record_argument(file: str, at: int | None) -> Record:
    """A saved battle, which must reach as far as `--at`."""
    record = read_record(file)
    _require_action(file, record, at)
    return record


def _require_action(file: str, record: Record, at: int | None) -> None:
    count = len(record.actions)
    if at is not None and not 0 <= at <= count:
        raise SkirmishError(
            f"{file}: --at {at} is outside this battle, which has {count} actions. "
            f"Use a number from 0 to {count}."
        )


def juncture_argument(file: str, record: Record, at: int, answers: int | None) -> Juncture:
    """Where `--at` and `--answers` say to play on from."""
    _require_action(file, record, at)
    if record.finished and at == len(record.actions):
        raise SkirmishError(f"{file}: the battle is over at --at {at}. Use a smaller number.")
    action = (*record.actions, record.pending)[at]
    given = sum(isinstance(event, Answered) for event in action.events)
    most = given if action is record.pending else max(given - 1, 0)
    if not 0 <= (answers or 0) <= most:
        raise SkirmishError(
            f"{file}: after --at {at}, no question follows --answers {answers}. "
            f"Use a number from 0 to {most}."
        )
    return Juncture(at, answers or 0)


def is_campaign_argument(name: str) -> bool:
    """Whether it names the generated campaign, a built-in story or a campaign file."""
    return _is_the_company(name) or is_campaign(name)


def story_argument(name: str) -> Story | None:
    """A CAMPAIGN as written. None is the generated one."""
    if _is_the_company(name):
        return None
    if not is_file(Path(name)) and intended_word(name, [COMPANY]):
        raise SkirmishError(f"{quoted(name)} is no campaign. {suggestion(name, [COMPANY])}")
    return load_campaign(name)


def _is_the_company(name: str) -> bool:
    return bool(match(name, [COMPANY])) and not is_file(Path(name))


def one_of(option: str, typed: str, names: Collection[str]) -> str:
    if name := match(typed, names):
        return name
    raise SkirmishError(f"{option}: {quoted(typed)} is unknown. {suggestion(typed, names)}")


def player_names(players: str | None, scenario: Scenario) -> tuple[str, ...]:
    """Who plays each side, from `--players`; without it, those whom the scenario seats."""
    if players is None:
        return tuple(side.player for side in scenario.sides)
    names = tuple(player_named(name.strip()) for name in players.split(","))
    sides = [side.name for side in scenario.sides]
    if len(names) not in (1, len(sides)):
        raise SkirmishError(
            f"--players: {len(names)} are named for {len(sides)} sides ({', '.join(sides)}). "
            "Name one for each side, or one for all."
        )
    return names * len(sides) if len(names) == 1 else names


def player_named(name: str, option: str = "--players") -> str:
    if _OWN_BOT.fullmatch(name):
        note_input(Path(f"{name.partition(':')[0].replace('.', '/')}.py"))
        return name
    if known := match(name, PLAYERS):
        return known
    mend = suggestion(name, [*PLAYERS, "module:Class"])
    raise SkirmishError(f"{option}: unknown player {quoted(name)}. {mend}")
