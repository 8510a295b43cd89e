"""A corpus of maps with known answers, where the checkout has one beside it."""

import csv
import json
from pathlib import Path

import msgspec
import pytest

from skirmish.board import HexGrid
from skirmish.draw.ground import map_picture
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.tiled import read_map
from skirmish.model.art import MapArt
from tests.tiled.making import TERRAINS, agreement

CORPUS = Path(__file__).parents[3] / "shared" / "tiled"
MAPS = sorted(
    path
    for suffix in MAP_SUFFIXES
    for path in CORPUS.rglob(f"*{suffix}")
    if path.with_suffix(".expected.json").exists()
)
pytestmark = pytest.mark.skipif(not MAPS, reason="no corpus of maps")


def expected_grids(folder):
    table = folder / "stagger.tsv"
    rows = csv.DictReader(table.read_text().splitlines() if table.exists() else [], delimiter="\t")
    return {row["map"]: HexGrid(row["axis"], row["index_of_used_area"]) for row in rows}


@pytest.mark.parametrize("path", MAPS, ids=lambda path: path.name)
def test_a_map_gives_its_known_answer(path):
    loaded = read_map(path, terrains=TERRAINS)
    board = loaded.board
    found = {
        "grid": "hex" if isinstance(board.grid, HexGrid) else "square",
        "width": board.width,
        "height": board.height,
        "terrain": [
            [board.terrain((column, row)).name for column in range(board.width)]
            for row in range(board.height)
        ],
        "spawns": [{"side": spawn.side, "cell": list(spawn.cell)} for spawn in loaded.spawns],
    }
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    assert {key: found[key] for key in expected} == expected
    if grid := expected_grids(path.parent).get(path.name):
        assert board.grid == grid
    assert bool(loaded.warnings) == ("missing-image" in path.name)


@pytest.mark.parametrize("path", [p for p in MAPS if "public" in p.parts], ids=lambda p: p.name)
def test_saved_art_draws_as_tiled_drew_it(path):
    loaded = read_map(path, terrains=TERRAINS)
    art = msgspec.json.decode(msgspec.json.encode(loaded.art), type=MapArt)
    assert art == loaded.art
    assert agreement(map_picture(loaded.board, art), path.with_suffix(".png")) >= 0.999


def test_the_isometric_map_draws_as_tiled_drew_it():
    path = next(CORPUS.rglob("isometric*.tmx"))
    loaded = read_map(path, terrains=TERRAINS)
    assert agreement(map_picture(loaded.board, loaded.art), path.with_suffix(".png")) >= 0.999
