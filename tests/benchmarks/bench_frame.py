"""Animated 1080p frames of a battle of 200 figures, against pyscroll's.

Run `python -m tests.benchmarks.bench_frame` with pyscroll installed. Two mixed armies fight on the
ford's art, repeated to 300 x 300 cells, until 200 figures are left. A fresh process then opens the
battle screen, where `normal` players fight on at double speed. The camera follows the action, and
is dragged for one second in three. A frame includes the rules, the log and the panels, but not the
players' thinking, which has a thread of its own.

pyscroll fills a window with the same map and miniatures, layered among the tiles, and is given each
frame's view and moving sprites ready made. Each starts with its first view drawn, and nothing else.
Times are this thread's CPU time, and the two take turns, so that a busy machine slows them alike.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, product
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame
import pyscroll
import pytmx
from msgspec.structs import replace

import skirmish
from skirmish.bots.driver import Driver
from skirmish.draw.geometry import CELL
from skirmish.draw.miniatures import miniature
from skirmish.files.scenario import scenario_from
from skirmish.match import Match, match
from skirmish.resources import data_dir
from skirmish.ui.app import FRAME_RATE, App
from skirmish.ui.battle import BattleScreen

WINDOW, CELLS, FIGURES, SPEED = (1920, 1080), 300, 200, 2
PLAYERS = ("normal", "normal")
DRAGS = ((6, 3), (-3, 6), (-6, -3), (3, -6))  # pixels a frame
ARMY = {  # of each side, which is 120 strong
    **dict.fromkeys(("swordsman", "spearman", "goblin", "orc", "militia"), 13),
    **dict.fromkeys(("pikeman", "axeman", "dwarf", "archer", "skeleton", "goblin-spearman"), 6),
    **dict.fromkeys(("knight", "halberdier", "crossbowman", "ogre"), 3),
    "lancer": 2,
    "wizard": 2,
    "captain": 1,
    "troll": 1,
    "giant": 1,
}


class Case(NamedTuple):
    field: tuple[int, int]  # the cells within which the figures start
    cell: int  # in pixels


CASES = {
    "whole": Case((38, 20), 36),
    "close": Case((38, 20), CELL),
    "scattered": Case((60, 60), CELL),
}


def big_map(folder):
    ford = data_dir("maps") / "ford.tmx"
    root = ElementTree.parse(ford).getroot()
    width, height = int(root.get("width")), int(root.get("height"))
    for tileset in root.iter("tileset"):
        tileset.set("source", str((ford.parent / tileset.get("source")).resolve()))
    for group in root.findall("objectgroup"):
        root.remove(group)
    for layer in root.iter("layer"):
        tiles = layer.find("data").text.replace("\n", "").split(",")
        repeated = (
            tiles[y % height * width + x % width] for y in range(CELLS) for x in range(CELLS)
        )
        layer.find("data").text = ",".join(repeated)
    for sized in (root, *root.iter("layer")):
        sized.attrib.update(width=str(CELLS), height=str(CELLS))
    ElementTree.ElementTree(root).write(folder / "big.tmx")
    return folder / "big.tmx"


def big_battle(path, field):
    """Fought until only `FIGURES` stand, many of them wounded."""

    def armies(red, blue):
        sides = [{"name": "red", "figures": red}, {"name": "blue", "figures": blue}]
        return scenario_from({"map": str(path), "sides": sides})

    kinds = armies([{"profile": name} for name in ARMY], [{"profile": "orc"}])
    board, rng, sides = kinds.board, random.Random(1), ([], [])
    spans = (range((CELLS - length) // 2, (CELLS + length) // 2) for length in field)
    free = {cell for cell in product(*spans) if board.terrain(cell).cost}
    kits = zip(ARMY, skirmish.Battle(kinds, seed=1).state.figures.values(), strict=False)
    for name, figure in sorted(kits, key=lambda kit: -len(kit[1].cells)):
        for side in sides * ARMY[name]:
            while not free.issuperset(
                base := board.grid.footprint(at := rng.choice(sorted(free)), figure.base)
            ):
                pass
            free.difference_update(base)
            side.append({"profile": name, "at": list(at)})
    battle = skirmish.Battle(armies(*sides), seed=1)
    driver = Driver(battle, PLAYERS)
    while len(battle.state.on_board()) > FIGURES:
        driver.step()
    return battle


def opened(save, case):
    """A window on the battle, with its first view drawn."""
    match.PATIENCE_SECONDS = 60  # each frame waits for its answer, so that every run is the same
    app = App(WINDOW)
    app.change_settings(replace(app.settings, animation_speed=SPEED))
    app.push(BattleScreen(app, Match(skirmish.load(save), PLAYERS)))
    app.draw()
    board = app.screen.display.board
    board.zoom(0)  # from now on the zoom is the player's
    board.camera.zoom = case.cell / CELL
    board.camera.look_at(pygame.Vector2(board.scene.layout.size) / 2)
    app.draw()
    while board.scene.busy:
        app.draw()
    return app


def inputs(app):
    """The events of each frame in turn."""
    x, y = app.screen.display.board.rect.center
    for across, down in cycle(DRAGS):
        yield from [[]] * (2 * FRAME_RATE - 2)
        yield [pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=2)]
        for step in range(1, FRAME_RATE + 1):
            at = (x - across * step, y - down * step)
            yield [pygame.Event(pygame.MOUSEMOTION, pos=at, buttons=(0, 1, 0))]
        yield [pygame.Event(pygame.MOUSEBUTTONUP, pos=at, button=2)]


class Moment(NamedTuple):
    """What one of our frames showed."""

    middle: tuple[float, float]
    state: object
    poses: dict
    in_view: int

    @classmethod
    def of(cls, display):
        camera, state = display.board.camera, display.playback.shown
        view = pygame.Rect((0, 0), camera.size)
        in_view = sum(view.collidepoint(camera.centre(each.at)) for each in state.on_board())
        return cls(camera.middle, state, display.playback.poses, in_view)


class Peer:
    """pyscroll. Its tiles are scaled beforehand, since its own zoom would scale every frame."""

    def __init__(self, path, scene, cell, window):
        self._scene, self._cell, self._zoom = scene, cell, cell / CELL
        tiled = pytmx.load_pygame(str(path))
        shrink = cell / tiled.tilewidth
        tiled.images = [t and pygame.transform.smoothscale_by(t, shrink) for t in tiled.images]
        tiled.tilewidth = tiled.tileheight = cell
        renderer = pyscroll.BufferedRenderer(pyscroll.TiledMapData(tiled), WINDOW)
        self._group = pyscroll.PyscrollGroup(renderer, default_layer=1)
        self._surface, self._sprites = window.copy(), {}

    def place(self, moment):
        self._group.empty()
        for figure in moment.state.on_board():
            if (sprite := self._sprites.get(figure.name)) is None:
                sprite = self._sprites[figure.name] = pygame.sprite.Sprite()
                style = self._scene.styles[figure.side]
                sprite.image = miniature(figure, style.number, style.colour, self._cell)
            pose = moment.poses.get(figure.name)
            x, y = pose.at if pose else self._scene.layout.middle(figure.cells)
            sprite.rect = sprite.image.get_rect(center=(x * self._zoom, y * self._zoom))
            self._group.add(sprite)

    def draw(self, moment):
        self._group.center(pygame.Vector2(moment.middle) * self._zoom)
        self._group.draw(self._surface)


def milliseconds(work, *arguments):
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def spread(times):
    mean, high = statistics.mean(times), statistics.quantiles(times, n=100)[-1]
    median = statistics.median(times)
    return f"mean {mean:5.2f} ms, median {median:5.2f}, p99 {high:5.2f}, worst {max(times):5.1f}"


def measure(save, path, case, seconds):
    app = opened(save, case)
    display, events = app.screen.display, inputs(app)
    first, ours, theirs, moments, hurried = Moment.of(display), [], [], [], 0
    peer = Peer(path, display.board.scene, case.cell, app.surface)
    peer.place(first)
    peer.draw(first)
    told = display.log.position
    for _ in range(seconds):
        for _ in range(FRAME_RATE):
            ours.append(milliseconds(app.step, next(events)))
            moments.append(Moment.of(display))
            hurried += display.board.scene.busy
        for moment in moments[-FRAME_RATE:]:
            peer.place(moment)
            theirs.append(milliseconds(peer.draw, moment))
    app.quit()
    seen, standing = [moment.in_view for moment in moments], first.state.on_board()
    steps = list(zip([first, *moments], moments, strict=False))
    print(
        f"  {len(standing)} figures stand, {sum(bool(each.wounds) for each in standing)} wounded; "
        f"{min(seen)} to {max(seen)} in view, {statistics.mean(seen):.0f} on average\n"
        f"  {len(ours)} frames show {display.log.position - told} events: "
        f"a figure moves in {sum(a.poses != b.poses for a, b in steps)}, "
        f"the view in {sum(a.middle != b.middle for a, b in steps)}; {hurried} were hurried\n"
        f"  skirmish  {spread(ours)}\n  pyscroll  {spread(theirs)}\n"
        f"  ratio of the means {statistics.mean(ours) / statistics.mean(theirs):.2f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--seconds", type=int, default=15, help="of play, for each case")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        path = big_map(Path(folder))
        for name in arguments.cases:
            case = CASES[name]
            if not (save := path.with_name("{}x{}.skirmish".format(*case.field))).exists():
                skirmish.save(big_battle(path, case.field), save)
            print("{}: within {} x {} cells of {} pixels".format(name, *case.field, case.cell))
            os.environ["SKIRMISH_HOME"] = str(path.with_name(name))
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                fresh.submit(measure, save, path, case, arguments.seconds).result()


if __name__ == "__main__":
    main()
