"""Reading and writing the saves that carry a battle's art. It is slow, so a worker does it.

Each battle has a folder. `OFFER` is the scenario as it came, and the others are made from it.
"""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from skirmish.engine.battle import Battle
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.saves import read_record
from skirmish.files.saves.writing import Writer
from skirmish.files.typed.spelling import quoted
from skirmish.files.warbands import random_warband
from skirmish.model.record import Action, Record
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.online.messages import MAX_WORD, Arrangement, Denial
from skirmish.online.server.limits import DeniedError
from skirmish.online.server.warbands import with_warband

UPLOAD, OFFER, MUSTERED = "upload.part", "offer.skirmish", "mustered.skirmish"


def unplayed(scenario: Scenario) -> Record:
    return Record(scenario=scenario, seed=0, actions=(), pending=Action((), 0))


def accept(folder: Path, terms: Arrangement) -> bytes:
    """Checks the upload as any save is checked. Returns its scenario as JSON, without the art."""
    upload = folder / UPLOAD
    try:
        scenario = _seated(read_record(upload).scenario, terms)
        Battle(scenario)  # its first events may fail
        Writer().write(unplayed(scenario), folder / OFFER)
    except SkirmishError as error:
        text = str(error).replace(str(upload), "The scenario").replace(str(folder), "the server")
        raise DeniedError(Denial.SCENARIO, text) from None
    finally:
        upload.unlink()
    return msgspec.json.encode(replace(scenario, art=None))


def write_with_art(record: Record, path: Path, save_id: str) -> None:
    art = read_record(path.with_name(OFFER)).scenario.art
    Writer().write(replace(record, scenario=replace(record.scenario, art=art)), path, save_id)


def _seated(scenario: Scenario, terms: Arrangement) -> Scenario:
    """Whoever the scenario itself names as players goes no further than this."""
    if scenario.stock:
        raise SkirmishError("A remote battle has no referee. Host the scenario itself.")
    if len(terms.players) != len(scenario.sides):
        raise SkirmishError(
            f"{len(terms.players)} players are named for {len(scenario.sides)} sides. "
            "Name one for each."
        )
    if terms.budget:
        random_warband(terms.budget, 0)  # raises if the budget buys nobody
    scenario = scenario.seated(terms.players)
    for side in scenario.sides:
        if max(len(side.name), len(side.team)) > MAX_WORD:
            raise SkirmishError(f"The name of {quoted(side.name)} or its team is too long.")
        if terms.budget and side.player == HUMAN:
            _require_replaceable(scenario, side.name)
    return scenario


def _require_replaceable(scenario: Scenario, side: str) -> None:
    nobody = replace(catalogue.profiles()["swordsman"], name="Nobody in particular")
    try:
        with_warband(scenario, side, [nobody])
    except DeniedError as error:
        raise SkirmishError(
            f"No warband can take the place of {side}'s figures, since the scenario's objectives "
            f"or events need them ({error.__cause__}). Host it without a budget."
        ) from None
