"""The log's sentences."""

import ast
import random
from pathlib import Path

import pytest

import skirmish.words
from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.engine.stream import LoadedStream
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.state import FollowUp, Task, opening_state
from skirmish.model.weapons import Slot
from skirmish.rules.acts import CloseIn, LetGo, Strike
from skirmish.words import Topic, Weight
from tests.rules.sparring import MACE, SPEAR, STURDY, SWORD, TIED, armed, strike
from tests.staging import only, play, scenario_on, state_on

PRESETS = ("skirmish", "cards", "opposed", "crt", "classic")


class Told:
    """A staged battle, and the log of it so far."""

    def __init__(self, dice=(), picture="..A.d..", **setup):
        self.start = state_on(picture, **{"A": MACE, "d": MACE | STURDY} | setup)
        self.battle = Battle.at(self.start, LoadedStream(0, dice))

    def entries(self, side="red"):
        return words.narrate(self.battle.view(side).events, self.start)

    def texts(self, side="red"):
        return [entry.text for entry in self.entries(side) if entry.topic is not Topic.ROUND]


def brawl(preset, seed):
    """A finished battle with most kinds of weapon in it, fought at random but with a will."""
    figures = {"A": "netter", "B": "pikeman", "C": "assassin", "D": "swordsman"}
    figures |= {"e": "ogre", "f": "gladiator", "g": "spearman", "h": armed("whip", "claws")}
    extra = {"surprise": {"by": "red"}, "rounds": 8}
    picture = "A..e.. ...... B..f.. C.~g.. D.+h.."
    battle = Battle(scenario_on(picture, rules=preset, extra=extra, **figures), seed)
    rng = random.Random(seed)
    while decision := battle.decision:
        bold = [option for option in decision.options if isinstance(option, Strike | CloseIn)]
        battle.answer(rng.choice(bold if bold and rng.random() < 0.8 else decision.options))
    return battle


def test_a_blow_is_one_sentence_with_its_dice_and_modifiers_beneath():
    told = Told([2, 4, 4, 1, 3, 6, 4], d=MACE | {"armour": "leather"})
    strike(told.battle, aim="high", defence="block-low")
    (entry,) = told.entries()
    assert entry.text == (
        "A swings a mace high, slips past a low guard and thumps d's head for 2 damage."
    )
    assert entry.details == (
        "Mace, swing at MR",
        "A's aim: 4 (highest of 2, 4, 4)",
        "d's low guard: 1 (lowest of 1, 3, 6)",
        "Column 1:1, armour −1, head +1, clean blow +1 → 2:1",
        "Damage die 4: W, a wound",
        "d's health: 8 → 6",
    )
    assert (entry.figures, entry.side, entry.round) == (("A", "d"), "red", 1)
    assert (entry.topic, entry.weight, entry.under_way) == (Topic.BLOW, Weight.TELLING, False)


@pytest.mark.parametrize(
    ("dice", "aim", "defence", "sentence"),
    [
        ([5, 5, 6, 1], "low", "sustain", "low in a feint, meets no guard and hits d's right arm"),
        ([3] * 3 + [4] * 3 + [3], "body", "block-body", "glances off d's torso for 1 damage."),
        ([3] * 3 + [4] * 3 + [6], "body", "block-body", "a ready guard and still "),
        ([3] * 6 + [3, 4], "body", "block-body", "at d's body, but d blocks with the mace."),
        ([3] * 6 + [5, 5], "body", "block-body", "mace; 1 damage gets through all the same."),
        ([3] * 6 + [1, 1], "body", "block-body", "mace; A drops the mace."),
        ([4] * 3 + [6], "high", "sustain", "and fells d with a blow to the head."),
        ([5] * 3 + [5], "high", "sustain", "; the arm is crippled, and d drops the mace."),
    ],
)
def test_the_sentence_tells_how_the_blow_ended(dice, aim, defence, sentence):
    told = Told(dice)
    strike(told.battle, aim=aim, defence=defence)
    assert sentence in told.texts()[0]


