"""The replay viewer."""

import sys
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

import skirmish.rules
from skirmish import Battle, words
from skirmish.draw import palette
from skirmish.draw.film import still
from skirmish.engine.verify import first_discrepancy
from skirmish.files import saves
from skirmish.files.scenario import load_scenario
from skirmish.model.apply import apply
from skirmish.model.cards import HIDDEN
from skirmish.model.events import Landed, ZoneHeld
from skirmish.model.figure import Fate
from skirmish.rules import damage
from skirmish.rules.acts import Hold
from skirmish.ui.battle import BattleScreen
from skirmish.ui.library import LibraryScreen
from skirmish.ui.replay import ReplayScreen
from skirmish.ui.screen import Screen
from tests.saves.battles import PRESETS, finished, played, saved, scrap
from tests.saves.make_fixtures import write_map
from tests.staging import scenario_on
from tests.ui.robot import SIZES, battle_at

SCENARIO = """
map = "brook.tmx"
rules = { preset = "crt", table = "table.toml" }
weapons.flail = { like = "mace", bands = { MR = "ideal" } }
sides = [
  { name = "red", figures = [{ name = "Ann", weapons = ["flail"], at = [0, 1] }] },
  { name = "blue", figures = [{ name = "Bob", weapons = ["flail"], at = [4, 1] }] },
]
"""


def watch(app, record):
    """Paused at the start."""
    app.push(ReplayScreen(app, record))
    app.screen.playhead.seek(0)
    return app.screen


@pytest.fixture
def viewer(app):
    return watch(app, finished().record())


def test_it_plays_to_the_end_and_stops(viewer, robot):
    robot.press("x", "x", "x", "x", "x", "space")
    assert (viewer.playhead.speed, viewer.playhead.playing) == (16, True)
    for _ in range(3 * viewer.timeline.length):
        viewer.update(1)
    assert viewer.display.state == finished().state
    assert not viewer.playhead.playing
    assert not viewer.update(1), "at rest, it asks for no frames"


def test_it_steps_by_action_and_by_round_both_ways(viewer, robot):
    timeline, starts = viewer.timeline, viewer.timeline.round_starts
    for press, moment in (
        (lambda: robot.press("]", "]"), starts[1]),
        (lambda: robot.press(".", "."), starts[1] + 2),
        (lambda: robot.press("left"), starts[1] + 1),
        (lambda: robot.click("Back one round"), starts[1]),
        (lambda: robot.click("Back one action"), starts[1] - 1),
        (lambda: robot.press("end", "."), timeline.length),
        (lambda: robot.press("home", ","), 0),
    ):
        press()
        robot.wait(60)
        assert viewer.playhead.moment == moment
        assert viewer.display.state == timeline.state_at(moment)


def test_the_timeline_drags_and_its_casualties_can_be_clicked(viewer, robot):
    y = robot.control("timeline").rect.bottom - 10
    robot.send(pygame.MOUSEBUTTONDOWN, pos=(viewer.track.across(3), y), button=1)
    robot.send(pygame.MOUSEMOTION, pos=(viewer.track.across(20), 0), rel=(0, 0), buttons=(1, 0, 0))
    assert viewer.playhead.moment == 20
    robot.send(pygame.MOUSEBUTTONUP, pos=(0, 0), button=1)
    fall = viewer.timeline.casualties[-1]
    robot.click(("fall", fall.figure))
    assert viewer.playhead.moment == fall.moment
    assert viewer.display.state.figures[fall.figure].fate == "out"


def test_a_log_line_jumps_to_its_action_back_or_ahead(viewer, robot):
    journal = viewer.display.log.journal
    robot.press("]", "]")
    told = journal.told_by(viewer.display.log.position)
    for index in (told, told - 2):
        robot.click(("log", index))
        actions = viewer.timeline.actions[: viewer.playhead.moment]
        end = sum(map(len, actions))
        assert end - len(actions[-1]) <= journal.entries[index].start < end


def test_one_sides_view_hides_the_others_lower_cards(viewer, robot):
    def hidden_from_view():
        figures = viewer.display.state.figures.values()
        return {figure.side for figure in figures if HIDDEN in figure.standing.cards}

    robot.press("]")
    seen = []
    for _ in range(3):
        robot.press("v")
        seen.append(hidden_from_view())
    assert seen == [{"blue"}, {"red"}, set()]


