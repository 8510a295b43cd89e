"""Kills a run of the generated campaign again and again, and compares it with one left alone.

python -m tests.benchmarks.bench_campaign_kills [SEED]

The player is `normal`, in a person's seat, so both runs must end alike to the last event. Half the
kills come at a random moment of a battle, and half just as one ends or between two.
"""

import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from skirmish.bots.roster import make_bot
from skirmish.campaign import shelf
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.progress import Stage
from skirmish.campaign.saving import battle_path, read_run
from skirmish.files.saves import read_record

CHILD = [sys.executable, "-m", "tests.benchmarks.bench_campaign_kills", "play"]


def play(seed: int) -> None:
    """Prints each step as it begins."""
    there = next(shelf.shelved(), None)
    campaign = Campaign.open(there.folder) if there else Campaign.found(None, "easy", seed)
    assert not campaign.notices, campaign.notices
    while (stage := campaign.stage) is not Stage.OVER:
        print(stage, flush=True)
        if stage is Stage.CAMP:
            campaign.go_on(campaign.choices()[0].picks[0].after)
        elif stage is Stage.ROAD:
            campaign.engage(campaign.run.contracts[0])
        else:
            match = campaign.match()
            seat = match.seats[campaign.run.side]
            while decision := seat.view.decision:
                if not match.step():
                    seat.answer([make_bot("normal", seed).choose(seat.view, decision)])
                    print("answer", flush=True)
            print("ending", flush=True)
            campaign.leave(match)


def killed_once(home: str, seed: int, rng: random.Random) -> str | None:
    """The last step that it began, or None if it finished the run."""
    environment = os.environ | {"SKIRMISH_HOME": home}
    with subprocess.Popen([*CHILD, str(seed)], env=environment, stdout=subprocess.PIPE) as child:
        answers, step = rng.randint(1, 40), b""
        for step in child.stdout:
            answers -= step == b"answer\n"
            if answers <= 0 or (step not in (b"answer\n", b"battle\n") and rng.random() < 0.6):
                time.sleep(rng.random() * 0.02)
                child.kill()
                break
        step = [step, *child.stdout][-1]
    assert child.returncode in (0, -9), "the game failed by itself"
    return step.decode().strip() if child.returncode else None


def outcome(home: str) -> tuple[object, list[object]]:
    (folder,) = (Path(home) / "campaigns").iterdir()
    run, _ = read_run(folder)
    numbers = range(1, len(run.battles) + 1)
    return replace(run, revision=0), [read_record(battle_path(folder, n)).events for n in numbers]


def main(seed: int) -> int:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    rng, kills = random.Random(seed), Counter()
    with TemporaryDirectory() as quiet, TemporaryDirectory() as stormy:
        environment = os.environ | {"SKIRMISH_HOME": quiet}
        subprocess.run([*CHILD, str(seed)], env=environment, capture_output=True, check=True)
        while step := killed_once(stormy, seed, rng):
            kills[step] += 1
        (run, battles), (other_run, other_battles) = outcome(quiet), outcome(stormy)
    alike = (run, battles) == (other_run, other_battles)
    for number, (one, other) in enumerate(zip(battles, other_battles, strict=False), 1):
        if one != other:
            print(f"Battle {number} differs.")
    print(f"{kills.total()} kills in {len(battles)} battles, by the step under way: {dict(kills)}")
    print("The two runs are alike." if alike else "THE RUNS DIFFER.")
    return not alike


if __name__ == "__main__":
    if sys.argv[1:2] == ["play"]:
        play(int(sys.argv[2]))
    else:
        sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))
