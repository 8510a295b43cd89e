"""Kills a server and its players at random moments, and looks for answers that were lost.

python -m tests.benchmarks.bench_online_kills [KILLS] [--plant]

`skirmish serve` and two of `skirmish join --player` run as processes on 127.0.0.1, forked with
their modules loaded so that they restart quickly. Half the kills are of the server. Each player
logs its answers. One counts as acknowledged once the same process is asked again, and must then
stand at its place in the finished save.

`--plant` puts an old copy of the database back after a kill, to show that a loss is found.
"""

import json
import multiprocessing
import os
import random
import shutil
import socket
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish import cli, load_scenario
from skirmish.files.saves import read_record
from skirmish.model.events import Answered
from skirmish.online.client import host_battle

BOT = "tests.benchmarks.bench_online_kills:Logged"
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(
    ["skirmish.cli.join", "skirmish.cli.serve", "skirmish.online.server"]
)
PATIENCE_SECONDS = 120


class Logged:
    """Answers at random, so that an answer which is given twice seldom comes out the same."""

    def __init__(self, seed):
        self.rng, self.last = random.Random(seed), None

    def choose(self, view, decision):
        if self.last:
            with Path(os.environ["ANSWER_LOG"]).open("a") as log:
                log.write(json.dumps(self.last) + "\n")
        time.sleep(self.rng.uniform(0, 0.01))
        option = self.rng.choice(decision.options)
        self.last = view.event_count, str(option)
        return option


def command(folder, who, arguments):
    """The body of a process: `skirmish ARGUMENTS`, with a home and outputs of its own."""
    os.environ.update(SKIRMISH_HOME=str(folder / who), ANSWER_LOG=str(folder / f"{who}.log"))
    with (folder / f"{who}.out").open("w") as out, (folder / f"{who}.err").open("a") as errors:
        os.dup2(out.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    sys.exit(cli.main([*map(str, arguments)]))


def wait_until(condition):
    until = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < until, "nothing is happening"
        time.sleep(0.02)


class Table:
    """One battle's processes."""

    def __init__(self, folder, port):
        self.folder, self.port, self.running = folder, port, {}

    def host(self):
        self.start("server")
        wait_until(lambda: self.written("server.out"))
        address = json.loads(self.written("server.out")[0])["address"]
        self.invitations = host_battle(address, load_scenario("ford"), ["human"] * 2).invitations

    def launch(self, who, *arguments):
        self.running[who] = PROCESSES.Process(target=command, args=(self.folder, who, arguments))
        self.running[who].start()

    def start(self, who):
        if who == "server":
            place, data = f"127.0.0.1:{self.port}", self.folder / "data"
            self.launch(who, "serve", "--listen", place, "--data", data, "--json")
        else:
            save = self.folder / f"{who}.skirmish"
            self.launch(who, "join", self.invitations[who], "--player", BOT, "--save", save)

    def kill(self, who):
        self.running[who].kill()
        self.running[who].join()

    def status(self, who):
        self.running[who].join(PATIENCE_SECONDS)
        return self.running[who].exitcode

    def written(self, name):
        """The whole lines of a file."""
        path = self.folder / name
        return path.read_text().split("\n")[:-1] if path.exists() else []

    def progress(self):
        return sum(len(self.written(f"{side}.log")) for side in self.invitations)

    def is_over(self):
        return not all(self.running[side].is_alive() for side in self.invitations)

    def wait_for_an_answer(self):
        before = self.progress()
        wait_until(lambda: self.progress() > before or self.is_over())

    def count(self, tally):
        for side in self.invitations:
            status, save = self.status(side), self.folder / f"{side}.skirmish"
            self.launch("verifier", "replay", save, "--verify")
            verified = self.status("verifier") == 0
            in_library = len(list((self.folder / side).glob("autosaves/*.skirmish")))
            tally["saves"] += 1
            tally["faulty saves"] += (status, verified, in_library) != (0, True, 1)
            if status:
                print(*self.written(f"{side}.err")[-1:])
            events = read_record(save).events if verified else []
            given = {n: str(e.option) for n, e in enumerate(events) if isinstance(e, Answered)}
            for place, option in map(json.loads, self.written(f"{side}.log")):
                tally["acknowledged"] += 1
                tally["lost"] += given.pop(place, None) != option


def battle(table, kills, rng, tally, plant):
    table.host()
    for side in table.invitations:
        table.start(side)
    data, copy = table.folder / "data", table.folder / "copy"
    while tally["kills"] < kills:
        if rng.random() < 0.85:  # the others fall while a process starts or reconnects
            table.wait_for_an_answer()
            time.sleep(rng.uniform(0, 0.3))
        else:
            time.sleep(rng.uniform(0, 0.5))
        if table.is_over():
            break
        who = "server" if rng.random() < 0.5 else rng.choice([*table.invitations])
        table.kill(who)
        if plant and who == "server":
            if copy.exists():
                shutil.rmtree(data)
                copy.rename(data)
            else:
                shutil.copytree(data, copy)
        table.start(who)
        tally.update(["kills", "of the server" if who == "server" else "of a player"])
    table.count(tally)


def main(kills, plant):
    rng, tally = random.Random(1), Counter(lost=0)
    for _ in range(kills):
        with TemporaryDirectory() as folder, socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
            probe.close()
            table = Table(Path(folder), port)
            try:
                battle(table, kills, rng, tally, plant)
            finally:
                for who in table.running:
                    table.kill(who)
        tally["battles"] += 1
        if tally["kills"] >= kills:
            break
    print(", ".join(f"{name}: {count}" for name, count in sorted(tally.items())))
    return bool(tally["lost"] or tally["faulty saves"])


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[1:] if word.isdecimal()]
    sys.exit(main(numbers[0] if numbers else 100, "--plant" in sys.argv))
