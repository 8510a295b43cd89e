"""A scenario comes out whole: named, equipped and deployed."""

from itertools import chain, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skirmish.board import Size
from skirmish.board.paths import routes
from skirmish.files.scenario import Document, examine, scenario_from
from skirmish.files.scenario.regions import Regions
from skirmish.model.body import Armour, Harness
from tests.scenario.samples import built, document, refusal, warnings_of


def names(scenario):
    return [placed.name for placed in scenario.figures]


def covered(scenario, side=None):
    characters = [placed for placed in scenario.figures if side in (None, placed.side)]
    return list(chain(*(scenario.board.grid.footprint(s.at, s.base) for s in characters)))


def test_unnamed_and_counted_figures_get_names():
    red = [{"profile": "orc", "count": 2}, {"name": "Guard", "count": 2}, {"profile": "duck"}]
    blue = [{"profile": "orc"}, {"name": "Guard 1"}]
    expected = ["Red orc 1", "Red orc 2", "Guard 2", "Guard 3", "Duck", "Blue orc", "Guard 1"]
    assert names(built(red, blue)) == expected


def test_health_follows_size_unless_it_is_set():
    red = [{"size": "large"}, {"profile": "swordsman", "size": "small"}, {"mount": "large"}]
    blue = [{"profile": "dwarf", "size": "medium"}]
    assert [each.character.health for each in built(red, blue).figures] == [14, 6, 8, 9]


def test_armour_by_part_changes_only_those_parts():
    character = built([{"profile": "swordsman", "armour": {"head": "plate"}}]).figures[0].character
    assert character.armour == Harness(Armour.PLATE, *[Armour.LEATHER] * 3)


def test_only_the_weapons_that_can_be_used_come_along():
    assert set(built([{"weapons": ["lance"]}]).weapons) == {"fists", "shield-rim", "lance", "spear"}


def test_a_definition_replaces_the_built_in_of_its_name_unless_it_is_like_it():
    profiles = {"knight": {"level": 2}, "orc": {"like": "orc", "level": 9}}
    scenario = built([{"profile": "knight"}], [{"profile": "orc"}], profiles=profiles)
    knight, orc = (placed.character for placed in scenario.figures)
    assert (knight.weapons, orc.weapons, orc.level) == ((), ("axe",), 9)


def test_a_preset_replaces_the_rules_and_an_option_changes_them():
    written = document(rules={"preset": "crt", "exhaustion": "die"})
    assert scenario_from(written, rules="cards").rules.exhaustion == "column"
    changed = scenario_from(written, rules={"glancing": "false"}).rules
    assert (changed.melee, changed.exhaustion, changed.glancing) == ("direct", "die", False)


def test_changes_reach_one_of_a_counted_group():
    written = document([{"profile": "orc", "count": 2}])
    scenario = scenario_from(written, changes={"orc 2": {"level": "7"}})
    assert [placed.character.level for placed in scenario.figures] == [2, 7, 1]
    assert 'Did you mean "level"' in refusal(scenario_from, written, changes={"Orc 1": {"lvel": 1}})


def test_sides_need_enemies():
    written = document()
    written["sides"][1]["team"] = "Red"
    assert "nobody to fight" in refusal(scenario_from, written)
    assert "two to four" in refusal(scenario_from, written | {"sides": written["sides"][:1]})


def test_sides_without_places_start_far_apart_on_connected_ground():
    scenario = built([{"count": 3}], [{"count": 3}], rows=["..#" + "." * 17] * 5)
    red, blue = covered(scenario, "red"), covered(scenario, "blue")
    assert min(column for column, _ in red + blue) > 2
    assert scenario.board.gap(red, blue) >= 12


def test_on_a_huge_board_they_start_near_enough_to_meet():
    scenario = built([{"count": 1000}], [{"count": 1000}], rows=["." * 400] * 400)
    assert len(set(covered(scenario))) == 2000
    first_red, first_blue = scenario.figures[0].at, scenario.figures[1000].at
    assert scenario.board.grid.distance(first_red, first_blue) == 60


