"""Presses real keys on four layouts, in a real window, and says which did not do their job.

xvfb-run --server-args="-screen 0 1280x720x24 -noreset" python -m tests.benchmarks.bench_layouts

It needs xdotool and setxkbmap, and changes the layout of the display that it runs on. A key is
given by its symbol, or as a number by its place.
"""

import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.files import saves
from skirmish.files.settings import Settings
from skirmish.match import Match
from skirmish.rules.acts import Hold
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen
from skirmish.ui.battle.hints import hinted_choice
from skirmish.ui.replay import ReplayScreen
from skirmish.ui.window import live_events

W, A, S, D, H, U, Q, ONE = "25", "38", "39", "40", "43", "30", "24", "10"
COMMA, STOP, OPEN, CLOSE, KEYPAD_4 = "59", "60", "34", "35", "83"
NAME = {"us": "wa", "ru": "цф", "de": "wa", "fr": "zq"}  # what W and A type


def press(app, *keys):
    for key in keys:
        subprocess.run(["xdotool", "key", key], check=True)
        run_for(app, 0.25)


def run_for(app, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        app.step(live_events(set()), 0.1)
        time.sleep(0.01)


def in_a_battle(app, layout):
    battle = Battle(load_scenario("ford"), 1)
    app.push(screen := BattleScreen(app, Match(battle, ["human", "human"])))
    run_for(app, 1)
    board = screen.display.board
    board.zoom(5)
    for key, axis, way in ((D, 0, 1), (A, 0, -1), (S, 1, 1), (W, 1, -1)):
        before = board.camera.middle[axis]
        press(app, key)
        yield f"pan by place {key}", (board.camera.middle[axis] - before) * way > 0
    before = board.camera.zoom
    press(app, Q)
    yield "zoom out", board.camera.zoom < before
    press(app, H)
    yield "hold", getattr(battle.events[-2], "option", None) == Hold()
    press(app, U)
    yield "undo", not battle.can_undo()
    column = screen.picker.question.mover.at[0]
    press(app, KEYPAD_4)
    yield "the keypad's left arrow", screen.picker.cursor[0] == column - 1
    press(app, f"37+{S}", W, A, "Return")
    run_for(app, 0.5)
    yield "Ctrl+S and a name", saves.path_for(NAME[layout]).exists()
    saves.path_for(NAME[layout]).unlink(missing_ok=True)
    while screen.picker.question.buttons[0].answers == (Hold(),):  # until there is an enemy near
        screen.picker.choose(
            hinted_choice(screen.picker.question, battle.view(battle.decision.side))
        )
        run_for(app, 0.3)
    before = len(battle.events)
    press(app, ONE)
    yield "the answer numbered 1", len(battle.events) > before


def in_a_replay(app, layout):
    battle = Battle(load_scenario("ford"), 1)
    Driver(battle, ["random", "random"]).run()
    app.push(screen := ReplayScreen(app, battle.record()))
    head, rounds = screen.playhead, screen.timeline.round_starts
    by_place = {OPEN: -1, CLOSE: 1}
    by_symbol = {} if layout == "ru" else {"bracketleft": -1, "bracketright": 1}
    for key, way in (by_place | by_symbol).items():
        head.seek(rounds[2])
        press(app, key)
        yield f"a round by {key}", head.moment == rounds[2 + way]
    steps = {COMMA: -1, STOP: 1} if layout == "ru" else {"comma": -1, "period": 1, STOP: 1}
    for key, way in steps.items():
        head.seek(10)
        press(app, key)
        yield f"a step by {key}", head.moment == 10 + way


def main():
    app, failed = App((1024, 640)), 0
    app.settings = Settings(animation_speed=0)
    # With no window manager, keys go to the window under the pointer.
    subprocess.run(["xdotool", "mousemove", "640", "45"], check=True)
    for layout in NAME:
        subprocess.run(["setxkbmap", layout], check=True)
        results = dict([*in_a_battle(app, layout), *in_a_replay(app, layout)])
        wrong = [job for job, done in results.items() if not done]
        print(f"{layout}: {len(results) - len(wrong)} of {len(results)}", *wrong, sep="; ")
        failed += len(wrong)
        app.quit()
    return failed


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ |= {"SKIRMISH_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        sys.exit(main())
