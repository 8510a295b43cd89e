from dataclasses import replace as changed
from functools import cache

import pytest
from msgspec.structs import replace

from skirmish import Battle, SkirmishError, load, save
from skirmish.board import Size
from skirmish.bots.driver import Driver
from skirmish.campaign.fields import make_field
from skirmish.campaign.missions import FINALE, MISSIONS, Force, mission_battle, mission_data
from skirmish.campaign.missions.any_map import ground_of
from skirmish.campaign.missions.forces import in_waves
from skirmish.files import catalogue
from skirmish.files.scenario import examine
from skirmish.files.scenario.quick import deployment_cells
from skirmish.files.scenario.regions import Regions
from skirmish.files.warbands import company_names, random_warband
from skirmish.model.character import WeaponSkill
from skirmish.model.effects import Enter
from skirmish.model.habits import Habit

EVERY = [*MISSIONS.values(), FINALE]
each_mission = pytest.mark.parametrize("mission", EVERY, ids=lambda mission: mission.name)
field = cache(lambda grid="square": make_field(3, grid=grid))


def force(name, *profiles):
    figures = (catalogue.profiles()[profile] for profile in profiles)
    return Force(name, [replace(x, id=f"{name}{n}") for n, x in enumerate(figures)])


def cast(scenario):
    effects = [step.effect for trigger in scenario.triggers for step in trigger.steps]
    late = [effect.placement for effect in effects if isinstance(effect, Enter)]
    return {each.character.id: each.character for each in (*scenario.figures, *late)}


OURS = force("red", "swordsman", "archer", "knight")
THEIRS = force("blue", "orc-chief", "ogre", *["orc"] * 6)


@each_mission
def test_a_mission_is_a_sound_scenario_that_names_its_place_and_captain(mission):
    checked = examine(field().document(mission_data(field(), mission, OURS, THEIRS, 1)))
    assert checked.warnings == ()
    assert all("{place}" in text and "{captain}" in text for text in mission.briefings)
    assert field().name in checked.scenario.briefing


@each_mission
@pytest.mark.parametrize(("ours", "theirs"), [(1, 1), (8, 14)])
def test_everyone_has_a_place_in_the_smallest_and_largest_forces(mission, ours, theirs):
    red, blue = force("red", *["knight"] * ours), force("blue", *["ogre"] * theirs)
    scenario = mission_battle(field("hex"), mission, red, blue, 1)
    assert cast(scenario).keys() - {"ward"} == {x.id for x in (*red.figures, *blue.figures)}
    assert "blue0" in [placed.character.id for placed in scenario.figures]
    for placed in scenario.figures:
        base = scenario.board.grid.footprint(placed.at, placed.base)
        assert deployment_cells(scenario, placed.side).issuperset(base)
    assert deployment_cells(scenario, "red").isdisjoint(deployment_cells(scenario, "blue"))


def test_a_giant_has_a_way_to_its_enemy():
    gate = make_field(1, idea="gate", grid="square")
    scenario = mission_battle(gate, MISSIONS["rout"], *(force(x, "giant") for x in "ab"), 1)
    regions = Regions(scenario.board)
    assert len({regions.region(placed.at, Size.HUGE) for placed in scenario.figures}) == 1


def test_characters_arrive_exactly_as_given():
    built_in = catalogue.definitions()
    limp = replace(built_in.traits["craven"], name="limp")
    known = changed(built_in, traits={**built_in.traits, "limp": limp})
    veteran = replace(
        OURS.figures[0],
        name="all  {of} us",
        wounds=3,
        traits=("limp",),
        skills=(WeaponSkill("bill", 5),),
        habit=Habit.AIMS_LOW,
    )
    orcs = [replace(orc, name=f"Orc {orc.id}", traits=("limp",)) for orc in THEIRS.figures]
    forces = Force("The Greys", [veteran]), Force("the greys", orcs)
    scenario = mission_battle(field(), MISSIONS["ambush"], *forces, 1, known=known)
    assert cast(scenario) == {each.id: each for each in (veteran, *orcs)}
    assert len(scenario.figures) < 1 + len(orcs)
    assert scenario.traits["limp"] == limp


