"""The builder says what each thing does, and deployment why a base cannot stand somewhere."""

import pytest
from msgspec.structs import replace

from skirmish.files import catalogue
from skirmish.files.warbands import points
from skirmish.model.state import opening_state
from skirmish.model.weapons import Trait
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.menus.drops import drop_at
from skirmish.ui.menus.kit import KitDialog
from skirmish.words import wares
from tests.scenario.samples import built

RIDER = replace(catalogue.profiles()["outrider"], weapons=("pike", "dagger"))
EXPLAINED = {
    "level": "Against level 1: strikes at 2:1",
    "skill": "It draws 2 cards",
    ("weapon", 0): "gap 5–8",
    ("weapon", 1): "Pointed",
    "shield": "no use while the pike",
    "armour": "1 column lower",
}


@pytest.mark.parametrize("by_mouse", [True, False])
def test_each_row_of_the_kit_says_what_it_does(robot, by_mouse):
    robot.app.push(KitDialog(robot.app, RIDER, 0, print))
    for row, said in EXPLAINED.items():
        (robot.hover if by_mouse else robot.tab_to)(row)
        proof = robot.proof()
        assert said in proof.text
        assert proof.faults() == []


def test_a_thing_costs_what_the_figure_would_save_without_it(robot):
    robot.app.push(KitDialog(robot.app, RIDER, 0, print))
    robot.hover(("weapon", 0))
    saved = points(RIDER) - points(replace(RIDER, weapons=("dagger",)))
    assert f"adds {saved} points" in robot.proof().text


def test_every_trait_is_put_in_words():
    sword = catalogue.weapons()["sword"]
    said = {wares.weapon(replace(sword, traits=(trait,)), RIDER)[-1] for trait in Trait}
    assert len(said) == len(Trait)


@pytest.fixture
def yard():
    red = [{"name": "Rider", "mount": "large", "at": [0, 0]}, {"name": "Odo", "at": [4, 3]}]
    return built(red, [{"name": "Foe", "at": [7, 3]}], rows=["...#....", *["........"] * 3])


@pytest.mark.parametrize(
    ("held", "cell", "reason"),
    [
        ("Rider", (1, 1), ""),
        ("Rider", (2, 0), "impassable ground (wall)"),
        ("Rider", (3, 2), "overlap Odo"),
        ("Rider", (0, 3), "off the board"),
        ("Rider", (5, 0), "outside the marked area"),
        ("Odo", (7, 3), "overlap Foe"),
        ("Odo", (1, 1), "cannot change places: Rider's base of 4 cells would be off the board"),
    ],
)
def test_a_drop_gives_the_true_reason(yard, held, cell, reason):
    state = opening_state(yard)
    area = frozenset((column, row) for column in range(6) for row in range(4)) - {(3, 0)}
    refusal = drop_at(state, state.figures[held], cell, area).refusal
    assert reason in refusal
    assert bool(refusal) == bool(reason)


def test_the_reason_shows_before_the_drop_and_escape_puts_the_figure_back(robot, yard):
    screen = DeployScreen(robot.app, yard, print)
    robot.app.push(screen)
    robot.wait()
    robot.press("return", "right", "right")
    assert "(wall)" in robot.proof().text
    robot.hover(screen.point_of((3, 2)))
    assert "overlap Odo" in robot.proof().text
    robot.press("escape")
    assert (robot.app.screen, screen.held) == (screen, None)
