"""Short calls to a server. Each blocks until it is answered, or raises SkirmishError."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.typed.spelling import quoted
from skirmish.model.players import PLAYERS
from skirmish.model.record import Action, Record
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.online import messages as m
from skirmish.online.client.checks import checked_welcome, require_sound
from skirmish.online.client.connection import greeted
from skirmish.online.invitations import TOKEN_LETTERS, Admits, Link, read_address, read_invitation

_START_SECONDS = 60  # the server checks the scenario, with all its art


class Hosted(NamedTuple):
    invitations: dict[str, str]  # by side, for each that a person plays
    watch: str


def look_at(invitation: str) -> m.Welcome:
    """How a battle stands. It takes no seat, and nobody at the table is told."""

    async def look(link: Link) -> m.Welcome:
        async with greeted(link) as wire:
            return checked_welcome(await wire.expect(m.Welcome), link)

    return asyncio.run(look(read_invitation(invitation)))


def host_battle(
    address: str,
    scenario: Scenario,
    players: Sequence[str],
    budget: int | None = None,
    clock: m.Clock | None = None,
) -> Hosted:
    """Starts a battle. `players` has `human` or a built-in bot for each side, in order."""
    link = read_address(address).to_start()
    if own := next((player for player in players if player not in PLAYERS), None):
        raise SkirmishError(
            f"A server runs nobody's code, so it cannot seat {quoted(own)}. Make that side human, "
            f"and take its seat with: skirmish join INVITATION --player {own}"
        )
    asked = {"players": players, "budget": budget, "clock": msgspec.to_builtins(clock)}
    try:
        terms = msgspec.convert(asked, m.Arrangement)
    except msgspec.ValidationError as error:
        raise SkirmishError(f"No server takes these terms ({error}). Choose others.") from error
    scenario = scenario.seated(players)
    save = saves.to_bytes(Record(scenario=scenario, seed=0, actions=(), pending=Action((), 0)))
    if len(save) > m.MAX_SCENARIO:
        raise SkirmishError(
            f"With its art, this scenario is past a server's limit of {m.MAX_SCENARIO // 2**20} "
            "MB. Use a map with less art."
        )
    people = [side.name for side in scenario.sides if side.player == HUMAN]
    return asyncio.run(_start(link, terms, save, people))


async def _start(link: Link, terms: m.Arrangement, save: bytes, people: list[str]) -> Hosted:
    async with greeted(link) as wire:
        await wire.expect(m.Admitted)
        await wire.send(m.Start(terms=terms, size=len(save)))
        for start in range(0, len(save), m.MAX_TO_SERVER):
            await wire.send(save[start : start + m.MAX_TO_SERVER])
        started = await wire.expect(m.Started, _START_SECONDS)
        require_sound(started.seats.keys() == set(people), "Its invitations are for other sides.")
        seats = {side: _url(link, Admits.SEAT, started.seats[side]) for side in people}
        return Hosted(seats, _url(link, Admits.WATCH, started.watch))


def _url(link: Link, admits: Admits, token: str) -> str:
    """People will paste it into a shell, so a token must be nothing but letters and digits."""
    plain = len(token) == TOKEN_LETTERS and token.isascii() and token.isalnum()
    require_sound(plain, "An invitation's token is not one.")
    return str(link.inviting(admits, token))
