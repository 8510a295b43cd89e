"""One 1920 x 1080 window's memory over several visits to its largest screens (Linux).

python -m tests.benchmarks.bench_window [LAPS]

A lap is `harvest`, thirty a side, between `normal` players on new dice; its report and replay; the
list of scenarios; and a campaign from camp to battle and back. It zooms in and out as it goes. To
save time a battle shows only one position in `STRIDE` answers.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

import skirmish
from skirmish.ui.app import App
from skirmish.ui.menus.main import MainMenu
from tests.ui.campaign.staging import in_camp, retreat, shelve
from tests.ui.robot import Robot

WINDOW, STRIDE, AIM_MEGABYTES = (1920, 1080), 60, 300
ZOOMS = (1, 1, 1, 1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1, 1, 1)  # notches of the wheel


def megabytes(field):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


class Sitter(Robot):
    """Its frames are those of `App.run`, with no wait between them."""

    def send(self, kind, **fields):
        self.app.frame([pygame.Event(kind, fields)])

    def wait(self, seconds=0.0):
        self.app.frame(seconds=seconds)

    def linger(self, frames=4):
        for _ in range(frames):
            self.wait(0.1)

    def look_round(self, notch):
        board = self.app.screen.display.board
        board.zoom(notch)
        self.app.draw()
        while board.scene.busy:
            self.app.draw()


def battle(sitter, lap):
    app, scenario = sitter.app, skirmish.load_scenario("harvest")
    app.navigator.start_battle(scenario.seated(["normal"] * len(scenario.sides)), seed=lap)
    screen, shown = app.screen, 0
    while not screen.ended:
        for _ in range(STRIDE):
            screen.match.step()
        screen.show_from_scratch()
        sitter.linger()
        sitter.look_round(ZOOMS[shown % len(ZOOMS)])
        shown += 1


def replay(sitter, lap):
    sitter.click("report")
    sitter.linger()
    sitter.click("Watch")
    playhead = sitter.app.screen.playhead
    for place, notch in enumerate(ZOOMS):
        playhead.seek(playhead.timeline.length * place // len(ZOOMS))
        playhead.play_or_pause()
        sitter.linger()
        sitter.look_round(notch)


def scenarios(sitter, lap):
    sitter.app.home()
    sitter.click("scenarios")
    for _ in range(12):
        sitter.press("down")
        sitter.linger(2)


def campaign(sitter, lap):
    sitter.app.home()
    sitter.app.navigator.resume_campaign(shelve(in_camp()))
    sitter.finish_jobs()
    for step in (("pick", 0), ("pick", 0), "onward", ("contract", lap % 2), "done", retreat):
        step(sitter) if callable(step) else sitter.click(step)
        sitter.finish_jobs()
        sitter.linger()
    for button in ("Battle report", "To camp", "book"):
        sitter.click(button)
        sitter.finish_jobs()
        sitter.linger()


def title(sitter, lap):
    sitter.app.home()
    sitter.linger()


def main(laps="3"):
    app = App(WINDOW)
    app.push(MainMenu(app))
    sitter = Sitter(app)
    sitter.linger()
    print(f"at the title: {megabytes('VmRSS'):.0f} MB")
    for lap in range(1, int(laps) + 1):
        print(f"lap {lap}:", end="")
        for visit in (battle, replay, scenarios, campaign, title):
            visit(sitter, lap)
            print(f" {visit.__name__} {megabytes('VmRSS'):.0f},", end="", flush=True)
        print(f" peak so far {megabytes('VmHWM'):.0f} MB")
    app.quit()
    print(f"{time.process_time():.0f} s of CPU")
    return megabytes("VmHWM") >= AIM_MEGABYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SKIRMISH_HOME"] = home
        raise SystemExit(main(*sys.argv[1:]))
