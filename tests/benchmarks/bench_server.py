"""Holds many battles on one server, and times each answer's way to the other seat. Linux only.

python -m tests.benchmarks.bench_server [BATTLES [SECONDS [AHEAD [HARD]]]]

The battles are the built-in ones for two sides, without their art, which a server keeps only on
its disk. Each is first played AHEAD so many answers at full speed, so that it has a past. Then it
gets a random answer every 2 to 6 seconds, and a rematch when it ends. HARD more battles are played
by hard bots on the server. Meanwhile another process does a bare synced commit and echo over TLS.
The usual SECONDS are enough to take in one of the server's full garbage collections.
"""

import asyncio
import gc
import json
import os
import resource
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from skirmish.engine.fair import fresh_secret
from skirmish.files import catalogue
from skirmish.files.saves import to_bytes
from skirmish.files.scenario import load_scenario
from skirmish.online import messages as say
from skirmish.online.client.connection import PING_SECONDS
from skirmish.online.invitations import Admits, read_address
from skirmish.online.server.folder import held
from skirmish.online.server.paperwork import unplayed
from skirmish.release import VERSION
from tests.server.talking import TLS

PACE = (2, 6)  # seconds between one battle's answers
MOST_MB, MOST_RATIO = 1_000, 20
AT_ONCE = 8  # battles being set up


class Question(msgspec.Struct):
    options: list[msgspec.Raw]


class Change(msgspec.Struct):
    decision: Question | None


class Frame(msgspec.Struct):
    """No more of any message than is needed, so that the players leave the cores to the server."""

    say: str
    number: int = 0
    asked: bool = False
    update: Change | None = None
    refusal: str = ""


class Player:
    def __init__(self, socket):
        self.socket, self.serial, self.told = socket, 0, None

    async def until(self, kind):
        while (frame := msgspec.json.decode(await self.socket.recv(), type=Frame)).say != kind:
            assert frame.say != "refused" and not frame.refusal, frame
        if kind == "told":
            self.told = frame

    async def request(self, **fields):
        self.serial += 1
        await self.socket.send(msgspec.json.encode(fields | {"serial": self.serial}).decode())


async def greeted(link):
    socket = await connect(
        link.socket_url,
        ssl=TLS,
        proxy=None,
        max_size=None,
        max_queue=None,
        open_timeout=60,
        ping_interval=PING_SECONDS,
        ping_timeout=None,
    )
    await socket.send(say.encode(say.Hello(VERSION, link.token)))
    await socket.recv()
    return socket


async def begin(address, save, player="human"):
    socket = await greeted(link := address.to_start())
    await socket.send(say.encode(say.Start(say.Arrangement((player,) * 2), len(save))))
    await socket.send(save)
    tokens = say.from_server(await socket.recv()).seats.values()
    players = [Player(await greeted(link.inviting(Admits.SEAT, token))) for token in tokens]
    for each in players:
        await each.socket.send(say.encode(say.Sit(contribution=fresh_secret())))
    for each in players:
        await each.until("told")
    return players


async def answer(players, rng):
    """The seconds from one seat's answer to the other's news of it."""
    if not any(each.told.asked for each in players):
        for each in players:
            await each.request(say="rematch", contribution=fresh_secret())
        for each in players:
            await each.until("told")
    asked, other = sorted(players, key=lambda each: not each.told.asked)
    option, began = rng.choice(asked.told.update.decision.options), time.perf_counter()
    await asked.request(say="answer", number=asked.told.number, options=[option])
    await other.until("told")
    taken = time.perf_counter() - began
    await asked.until("told")
    return taken