def test_routine_rolls_show_only_when_they_bite():
    def details(dice):
        told = Told(dice, extra={"darkness": True})
        strike(told.battle, defence="block-body")
        return "\n".join(told.entries()[0].details)

    assert "Hindrance (darkness +1): d10 shows 1, needs 2" in details([1])
    assert "After the block: 6 + 6 = 12" in details([2] + [3] * 6 + [6, 6])
    assert not {"Hindrance", "After"} & set(details([2] + [3] * 6 + [3, 4]).split())


def test_a_blow_under_way_trails_off_and_keeps_a_face_down_aim_secret():
    told = Told()
    play(told.battle, "strike d", "aim high")
    assert told.texts("red") == ["A swings a mace high at d…"]
    assert told.texts("blue") == ["A swings a mace at d, the aim face down…"]
    assert told.entries()[0].under_way


def test_each_fall_goes_with_the_blow_that_caused_it():
    told = Told([3, 3, 3, 6, 4, 4, 4, 1], cards=TIED)
    strike(told.battle, defence="counter")
    play(told.battle, "aim body")
    assert told.texts()[:2] == [
        "A swings a mace and fells d with a blow to the torso.",
        "In the same instant, d swings a mace and hits A's head, doing no harm.",
    ]


def test_impaling_is_told_and_a_weapon_does_not_stick_in_the_fallen():
    told = Told([3, 3, 3, 5, 5, 6], A=SWORD, d=MACE, rules="cards")
    strike(told.battle, use="sword thrust")
    assert told.texts()[0].endswith("5 damage; the point sinks in for 6 more, and d falls.")


def test_a_lost_contest_and_its_free_blow_are_told_in_turn():
    told = Told([1, 20, 1, 1], picture="A..d", A=SWORD, d=SPEAR)
    play(told.battle, "close-in d")
    contest, blow = told.entries()
    assert contest.text == "A tries to close in, but d bars the way."
    assert contest.details[1:] == (
        "A: d20 shows 1, skill +2, closing in +4 → 7",
        "d: d20 shows 20, skill +2 → 22",
        "Margin −15",
    )
    assert blow.text.startswith("Seeing the opening, d thrusts a spear")


def test_narration_comes_before_its_blow_just_as_it_was_typed():
    line = "{0} **<b>\x1b[31m[red]%s\n"
    told = Told([10], rules="opposed")
    play(told.battle, "strike d")
    told.battle.answer(told.battle.decision.options[0], line)
    speech, blow = told.entries("blue")
    assert (speech.text, speech.topic, speech.figures) == (line, Topic.SPEECH, ("A",))
    assert blow.topic is Topic.BLOW


def test_names_are_never_taken_for_templates():
    scenario = scenario_on("A..d", A=SWORD | {"name": "{x} %s"}, d=SPEAR | {"name": "{0}{"})
    battle, rng = Battle(scenario, 1), random.Random(1)
    while decision := battle.decision:
        assert decision.figure in words.question(decision, battle.state)
        battle.answer(rng.choice(decision.options))
    for entry in words.narrate(battle.events, opening_state(scenario)):
        assert all(name in entry.text for name in entry.figures[:1])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_battle_reads_the_same_whole_or_action_by_action_and_tells_every_blow(preset):
    for seed in range(3):
        battle = brawl(preset, seed)
        state, pieces = opening_state(battle.scenario), []
        whole = words.narrate(battle.events, state)
        for action in battle.record().actions:
            pieces += words.narrate(action.events, state)
            state = apply_all(state, action.events)
        assert [(x.text, x.details) for x in whole] == [(x.text, x.details) for x in pieces]
        on_weapons = [x for x in only(e.Contested, battle.events) if x.contest == "attack-weapon"]
        blows = [x for x in whole if x.topic is Topic.BLOW]
        assert len(blows) == len(only(e.Struck | e.Loosed, battle.events)) + len(on_weapons)
        assert [x.start for x in whole] == sorted(x.start for x in whole)
        assert not any(x.under_way or "None" in x.text for x in whole)
        falls = [x for x in whole if " fells " in x.text or x.text.endswith(" falls.")]
        assert len(falls) == len(only(e.Fell, battle.events)) > 0
        assert next(x.text for x in whole if x.topic is Topic.RESULT) == words.result(battle.state)


