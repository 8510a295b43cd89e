"""A server on 127.0.0.1 that recites a battle from a script, which a test may spoil at will."""

import asyncio
import json
import time
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from threading import Thread

import msgspec
from msgspec.structs import replace
from websockets import ConnectionClosed
from websockets.asyncio.server import serve

from skirmish.engine.battle import Battle
from skirmish.engine.fair import commitment_to
from skirmish.files import saves
from skirmish.match import Update
from skirmish.match.updates import plain
from skirmish.model.record import Action, Record
from skirmish.online import messages as m
from skirmish.online.invitations import Admits, Link, new_token
from skirmish.release import VERSION
from tests.staging import random_play, scenario_on

SECRET, OWN, THEIRS = "5e" * 32, "aa" * 32, "bb" * 32
PATIENCE_SECONDS = 20
ADDED = {"red": OWN, "blue": THEIRS}


@cache
def duel():
    return scenario_on("A.a", extra={"rounds": 2}, A="swordsman", a="orc").seated(["human"] * 2)


def fought(secret=SECRET, added=ADDED, seed=1):
    battle = Battle.pledged(duel(), secret, added)
    for _ in random_play(battle, seed):
        pass
    return battle


def asking_red():
    battle = Battle.pledged(duel(), SECRET, ADDED)
    next(decision for decision in random_play(battle, 1) if decision.side == "red")
    return battle


def told(battle, number=1):
    view = battle.view("red")
    update = Update(0, view.events, len(view.action), plain(view.decision), False)
    return m.Told(number, update, asked=view.decision is not None)


def concluded(record):
    return m.Concluded(1, saves.to_bytes(record), "cc" * 32)


def script(battle):
    """All that an honest server says to red, by the name of each message."""
    chairs = tuple(m.Chair(side=side, team=side, player="human") for side in ADDED)
    commitment, terms = commitment_to(SECRET), m.Arrangement(("human", "human"))
    seating = m.Seating(m.Phase.PLAYING, chairs)
    opening = Record(scenario=duel(), seed=0, actions=(), pending=Action((), 0))
    return {
        "welcome": m.Welcome(VERSION, "red", "A duel", "", terms, 1, commitment, seating, True),
        "seated": m.Seated(0, OWN),
        "began": m.Began(
            1, "id", saves.to_bytes(opening), commitment, battle.record().pledge.contributions
        ),
        "told": told(battle),
    } | ({"concluded": concluded(battle.record())} if battle.result else {})


def as_json(message):
    return json.loads(msgspec.json.encode(message))


class MockServer:
    """Each connection gets the next of `scripts`, or the last. A number in one waits for so many
    frames from the client, and None hangs up.
    """

    def __init__(self, identity):
        self.scripts, self.received, self.refusal = [], [], None
        self._closing, started = Future(), Future()

        async def run():
            options = {"ssl": identity.tls, "process_request": lambda *_: self.refusal}
            async with serve(self._attend, "127.0.0.1", 0, close_timeout=1, **options) as server:
                started.set_result(server.sockets[0].getsockname()[1])
                await asyncio.wrap_future(self._closing)

        self._thread = Thread(target=lambda: asyncio.run(run()), daemon=True)
        self._thread.start()
        port = started.result(10)
        self.link = Link(
            Admits.SEAT, "127.0.0.1", port, identity.fingerprint, new_token(), "b" * 16
        )

    def recite(self, *scripts):
        """Returns an invitation."""
        self.scripts = [[*each.values()] if isinstance(each, dict) else each for each in scripts]
        self.received, self.refusal = [], None
        return str(self.link)

    async def _attend(self, socket):
        lines = self.scripts.pop(0) if len(self.scripts) > 1 else self.scripts[0]
        received = self.received
        with suppress(ConnectionClosed):
            for line in (1, *lines):
                if line is None:
                    return
                if isinstance(line, int):
                    for _ in range(line):
                        frame = await socket.recv()
                        received.append(m.from_client(frame) if isinstance(frame, str) else frame)
                else:
                    raw = isinstance(line, str | bytes)
                    await socket.send(line if raw else msgspec.json.encode(line).decode())
            with suppress(TimeoutError):
                while frame := await asyncio.wait_for(socket.recv(), PATIENCE_SECONDS):
                    received.append(m.from_client(frame))
            await socket.send(m.encode(m.Refused(m.Denial.UNINVITED, "The script is over.")))

    def close(self):
        self._closing.set_result(None)
        self._thread.join(10)


def until(condition, *matches):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never came to that"
        for match in matches:
            match.wait(0.005)


def changed(script, name, **fields):
    return script | {name: replace(script[name], **fields)}
