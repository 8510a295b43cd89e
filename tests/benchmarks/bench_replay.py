"""Seeking in a 5,000-action battle against drawing a frame, and how loading grows with length.

python -m tests.benchmarks.bench_replay

Times are this process's CPU. The battle is thirty a side, with health enough to last.
"""

import os
import random
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

import skirmish
from skirmish.bots.driver import Driver
from skirmish.files.saves import read_record
from skirmish.match.autosave import Autosave

LENGTHS = (625, 1250, 2500, 5000, 10_000)


def milliseconds(work, *arguments, clock=time.process_time) -> float:
    start = clock()
    work(*arguments)
    return (clock() - start) * 1000


def spread(times: list[float]) -> str:
    high = statistics.quantiles(times, n=20)[-1]
    return f"median {statistics.median(times):.2f} ms, 95% {high:.2f}, worst {max(times):.2f}"


def long_battles(folder: Path) -> dict[int, Path]:
    scenario = skirmish.load_scenario("harvest")
    figures = tuple(
        replace(placed, character=replace(placed.character, health=999))
        for placed in scenario.figures
    )
    sides = tuple(replace(side, objectives=()) for side in scenario.sides)
    battle = skirmish.Battle(replace(scenario, figures=figures, sides=sides, rounds=999), seed=1)
    driver, paths = Driver(battle, ["random"] * len(sides)), {}
    for length in LENGTHS:
        while battle.action_count < length:
            assert driver.step(), "the battle ended too soon"
        paths[length] = folder / f"{length}.skirmish"
        skirmish.save(battle, paths[length])
    return paths


def loading(paths: dict[int, Path]) -> None:
    for length, path in paths.items():
        best = min(milliseconds(skirmish.load, path) for _ in range(5))
        print(f"load {length:6} actions: {best:4.0f} ms, {best / length * 1000:.0f} µs an action")


def seeking(path: Path) -> None:
    from skirmish.ui.app import App
    from skirmish.ui.replay import ReplayScreen

    app, record = App((1920, 1080)), read_record(path)
    print(f"open the viewer: {milliseconds(lambda: app.push(ReplayScreen(app, record))):.0f} ms")
    rng, playhead = random.Random(1), app.screen.playhead
    for _ in range(120):  # until the ground is painted
        app.step()
    seeks, first_frames, frames = [], [], []
    for _ in range(300):
        seeks.append(milliseconds(playhead.seek, rng.randrange(playhead.timeline.length)))
        first_frames.append(milliseconds(app.draw))
        frames.append(milliseconds(app.draw))
    print(f"a seek: {spread(seeks)}")
    print(f"the frame after it: {spread(first_frames)}")
    print(f"the frame after that: {spread(frames)}")


def autosaving(path: Path) -> None:
    battle = skirmish.load(path)
    saver, asked, written = Autosave(battle.record(), None), [], []
    saver.update(battle.record())
    for _ in range(30):
        saver.flush()
        battle.answer(battle.decision.options[0])
        asked.append(milliseconds(lambda: saver.update(battle.record()), clock=time.thread_time))
        written.append(milliseconds(saver.flush))
    print(f"an autosave, on the game's thread: {spread(asked)}")
    print(f"an autosave, on its own thread:    {spread(written)}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= {"SKIRMISH_HOME": home, "SDL_VIDEODRIVER": "dummy"}
        battles = long_battles(Path(home))
        loading(battles)
        autosaving(battles[5000])
        seeking(battles[5000])
