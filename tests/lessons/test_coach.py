"""The coach's words, with no window."""

import io
import re
from itertools import product
from random import Random

import pytest

from skirmish import Battle, load_scenario
from skirmish.bots.driver import Driver
from skirmish.cli import main
from skirmish.files import catalogue
from skirmish.files.settings import Settings, save_settings
from skirmish.lessons import course, remark, seed_for
from skirmish.lessons.course import PREFIX, common_words
from skirmish.lessons.moment import Moment
from skirmish.lessons.reactions import reaction
from skirmish.lessons.vocabulary import BLANKS, blanks_in, holds
from skirmish.model.decisions import Kind
from skirmish.model.figure import Nerve
from skirmish.model.options import Defence, Defend, Go
from skirmish.rules.acts import Move
from tests.lessons.following import fault, follow, risk_of
from tests.staging import battle_on, play

each_lesson = pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
# Only these have aims and defences, among which a pupil may choose.
AIMED = [lesson for lesson in course() if lesson.rules.get("melee") != "direct"]


def test_there_are_seven_lessons_and_each_has_its_scenario():
    names = [name for name in catalogue.scenarios() if name.startswith(PREFIX)]
    assert [lesson.name for lesson in course()] == names
    assert len(names) == 7


@pytest.mark.parametrize(("cards", "bluffed"), [("8H 3C", True), ("9H 3C", False)])
def test_only_a_hidden_aim_is_recalled_as_a_bluff(cards, bluffed):
    mace = {"weapons": ["mace"]}
    battle = battle_on("A.b", A=mace, b=mace, cards={"A": "9S 2C", "b": cards})
    play(battle, "strike b", "aim high", "defend block-high")
    moment = Moment(Kind.AIM, battle.state.figures["A"], True, battle.state, battle.events)
    assert holds("has-bluffed", moment) is bluffed


@each_lesson
def test_no_step_names_an_unknown_fact_or_blank(lesson):
    battle = Battle(load_scenario(lesson.name), lesson.seed)
    decision, state = battle.decision, battle.state
    moment = Moment(decision.kind, state.figures[decision.figure], False, state, battle.events)
    for step in (*lesson.steps, *lesson.asides, *common_words().asides, common_words().warning):
        for fact in step.when:
            assert holds(fact, moment) != holds(f"not {fact}", moment)
        assert (
            blanks_in(step.say + step.advise + step.on_screen + step.in_terminal) <= BLANKS.keys()
        )


@each_lesson
def test_in_random_play_the_coach_makes_sense_and_advises_only_what_is_allowed(lesson):
    presets = (None, *lesson.encores)
    scenarios = [load_scenario(lesson.name, rules) for rules in presets]
    for seed in range(6 if lesson in AIMED else 2):  # the others are longer fights
        battle, rng = Battle(scenarios[seed % len(presets)], seed), Random(seed)
        while decision := battle.decision:
            if decision.side == "red":
                said = remark(lesson, battle.view("red"), decision)
                assert said.text.endswith(".") and "None" not in said.text + said.news
                for option in said.advice:
                    is_a_move = isinstance(option, Go) and decision.kind is Kind.ACT
                    assert (Move() if is_a_move else option) in decision.options
            battle.answer(rng.choice(decision.options))


@pytest.mark.parametrize(
    ("lesson", "pupil"),
    [*product(course(), [None]), *product(AIMED, [1, 2])],
    ids=lambda value: getattr(value, "name", None),
)
def test_on_its_own_seed_any_advised_answer_reaches_every_step_and_wins(lesson, pupil):
    wrong = fault(lesson, lesson.seed, pupil and Random(pupil))
    assert not wrong, f"find a seed with: python -m tests.benchmarks.bench_lessons {lesson.name}"


def test_no_advised_defence_is_likely_to_be_fatal_when_another_is_safe():
    close_calls = 0
    for lesson in AIMED:
        for rules, seed in product((None, *lesson.encores), (lesson.seed, *range(3))):
            for view, said in follow(lesson, Battle(load_scenario(lesson.name, rules), seed)):
                if view.decision.kind is Kind.DEFENCE and said.advice:
                    falls = [odds.falls for odds in view.prospects().values()]
                    close_calls += max(falls) > min(falls) + 0.2
                    assert risk_of(view, said) < min(falls) + 0.2, (lesson.name, rules, seed)
    assert close_calls > 2


def test_the_first_lesson_never_puts_the_pupil_in_danger():
    lesson = course()[0]
    asked = follow(lesson, Battle(load_scenario(lesson.name), lesson.seed))
    assert 0 < max(risk_of(*question) for question in asked) < 0.05


@pytest.mark.parametrize(("health", "dodges"), [(8, False), (1, True)])
def test_a_frail_figure_is_told_to_dodge_and_a_sturdy_one_to_guess(health, dodges):
    frail = {"profile": "peasant", "health": health, "level": 2}
    battle = battle_on("S.w..", S="peasant", w=frail, cards={"S": "9S", "w": "5S"})
    play(battle, "strike w", "aim high")
    said = remark(course()[1], battle.view(battle.decision.side), battle.decision)
    assert (said.advice == (Defend(Defence.DODGE),)) == dodges
    assert said.text.startswith("Careful") == dodges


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
        ("high", [6, 6, 6, 5, 5, 5, 5], "w guarded the right zone, so it only glanced: 2 damage."),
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


ARCHER = {"weapons": ["bow", "sword"], "skill": 3, "level": 2}
MAGE = {"profile": "wizard", "spells": ["flame"]}
FETCH = {
    "extra": {"prizes": {"idol": [1, 0]}, "zones": {"home": {"cells": [[3, 0]]}}},
    "sides": {"red": {"objectives": ["fetch home"]}},
}