async def measure(address, pid, echo_port, count, seconds, ahead, hard):
    scenarios = (replace(load_scenario(name), art=None) for name in catalogue.scenarios())
    saves = [
        to_bytes(unplayed(each), "")
        for each in scenarios
        if len(each.sides) == 2 and not each.name.startswith("lesson")
    ]
    rng, few, answers, echoes = Random(1), asyncio.Semaphore(AT_ONCE), [], []

    async def set_up(number):
        async with few:
            players = await begin(address, saves[number % len(saves)])
            for _ in range(ahead):
                await answer(players, rng)
            return players

    async def play(players):
        pause = rng.uniform(0, PACE[1])
        while time.monotonic() + pause < end:
            await asyncio.sleep(pause)
            answers.append(await answer(players, rng))
            pause = rng.uniform(*PACE)

    async def echo():
        async with connect(f"wss://127.0.0.1:{echo_port}", ssl=TLS, proxy=None) as socket:
            while time.monotonic() < end:
                began = time.perf_counter()
                await socket.send("x" * 500)
                await socket.recv()
                echoes.append(time.perf_counter() - began)
                await asyncio.sleep(0.05)

    battles = await asyncio.gather(*map(set_up, range(count)))
    longest = max(saves, key=len)
    for _ in range(hard):
        await begin(address, longest, "hard")
    gc.disable()  # the players' own pauses are not the server's
    end, spent = time.monotonic() + seconds, cpu_seconds(pid)
    await asyncio.gather(echo(), *map(play, battles))
    return answers, echoes, len(saves), cpu_seconds(pid) - spent


async def serve_echoes(folder):
    with held(folder) as identity:
        database = sqlite3.connect(folder / "bare.sqlite", isolation_level=None)
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE t(x)"
        )

        async def echo(socket):
            async for frame in socket:
                database.execute("INSERT INTO t VALUES (?)", (frame,))
                await socket.send(frame)

        async with serve(echo, "127.0.0.1", 0, ssl=identity.tls, compression=None) as server:
            print(json.dumps({"port": server.sockets[0].getsockname()[1]}), flush=True)
            await asyncio.sleep(3_600)


@contextmanager
def running(*arguments):
    """The process, and its first line."""
    with subprocess.Popen([sys.executable, "-m", *arguments], stdout=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())
        finally:
            process.terminate()


def cpu_seconds(pid):
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def peak_mb(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1_000


def main(count=500, seconds=600, ahead=100, hard=0):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with TemporaryDirectory() as folder, ExitStack() as stack:
        options = ("--json", "--listen", "127.0.0.1:0", "--data", f"{folder}/server")
        server, first = stack.enter_context(running("skirmish", "serve", *options))
        _, bare = stack.enter_context(running(__spec__.name, "echo", f"{folder}/bare"))
        address = read_address(first["address"])
        answers, echoes, kinds, cpu = asyncio.run(
            measure(address, server.pid, bare["port"], count, seconds, ahead, hard)
        )
        tasks = Path(f"/proc/{server.pid}/task").glob("*/children")
        own = peak_mb(server.pid)
        workers = sum(peak_mb(pid) for task in tasks for pid in task.read_text().split())
    print(f"{count} battles of {kinds} kinds, {ahead} answers in; {hard} more of hard bots")
    print(f"load average: {os.getloadavg()[1]:.1f}, on {os.cpu_count()} cores")
    print(f"peak memory: {own:.0f} MB, and {workers:.0f} MB in its workers")
    print(f"the server's CPU: {cpu / len(answers) * 1e3:.1f} ms an answer")
    slow = [quantiles(times, n=100)[-1] for times in (answers, echoes)]
    for name, times, last in zip(("answers", "bare echoes"), (answers, echoes), slow, strict=True):
        middle, most = median(times), max(times)
        print(f"{len(times)} {name}: median {middle * 1e3:.1f} ms", end=", ")
        print(f"99% {last * 1e3:.1f} ms, slowest {most * 1e3:.0f} ms")
    print(f"the answers' 99% is {slow[0] / slow[1]:.1f} times the echoes' 99%", end=", ")
    print(f"and {slow[0] / median(echoes):.1f} times their median")
    return own + workers > MOST_MB or slow[0] > MOST_RATIO * slow[1]


if __name__ == "__main__":
    if sys.argv[1:2] == ["echo"]:
        asyncio.run(serve_echoes(Path(sys.argv[2])))
    else:
        sys.exit(main(*map(int, sys.argv[1:])))