@pytest.mark.parametrize("preset", PRESETS)
def test_an_action_can_be_told_wherever_it_breaks_off(preset):
    battle = brawl(preset, 3)
    state = opening_state(battle.scenario)
    for action in battle.record().actions[:60]:
        for end in range(len(action.events)):
            told = words.narrate(action.events[:end], state)
            assert all(entry.text.endswith("…") == entry.under_way for entry in told)
        state = apply_all(state, action.events)


def test_the_log_imports_no_rules():
    folder, waiting, seen = Path(skirmish.words.__file__).parent, ["log"], set()
    while waiting:
        seen.add(name := waiting.pop())
        tree = ast.parse((folder / f"{name}.py").read_text(encoding="utf-8"))
        for node in (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)):
            assert not node.module.startswith(("skirmish.rules", "skirmish.engine")), name
            if node.module.startswith("skirmish.words"):
                modules = node.module.split(".")[2:] or [alias.name for alias in node.names]
                waiting += set(modules) - seen
    assert {"blows", "deeds", "goals"} <= seen


def test_holds_fold_by_side_and_round_where_the_last_of_them_was():
    def held(name, side="blue", round=1):
        return words.Entry(f"{name} holds.", (name,), side=side, round=round, holds=True)

    moved = words.Entry("e shifts east.", ("e",), side="blue", round=1)
    entries = [held("a"), moved, held("R", "red"), *map(held, "bcd"), held("a", round=2)]
    lines = words.fold(entries)
    assert {index: entry.text for index, entry in lines.items()} == {
        1: "e shifts east.",
        2: "R holds.",
        5: "a and 3 more hold.",
        6: "a holds.",
    }
    assert lines[5].details == ("a, b, c and d hold.",)


@pytest.mark.parametrize(
    ("chore", "gait", "told"),
    [
        (FollowUp.STEP_INSIDE, e.Gait.CLOSE_IN, "A, having outclassed d, steps inside."),
        (FollowUp.REGAIN_DISTANCE, e.Gait.BREAK_AWAY, "A, having outclassed d, regains distance."),
        (FollowUp.SIDESTEP, e.Gait.DODGE, "A gives ground."),
    ],
)
def test_a_step_that_is_a_combat_effect_is_told_with_its_cause(chore, gait, told):
    events = [e.Queued((Task(chore, "A", "d"),)), e.TaskTaken(), e.Moved("A", ((3, 0),), gait)]
    assert [entry.text for entry in words.narrate(events, Told().start)] == [told]


def test_a_won_close_in_is_one_line():
    told = Told([20, 1], "A..d.", A=SWORD, d=SPEAR)
    told.battle.answer(CloseIn("d"))
    told.battle.answer(told.battle.decision.options[0])
    assert any(isinstance(event, e.Moved) for event in told.battle.events)
    assert told.texts() == ["A slips inside d's reach."]


@pytest.mark.parametrize(
    ("mover", "gait", "step"),
    [
        ("A", e.Gait.DODGE, "A gives ground."),
        ("d", e.Gait.DODGE, "d gives ground."),
        ("d", e.Gait.CLOSE_IN, "d darts in."),
    ],
)
def test_a_stuck_weapon_that_a_move_tears_loose_is_not_let_go(mover, gait, step):
    start = apply_all(Told().start, [e.Stuck("A", "d")])
    events = [e.Dropped("A", Slot.WEAPON), e.Moved(mover, ((3, 0),), gait)]
    (entry,) = words.narrate(events, start)
    assert entry.text == f"{step} The stuck mace is torn from A's grasp."


def test_a_stuck_weapon_is_let_go_by_choice():
    start = apply_all(Told().start, [e.Stuck("A", "d")])
    battle = Battle.at(start, LoadedStream(0, ()))
    battle.answer(LetGo())
    (entry,) = words.narrate(battle.view("red").events, start)
    assert entry.text == "A lets go of the stuck mace."
