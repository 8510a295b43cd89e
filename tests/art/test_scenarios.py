"""The scenarios and maps that come with the game, and its Tiled project."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from skirmish import Battle, load_scenario
from skirmish.draw.miniatures import LOOKS
from skirmish.files import catalogue
from skirmish.files.definitions.profiles import HABIT
from skirmish.model.objectives import Goal
from skirmish.model.players import PLAYERS
from skirmish.resources import data_dir
from skirmish.rules.sight import cells_in_sight

MAPS = data_dir("maps")


@pytest.fixture(scope="module")
def scenarios():
    names = [name for name in catalogue.scenarios() if not name.startswith("lesson-")]
    return [load_scenario(name) for name in names]


def test_each_scenario_has_a_briefing_and_a_painted_map_of_its_own(scenarios):
    assert len({scenario.board.cells for scenario in scenarios}) == len(scenarios) >= 10
    assert all(scenario.briefing and scenario.art for scenario in scenarios)


def test_between_them_they_use_both_grids_every_preset_and_every_objective(scenarios):
    def systems(rules):
        return rules.initiative, rules.melee, rules.damage

    assert len({type(scenario.board.grid) for scenario in scenarios}) == 2
    assert {systems(s.rules) for s in scenarios} == set(map(systems, catalogue.presets().values()))
    sides = [side for scenario in scenarios for side in scenario.sides]
    assert {objective.kind for side in sides for objective in side.objectives} == set(Goal)


def test_the_tiled_project_offers_the_names_that_the_game_knows():
    project = json.loads((MAPS / "skirmish.tiled-project").read_text(encoding="utf-8"))
    offered = {kind["name"]: set(kind.get("values", ())) for kind in project["propertyTypes"]}
    assert offered["Profile"] == {"", *catalogue.profiles()}
    assert offered["Preset"] == {"", *catalogue.presets()}
    assert offered["Terrain"] == {"", *catalogue.terrains()}
    assert offered["Player"] == {"", *PLAYERS}
    assert offered["Look"] == {"", *LOOKS}
    assert offered["Habit"] == {"", *HABIT.choices}
    assert offered["Traits"] == set(catalogue.definitions().traits)
    assert offered["Spells"] == set(catalogue.definitions().spells)


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_starter_map_with_templates_dropped_on_it_is_a_whole_scenario(grid, tmp_path):
    shutil.copytree(MAPS / "templates", tmp_path / "templates")
    objects = "".join(
        f'<object id="{90 + n}" template="templates/{path.name}" x="{140 + n * 100}" y="400"/>'
        for n, path in enumerate(sorted((MAPS / "templates").glob("*.tx")))
    )
    text = (MAPS / "starters" / f"{grid}.tmx").read_text(encoding="utf-8")
    text = text.replace("../../assets", data_dir("assets").as_posix())
    text = text.replace("</map>", f'<objectgroup id="90" name="more">{objects}</objectgroup></map>')
    (tmp_path / "mine.tmx").write_text(text, encoding="utf-8")
    scenario = load_scenario(tmp_path / "mine.tmx")
    assert {side.name for side in scenario.sides} == {"red", "blue", "green", "gold"}
    assert {goal.kind for goal in scenario.side("red").objectives} >= {Goal.HOLD, Goal.ESCAPE}


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_tiled_offers_a_list_for_each_choice_in_a_starter(grid):
    types = {"profile": "Profile", "side": "Side", "objective": "Objective", "rules": "Preset"}
    entries = ElementTree.parse(MAPS / "starters" / f"{grid}.tmx").iter("property")
    found = {(entry.get("name"), entry.get("propertytype")) for entry in entries}
    assert {pair for pair in found if pair[0] in types} == set(types.items())


def test_the_crag_hides_the_goat_path_from_the_bows_that_cover_the_road():
    state = Battle(load_scenario("beacon"), seed=1).state
    bows = [figure for figure in state.on_board() if figure.side == "blue"]
    covered = frozenset().union(*(cells_in_sight(state, bow.cells, 12) for bow in bows))
    assert covered.isdisjoint((column, 1) for column in range(11))
    assert covered.issuperset((column, 9) for column in range(10, 14))


def test_tiled_shows_each_map_as_a_battle_and_each_sides_spawns_apart():
    for path in MAPS.rglob("*.tmx"):
        root = ElementTree.parse(path).getroot()
        spawns = root.findall(".//object[@type='spawn']")
        looks = {(s.find(".//property[@name='side']").get("value"), s.get("gid")) for s in spawns}
        assert root.get("class") == "battle"
        assert len(looks) == len(dict(looks)) == len({gid for _, gid in looks})
