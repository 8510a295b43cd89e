"""Castings, the spell's roll, and what each built-in spell does."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from skirmish import words
from skirmish.engine.spell_odds import healing
from skirmish.engine.tables import feat_odds
from skirmish.model import events as e
from skirmish.model.character import Calling, Character
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Nerve
from skirmish.rules.acts import Cast
from skirmish.rules.casting import castings
from skirmish.rules.condition import move_allowance
from skirmish.rules.sight import misted
from tests.staging import battle_on, only, play, state_on

MACE = {"weapons": ["mace"]}


def caster(*spells, level=4):
    return {"class": "magic-user", "level": level, "spells": list(spells)}


def hold_until(battle, round):
    while battle.state.round < round:
        play(battle, "hold")


@pytest.mark.parametrize(
    ("calling", "counts"),
    [("magic-user", [1, 2, 5, 6]), ("hybrid", [0, 1, 2, 3]), ("fighter", [0, 0, 0, 0])],
)
def test_castings_go_by_level_and_class(calling, counts):
    assert [castings(Character(level=n, calling=Calling(calling))) for n in (1, 2, 9, 30)] == counts


@pytest.mark.parametrize(
    ("picture", "act", "setup", "refusal"),
    [
        ("BA.......d", Cast("d", "bolt"), {}, None),
        ("BA........d", Cast("d", "bolt"), {}, Refusal.OUT_OF_RANGE),
        ("BA..#..d", Cast("d", "bolt"), {}, Refusal.NO_SIGHT),
        ("BA.d", Cast("B", "ward"), {}, Refusal.ENGAGED),
        ("BA...d", Cast("B", "bolt"), {}, Refusal.NOT_AN_ENEMY),
        ("BA...d", Cast("d", "ward"), {}, Refusal.NOT_A_FRIEND),
        ("BA...d", Cast("B", "mend"), {}, Refusal.NOTHING_TO_DO),
        ("BA...d", Cast("d", "flame"), {}, Refusal.NOT_OFFERED),
        ("BA...d", Cast("d", "bolt"), {"cards": {"A": ""}}, Refusal.NO_CARD),
        ("BA...d", Cast("d", "bolt"), {"change": {"A": {"spells_cast": 3}}}, Refusal.NO_CASTINGS),
    ],
)
def test_what_a_casting_needs(picture, act, setup, refusal):
    state = state_on(picture, A=caster("bolt", "ward", "mend"), B=MACE, d=MACE, **setup)
    assert act.why_not(state, state.figures["A"]) is refusal


@pytest.mark.parametrize(("face", "damage"), [(10, []), (11, [4])])
def test_a_d20_and_half_the_level_need_11_and_the_will_bonus(face, damage):
    target = {"will": 14, "armour": "plate"}
    battle = battle_on("A....d", [face, 3], A=caster("bolt", level=5), d=target)
    events = play(battle, "cast d bolt")
    assert [wound.damage for wound in only(e.Wounded, events)] == damage
    assert [x.figure for x in only(e.Discarded, events) + only(e.Finished, events)] == ["A", "A"]
    assert battle.state.figures["A"].spells_cast == 1


def test_mend_needs_no_roll_and_stops_bleeding():
    change = {"B": {"bleeding": True}}
    battle = battle_on("AB....d", [2], A=caster("mend"), B={"wounds": 5}, d=MACE, change=change)
    assert not only(e.AttackRolled, play(battle, "cast B mend"))
    assert (battle.state.figures["B"].health, battle.state.figures["B"].bleeding) == (6, False)


def test_flame_rolls_for_friend_and_foe_burns_for_two_rounds_and_stops_at_walls():
    picture = "A....dB... .....#e..."
    battle = battle_on(picture, [20, 20], A=caster("flame"), B={}, d={}, e={})
    assert [roll.defender for roll in only(e.AttackRolled, play(battle, "cast d flame"))] == [
        "d",
        "B",
    ]
    hold_until(battle, 4)
    assert [battle.state.figures[name].health for name in "dBe"] == [5, 5, 8]


def test_a_ward_takes_in_friends_alone_and_lasts_three_rounds():
    battle = battle_on("A..BCd ...e..", A=caster("ward"), B={}, C={}, d={}, e={})
    assert [given.figure for given in only(e.StatusGiven, play(battle, "cast B ward"))] == [
        "B",
        "C",
    ]
    for round, warded in ((3, True), (4, False)):
        hold_until(battle, round)
        assert bool(battle.state.figures["B"].statuses) is warded


@pytest.mark.parametrize(
    ("rules", "answers", "kind", "field", "amount"),
    [
        ("crt", [], e.TableRead, "shifts", 1),
        ("classic", [], e.AttackRolled, "modifiers", 2),
        ("cards", ["aim body", "defend sustain"], e.DamageAdded, "modifiers", 1),
    ],
)
def test_a_keen_edge_is_a_column_or_2_on_the_d20_or_1_damage(rules, answers, kind, field, amount):
    battle = battle_on(
        "A..B.d", [15] * (rules == "classic"), rules=rules, A=caster("keen-edge"), B=MACE, d=MACE
    )
    events = play(battle, "cast B keen-edge", "strike d", *answers)
    terms = [(type(x), m.amount) for x in events for m in getattr(x, field, ()) if m.name == "keen"]
    assert terms == [(kind, amount)]


def test_mist_covers_its_area_for_three_rounds():
    battle = battle_on("A......d...", A=caster("mist"), d={})
    assert not only(e.AttackRolled, play(battle, "cast d mist"))
    for round, columns in ((3, range(5, 10)), (4, ())):
        hold_until(battle, round)
        assert misted(battle.state) == {(column, 0) for column in columns}


def test_snare_dread_and_haste():
    def after(answer, **setup):
        battle = battle_on(
            "AB...d.", [20], A=caster("snare", "dread", "haste"), B={}, d={}, **setup
        )
        play(battle, answer)
        return battle.state.figures

    assert after("cast d snare")["d"].tangled
    assert after("cast d dread")["d"].nerve is Nerve.SHAKEN
    assert after("cast d dread", change={"d": {"nerve": Nerve.SHAKEN}})["d"].nerve is Nerve.FLEEING
    hasted = after("cast B haste")["B"]
    assert (len(hasted.standing.cards), move_allowance(hasted)) == (3, 7)


def test_the_odds_of_an_area_spell_equal_brute_force_for_each_figure():
    blast = {"spells": {"blast": {"range": 6, "area": 1, "effects": [{"harm": "d4+1"}]}}}
    victims = {"d": {"will": 14}, "e": {"health": 3}, "B": {"will": 7}}
    state = state_on("A...Bde", A=caster("blast"), extra=blast, **victims)
    odds = feat_odds(state, "A", Cast("d", "blast"), exact=True)
    assert set(odds.tolls) == set(victims)
    for name, will, health in (("d", 2, 8), ("e", 0, 3), ("B", -2, 8)):
        expected = Counter()
        for roll, die in product(range(1, 21), range(1, 5)):
            expected[min(health, die + 1) * (roll + 2 >= 11 + will)] += Fraction(1, 80)
        assert odds.of(name).damage == expected


def test_the_odds_of_a_crowded_area_do_not_multiply_its_rolls():
    storm = {"spells": {"storm": {"range": 9, "area": 6, "effects": ["harm d6"]}}}
    crowd = dict.fromkeys("abcdefghijklmnopqrstuvwxyz", MACE)
    picture = "A......abcdef .......ghijkl .......mnopqr .......stuvwx .......yz...."
    state = state_on(picture, A=caster("storm"), extra=storm, **crowd)
    assert set(feat_odds(state, "A", Cast("c", "storm")).tolls) == set(crowd)


def test_healing_and_harm_to_come_are_told_beside_the_odds():
    state = state_on("AB....d", A=caster("mend", "flame", "bolt"), B={"wounds": 4}, d=MACE)
    mend, flame, bolt = state.scenario.spells.values()
    assert healing(mend, state.figures["B"]) == {2: 0.25, 3: 0.25, 4: 0.5}
    assert [words.spell_sequel(spell, state.figures["B"]) for spell in (mend, flame, bolt)] == [
        "heals 2 to 4, 3.2 on average",
        "does 2 more damage as the rounds end",
        "",
    ]
