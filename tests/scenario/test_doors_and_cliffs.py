"""Deployment and reachability on boards with doors and heights."""

import pytest

from skirmish import SkirmishError
from skirmish.files.scenario import scenario_from
from skirmish.files.scenario.assembly import examine
from skirmish.files.scenario.document import Document


def written(picture, red=None, blue=None, **more):
    sides = [{"figures": [{"profile": "swordsman"} | (keys or {})]} for keys in (red, blue)]
    return {"board": {"rows": picture.split()}, "sides": sides} | more


def columns(scenario, side):
    return {placed.at[0] for placed in scenario.figures if placed.side == side}


@pytest.mark.parametrize(("row", "parted"), [("..D..", False), (".121.", False), ("..2..", True)])
def test_a_cliff_parts_the_sides_and_a_door_does_not(row, parted):
    warnings = examine(Document(written(row, {"at": [0, 0]}, {"at": [4, 0]}))).warnings
    assert any("cannot reach each other" in warning for warning in warnings) == parted


def test_nobody_starts_in_a_closet():
    scenario = scenario_from(written(".#........#. .D........D. .#........#.", *[{"count": 3}] * 2))
    assert columns(scenario, "red") | columns(scenario, "blue") <= set(range(2, 10))


def test_sides_take_a_room_each_where_no_room_has_most_of_the_ground():
    scenario = scenario_from(written("...#... ...D... ...#...", *[{"count": 8}] * 2))
    rooms = sorted(sorted(columns(scenario, side)) for side in ("red", "blue"))
    assert rooms == [[0, 1, 2], [4, 5, 6]]


@pytest.mark.parametrize(("count", "used"), [(5, {0, 1, 2, 3, 4}), (6, {0, 1, 2, 3, 4, 6})])
def test_a_side_spills_through_a_door_only_when_its_room_is_full(count, used):
    data = written(".....D....", {"count": count}, {"at": [9, 0]})
    data["zones"] = {"camp": {"cells": [[4, 0]], "side": "red"}}
    assert columns(scenario_from(data), "red") == used


def test_a_big_base_may_not_be_set_across_a_cliff():
    with pytest.raises(SkirmishError, match="lies across a cliff"):
        scenario_from(written(".2... .2...", {"profile": "ogre", "at": [0, 0]}))


def test_a_scenarios_own_door_and_marks_win():
    own = {"terrains": {"door": {"cost": 3}}, "legend": {"1": "water", "x": "door"}}
    board = scenario_from(written("..1x..", **own)).board
    assert board.terrain((2, 0)).unstable and not board.terrain((3, 0)).door
