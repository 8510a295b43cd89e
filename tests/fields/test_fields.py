from xml.etree.ElementTree import parse

import pytest

from skirmish.board import Size
from skirmish.campaign.fields import COUNTRIES, GRIDS, IDEAS, make_field
from skirmish.campaign.fields.designs import SCENERY
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CHANCES, DOOR, MARKS
from skirmish.campaign.fields.sketch import Plot
from skirmish.campaign.fields.tiling import PROPS
from skirmish.campaign.fields.zones import are_sound
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario import examine
from skirmish.resources import data_dir
from tests.fields.walking import out_of_reach

SIDES = {"sides": [{"figures": [{"profile": "orc"}]}] * 2}


def ground(board):
    return [(board.terrain(cell).cost, board.terrain(cell).height) for cell in board.all_cells()]


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("idea", IDEAS)
def test_a_large_base_can_walk_between_the_zones_of_every_idea(idea, grid):
    field = make_field(len(idea), grid=grid, idea=idea)
    zones, board = field.zones, field.board
    assert list(zones) == ["home", "far", "key", "flank", "exit", "stash"]
    assert out_of_reach(field, Size.LARGE) == []
    assert min(len(zones["home"]), len(zones["far"])) >= 11 + 4  # twelve figures, one large
    assert max(zones["home"]) < min(zones["key"]) and max(zones["key"]) < min(zones["far"])
    assert {column for column, _ in zones["exit"]} == {board.width - 1}
    assert {row for _, row in zones["flank"]} & {0, board.height - 1}
    assert len(zones["stash"]) >= 3


@pytest.mark.parametrize("idea", ["bridge", "gate", "ridge", "pit", "narrows"])
def test_a_way_is_widened_for_a_giant_and_for_nobody_smaller(idea):
    field, profiles = make_field(2, idea=idea), catalogue.profiles()
    assert field.opened_for([profiles["ogre"]]) is field
    assert set(out_of_reach(field.opened_for([profiles["giant"]]), Size.HUGE)) <= {"stash"}
    assert field == make_field(2, idea=idea)


def test_no_door_stands_without_its_walls():
    def doors(field):
        return {cell for cell, plot in field.sketch.plots.items() if plot.mark == DOOR}

    assert (7, 9) not in doors(make_field(500, country="crypt"))
    tomb = make_field(551, country="crypt")
    assert (8, 2) in doors(tomb) - doors(tomb.opened_for([catalogue.profiles()["giant"]]))


def test_a_map_that_only_small_bases_can_cross_is_unsound():
    field = make_field(1, grid="square", idea="hedge")
    sketch = field.sketch.copy()
    assert are_sound(sketch.board(), field.zones)
    taken = {cell for cells in field.zones.values() for cell in cells}
    column = next(x for x in range(6, 14) if taken.isdisjoint((x, y) for y in range(13)))
    sketch.lay({(column, row): Plot("#") for row in range(sketch.height) if row != 6})
    assert not are_sound(sketch.board(), field.zones)


@pytest.mark.parametrize(("seed", "country"), list(enumerate(COUNTRIES)))
def test_the_tiles_give_the_ground_that_was_planned_and_show_no_zone(seed, country):
    field = make_field(seed, grid=list(GRIDS)[seed % 2], country=country)
    checked = examine(field.document(SIDES))
    assert ground(checked.scenario.board) == ground(field.board)
    assert checked.scenario.art and not checked.scenario.zones and not checked.warnings


def test_naming_what_the_seed_chose_changes_nothing():
    field = make_field(5)
    assert make_field(5, grid=field.grid, country=field.country, idea=field.idea) == field
    assert make_field(6, grid=field.grid, country=field.country, idea=field.idea) != field


def test_luck_is_the_same_on_every_python():
    luck = Luck(1, "test")
    assert [luck.between(0, 99) for _ in range(4)] == [6, 62, 20, 7]


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"country": "dessert"}, 'Did you mean "desert"'),
        ({"grid": "round"}, "square"),
        ({"country": "crypt", "idea": "hedge"}, "Choose another: farmland"),
    ],
)
def test_what_cannot_be_made_is_refused(asked, told):
    with pytest.raises(SkirmishError, match=told):
        make_field(1, **asked)


def test_every_drawing_is_a_box_of_known_marks():
    groups = [idea.middles + idea.wings for idea in IDEAS.values()]
    for pieces in groups:
        assert len({piece.width for piece in pieces}) == 1
    for piece in (x for xs in [*groups, *(k.pieces for k in SCENERY.values())] for x in xs):
        assert {len(row) for row in [*piece.rows, *piece.heights]} == {piece.width}
        assert set("".join(piece.rows)) <= MARKS.keys() | CHANCES.keys()


def test_the_countries_use_every_idea_and_all_the_scenery():
    assert {idea for land in COUNTRIES.values() for idea in land.ideas} == IDEAS.keys()
    assert {kind for land in COUNTRIES.values() for kind in land.scenery} == SCENERY.keys()


def test_props_are_numbered_as_their_tileset_has_them():
    tiles = parse(data_dir("assets") / "tiles/square/props.tsx").iter("tile")
    kinds = {int(tile.get("id")): tile.get("type") for tile in tiles}
    assert all(kinds[number] == kind for kind, numbers in PROPS.items() for number in numbers)