def test_names_and_ids_that_clash_are_told_apart():
    twin = replace(OURS.figures[0], name="Odo", id="ward")
    scenario = mission_battle(
        field(), MISSIONS["escort"], Force("red", [twin]), Force("blue", [twin]), 1
    )
    ours, ward, captain = (placed.character for placed in scenario.figures)
    assert (ours, captain.name) == (twin, "Odo 2")
    assert len({ours.id, ward.id, captain.id}) == 3


def test_the_same_arguments_give_the_same_battle():
    first, again = (mission_battle(field(), FINALE, OURS, THEIRS, 1) for _ in range(2))
    assert first == again
    assert first != mission_battle(field(), FINALE, OURS, THEIRS, 2)


def test_a_figure_starts_where_its_player_chose_and_a_friend_stands_aside():
    mission = MISSIONS["rout"]
    usual = mission_battle(field(), mission, OURS, THEIRS, 1)
    archers_cell, enemys_cell = usual.figures[1].at, usual.figures[-1].at
    moved = mission_battle(field(), mission, changed(OURS, cells={"red0": archers_cell}), THEIRS, 1)
    assert moved.figures[0].at == archers_cell
    assert moved.figures[2:] == usual.figures[2:]
    assert moved.zones == usual.zones
    with pytest.raises(SkirmishError, match="Swordsman cannot start at"):
        mission_battle(field(), mission, changed(OURS, cells={"red0": enemys_cell}), THEIRS, 1)


def test_a_briefing_foretells_only_those_who_will_come():
    many, alone = (
        mission_battle(field(), MISSIONS["rout"], OURS, theirs, 1).briefing
        for theirs in (THEIRS, force("blue", "ogre"))
    )
    assert ("flank" in many, "flank" in alone) == (True, False)


def test_waves_take_their_shares_and_never_the_captain():
    assert [len(wave) for wave in in_waves(range(10), [0.3, 0.2])] == [5, 3, 2]
    assert in_waves(["captain"], [0.9]) == [["captain"], []]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_the_finales_pits_cut_nobody_off(grid):
    scenario = mission_battle(field(grid), FINALE, OURS, THEIRS, 1)
    pits = scenario.zones["mines"]
    before = scenario.board.with_doors_open
    after = before.with_terrain(pits, catalogue.terrains()["chasm"])
    assert len(pits) >= 3
    assert Regions(after).largest(Size.MEDIUM)[0] == Regions(before).largest()[0] - len(pits)


def test_a_mission_is_fought_to_its_end_and_saved(tmp_path):
    ours, theirs = force("red", "veteran", "veteran"), force("blue", *["goblin"] * 4)
    battle = Battle(mission_battle(field(), MISSIONS["ambush"], ours, theirs, 1), seed=1)
    Driver(battle).run()
    assert {"red0", "red1"} & {each.id for each in battle.result.survivors}
    save(battle, tmp_path / "ambush.skirmish")
    assert load(tmp_path / "ambush.skirmish").result == battle.result


def test_a_map_that_was_not_made_for_missions_gets_its_sites():
    ground = ground_of(catalogue.maps()["ford"], "the ford")
    data = mission_data(ground, MISSIONS["fetch"], OURS, THEIRS, 1)
    checked = examine(ground.document(data))
    assert (checked.warnings, len(checked.scenario.prizes)) == ((), 3)


def test_a_random_warband_comes_from_the_company_that_is_asked_for():
    assert [random_warband(60, 1, company=x).name for x in company_names()] == [*company_names()]
    with pytest.raises(SkirmishError, match="Orc raiders"):
        random_warband(60, 1, company="orc riders")
