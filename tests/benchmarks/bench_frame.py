"""A whole 1080p frame of the battle screen while it scrolls, against pyscroll's.

Run `python -m tests.benchmarks.bench_frame` with pyscroll installed. Both draw the ford's art,
repeated to 300 x 300 cells, at 64 pixels a cell, with the same 200 miniatures, along the same
path. Ours adds the overlays and the panels; pyscroll fills the window. Times are this thread's
CPU time, and the two take turns, so that a busy machine slows both alike.
"""

import os
import random
import statistics
import tempfile
import time
from pathlib import Path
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
from skirmish.resources import data_dir
from skirmish.ui.app import App
from skirmish.ui.battle import BattleScreen

WINDOW, CELLS, FIGURES = (1920, 1080), 300, 200
FIELDS = (30, 60)  # the figures stand within a square of so many cells: a melee, and a scattering
TURNS, FRAMES, SPEED = 4, 150, (8, 4)  # pixels a frame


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


def our_frames(app, battle):
    """Returns a function that drags the board by some pixels, as a player would."""
    screen = BattleScreen(app, battle, ["human", "human"])
    app.push(screen)
    for _ in range(3):
        app.step()
        app.step([pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)])
    assert screen.asking
    board = screen.theatre.board
    board.zoom(0)
    board.camera.zoom = 1
    board.camera.look_at(board.scene.layout.middle(screen.asking.question.mover.cells))
    x, y = board.rect.center

    def frame(across, down):
        events = [
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=2),
            pygame.Event(pygame.MOUSEMOTION, pos=(x - across, y - down), buttons=(0, 1, 0)),
        ]
        app.step(events)

    return frame, board.camera.middle


def pyscroll_frames(app, battle, path, start):
    data = pyscroll.TiledMapData(pytmx.load_pygame(str(path)))
    group = pyscroll.PyscrollGroup(pyscroll.BufferedRenderer(data, WINDOW), default_layer=1)
    for figure in battle.state.on_board():
        sprite = pygame.sprite.Sprite()
        sprite.image = miniature(figure, 0, (178, 42, 38), CELL)
        sprite.rect = sprite.image.get_rect(center=[(n + 0.5) * CELL for n in figure.at])
        group.add(sprite)
    middle = pygame.Vector2(start)

    def frame(across, down):
        middle.update(middle.x + across, middle.y + down)
        group.center(middle)
        group.draw(app.surface)
        app.window.flip()

    return frame


def milliseconds(work, *arguments):
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def report(name, times):
    mean, worst = statistics.mean(times), statistics.quantiles(times, n=100)[-1]
    print(f"{name:9} mean {mean:5.2f} ms, median {statistics.median(times):5.2f}, p99 {worst:5.2f}")


def measure(field):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SKIRMISH_HOME"] = folder
        path, app = big_map(Path(folder)), App(WINDOW)
        battle = big_battle(path, field)
        ours, start = our_frames(app, battle)
        for _ in range(60):
            app.step()
        idle = [milliseconds(app.step) for _ in range(FRAMES)]
        frames = {"skirmish": ours, "pyscroll": pyscroll_frames(app, battle, path, start)}
        times = {name: [] for name in frames}
        way = pygame.Vector2(SPEED)
        for _ in range(TURNS):
            for name, frame in frames.items():
                times[name] += [milliseconds(frame, *map(round, way)) for _ in range(FRAMES)]
            way.rotate_ip(90)
        app.quit()
        app.window.destroy()
    for name, taken in (*times.items(), ("idle", idle)):
        report(name, taken)
    ratio = statistics.mean(times["skirmish"]) / statistics.mean(times["pyscroll"])
    print(f"ratio of means {ratio:.2f}")


if __name__ == "__main__":
    for field in FIELDS:
        print(f"{FIGURES} figures within {field} x {field} cells")
        measure(field)
