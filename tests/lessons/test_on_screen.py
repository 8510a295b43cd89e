"""The lessons through the real screen, by clicks and keys alone."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from pygame.surfarray import array3d

from skirmish.draw import palette
from skirmish.draw.overlays import marks
from skirmish.files import saves
from skirmish.lessons import ScreenPart, after, course, finished
from skirmish.rules.acts import Hold
from skirmish.ui.battle.tray import damage
from tests.lessons import following
from tests.ui.battle.player import FRAME
from tests.ui.robot import battle_at

each_lesson = pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
FIRST = course()[0]


def follow(pupil):
    """Obeys to the end, reading each new step off the screen. Returns the steps, in order."""
    steps = []
    for _ in pupil.questions():
        remark, asked = pupil.coach.remark, pupil.screen.picker
        if remark.step not in steps:
            proof = pupil.proof()
            assert not proof.faults()
            assert "{" not in proof.text
            assert remark.text in " ".join(proof.text.split())
        steps.append(remark.step)
        pupil.obey()
        assert pupil.screen.picker is not asked, f"{pupil.coach.order} did nothing"
    assert not pupil.proof().faults()
    return steps


@each_lesson
def test_following_the_coach_wins_and_reaches_every_step_whatever_the_orders(pupil, lesson):
    pupil.app.settings = replace(pupil.app.settings, auto_defences=True)
    steps = []
    for rules in (None, *lesson.encores):
        pupil.begin(lesson.name, rules)
        steps += follow(pupil)
        assert f"Well fought! {lesson.idea}" in " ".join(pupil.proof().text.split())
    assert [step.say for step in lesson.steps if step not in steps] == []
    pupil.press("return")
    sequel = after(lesson)
    assert battle_at(pupil.screen).scenario.name == (sequel.name if sequel else "ford")


@each_lesson
def test_a_player_who_ignores_the_coach_is_never_stuck(pupil, lesson):
    rng = Random(lesson.name)
    pupil.begin(lesson.name, seed=rng.randrange(1000))
    for question in pupil.questions(most=100):
        whim = rng.random()
        assert pupil.coach.remark.text and pupil.coach.order
        if whim < 0.15:
            pupil.press("u")
        elif whim < 0.4 and question.matter:  # a list of spells may have none that can be cast
            pupil.press("escape")
        elif question.places and (whim < 0.5 or not question.buttons):
            pupil.click(pupil.at(rng.choice(sorted(question.places))))
        else:
            pupil.click(rng.choice(question.buttons).id)
    assert pupil.control(pupil.coach.onward[0].label)


def test_keys_alone_finish_a_lesson_and_begin_the_next(pupil):
    pupil.click("Lessons")
    pupil.click("Fight")
    assert battle_at(pupil.screen).seed == FIRST.seed
    for _ in pupil.questions():
        pupil.obey_by_key()
    pupil.press("return")
    assert pupil.coach.lesson == course()[1]


@pytest.mark.parametrize("lesson", course()[:4], ids=lambda lesson: lesson.name)
def test_the_bands_and_the_table_show_only_once_they_are_taught(pupil, lesson, monkeypatch):
    seen, taught_in = set(), {ScreenPart.BANDS: 2, ScreenPart.TABLE: 3}
    monkeypatch.setattr(marks, "draw_rings", lambda *_: seen.add(ScreenPart.BANDS))
    monkeypatch.setattr(damage, "draw_table", lambda *_: seen.add(ScreenPart.TABLE))
    jargon = {ScreenPart.BANDS: r"\b[SMLX]R\b|ideal range", ScreenPart.TABLE: r"\d:\d|column"}
    pupil.app.settings = replace(pupil.app.settings, animation_speed=4)
    pupil.begin(lesson.name)
    for _ in pupil.questions():
        pupil.pause()
        shown = pupil.proof().text
        seen |= {part for part, pattern in jargon.items() if re.search(pattern, shown)}
        pupil.obey()
    assert seen == {part for part, place in taught_in.items() if course().index(lesson) >= place}


@pytest.mark.parametrize(("held", "seconds"), [(True, 0.2), (False, 0.2), (False, 0.8)])
def test_space_through_the_last_animation_leaves_the_closing_words(pupil, held, seconds):
    pupil.begin(FIRST.name)
    screen, questions = pupil.screen, list(following.follow(FIRST, battle_at(pupil.screen).fork()))
    for _ in questions[:-1]:
        pupil.await_turn()
        pupil.obey()
    pupil.await_turn()
    pupil.app.settings = replace(pupil.app.settings, animation_speed=1)
    pupil.obey()
    pupil.wait(FRAME)
    assert screen.display.busy
    for _ in range(6):
        pupil.key_down("space")
        if not held:
            pupil.key_up("space")
        pupil.wait(seconds)
    pupil.key_up("space")
    assert pupil.screen is screen and screen.ended
    assert FIRST.idea in " ".join(pupil.proof().text.split())
    pupil.pause()
    pupil.press("return")
    assert pupil.coach.lesson == course()[1]


def test_the_fifth_lesson_leads_to_other_rules(pupil):
    name = course()[4].name
    pupil.begin(name, "crt")
    for _ in pupil.questions():
        pupil.obey()
    pupil.click("Try Classic")
    scenario = battle_at(pupil.screen).scenario
    assert (scenario.name, scenario.rules.melee) == (name, "d20")


def test_the_coach_leads_click_by_click_to_a_spell_and_out_of_a_wrong_list(pupil):
    pupil.begin(course()[6].name)
    pupil.await_turn()
    for name in ("Cast a spell", "Mend", "Wat"):
        assert f"Click “{name}” below." in pupil.proof().text
        pupil.press("return")
    pupil.await_turn()
    pupil.obey()
    pupil.await_turn()
    pupil.click("Cast a spell")
    pupil.click("Bolt")
    assert "Click “Back”" in pupil.proof().text
    pupil.click("Back")
    assert "Click “Flame”" in pupil.proof().text


def test_the_first_hint_does_not_speak_of_face_down_blows(pupil):
    pupil.begin(FIRST.name)
    pupil.await_turn()
    shown = " ".join(pupil.proof().text.split())
    assert "Hint (Enter takes it)" in shown and "face down" not in shown


def test_undo_takes_the_coach_back_too(pupil):
    pupil.begin(FIRST.name)
    pupil.await_turn()
    welcome = pupil.coach.remark
    pupil.obey()
    pupil.await_turn()
    assert pupil.coach.remark != welcome
    pupil.press("u")
    pupil.await_turn()
    assert pupil.coach.remark == welcome


def test_a_saved_lesson_goes_on_with_the_same_words(pupil, tmp_path):
    pupil.begin(FIRST.name)
    for _ in range(4):
        pupil.await_turn()
        pupil.obey()
    pupil.await_turn()
    before, screen = pupil.coach.remark, pupil.screen
    saves.save(battle_at(screen), tmp_path / "half.skirmish")
    pupil.drop(tmp_path / "half.skirmish")
    pupil.await_turn()
    assert pupil.screen is not screen
    assert pupil.coach.remark == before


def test_the_coach_notices_when_its_advice_is_not_taken(pupil):
    pupil.begin(FIRST.name)
    pupil.await_turn()
    pupil.click(pupil.question.choice_for(Hold()).id)
    pupil.await_turn()
    assert "your own way" in pupil.proof().text


def test_there_is_no_coach_for_the_other_side_or_for_other_rules(pupil):
    pupil.begin(FIRST.name)
    pupil.app.navigator.rematch(battle_at(pupil.screen).scenario)
    assert pupil.coach is None
    pupil.begin(FIRST.name, "opposed")
    assert pupil.coach is None


def test_the_hint_key_never_leads_away_from_the_lesson(pupil):
    pupil.begin(course()[2].name)
    for _ in pupil.questions():
        pupil.press("i")
        assert pupil.screen.picker.hinted in pupil.coach.choices
        pupil.press("return")


def test_a_finished_lesson_is_ticked_and_the_menu_offers_the_next(pupil):
    pupil.begin(FIRST.name)
    pupil.app.home()
    assert not finished(), "leaving is not finishing"
    pupil.begin(FIRST.name)
    for _ in pupil.questions():
        pupil.obey()
    pupil.app.home()
    assert finished() == {FIRST.name}
    pupil.click("Lessons")
    assert pupil.screen.chosen == course()[1].name
    pupil.app.draw()
    for lesson in course():
        row = array3d(pupil.app.surface.subsurface(pupil.control(("scenario", lesson.name)).rect))[
            -40:
        ]
        assert (row == palette.GOOD).all(axis=2).any() == (lesson is FIRST)
