"""The battle report, the review and the library."""

import os

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files import saves
from skirmish.lab.review import causes, retelling, telling
from skirmish.lab.review.swings import swings
from skirmish.ui.battle import BattleScreen
from skirmish.ui.library import LibraryScreen
from skirmish.ui.replay import ReplayScreen
from skirmish.ui.report import ReportScreen
from skirmish.ui.screen import Screen
from tests.rules.everything import everything
from tests.saves.battles import edit, finished, played, scrap
from tests.staging import random_play
from tests.ui.robot import SIZES, battle_at


def open_review(app, robot):
    robot.click("Review")
    while app.screen.busy:
        app.screen.update(0)
    app.draw()
    return app.screen.review


def legible(robot):
    proof = robot.proof()
    assert proof.faults() == []
    return " ".join(proof.text.split())


@pytest.fixture
def library(app):
    """Newest first: unfinished, finished, damaged."""
    saves.save(played(scrap(), answers=9), saves.path_for("Paused"))
    saves.save(finished(), saves.path_for("Won"))
    saves.path_for("Torn").write_text("PK")
    for age, name in enumerate(("Paused", "Won", "Torn")):
        os.utime(saves.path_for(name), (10**9 - age, 10**9 - age))
    app.push(LibraryScreen(app))
    return app.screen


@pytest.mark.parametrize("size", SIZES)
def test_the_report_and_the_review_say_what_happened_legibly(app, robot, size):
    battle = finished()
    app.push(ReportScreen(app, battle.record(), ask_name=print))
    robot.resize(size)
    assert words.result(battle.state, ["red"]) in legible(robot)
    review = open_review(app, robot)
    (costliest, *_) = app.screen.hindsight.regrets["red"]
    assert retelling.advice(costliest) in legible(robot)
    robot.press("2")
    assert telling.verdict(review, "red") in legible(robot)
    assert telling.expected(review.figures["A"]) in legible(robot)
    robot.press("3")
    assert "Best mix" in legible(robot)
    robot.press("4")
    assert causes.decided(review) in legible(robot)
    assert "Luck of the deal" in legible(robot)
    assert telling.face_down(review.upper_hands["red"]) in legible(robot)


def test_a_report_with_every_column_fits_the_smallest_window(app, robot):
    battle = Battle(everything(rounds=4), 4)
    for _ in random_play(battle, seed=1):
        pass
    app.push(ReportScreen(app, battle.record(), ask_name=print))
    robot.resize(SIZES[0])
    shown = legible(robot)
    assert all(heading in shown for heading in ("Shots", "Spells", "Felled"))


def test_a_battle_without_a_blow_has_a_review_too(app, robot):
    app.push(ReportScreen(app, Battle(scrap(), 1).record(), ask_name=print))
    open_review(app, robot)
    signs = ("no decision that can be judged", "All of Red", "no aim", "nobody is ahead")
    for tab, expected in zip("1234", signs, strict=True):
        robot.press(tab)
        assert expected in legible(robot)


def test_a_turning_point_opens_the_replay_there(app, robot):
    app.push(ReportScreen(app, finished().record(), ask_name=print))
    first = open_review(app, robot).turning_points()[0]
    robot.press("4")
    app.press(robot.control(("turning point", 1)))
    assert app.screen.playhead.moment == first.moment


def test_the_chart_tells_what_happened_and_opens_the_replay_there(app, robot):
    app.push(ReportScreen(app, finished().record(), ask_name=print))
    open_review(app, robot)
    screen = app.screen
    robot.hover("chart")
    by_mouse = screen.chances.chart.pointed
    assert retelling.shift(by_mouse, "red") in legible(robot)
    robot.tab_to("chart")
    robot.press("right")
    app.draw()
    by_keys = screen.chances.chart.pointed
    found = screen.hindsight.swings
    assert found.index(by_keys) > found.index(by_mouse)
    robot.press("return")
    assert app.screen.playhead.moment - by_keys.moment in (0, 1)  # it plays at once
    app.pop()
    robot.click("chart")
    assert app.screen.playhead.moment - by_mouse.moment in (0, 1)


