"""Kills a server at random moments, and checks what it still knows. Linux and macOS only.

python -m tests.benchmarks.bench_server_kills [KILLS]

Several battles are played at full speed throughout. After each restart every seat must be told
all the events that it had been shown, and every acknowledged request must count as handled. Each
battle that ends must have been played on its pledged dice.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from websockets.exceptions import ConnectionClosed

from skirmish.engine.battle import Battle
from skirmish.files.saves import from_bytes
from skirmish.model.events import Answered
from skirmish.online import messages as say
from skirmish.online.invitations import read_address
from tests.benchmarks.bench_server import running
from tests.server.talking import asked_first, duel, seated, start

BATTLES = 4
SCENARIO = duel(changes={"Red": {"health": 999}, "Blue": {"health": 999}}, rounds=10_000)


def play_until_killed(lines, rng):
    """How many answers were acknowledged."""
    for answers in range(100_000):
        try:
            line = asked_first(lines)[0]
            assert not line.answer(rng.choice(line.told.update.decision.options)).refusal
        except (ConnectionClosed, OSError):
            return answers
    raise AssertionError("the server was not killed")


def has_lost(before, after):
    shown, acknowledged = before.seat.view.events, [done.serial for done in before.of(say.Done)]
    forgotten = after.serial < max(acknowledged, default=0)
    return forgotten or after.seat.view.events[: len(shown)] != shown


def is_on_its_dice(lines):
    lines[0].request(say.Concede)
    record = from_bytes(lines[0].of(say.Concluded)[0].record, "sent").record
    twin = Battle.pledged(record.scenario, record.pledge.secret, record.pledge.contributions)
    for event in record.events:
        if isinstance(event, Answered):
            twin.answer(event.option)
    twin.concede(lines[0].greeting.side)
    return list(twin.events) == record.events


def main(kills=100):
    rng, port, links, tables, answers, lost = Random(1), 0, [], [], 0, 0
    with TemporaryDirectory() as folder, ThreadPoolExecutor(BATTLES) as threads:
        for kill in range(kills + 1):
            options = ("--json", "--listen", f"127.0.0.1:{port}", "--data", folder)
            with running("skirmish", "serve", *options) as (process, first):
                port, server = (
                    first["port"],
                    SimpleNamespace(address=read_address(first["address"])),
                )
                links = links or [start(server, SCENARIO) for _ in range(BATTLES)]
                before, tables = tables, [seated(each) for each in links]
                for old, new in zip(before, tables, strict=False):
                    lost += any(map(has_lost, old, new))
                if kill == kills:
                    fair = sum(map(is_on_its_dice, tables))
                    break
                games = [
                    threads.submit(play_until_killed, each, Random(rng.random())) for each in tables
                ]
                time.sleep(rng.uniform(0.1, 1))
                process.kill()
                answers += sum(game.result() for game in games)
    print(f"{kills} kills, {answers} acknowledged answers: a battle lost something {lost} times")
    print(f"{fair} of {BATTLES} battles were played on their pledged dice throughout")
    return lost or fair < BATTLES


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