def test_big_bases_start_where_they_can_walk_to_each_other():
    rows = ["...######......", "...............", "...######......", "#########......"]
    scenario = built([{"size": "large"}], [{"size": "large"}], rows=rows)
    one, other = scenario.figures
    assert other.at in routes(scenario.board, one.at, Size.LARGE, 99).cost


def test_a_zone_with_a_side_is_filled_first_and_overflows_nearby():
    zones = {"camp": {"from": [4, 2], "to": [5, 3], "side": "red"}}
    cells = covered(built([{"count": 5}], zones=zones), "red")
    assert set(cells[:4]) == set(product((4, 5), (2, 3)))
    assert cells[4] in set(product((3, 4, 5), (1, 2, 3)))


def test_mixed_sizes_stand_wholly_within_their_zone():
    zones = {"camp": {"from": [0, 0], "to": [4, 4], "side": "red"}}
    red = [{"size": "large"}, {"count": 2}, {"size": "large"}]
    cells = covered(built(red, zones=zones, rows=["." * 9] * 9), "red")
    assert set(cells) < set(product(range(5), range(5)))


def test_a_counted_group_gathers_round_its_cell():
    cells = covered(built([{"count": 4, "at": [0, 0]}]), "red")
    assert set(cells) == set(product((0, 1), (0, 1)))


def test_no_room_is_a_fault():
    assert "no room on the board for Ogre" in refusal(built, [{"profile": "ogre"}], rows=["...."])


@pytest.mark.parametrize(("rows", "parted"), [([".#", "#."], True), ([".#", ".."], False)])
def test_sides_that_cannot_meet_load_with_a_warning(rows, parted):
    warnings = warnings_of([{"at": [0, 0]}], [{"at": [1, 1]}], rows=rows)
    assert any("cannot reach each other" in warning for warning in warnings) is parted


def test_a_refusal_lists_the_warnings_too():
    written = document([{"at": [0, 0], "level": 0}], [{"at": [2, 0]}], rows=[".#."], rounds=5)
    written["sides"][0]["objectives"] = ["survive 6"]
    fault, parted, too_long = refusal(scenario_from, written).splitlines()
    assert "level" in fault
    assert parted.startswith("Warning: scenario: red and blue cannot reach each other")
    assert "the battle ends after 5" in too_long


def test_a_base_that_is_shut_in_by_its_size_gets_a_warning():
    rows = ["..#####...", "..........", "..#####..."]
    (warning,) = warnings_of([{"profile": "ogre", "at": [0, 0]}], [{"at": [9, 0]}], rows=rows)
    assert "Ogre" in warning


def test_a_zone_out_of_reach_gets_a_warning():
    written = document([{"at": [0, 0]}], [{"at": [1, 0]}], rows=["..#."])
    written["sides"][0]["objectives"] = ["hold keep 2"]
    written["zones"] = {"keep": {"cells": [[3, 0]]}}
    (warning,) = examine(Document(written)).warnings
    assert 'red cannot reach the zone "keep"' in warning


@given(
    st.lists(st.text(".....#", min_size=7, max_size=7), min_size=6, max_size=6),
    st.sampled_from([None, *product("xy", ("odd", "even"))]),
    st.sampled_from([Size.MEDIUM, Size.LARGE, Size.HUGE]),
)
def test_regions_agree_with_walking(rows, stagger, size):
    written = document(rows=[*rows, "......."])
    if stagger:
        written["board"] |= {"grid": "hex", "stagger": {"axis": stagger[0], "index": stagger[1]}}
    board = scenario_from(written).board
    regions = Regions(board)
    region_of = {cell: regions.region(cell, size) for cell in board.all_cells()}
    for cell, region in region_of.items():
        assert (region == 0) == (board.cost(cell, size) is None)
    for region, start in {region: cell for cell, region in region_of.items() if region}.items():
        walked = routes(board, start, size, 99).cost.keys()
        assert walked == {cell for cell in region_of if region_of[cell] == region}