@pytest.mark.parametrize(
    ("picture", "setup", "advice"),
    [
        ("S....w", {"S": ARCHER}, "shoot w"),
        ("SD...w", {"S": ARCHER}, "open-door 1,0"),
        ("S1...w", {"S": ARCHER}, "go 1,0"),
        ("S#...w", {"S": ARCHER}, "hold"),
        ("Sw....", {"S": ARCHER}, "ready sword"),
        ("S...Fw", {"S": ARCHER, "F": "peasant"}, "hold"),
        ("S....w", {"S": MAGE}, "cast w flame"),
        ("S#..Fw", {"S": MAGE, "F": "peasant"}, "hold"),
        ("S...Fw", {"S": MAGE, "F": "peasant", "cards": {"S": "10S"}}, "hold"),
        ("....S.w", {"S": {**MAGE, "weapons": ["mace"]}}, "go 0,0"),
        ("S..F#w", {"S": "priest", "F": {"wounds": 4}}, "cast F mend"),
        ("S....w", {"S": MAGE, "change": {"S": {"spells_cast": 6}}}, "hold"),
        ("S....w", {"S": MAGE, "change": {"w": {"nerve": Nerve.FLEEING}}}, "hold"),
        ("Sw....", {"S": "peasant", "change": {"w": {"nerve": Nerve.FLEEING}}}, "hold"),
        ("S...#w", {"S": "peasant", **FETCH}, "take-prize idol"),
    ],
)
def test_an_aside_has_prudent_advice_for_archers_and_casters(picture, setup, advice):
    battle = battle_on(picture, **setup, w="peasant")
    said = remark(course()[0], battle.view("red"), battle.decision)
    assert [str(option) for option in said.advice] == [advice]


def test_a_crossbow_is_reloaded():
    battle = battle_on("S" + "." * 11 + "w", S="crossbowman", w="peasant", dice=[1])
    play(battle, "shoot w")
    while battle.decision.side != "red":
        play(battle, "hold")
    said = remark(course()[1], battle.view("red"), battle.decision)
    assert [str(option) for option in said.advice] == ["reload"]


@pytest.mark.parametrize(
    ("figure", "act", "dice", "said"),
    [
        (ARCHER, "shoot w", [9], "S rolled 9, and missed w."),
        (ARCHER, "shoot w", [20, 3, 3, 3, 3, 3], "S rolled 20, and hit w: 2 damage."),
        (ARCHER, "shoot w", [1] * 6, "S rolled 1, and the shot strayed to F: no harm done."),
        (MAGE, "cast w flame", [1, 1], "w and F resisted S's flame."),
        (MAGE, "cast w flame", [20, 1], "S's flame took hold of w: 1 damage. F resisted."),
    ],
)
def test_the_coach_tells_how_a_shot_or_a_spell_went(figure, act, dice, said):
    battle = battle_on("S...Fw", S=figure, F="peasant", w="peasant", dice=dice)
    play(battle, act)
    assert reaction(battle.view("red")) == said


def obey_in_terminal(lesson, capsys, monkeypatch):
    """What is printed before each answer, and after the last."""
    heard = []

    def obey(prompt=""):
        heard.append(" ".join(capsys.readouterr().out.split()))
        order = re.search(r'Coach: .* Type (\d[\d,]*|".*?")', heard[-1])
        return order[1].strip('"') if order else "1"

    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("builtins.input", obey)
    assert main(["play", lesson.name, "--text"]) == 0
    return [*heard, capsys.readouterr().out]


def test_the_terminal_has_the_coach_too(capsys, monkeypatch):
    heard = obey_in_terminal(course()[0], capsys, monkeypatch)
    assert "Coach: You play red." in heard[0]
    assert "A move costs the best card" in heard[1]
    assert f"skirmish play --text {course()[1].name}" in heard[-1]
    assert re.findall(r"\b[SMLX]R\b|\d:\d|\bcrt\b", " ".join(heard[:-1])) == []


def test_the_last_lesson_can_be_typed_and_leads_to_a_real_battle(capsys, monkeypatch):
    heard = obey_in_terminal(course()[-1], capsys, monkeypatch)
    assert "Odo trades with Ysolde" in " ".join(heard)
    assert "Well fought!" in heard[-1] and "skirmish play --text ford" in heard[-1]


def test_the_terminal_asks_face_up_questions_whatever_the_standing_orders(capsys, monkeypatch):
    save_settings(Settings(auto_defences=True), Settings())
    heard = " ".join(obey_in_terminal(course()[1], capsys, monkeypatch))
    assert "type auto open defences" in heard and "type auto open aims" in heard


@pytest.mark.parametrize("order", ["open aims", "open defences"])
def test_the_command_that_the_coach_names_works_but_not_in_a_lesson(order, capsys, monkeypatch):
    for name, reply in (("ford", f"{order} asked"), (course()[1].name, "A lesson always asks")):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"auto {order}\n"))
        assert main(["play", name, "--text", "--seed", "1"]) == 0
        assert reply in " ".join(capsys.readouterr().out.split())


def test_the_terminals_hint_is_the_coachs_advice(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\n"))
    assert main(["play", course()[2].name, "--text"]) == 0
    said = " ".join(capsys.readouterr().out.split())
    first, again = re.findall(r"Type (\d+,\d+)\.", said)
    assert first == again


@each_lesson
def test_words_for_both_window_and_terminal_name_nothing_of_the_window(lesson):
    steps = (*lesson.steps, *lesson.asides, *common_words().asides, common_words().warning)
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
