from itertools import chain, islice

import pytest
from msgspec.structs import replace

from skirmish.board import Size
from skirmish.files import catalogue
from skirmish.files.scenario.quick import deployment_cells, quick_battle
from skirmish.files.scenario.regions import Regions
from skirmish.files.warbands import (
    BUDGETS,
    Warband,
    points,
    random_warband,
    read_warband,
    saved_warbands,
    write_warband,
)
from skirmish.model.body import Armour, Harness
from skirmish.model.character import WeaponSkill
from skirmish.model.habits import Habit
from skirmish.model.weapons import ShieldSize
from tests.scenario.samples import built, refusal, write_map

PROFILES = catalogue.profiles()
SWORDSMAN = PROFILES["swordsman"]
WATCH = Warband("Watch", (replace(SWORDSMAN, name="Odo"), PROFILES["ogre"], PROFILES["ogre"]))


@pytest.mark.parametrize(
    "better",
    [
        {"level": 4},
        {"skill": 4},
        {"health": 16},
        {"armour": Harness(*[Armour.MAIL] * 4)},
        {"shield": ShieldSize.LARGE, "level": 3},
    ],
)
def test_a_better_figure_costs_more(better):
    assert points(replace(SWORDSMAN, **better)) > points(SWORDSMAN) == 20


def test_a_scenarios_own_weapon_has_a_price():
    scenario = built([{"weapons": ["blade"]}], weapons={"blade": {"like": "sword"}})
    character = scenario.figures[0].character
    assert points(character, scenario) == points(replace(character, weapons=("sword",)))


@pytest.mark.parametrize("budget", BUDGETS)
def test_random_warbands_spend_nearly_all_of_the_budget(budget):
    warbands = [random_warband(budget, seed) for seed in range(12)]
    assert all(0.9 * budget <= warband.points <= budget for warband in warbands)
    assert len(set(warbands)) > 6
    assert warbands[0] == random_warband(budget, 0)


def test_random_warbands_are_mixed_varied_and_of_like_sizes():
    warbands = [random_warband(120, seed) for seed in range(40)]
    assert all(4 <= len(warband.figures) <= 8 for warband in warbands)
    assert all(len(set(warband.figures)) >= 3 for warband in warbands)
    assert len(set(warbands)) > 30


def test_a_budget_that_buys_nobody():
    assert "1 point buys nobody" in refusal(random_warband, 1, seed=0)


def test_a_warband_comes_back_from_its_file():
    odd = replace(PROFILES["lancer"], name='Zoë "\\" 🦆', mount=None, size=Size.SMALL, health=8)
    bare = replace(SWORDSMAN, profile=None, weapons=(), armour=Harness(head=Armour.PLATE))
    skills = (WeaponSkill("hand-axe", 1), WeaponSkill("sword", 5))
    trained = replace(SWORDSMAN, skills=skills, habit=Habit.AIMS_LOW)
    warband = replace(WATCH, figures=(*WATCH.figures, odd, bare, trained))
    path = write_warband(warband)
    assert (saved_warbands(), read_warband(path)) == ([path], warband)
    assert path.read_text(encoding="utf-8").startswith("format = 1\n")


def test_only_a_warband_of_the_same_name_is_saved_over(home):
    paths = [write_warband(replace(WATCH, name=name)) for name in ("../A b", "a-b", "../A b")]
    assert paths[0] == paths[2] != paths[1]
    assert all(path.parent == home / "warbands" for path in paths)


def test_faulty_warband_files(tmp_path):
    path = tmp_path / "watch.toml"
    path.write_text("format = 2\nbanners = 3")
    assert "newer release" in refusal(read_warband, path)
    path.write_text('format = 1\nfigures = [\n{ profile = "ork" }]')
    assert 'line 3, profile: unknown profile "ork"' in refusal(read_warband, path)
    assert "was not saved" in refusal(write_warband, WATCH, path / "inside.toml")


def test_a_warband_can_fight_itself_and_be_placed(tmp_path):
    yard = write_map(tmp_path, ["." * 14] * 8)
    scenario = quick_battle(yard, [WATCH, WATCH], rules="crt")
    red, blue = (deployment_cells(scenario, side) for side in ("red", "blue"))
    assert scenario.board.gap(list(red), list(blue)) >= 1
    taken = {c for s in scenario.figures for c in scenario.board.grid.footprint(s.at, s.base)}
    assert taken < red | blue
    cell = max(red - taken)
    placed = quick_battle(yard, [WATCH, WATCH], placements={"Odo (red)": cell})
    assert placed.figures[0].at == cell
    assert "off the board" in refusal(quick_battle, yard, [WATCH] * 2, None, {"Odo (red)": (99, 0)})


def test_a_quick_battle_on_a_built_in_map_with_four_sides():
    scenario = quick_battle("ford", [random_warband(60, seed) for seed in range(4)])
    assert scenario.teams == ("red", "blue", "green", "gold")


@pytest.mark.parametrize(
    "name", ["ford", "barrow-fen", "mine-gate", "harvest-field", "chapel", "arena", "troll-bridge"]
)
@pytest.mark.parametrize("sides", [3, 4])
def test_many_sides_start_apart_even_on_a_cramped_map_or_one_with_allies_together(name, sides):
    scenario = quick_battle(name, [Warband("Six", (SWORDSMAN,) * 6)] * sides)
    for side in scenario.sides:
        ours = [each.at for each in scenario.figures if each.side == side.name]
        near = set(chain(*islice(Regions(scenario.board).rings(ours), 3)))
        assert {each.side for each in scenario.figures if each.at in near} == {side.name}


def test_a_third_side_stands_aside_and_not_between_the_others():
    scenario = quick_battle("harvest-field", [Warband("One", (SWORDSMAN,))] * 3)
    assert scenario.figures[2].at[1] in (0, scenario.board.height - 1)


def test_no_side_forms_up_in_the_river():
    scenario = quick_battle("ford", [Warband("Six", (SWORDSMAN,) * 6)] * 4)
    assert "water" not in {scenario.board.terrain(each.at).name for each in scenario.figures}
