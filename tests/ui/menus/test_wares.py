"""The builder says what each thing does, and deployment why a base cannot stand somewhere."""

import pytest
from msgspec.structs import replace

from skirmish.files import catalogue
from skirmish.files.warbands import Warband, points
from skirmish.model.character import Calling
from skirmish.model.state import opening_state
from skirmish.model.weapons import ShieldSize, Trait
from skirmish.ui.menus.deploy import DeployScreen
from skirmish.ui.menus.drops import drop_at
from skirmish.ui.menus.kit import KitDialog, summary
from skirmish.ui.menus.warband import WarbandScreen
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


def test_a_shield_tells_that_it_takes_a_hand_off_an_axe():
    axe, sword = (catalogue.weapons()[name] for name in ("axe", "sword"))
    extra = set(wares.shield(ShieldSize.SMALL, axe)) - set(wares.shield(ShieldSize.SMALL, sword))
    assert extra == {"With it, the axe has one hand, and so one damage die, not two."}


def test_the_list_names_a_class_that_weakens_a_figure():
    assert summary(catalogue.profiles()["elf-archer"]).startswith("Level 3 hybrid, skill 4")
    assert summary(catalogue.profiles()["archer"]).startswith("Level 2, skill 2")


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


def test_a_bow_gives_ranges_and_not_bands_and_an_archer_can_improve(robot):
    dialog = KitDialog(robot.app, catalogue.profiles()["archer"], 0, print)
    robot.app.push(dialog)
    robot.hover(("weapon", 0))
    proof = robot.proof()
    assert all(said in proof.text for said in ("up to 6 cells", "hits on 10+", "hits on 12+"))
    assert ("SR" in proof.text, proof.faults()) == (False, [])
    robot.click(("skill", "right"))
    assert dialog.character.skill_with("bow") == 4


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_fighter_becomes_a_caster_with_a_trait(robot, by_mouse):
    def press(id):
        robot.click(id) if by_mouse else (robot.tab_to(id), robot.press("return"))

    made = []
    robot.app.push(KitDialog(robot.app, RIDER, 0, made.append))
    press(("page", "spells"))
    press(("spells", "bolt"))
    assert "A fighter has no castings" in robot.proof().text
    for id in ("class", ("spells", "flame"), ("page", "traits"), ("traits", "nimble"), "done"):
        press(id)
    assert made == [replace(RIDER, calling=Calling.HYBRID, spells=("flame",), traits=("nimble",))]


@pytest.mark.parametrize("page", ["spells", "traits"])
def test_every_spell_and_trait_says_what_it_does_in_the_smallest_window(robot, page):
    robot.resize((1024, 640))
    robot.app.push(KitDialog(robot.app, catalogue.profiles()["wizard"], 0, print))
    robot.click(("page", page))
    for name, each in getattr(catalogue.definitions(), page).items():
        robot.hover((page, name))
        proof = robot.proof()
        assert (each.meaning[:20] in proof.text, proof.faults()) == (True, [])


def test_a_caster_made_a_fighter_forgets_its_spells(robot):
    made = []
    robot.app.push(KitDialog(robot.app, catalogue.profiles()["wizard"], 0, made.append))
    robot.click("class")
    robot.click("done")
    assert (made[0].calling, made[0].spells) == (Calling.FIGHTER, ())


def test_recruits_are_sifted_by_kind(robot):
    robot.app.push(WarbandScreen(robot.app, Warband("Few"), 120, 0, print))
    robot.click(("kind", "missiles"))
    proof = robot.proof()
    assert ("javelin ×3" in proof.text, "Peasant" in proof.text) == (True, False)
    assert proof.faults() == []