@pytest.mark.parametrize("preset", PRESETS)
def test_watching_calls_no_rule(app, tmp_path, preset):
    path, called = saved(played(scrap(preset), answers=24), tmp_path), set()
    rules = str(Path(skirmish.rules.__file__).parent)

    def note(frame, event, argument):
        if frame.f_code.co_filename.startswith(rules):
            called.add(frame.f_code.co_name)

    sys.setprofile(note)
    try:
        viewer = watch(app, saves.read_record(path))
        while not viewer.playhead.at_the_end:
            viewer.playhead.step_on()
            app.step(seconds=60)
    finally:
        sys.setprofile(None)
    assert called <= {"decode_option", "initiative_of", "melee_of"}, "these only look in a table"


def test_a_replay_outlasts_changes_to_weapons_table_and_rules_and_the_loss_of_its_map(
    app, tmp_path, monkeypatch
):
    def as_shown():
        viewer = watch(app, saves.read_record(path))
        states = [viewer.timeline.state_at(n) for n in range(viewer.timeline.length + 1)]
        picture = pygame.image.tobytes(still(states[-1], (300, 200)), "RGB")
        return states, viewer.display.log.journal.entries, picture

    write_map(tmp_path)
    (tmp_path / "brook.toml").write_text(SCENARIO)
    (tmp_path / "table.toml").write_text('columns = { "1:1" = "- S S W W X" }')
    scenario = load_scenario(tmp_path / "brook.toml")
    path = saved(played(scenario), tmp_path)
    before = as_shown()

    (tmp_path / "brook.toml").write_text(SCENARIO.replace("MR", "SR"))
    (tmp_path / "table.toml").write_text('columns = { "1:1" = "K K K K K K" }')
    changed = load_scenario(tmp_path / "brook.toml")
    assert changed.weapons != scenario.weapons and changed.rules.table != scenario.rules.table
    monkeypatch.setitem(damage.SYSTEMS, "crt", damage.SYSTEMS["crt"]._replace(damage=lambda *_: 0))
    for name in ("brook.tmx", "ground.png"):
        (tmp_path / name).unlink()

    assert first_discrepancy(saves.read_record(path)), "the changed rule would give another battle"
    assert as_shown() == before


@pytest.mark.parametrize("new_dice", [False, True])
def test_playing_on_takes_any_seat_and_leaves_the_original(app, robot, tmp_path, new_dice):
    path = saved(finished(), tmp_path)
    original = path.read_bytes()
    app.push(Screen(app))
    viewer = watch(app, saves.read_record(path))
    robot.press("]", "]", "v", "v", "p")
    if new_dice:
        robot.click("Dice")
    app.press(robot.control("Play"))
    assert isinstance(app.screen, BattleScreen)
    record, moment = battle_at(app.screen).record(), viewer.playhead.moment
    assert [side.player for side in record.scenario.sides] == ["normal", "human"]
    assert record.actions[:moment] == finished().record().actions[:moment]
    assert list(record.reseeds) == [moment] * new_dice
    app.quit()
    assert path.read_bytes() == original


def test_there_is_no_playing_on_from_the_end(viewer, app, robot):
    robot.press("end", "p")
    assert app.screen is viewer


def test_there_is_no_playing_on_past_the_last_question(viewer, app, robot):
    viewer.playhead.seek(viewer.timeline.length - 1)
    robot.press("p")
    robot.click("Play")
    assert "nothing left to decide" in app.screen.message
    assert not any(isinstance(screen, BattleScreen) for screen in app.screens)


def test_exporting_writes_into_the_user_folder(viewer, app, robot, home):
    robot.press("ctrl+e")
    robot.click("A chronicle")
    app.replace(ReplayScreen(app, finished().record()))  # the news outlasts its viewer
    robot.finish_jobs()
    (story,) = (home / "exports").iterdir()
    assert story.name in app.screen.message
    assert "## Round 1" in story.read_text("utf-8")


@pytest.mark.parametrize("size", SIZES)
def test_no_text_is_clipped(app, robot, size):
    record = finished().record()
    watch(app, replace(record, scenario=replace(record.scenario, title="A long title " * 9)))
    robot.resize(size)
    for keys in (("end", "v"), ("[", "p")):
        robot.press(*keys)
        assert robot.proof().faults() == []


@pytest.mark.parametrize("preset", PRESETS)
def test_each_log_line_leads_to_the_action_that_it_tells_of(app, preset):
    viewer = watch(app, finished(preset).record())
    moments = []
    for entry in viewer.display.log.journal.entries:
        viewer.playhead.seek_event(entry.start)
        moments.append(viewer.playhead.moment)
    steps = viewer.timeline.steps()
    assert moments == [n + 1 for n, state, events in steps for _ in words.narrate(events, state)]


@pytest.mark.parametrize(("answers", "side"), [(9, "red"), (None, None)])
def test_a_battle_that_goes_on_opens_without_the_computers_secrets(app, answers, side):
    scenario = scrap().seated(["human", "normal"])
    assert watch(app, played(scenario, answers=answers).record()).playhead.side == side


