"""The words for shots, spells, morale, doors, prizes and a scenario's events."""

import random

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.body import Part
from skirmish.model.dice import D4
from skirmish.model.figure import Nerve
from skirmish.model.spells import Spell
from skirmish.model.state import Alarm, opening_state
from skirmish.model.traits import FigureTrait, Power
from skirmish.model.weapons import Gear
from skirmish.rules.acts import Feat, Strike
from tests.rules.everything import everything
from tests.staging import battle_on, only, play, state_on
from tests.words.test_log import Told
from tests.words.test_wording import asked

BOW = {"weapons": ["bow"], "skill": 2}
MAGE = {"profile": "wizard", "spells": ["bolt", "flame", "mend", "ward", "mist"]}


@pytest.mark.parametrize(
    ("weapon", "dice", "sentence"),
    [
        (
            "bow",
            [15, 3, 3, 3, 4, 4],
            "A looses an arrow, and it bites into d's torso for 2 damage; d starts to bleed.",
        ),
        ("crossbow", [10], "A shoots a bolt at d, but it misses by a hair."),
        ("sling", [20, 4, 4, 4, 6], "A slings a stone, and it fells d with a hit to the head."),
        ("dagger", [11], "A hurls a dagger at d from afar, but it falls short."),
    ],
)
def test_a_shot_is_one_sentence(weapon, dice, sentence):
    told = Told(dice, "A..d", A=BOW | {"weapons": [weapon]})
    play(told.battle, "shoot d")
    assert told.texts()[0] == sentence


def test_a_stray_names_the_friend_and_shows_the_roll():
    told = Told([1, 3, 3, 3, 1, 1], "A..d. ....B", A=BOW, B="swordsman")
    play(told.battle, "shoot d")
    entry = told.entries()[0]
    assert entry.text.startswith("A looses an arrow at d, but it strays to a friend and ")
    assert entry.figures == ("A", "d", "B")
    assert entry.details[1:3] == ("A: d20 shows 1, skill +2 → 3", "Needs 13")


def test_a_spell_tells_each_figure_in_its_area_with_a_die_for_each():
    told = Told([20, 19, 1], "A...de ....f.", A=MAGE, e={}, f={})
    play(told.battle, "cast d flame")
    entry = told.entries()[0]
    assert entry.text == (
        "A casts flame at d: d and f take 1 damage and are burning for 2 rounds; e resists."
    )
    assert entry.details[0].startswith("Discards the 10♠")
    dice = [line.partition(",")[0] for line in entry.details if line.startswith("Against")]
    assert dice == ["Against d: d20 shows 20", "Against f: d20 shows 19", "Against e: d20 shows 1"]


def texts(events, picture="AB.de", **setup):
    state = state_on(picture, **{name: {} for name in picture if name.isalpha()}, **setup)
    return [entry.text for entry in words.narrate(events, state)]


def test_a_sides_tests_of_morale_are_one_entry():
    tests = [e.NerveTested("d", (), 8, True), e.NerveTested("e", (), 8, False)]
    events = [e.Alarmed(Alarm.HALF_STRENGTH, "blue"), *tests, e.NerveChanged("e", Nerve.SHAKEN)]
    assert texts(events) == ["Heavy losses test the nerve of Blue: e is shaken; d stands firm."]


def test_flight_and_falls_with_no_blow_are_told():
    events = [
        *(e.Moved("e", ((5, 0),), e.Gait.FLIGHT), e.Fled("e")),
        *(e.Plunged("d", "B", (2, 0)), e.Wounded("d", "B", Part.TORSO, 8, e.Source.FALL)),
        *(e.Fell("d"), e.Wounded("A", "A", Part.TORSO, 8, e.Source.EFFECT), e.Fell("A")),
    ]
    state = state_on("AB:de.", A={}, B={}, d={}, e={})
    assert [entry.text for entry in words.narrate(events, state)] == [
        *("e flees east.", "e is gone from the field."),
        "B drives d over the edge, and d is lost in the chasm.",
        *("A takes 8 damage.", "A falls."),
    ]


