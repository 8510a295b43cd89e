"""Taking in a new battle: its scenario, its secret and its invitations."""

import asyncio
import shutil
from pathlib import Path

import msgspec

from skirmish.engine.fair import fresh_secret
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.online import messages as say
from skirmish.online.invitations import new_token
from skirmish.online.messages import Denial
from skirmish.online.server import paperwork
from skirmish.online.server.database import Amendment
from skirmish.online.server.docket import Docket, SeatEntry, hashed
from skirmish.online.server.folder import PRIVATE_FILE, PRIVATE_FOLDER
from skirmish.online.server.guest import Guest
from skirmish.online.server.limits import DeniedError


async def receive_upload(guest: Guest, size: int, folder: Path, patience: float) -> None:
    """Straight to the disk, a piece at a time."""
    if size > say.MAX_SCENARIO:
        raise DeniedError(
            Denial.SCENARIO,
            f"With its art, this scenario is past the limit of {say.MAX_SCENARIO // 2**20} MB. "
            "Use a map with less art.",
        )
    shutil.rmtree(folder, ignore_errors=True)  # what a killed server left of an earlier try
    folder.mkdir(PRIVATE_FOLDER)
    (upload := folder / paperwork.UPLOAD).touch(PRIVATE_FILE)
    with upload.open("wb") as file:
        while size:
            piece = await guest.receive_frame(patience)
            if isinstance(piece, str) or not 0 < len(piece) <= size:
                raise DeniedError(Denial.MALFORMED, "The scenario did not come as was announced.")
            size -= await asyncio.to_thread(file.write, piece)


def opened(scenario_json: bytes, terms: say.Arrangement) -> tuple[Amendment, say.Started]:
    """What to store, and then what to say. The tokens themselves are not kept."""
    scenario = msgspec.json.decode(scenario_json, type=Scenario)
    tokens = {side.name: new_token() for side in scenario.sides if side.player == HUMAN}
    started = say.Started(tokens, new_token())
    seats = {
        side.name: SeatEntry(team=side.team, player=player)
        for side, player in zip(scenario.sides, terms.players, strict=True)
    }
    for side, token in tokens.items():
        seats[side].token_hash = hashed(token)
    docket = Docket(
        title=scenario.title[: say.MAX_PROSE],
        briefing=scenario.briefing[: say.MAX_PROSE],
        terms=terms,
        seats=seats,
        watch_hash=hashed(started.watch),
        secret=fresh_secret(),
        next_secret=fresh_secret(),
    )
    flags = (False, not tokens, False)  # with no people to wait for, the computer begins
    return Amendment(msgspec.json.encode(docket), None, flags, scenario_json), started