def test_the_key_that_opened_the_viewer_does_not_repeat_in_it(app, robot):
    saves.save(finished(), saves.path_for("Seen"))
    app.push(LibraryScreen(app))
    robot.wait()
    for _ in range(3):
        robot.send(pygame.KEYDOWN, key=pygame.K_w, mod=0, unicode="w", scancode=0)
    app.screen.playhead.seek(0)
    camera = app.screen.display.board.camera
    assert camera.middle == pytest.approx([side / 2 for side in camera.layout.size], abs=1)


def test_a_hot_seat_battle_that_goes_on_opens_with_nobodys_secrets(app, robot):
    scenario = scrap().seated(["human", "human"])
    viewer = watch(app, played(scenario, answers=3).record())
    viewer.playhead.seek(viewer.timeline.length)
    hands = [figure.standing.cards for figure in viewer.display.state.figures.values()]
    assert {card for hand in hands for card in hand[1:]} == {HIDDEN}
    assert "As an onlooker" in robot.proof().text
    robot.click("Play on")
    robot.click("Play")
    assert isinstance(app.screen, BattleScreen)


@pytest.mark.parametrize("players", [("human", "normal"), ("human", "human"), ("easy", "easy")])
def test_no_point_of_view_shows_an_opponents_cards_while_the_battle_goes_on(app, robot, players):
    viewer = watch(app, played(scrap().seated(players), answers=3).record())
    robot.press("end")
    for _ in range(4):
        robot.press("v")
        blue = [each for each in viewer.display.state.figures.values() if each.side == "blue"]
        assert {card for figure in blue for card in figure.standing.cards[1:]} == {HIDDEN}


def test_the_panel_shows_a_figure_at_every_moment(viewer):
    for moment in range(viewer.timeline.length + 1):
        viewer.playhead.seek(moment)
        assert viewer.display.subject or viewer.display.state.waiting


def test_it_counts_the_fallen_and_the_rounds_held(app, robot):
    record = finished().record()
    watch(app, record)
    robot.press("end")
    for side in record.scenario.sides:
        fates = [each.fate for each in finished().state.figures.values() if each.side == side.name]
        assert f"Rout the enemy ({fates.count(Fate.OUT)} out)" in robot.proof().text
    viewer = watch(app, Battle(load_scenario("ford"), 1).record())
    viewer.display.show(apply(viewer.display.state, ZoneHeld("blue", "crossing", 2)), 0, ())
    assert "3 rounds (2/3) or rout the enemy (0 out)" in robot.proof().text
    assert robot.proof().text.count("(2/3)") == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_a_blow_is_shown_under_the_board_and_moves_no_button(app, robot, preset):
    viewer = watch(app, finished(preset).record())
    buttons = [robot.control(name).rect for name in ("Play on", "Review", "Play or pause")]
    steps = viewer.timeline.steps()
    moment = next(n for n, _, events in steps if any(isinstance(e, Landed) for e in events))
    viewer.playhead.seek(moment + 1, with_dice=True)
    blow, proof = viewer.display.blow.events[0], robot.proof()
    (title,) = [
        line for line in proof.lines if line.text == f"{blow.attacker} strikes {blow.defender}"
    ]
    assert title.ink.top >= viewer.display.board.rect.bottom
    assert title.ink.right <= viewer.display.board.rect.right
    assert proof.faults() == []
    assert [robot.control(name).rect for name in ("Play on", "Review", "Play or pause")] == buttons


def test_no_tooltip_covers_the_dice_while_one_steps_by_mouse(viewer, robot):
    robot.hover("On one action")
    robot.wait(1)
    assert "On one action" in robot.proof().text
    robot.click("On one action")
    robot.wait(1)
    assert "On one action" not in robot.proof().text


def test_the_view_closes_in_after_a_jump_as_it_does_in_play(app, robot):
    field = " ".join(["." * 24] * 5 + ["..........A..d.........."] + ["." * 24] * 5)
    battle = Battle(scenario_on(field, A="swordsman", d="swordsman"), 1)
    while battle.state.round < 2:
        battle.answer(Hold())
    viewer = watch(app, battle.record())
    robot.wait()
    whole = viewer.display.board.camera.cell
    robot.press("end")
    robot.wait(1)
    assert viewer.display.board.camera.cell > whole


def test_the_knob_hides_no_round(viewer, robot):
    (label,) = [line for line in robot.proof().lines if line.text == "Round 1" and line.ink.y > 400]
    around = pygame.surfarray.array3d(robot.app.surface.subsurface(label.ink))
    assert not (around == palette.BRIGHT_BRASS).all(axis=2).any()
