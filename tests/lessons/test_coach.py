"""The coach's words, with no window."""

import io
import re
from random import Random
from string import Formatter

import pytest

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.cli import main
from skirmish.files import catalogue
from skirmish.lessons import course, remark, seed_for
from skirmish.lessons.course import PREFIX, common_asides
from skirmish.lessons.moment import BLANKS, Moment
from skirmish.lessons.reactions import reaction
from skirmish.model.decisions import Kind
from skirmish.model.options import Go
from skirmish.rules.acts import Move
from tests.staging import battle_on, play

each_lesson = pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)


def test_there_are_five_lessons_and_each_has_its_scenario():
    names = [name for name in catalogue.scenarios() if name.startswith(PREFIX)]
    assert [lesson.name for lesson in course()] == names
    assert len(names) == 5


@each_lesson
def test_no_step_names_an_unknown_fact_or_blank(lesson):
    battle = Battle(load_scenario(lesson.name), lesson.seed)
    decision, state = battle.decision, battle.state
    moment = Moment(decision.kind, state.figures[decision.figure], False, state, battle.events)
    for step in (*lesson.steps, *lesson.asides, *common_asides()):
        for fact in step.when:
            assert moment.holds(fact) != moment.holds(f"not {fact}")
        blanks = {blank for _, blank, _, _ in Formatter().parse(step.say + step.advise) if blank}
        assert blanks <= BLANKS.keys()


@each_lesson
def test_in_random_play_the_coach_makes_sense_and_advises_only_what_is_allowed(lesson):
    presets = (None, *lesson.encores)
    scenarios = [load_scenario(lesson.name, rules) for rules in presets]
    for seed in range(12):
        battle, rng = Battle(scenarios[seed % len(presets)], seed), Random(seed)
        while decision := battle.decision:
            if decision.side == "red":
                said = remark(lesson, battle.view("red"), decision)
                assert said.text.endswith(".") and "None" not in said.text + said.news
                for option in said.advice:
                    is_a_move = isinstance(option, Go) and decision.kind is Kind.ACT
                    assert (Move() if is_a_move else option) in decision.options
            battle.answer(rng.choice(decision.options))


@each_lesson
def test_computers_can_play_it_as_any_other_scenario(lesson):
    battle = Battle(load_scenario(lesson.name), 1)
    Driver(battle, ["normal", "normal"]).run()
    assert battle.result
    assert any(figure.wounds for figure in battle.state.figures.values())


def test_only_a_lesson_brings_its_own_dice_and_a_chosen_seed_comes_first():
    lesson = course()[0]
    assert seed_for(load_scenario(lesson.name)) == lesson.seed
    assert seed_for(load_scenario(lesson.name), 0) == 0
    assert seed_for(load_scenario("ford")) is None


@pytest.mark.parametrize(
    ("guard", "dice", "said"),
    [
        ("high", [6, 6, 6, 5, 5, 5, 5], "w guarded the right zone, so it only glanced: 1 damage."),
        ("low", [6, 6, 6, 1, 1, 1, 4], "S aimed high and w guarded low: 2 damage."),
        ("low", [6, 6, 6, 1, 1, 1, 6], "S aimed high and w guarded low: 8 damage. w is out."),
        ("high", [6, 6, 6, 6, 6, 6, 3, 4], "w blocked S's blow."),
        ("low", [6] * 6 + [3, 4], "w guarded the wrong zone, but the dice matched: a lucky block."),
    ],
)
def test_the_coach_says_why_a_blow_went_as_it_did(guard, dice, said):
    battle = battle_on("S.w", S="peasant", w="peasant", cards={"S": "9S", "w": "5S"}, dice=dice)
    play(battle, "strike w", "aim high", f"defend block-{guard}")
    assert reaction(battle.view(battle.state.figures["S"].side)) == said


def test_a_dagger_is_not_told_to_block_a_spear():
    battle = battle_on("S..w.", S="militia", w="rogue", cards={"S": "9S", "w": "5S"})
    play(battle, "strike w", "aim high")
    said = remark(course()[2], battle.view(battle.decision.side), battle.decision)
    assert said.step.when == ("defence",)


def test_the_terminal_has_the_coach_too(capsys, monkeypatch):
    lesson, heard = course()[0], []

    def obey(prompt=""):
        heard.append(" ".join(capsys.readouterr().out.split()))
        order = re.search(r"Coach: .* Type (\d[\d,]*)", heard[-1])
        return order[1] if order else "1"

    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("builtins.input", obey)
    assert main(["play", lesson.name, "--text"]) == 0
    assert "Coach: You play red." in heard[0]
    assert "A move costs the best card" in heard[1]
    assert f"skirmish play --text {course()[1].name}" in capsys.readouterr().out


def test_the_terminals_hint_is_the_coachs_advice(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    assert main(["play", course()[2].name, "--text"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    first, again = re.findall(r"Type (\d+,\d+)\.", said)
    assert first == again


@each_lesson
def test_words_for_both_window_and_terminal_name_nothing_of_the_window(lesson):
    steps = (*lesson.steps, *lesson.asides, *common_asides())
    said = [lesson.idea, load_scenario(lesson.name).briefing, *(step.say for step in steps)]
    assert re.findall(r"(?i)\b(?:gold|button|click|point at|arrow)|“", " ".join(said)) == []


def test_a_fall_to_a_later_blow_is_not_blamed_on_the_first():
    lesson, news = course()[3], []
    for seed in range(12):
        battle = Battle(load_scenario(lesson.name), seed)
        driver = Driver(battle, ["normal", "normal"])
        while decision := battle.decision:
            if decision.side == "red":
                news.append(reaction(battle.view("red")))
            driver.step()
    assert any("A moment later" in line for line in news)
    assert [line for line in news if re.match(r"(\w+) rolled .* \1 is out", line)] == []
