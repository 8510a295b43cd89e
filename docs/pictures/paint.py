"""Paints the rulebook's pictures with the game's own drawing: `python docs/pictures/paint.py`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import pygame
from PIL import Image
from pygame import Rect, Surface

from skirmish.draw import palette, props, text
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import Marks
from skirmish.draw.scene import Scene
from skirmish.files.scenario import scenario_from
from skirmish.model.body import Part
from skirmish.model.state import State, opening_state
from skirmish.rules.melee.cards import KEPT_DIE
from skirmish.rules.movement import Engaged, walk

CAPTION = 34  # the height of the strip under a panel
COLOURS = 256
GRID, CLEAR = (20, 40, 10, 70), (0, 0, 0, 0)

SWORD, SPEAR = "swordsman", "spearman"


def staged(rows: str, grid: str = "square", **figures: str) -> State:
    """Each letter in the rows is a figure with that profile: capitals are red, the rest blue."""
    lines = rows.split()
    places = {mark: [x, y] for y, line in enumerate(lines) for x, mark in enumerate(line)}
    armies: dict[str, list[dict[str, Any]]] = {"red": [], "blue": []}
    for name, profile in figures.items():
        figure = {"name": name, "profile": profile, "at": places[name]}
        armies["red" if name.isupper() else "blue"].append(figure)
    ground = ["".join("." if mark.isalpha() else mark for mark in line) for line in lines]
    sides = [{"name": side, "figures": army} for side, army in armies.items()]
    return opening_state(scenario_from({"board": {"grid": grid, "rows": ground}, "sides": sides}))


def blank(caption: str, size: tuple[int, int]) -> Surface:
    width, height = size
    surface = Surface((width, height + CAPTION))
    surface.fill(palette.TABLE)
    strip = Rect(0, height, width, CAPTION - 6)
    text.write(surface, caption, strip, text.Style(17, palette.TEXT), "centre")
    return surface


def panel(caption: str, size: tuple[int, int], state: State, **marks: Any) -> Surface:
    surface, scene = blank(caption, size), Scene(state.scenario)
    camera = Camera(scene.layout)
    camera.fit(size)
    shown = Marks(**marks, pointed=marks.get("selected"))
    scene.draw(surface.subsurface((0, 0), size), state, camera, shown)
    if "rings" in marks:  # a grid would hide their outlines
        return surface
    grid = Surface(size, pygame.SRCALPHA)
    for cell in state.scenario.board.all_cells():
        corners = [camera.project(corner) for corner in scene.layout.outline(cell)]
        pygame.draw.polygon(grid, GRID, corners, width=1)
    for figure in state.on_board():  # no lines across the miniatures
        middle = camera.project(scene.layout.middle(figure.cells))
        pygame.draw.circle(grid, CLEAR, middle, camera.cell * 0.6 * len(figure.cells) ** 0.5)
    surface.blit(grid)
    return surface


def bases() -> list[Surface]:
    figures = {"A": "dwarf", "B": SWORD, "C": "ogre", "d": "giant"}
    squares = staged("............. A.B.C.....d.. ............. .............", **figures)
    hexes = staged("............. A.B.C........ ...........d. .............", "hex", **figures)
    return [
        panel("Small, medium, large and huge", (440, 160), squares),
        panel("The same on hexes", (440, 160), hexes),
    ]


def bands() -> list[Surface]:
    field = ["." * 9] * 3
    sword = staged(" ".join([*field, ".A.e.....", *field]), A=SWORD, e="goblin")
    ogre = staged(" ".join([*field, "e...A....", *field]), A="dwarf-spearman", e="ogre")
    return [
        panel("A sword is at its best at MR", (400, 320), sword, rings=sword.figures["A"]),
        panel("An ogre's bands are twice as deep", (400, 320), ogre, rings=ogre.figures["e"]),
    ]


def doorway() -> list[Surface]:
    orcs = dict.fromkeys("bcd", "orc")
    state = staged("..#b. ..Ac. ..#d.", A="hero", **orcs)
    return [panel("Only the middle orc has a line", (360, 230), state, selected="A")]


def moving() -> list[Surface]:
    state = staged(".,,...... .,....... A.....e.. ..~~..... ..~~.....", A=SWORD, e="orc")
    mover = state.figures["A"]
    ends, engaged = frozenset(walk(state, mover).ends), Engaged(state, mover, state.enemies(mover))
    stops = frozenset(cell for cell in ends if cell in engaged)
    caption = "The move ends on any hatched cell"
    return [panel(caption, (480, 280), state, selected="A", moves=ends - stops, stops=stops)]


def reach() -> list[Surface]:
    figures = {"A": SWORD, "e": SPEAR}
    return [
        panel(
            "At bay: the sword cannot strike",
            (400, 170),
            staged("..... A..e.", **figures),
            selected="A",
        ),
        panel(
            "Inside: the spear cannot block",
            (400, 170),
            staged("..... .A.e.", **figures),
            selected="A",
        ),
    ]


def flanks() -> list[Surface]:
    figures = {"A": SWORD, "b": "orc", "c": "orc"}
    alone = staged("...b. .A... ...c.", **figures)
    covered = staged(".A.b. ..... .B.c.", B=SWORD, **figures)
    return [
        panel("Outnumbered: each orc helps the other", (400, 220), alone, selected="A"),
        panel("With a friend, both flanks are covered", (400, 220), covered, selected="A"),
    ]


def zones() -> list[Surface]:
    faces, die, height = (2, 4, 5), 46, 210
    panels = []
    for zone, dice in KEPT_DIE.items():
        read = dice.read(faces)
        part = list(Part)[read - 1]
        surface = blank(
            f"{zone.capitalize()} reads {read}: {part.replace('-', ' ')}", (266, height)
        )
        for row, face in enumerate(faces):
            picture = props.die(6, face, die, lit=face == read, dim=face != read)
            surface.blit(picture, picture.get_rect(center=(64, 48 + row * (die + 14))))
        surface.blit(props.body(height - 24, lit=(part,)), (112, 16))
        panels.append(surface)
    return panels


def save(name: str, panels: Sequence[Surface]) -> None:
    character = Surface((sum(each.width for each in panels), panels[0].height))
    for number, each in enumerate(panels):
        character.blit(each, (number * each.width, 0))
    image = Image.frombytes("RGB", character.size, pygame.image.tobytes(character, "RGB"))
    small = image.quantize(COLOURS, Image.Quantize.FASTOCTREE)
    small.save(Path(__file__).with_name(f"rules-{name}.png"), optimize=True)


PICTURES: tuple[Callable[[], list[Surface]], ...] = (
    bases,
    bands,
    doorway,
    moving,
    reach,
    flanks,
    zones,
)

if __name__ == "__main__":
    for paint in PICTURES:
        save(paint.__name__, paint())
