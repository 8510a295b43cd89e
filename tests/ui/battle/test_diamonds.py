"""Battles on isometric and staggered maps, from the file to the window and the save."""

import json

import pytest

from skirmish import words
from skirmish.cli import main
from skirmish.cli.text.board import draw_board
from skirmish.cli.text.tags import Tags
from skirmish.draw.scene import picture
from skirmish.engine.battle import Battle
from skirmish.files.saves import read_record, save
from skirmish.files.scenario import examine, read_document
from skirmish.model.decisions import Kind
from skirmish.model.state import opening_state
from skirmish.rules.ranges import foes_near, gap
from tests.tiled.making import layer, pixels, tmx, write
from tests.tiled.test_diamonds import ISOMETRIC, STAGGERED, diamonds
from tests.ui.robot import battle_at

ROWS_STAGGERED = STAGGERED[2]
SCENARIO = """
map = "map.tmx"
[[sides]]
name = "red"
figures = [{{ name = "A", profile = "pikeman", at = [1, 1] }}]
[[sides]]
name = "blue"
figures = [{{ name = "z", profile = "peasant", at = {foe} }}]
"""


def scenario_of(folder, header, foe=(11, 19)):
    write(folder, tmx(diamonds(folder), layer([[1] * 12] * 20), size=(12, 20), **header))
    path = write(folder, SCENARIO.format(foe=list(foe)), "duel.toml")
    return examine(read_document(str(path))).scenario


@pytest.mark.parametrize("header", [ISOMETRIC, STAGGERED[1], ROWS_STAGGERED])
def test_a_click_near_a_diamonds_corner_moves_a_figure_there(player, tmp_path, header):
    screen = player.sit(Battle(scenario_of(tmp_path, header), 1))
    player.await_turn()
    (x, y), cell = player.at((2, 3)), screen.display.board.camera.cell
    player.click((round(x + 0.8 * cell), y))
    player.await_turn()
    assert battle_at(screen).state.figures["A"].at == (2, 3)


@pytest.mark.parametrize("header", [ISOMETRIC, STAGGERED[1]])
def test_a_save_keeps_the_grid_and_the_picture(tmp_path, header):
    scenario = scenario_of(tmp_path, header)
    save(Battle(scenario, 1), tmp_path / "duel.skirmish")
    saved = read_record(tmp_path / "duel.skirmish").scenario
    assert saved.board == scenario.board and saved.art.trimmed
    before, after = (pixels(picture(opening_state(x), (300, 200))) for x in (scenario, saved))
    assert (before == after).all()


def test_a_foe_within_reach_is_near_though_it_is_twice_as_many_rows_away(tmp_path):
    state = opening_state(scenario_of(tmp_path, ROWS_STAGGERED, foe=(1, 11)))
    pikeman, foe = state.figures.values()
    assert gap(state, pikeman, foe) == 4
    assert foes_near(state, pikeman) == [foe]


@pytest.mark.parametrize(
    ("header", "end", "way"),
    [
        (ISOMETRIC, (3, 2), "south-east"),
        (ISOMETRIC, (1, 1), "north"),
        (STAGGERED[0], (4, 2), "east"),
    ],
)
def test_the_compass_follows_the_picture(tmp_path, header, end, way):
    assert words.going(Kind.DODGE, scenario_of(tmp_path, header), (2, 2), end) == f"Dodge {way}"


@pytest.mark.parametrize(
    ("header", "stagger"), [(ISOMETRIC, None), (STAGGERED[1], {"axis": "x", "index": "even"})]
)
def test_check_counts_cells_as_tiled_does(tmp_path, capsys, header, stagger):
    scenario_of(tmp_path, header)
    assert main(["check", str(tmp_path / "duel.toml"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    wanted = {"grid": "square", "isometric": True, "stagger": stagger, "width": 12, "height": 20}
    assert found.items() >= wanted.items()


def test_the_terminal_shifts_staggered_rows(tmp_path):
    state = opening_state(scenario_of(tmp_path, ROWS_STAGGERED))
    lines = draw_board(state, Tags(state), 80, (0, 0)).plain.splitlines()
    assert lines[4].index(".") - lines[3].index(".") == 2
    assert "two rows apart" in lines[-1]