@pytest.mark.parametrize("rules", ["skirmish", "classic"])
def test_a_battle_with_everything_reads_the_same_action_by_action(rules):
    battle, rng = Battle(everything(rules, rounds=4), 2), random.Random(2)
    while decision := battle.decision:
        bold = [x for x in decision.options if isinstance(x, Feat | Strike)]
        battle.answer(rng.choice(bold or decision.options))
    state, pieces = opening_state(battle.scenario), []
    whole = words.narrate(battle.events, state)
    for action in battle.record().actions:
        pieces += words.narrate(action.events, state)
        state = apply_all(state, action.events)
    assert [(x.text, x.details) for x in whole] == [(x.text, x.details) for x in pieces]
    assert [x.start for x in whole] == sorted(x.start for x in whole)
    told = [entry.quoted for entry in whole]
    assert told[0] == "C: “To arms!”"
    assert "Orc 1 and Orc 2 arrive at the yard to join Blue." in told
    assert sum(" casts " in text for text in told) == len(only(e.SpellCast, battle.events)) > 0


def test_a_door_says_which_way_it_lies_only_when_there_are_two():
    def doors(picture):
        return [text for text, _ in asked(battle_on(picture, A={}, b={}))[1] if "door" in text]

    assert doors(".AD..b") == ["Open the door"]
    assert doors("DAD..b") == ["Open the door to the west", "Open the door to the east"]


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("A...b", ""),
        ("A.#.b", "A wall hides b."),
        ("A.D.b", "A shut door hides b."),
        ("AD#.b", "A wall hides b."),
        ("A.2.b", "Higher ground hides b."),
        ("Ab", "b engages A, who cannot shoot or cast until clear."),
    ],
)
def test_a_refused_shot_or_spell_gives_the_true_reason(picture, reason):
    state = state_on(picture, A=MAGE | BOW, b={})
    pair = state.figures["A"], state.figures["b"]
    assert words.why_no_shot(state, *pair) == words.why_no_cast(state, *pair, "bolt") == reason


def test_mist_range_and_the_wrong_target_are_reasons_too():
    state = apply_all(state_on("A.......b", A=MAGE, b={}), [e.MistRose(((3, 0),), 2)])
    pair = state.figures["A"], state.figures["b"]
    assert [words.why_no_cast(state, *pair, spell) for spell in ("bolt", "flame", "mend")] == [
        *("Mist hides b.", "b is 8 cells away, and flame has a range of 6."),
        "Mend is cast on a friend.",
    ]


def test_the_new_conditions_are_named_and_explained():
    ills = {"nerve": Nerve.SHAKEN, "held": Gear("crossbow", loaded=False), "prizes": ("the cup",)}
    state = state_on("A1....b", A="crossbowman", b={}, change={"A": ills | {"cells": ((1, 0),)}})
    state = apply_all(state, [e.MistRose(((1, 0),), 2)])
    conditions = words.conditions(state, state.figures["A"])
    assert conditions == ["shaken", "unloaded", "bearing the cup", "on high ground", "in mist"]
    assert len(set(map(words.meaning, conditions)) - {""}) == len(conditions)


def test_what_has_no_meaning_gets_one_from_its_data():
    slow = fx.Status("slowed", hindrance=1, move=-2)
    frost = Spell("frost", range=5, area=1, effects=(fx.Harm(1, D4), fx.Give(slow, 2)))
    troll = FigureTrait(
        "troll", powers=(Power.NO_POISON,), unless="burnt", each_round=(fx.Heal(1),)
    )
    assert words.status_meaning(slow) == "It moves 2 cells less; it has 1 step of hindrance."
    assert words.spell_reach(frost) == "range 5, area 1"
    assert words.spell_meaning(frost) == (
        "An enemy, and each figure within 1 cell of it, takes d4 + 1 damage and is slowed for "
        "2 rounds."
    )
    assert words.trait_meaning(troll) == (
        "It cannot be poisoned. As each round ends it regains 1 health, unless it is burnt."
    )
