"""Takes the manual's screenshots and its film: `python docs/pictures/photograph.py`.

A change to the rules or the bots changes the battles, so look at them, and try other seeds.
"""

import os
from concurrent.futures import wait
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame
from PIL import Image

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.steward import played_out
from skirmish.engine.timeline import Timeline
from skirmish.lab.export.gif import gif
from skirmish.match import Match
from skirmish.model.decisions import Kind
from skirmish.model.record import Record
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen
from skirmish.ui.campaign import enter
from skirmish.ui.report import ReviewScreen

HERE = Path(__file__).parent
FILM_SEED, SCREEN_SEED, SCREEN_ROUND = 6, 8, 4
ROAD_SEED, ROAD_BATTLES = 3, 3
REVIEW_SEED = 2
WINDOW = (1360, 765)
COLOURS = 256


def begun(seed: int) -> tuple[Battle, Driver]:
    battle = Battle(load_scenario("ford"), seed)
    return battle, Driver(battle, ("normal", "normal"))


def fought(seed: int) -> Record:
    battle, driver = begun(seed)
    while battle.decision:
        driver.step()
    return battle.record()


def film(seed: int) -> bytes:
    return gif(Timeline(fought(seed)))


def screen(seed: int) -> Image.Image:
    """Red weighs a face-down aim, with the pointer on the first answer."""
    battle, driver = begun(seed)
    while asked := battle.decision:
        aims = asked.kind is Kind.AIM and asked.secret and asked.side == "red"
        if aims and battle.state.round >= SCREEN_ROUND:
            break
        driver.step()
    app = App(WINDOW)
    app.push(BattleScreen(app, Match(battle, ("human", "normal"))))
    for _ in range(20):  # the camera glides, and the ground is painted a little at a time
        app.step(seconds=0.1)
    if answer := next((each for each in app.screen.controls.all if each.label == "Low"), None):
        app.pointer = answer.rect.center
    return photograph(app)


def road(seed: int) -> Image.Image:
    """The contracts before a company that bots have led so far."""
    campaign = Campaign.found(seed=seed)
    *_, (_, run) = islice(played_out(campaign.run, None, ("normal", None)), ROAD_BATTLES)
    campaign.go_on(run)
    app = App(WINDOW)
    enter(app, campaign)
    wait(app.jobs)
    for _ in range(60):
        app.step(seconds=0.1)
    return photograph(app)


def review(seed: int) -> Image.Image:
    """The chance of winning, once it has all been worked out."""
    record, app = fought(seed), App(WINDOW)
    shown = ReviewScreen(app, record, Timeline(record), watch=lambda moment: None)
    app.push(shown)
    while shown.busy:
        shown.update(0.1)
    for _ in range(20):
        app.step(seconds=0.1)
    return photograph(app)


def photograph(app: App) -> Image.Image:
    app.draw()
    image = Image.frombytes("RGB", WINDOW, pygame.image.tobytes(app.surface, "RGB"))
    app.quit()
    return image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2000)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ.update(SKIRMISH_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        screen(SCREEN_SEED).save(HERE / "battle.png", optimize=True)
        road(ROAD_SEED).save(HERE / "road.png", optimize=True)
        review(REVIEW_SEED).save(HERE / "review.png", optimize=True)
    (HERE / "ford.gif").write_bytes(film(FILM_SEED))
