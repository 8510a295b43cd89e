"""A whole 1080p frame of the battle screen while it scrolls, against pyscroll's.

Run `python -m tests.benchmarks.bench_frame` with pyscroll installed. Both draw the ford's art,
repeated to 300 x 300 cells, at the same size, with the same 200 miniatures, along the same path.
Ours adds the overlays and the panels; pyscroll fills the window. Its sprites are either layered
among the tiles, or on top of them all, which is quicker. The floor is one plain copy, of the
board's part of the window or of the whole.

Each starts with its first view drawn, and what it paints after that is counted. Times are this
thread's CPU time, and all take turns, so that a busy machine slows them alike.
"""

import os
import random
import statistics
import tempfile
import time
from copy import copy
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame
import pyscroll
import pytmx

from skirmish.draw.geometry import CELL
from skirmish.draw.miniatures import miniature
from skirmish.engine.battle import Battle
from skirmish.files.scenario import scenario_from
from skirmish.match import Match
from skirmish.resources import data_dir
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen

WINDOW, CELLS, FIGURES = (1920, 1080), 300, 200
FRAMES = 600  # shared among the legs of a path
ROUND_TRIP = ((8, 4), (-4, 8), (-8, -4), (4, -8))  # pixels a frame
TO_AND_FRO = ((8, 1), (-8, -1)) * 3


class Case(NamedTuple):
    field: int  # the figures stand within a square of so many cells
    cell: int = CELL  # in pixels
    path: tuple = ROUND_TRIP
    start: tuple | None = None  # pixels from the middle of the map; else at the figure to move

    @property
    def leg(self):
        return FRAMES // len(self.path)


CASES = {
    "all in view": Case(18, CELL // 2, TO_AND_FRO, start=(-400, -50)),
    "a crowd": Case(30),
    "scattered": Case(60),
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
    def armies(red, blue):
        sides = [{"name": "red", "figures": red}, {"name": "blue", "figures": blue}]
        return scenario_from({"map": str(path), "sides": sides})

    board = armies([{"profile": "swordsman"}], [{"profile": "spearman"}]).board
    span = range((CELLS - field) // 2, (CELLS + field) // 2)
    free = [(x, y) for x in span for y in span if board.terrain((x, y)).cost]
    places = random.Random(1).sample(free, FIGURES)
    figures = [
        {"profile": ("swordsman", "spearman", "axeman")[n % 3], "at": list(at)}
        for n, at in enumerate(places)
    ]
    return Battle(armies(figures[::2], figures[1::2]), seed=1)


def opened_board(app, battle, case):
    """The board at the start of the path, with the first question asked and the view drawn."""
    screen = BattleScreen(app, Match(battle, ["human", "human"]))
    app.push(screen)
    for _ in range(3):
        app.step()
        app.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)])
    assert screen.picker
    board = screen.display.board
    board.zoom(0)
    camera, layout = board.camera, board.scene.layout
    camera.zoom = case.cell / CELL
    if case.start:
        camera.look_at(pygame.Vector2(layout.size) / 2)
        camera.pan(*case.start)
    else:
        camera.look_at(layout.middle(screen.picker.question.mover.cells))
    app.draw()
    while board.scene.busy:
        app.step()
    return board


def figures_in_view(battle, camera, case):
    """How many show in each frame of the path."""
    camera, view = copy(camera), pygame.Rect((0, 0), camera.size)
    for step in case.path:
        for _ in range(case.leg):
            camera.pan(*step)
            yield sum(view.collidepoint(camera.centre(cell)) for cell in battle.state.occupied)


def our_frames(app, board):
    """Returns a function that drags the board by some pixels, as a player would."""
    x, y = board.rect.center

    def frame(across, down):
        events = [
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=2),
            pygame.Event(pygame.MOUSEMOTION, pos=(x - across, y - down), buttons=(0, 1, 0)),
        ]
        app.step(events)

    return frame


def shrunk_tiles(path, zoom):
    """Scaled beforehand: pyscroll's own zoom would scale every frame."""
    tiled = pytmx.load_pygame(str(path))
    tiled.images = [tile and pygame.transform.smoothscale_by(tile, zoom) for tile in tiled.images]
    tiled.tilewidth = tiled.tileheight = round(CELL * zoom)
    return tiled


def pyscroll_frames(app, battle, tiled, camera, layer):
    renderer = pyscroll.BufferedRenderer(pyscroll.TiledMapData(tiled), WINDOW)
    group = pyscroll.PyscrollGroup(renderer, default_layer=layer)
    for figure in battle.state.on_board():
        sprite = pygame.sprite.Sprite()
        sprite.image = miniature(figure, 0, (178, 42, 38), camera.cell)
        sprite.rect = sprite.image.get_rect(center=[(n + 0.5) * camera.cell for n in figure.at])
        group.add(sprite)
    middle = pygame.Vector2(camera.middle) * camera.zoom

    def frame(across, down):
        middle.update(middle.x + across, middle.y + down)
        group.center(middle)
        group.draw(app.surface)
        app.window.flip()

    frame(0, 0)
    return frame


def plain_frames(app, area):
    picture = app.surface.subsurface(area).copy()

    def frame(across, down):
        app.surface.blit(picture, area)
        app.window.flip()

    return frame


def milliseconds(work, *arguments):
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def report(name, times, ours):
    mean, median = statistics.mean(times), statistics.median(times)
    worst = statistics.quantiles(times, n=100)[-1]
    ratio = f"; ours is {statistics.mean(ours) / mean:.2f} of it" if "pyscroll" in name else ""
    print(f"  {name:18} mean {mean:5.2f} ms, median {median:5.2f}, p99 {worst:5.2f}{ratio}")


def measure(case):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        path, app = big_map(Path(folder)), App(WINDOW)
        battle = big_battle(path, case.field)
        board = opened_board(app, battle, case)
        seen = list(figures_in_view(battle, board.camera, case))
        for _ in range(300):
            app.step()
        idle = [milliseconds(app.step) for _ in range(FRAMES)]
        tiled = shrunk_tiles(path, board.camera.zoom)
        frames = {
            "skirmish": our_frames(app, board),
            "pyscroll, layered": pyscroll_frames(app, battle, tiled, board.camera, 1),
            "pyscroll, on top": pyscroll_frames(
                app, battle, tiled, board.camera, len(tiled.layers)
            ),
            "floor, the board": plain_frames(app, board.rect),
            "floor, the window": plain_frames(app, app.surface.get_rect()),
        }
        times = {name: [] for name in frames}
        for step in case.path:
            end = pygame.Vector2(board.camera.scroll) + pygame.Vector2(step) * case.leg
            for name, frame in frames.items():
                times[name] += [milliseconds(frame, *step) for _ in range(case.leg)]
            assert end == board.camera.scroll
        app.quit()
        app.window.destroy()
    print(
        f"  {min(seen)} to {max(seen)} figures in our view, {statistics.mean(seen):.0f} on average"
    )
    for name, taken in (*times.items(), ("idle", idle)):
        report(name, taken, times["skirmish"])


if __name__ == "__main__":
    for title, case in CASES.items():
        print(f"{title}: within {case.field} x {case.field} cells of {case.cell} pixels")
        measure(case)