@pytest.mark.parametrize("answers", [None, 40])
def test_play_on_asks_that_very_decision_with_the_true_cards(app, robot, answers):
    """The review of an unfinished battle sees only one side's cards. The new battle has all."""
    saves.save(played(scrap(), answers=answers), saves.path_for("Fought"))
    app.push(LibraryScreen(app))
    robot.press("w")
    open_review(app, robot)
    regrets = app.screen.hindsight.regrets["red"]
    robot.click(("decision", len(regrets)))
    robot.click("Play on")
    robot.click("Play")
    battle, wanted = battle_at(app.screen), regrets[-1].decision
    assert (battle.decision.kind, battle.decision.figure) == (wanted.kind, wanted.figure)
    assert first_discrepancy(battle.record()) is None
    assert app.screen.match.path != saves.path_for("Fought")


def test_a_review_that_is_left_early_goes_on_where_it_was(app, robot):
    record = finished().record()
    app.push(ReplayScreen(app, record))
    robot.click("Review")
    screen = app.screen
    app.pop()
    open_review(app, robot)
    assert app.screen is screen
    assert screen.hindsight.swings == list(swings(Timeline(record)))


def test_a_rematch_swaps_the_seats(app, robot):
    app.push(Screen(app))
    app.push(ReportScreen(app, finished().record(), ask_name=print))
    app.press(robot.control("Rematch"))
    assert [side.player for side in battle_at(app.screen).scenario.sides] == ["normal", "human"]


@pytest.mark.parametrize("size", SIZES)
def test_the_library_lists_each_save_legibly(library, robot, size):
    robot.resize(size)
    shown = legible(robot)
    won = f"won in round {finished().state.round}"
    assert all(part in shown for part in ("Paused", "unfinished", won, "2001", "does not open"))


@pytest.mark.parametrize(
    ("keys", "screen"),
    [
        (["return"], BattleScreen),
        (["w"], ReplayScreen),
        (["down", "return"], ReplayScreen),
        (["down", "r"], ReportScreen),
        (["down", "down", "w"], LibraryScreen),
    ],
)
def test_the_library_opens_what_is_chosen(library, app, robot, keys, screen):
    robot.press(*keys)
    assert type(app.screen) is screen


def test_the_library_names_and_deletes(library, robot):
    robot.press("n")
    robot.type("Mine")
    robot.press("return")
    assert "Mine" in library.chosen.name
    robot.press("d")
    robot.click("Cancel")
    for left in (["Won", "Torn"], ["Torn"], []):
        robot.press("d", "return")
        assert [entry.name for entry in saves.entries()] == left
    assert "No battles yet" in legible(robot)


def test_the_library_gives_its_size_and_clears_out_only_the_autosaves_asked_for(app, robot):
    autosaves = saves.library.autosave_folder()
    saves.save(finished(), saves.path_for("Named"))
    saves.save(finished(), autosaves / "over.skirmish")
    saves.save(played(scrap(), answers=3), autosaves / "paused.skirmish")
    app.push(LibraryScreen(app))
    total = sum(entry.size for entry in saves.entries())
    assert f"3 files, {total / 1000:.0f} kB in all" in legible(robot)
    for replies, left in (
        (("All of them: 2", "Keep them"), {"Named", "over", "paused"}),
        (("Finished ones: 1", "Delete"), {"Named", "paused"}),
        (("Delete",), {"Named"}),  # with one kind left, it does not ask which
    ):
        for name in ("Clear out", *replies):
            robot.click(name)
        assert {entry.name for entry in app.screen.entries.values()} == left
    assert robot.control("Clear out").refusal


def test_the_library_marks_a_save_that_is_damaged_behind_a_sound_header(app, robot):
    path = saves.path_for("Spoilt")
    saves.save(finished(), path)
    edit(path, "battle.json", lambda battle: battle.pop("actions"))
    app.push(LibraryScreen(app))
    robot.wait()
    robot.wait()
    assert "This file does not open" in robot.proof().text
    assert "won in round" not in robot.proof().text
