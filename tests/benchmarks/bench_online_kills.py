"""Kills a server and its players at random moments, and looks for answers that were lost.

python -m tests.benchmarks.bench_online_kills [KILLS] [--plant]

`skirmish serve` and two of `skirmish join --player` run as processes on 127.0.0.1. Half the kills
are of the server. Each player logs its answers. One counts as acknowledged once the same process
is asked again, and must then stand at its place in the finished save.

`--plant` puts an old copy of the database back after a kill, to show that a loss is found.
"""

import json
import os
import random
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish.files.saves import read_record
from skirmish.model.events import Answered

SKIRMISH = [sys.executable, "-m", "skirmish"]
ROOT = Path(__file__).parents[2]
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


class Table:
    """One battle's processes."""

    def __init__(self, folder, port):
        self.folder, self.port, self.running = folder, port, {}
        self.start("server")
        address = json.loads(self.running["server"].stdout.readline())["address"]
        hosted = self.run("host", "host", "ford", "--server", address, "--json")
        self.invitations = json.loads(hosted.stdout)["invitations"]

    def home(self, who):
        log = self.folder / f"{who}.log"
        return os.environ | {"SKIRMISH_HOME": str(self.folder / who), "ANSWER_LOG": str(log)}

    def run(self, who, *arguments):
        command = [*SKIRMISH, *map(str, arguments)]
        return subprocess.run(command, env=self.home(who), capture_output=True, cwd=ROOT)

    def start(self, who):
        if who == "server":
            arguments = ["serve", "--listen", f"127.0.0.1:{self.port}", "--json"]
            arguments += ["--data", str(self.folder / "data")]
        else:
            arguments = ["join", self.invitations[who], "--player", f"{__spec__.name}:Logged"]
            arguments += ["--save", str(self.folder / f"{who}.skirmish")]
        with (self.folder / f"{who}.err").open("a") as errors:
            self.running[who] = subprocess.Popen(
                [*SKIRMISH, *arguments],
                env=self.home(who),
                stdout=subprocess.PIPE if who == "server" else subprocess.DEVNULL,
                stderr=errors,
                cwd=ROOT,
            )

    def kill(self, who):
        self.running[who].kill()
        self.running[who].wait()

    def acknowledged(self, side):
        log = self.folder / f"{side}.log"
        lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return [json.loads(line) for line in lines]

    def progress(self):
        return sum(len(self.acknowledged(side)) for side in self.invitations)

    def is_over(self):
        return any(self.running[side].poll() is not None for side in self.invitations)

    def wait_for_an_answer(self):
        before, until = self.progress(), time.monotonic() + PATIENCE_SECONDS
        while self.progress() == before and not self.is_over():
            assert time.monotonic() < until, "the battle has stopped"
            time.sleep(0.01)

    def count(self, tally):
        for side in self.invitations:
            status, save = (
                self.running[side].wait(PATIENCE_SECONDS),
                self.folder / f"{side}.skirmish",
            )
            verified = self.run(side, "replay", save, "--verify").returncode == 0
            in_library = len(list((self.folder / side).glob("autosaves/*.skirmish")))
            tally["saves"] += 1
            tally["faulty saves"] += (status, verified, in_library) != (0, True, 1)
            if status:
                print((self.folder / f"{side}.err").read_text()[-500:])
            events = read_record(save).events if verified else []
            given = {n: str(e.option) for n, e in enumerate(events) if isinstance(e, Answered)}
            for place, option in self.acknowledged(side):
                tally["acknowledged"] += 1
                tally["lost"] += given.pop(place, None) != option


def battle(table, kills, rng, tally, plant):
    for side in table.invitations:
        table.start(side)
    data, copy = table.folder / "data", table.folder / "copy"
    while tally["kills"] < kills:
        if rng.random() < 0.85:  # the others fall while a process starts or reconnects
            table.wait_for_an_answer()
            time.sleep(rng.uniform(0, 0.3))
        else:
            time.sleep(rng.uniform(0, 1.5))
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
