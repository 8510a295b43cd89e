"""Sight, and shots."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from skirmish.engine.tables import feat_odds
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.body import Part
from skirmish.model.decisions import Refusal
from skirmish.model.modifiers import Cause
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear
from skirmish.rules.acts import Shoot, Strike
from skirmish.rules.reach import engages
from skirmish.rules.sight import cells_in_sight, lines_of_sight
from tests.staging import battle_on, only, play, state_on

BOW, MACE = {"weapons": ["bow"]}, {"weapons": ["mace"]}


def why_not(picture, shooter=BOW, **setup):
    state = state_on(picture, A=shooter, d=MACE, **setup)
    return Shoot("d").why_not(state, state.figures["A"])


def shot(picture, target=MACE, shooter=BOW, **setup):
    state = state_on(picture, A=shooter, d=target, **setup)
    return Shoot("d").shot(state, state.figures["A"])


@pytest.mark.parametrize(
    ("picture", "refusal"),
    [
        ("A" + "." * 11 + "d", None),
        ("A" + "." * 12 + "d", Refusal.OUT_OF_RANGE),
        ("A..:..d", None),
        ("A..#..d", Refusal.NO_SIGHT),
        ("A..D..d", Refusal.NO_SIGHT),
        ("A..1..d", Refusal.NO_SIGHT),
        ("A.d", Refusal.ENGAGED),
    ],
)
def test_a_shot_needs_range_sight_and_a_free_hand(picture, refusal):
    assert why_not(picture) is refusal


def test_a_figure_on_a_hill_sees_over_ground_of_its_own_height_but_no_higher():
    state = state_on("A.1.2.1.d", A=BOW, d=MACE)
    assert lines_of_sight(state, ((2, 0),), ((3, 0),))
    assert lines_of_sight(state, ((4, 0),), ((0, 0),)) and lines_of_sight(
        state, ((4, 0),), ((8, 0),)
    )
    assert not lines_of_sight(state, ((2, 0),), ((6, 0),))


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_sight_is_the_same_from_either_end(grid):
    rng = random.Random(grid)
    rows = ["".join(rng.choices(".#D123:", [14, 1, 1, 2, 1, 1, 1], k=9)) for _ in range(7)]
    state = state_on(" ".join(["A.......d", *rows]), grid=grid, A=BOW, d=MACE)
    state = apply(state, e.MistRose(((3, 3), (4, 3)), 1))
    cells = [at for at in state.board.all_cells() if state.board.terrain(at).cost]
    sees = {at: cells_in_sight(state, (at,), 12) for at in cells}
    pairs = Counter((b in sees[a], a in sees[b]) for a, b in combinations(cells, 2))
    assert set(pairs) == {(True, True), (False, False)}


def test_mist_hides_what_is_in_it_or_behind_it_but_stops_no_blow():
    state = state_on("A.d..e.f", A={"weapons": ["bow", "claws"]}, d=BOW, e=BOW, f=BOW)
    misty = apply(state, e.MistRose(((1, 0), (2, 0)), 1))
    refusals = [Shoot(name).why_not(misty, misty.figures["A"]) for name in "def"]
    assert refusals == [Refusal.NO_SIGHT] * 3
    assert Strike("d").why_not(misty, misty.figures["A"]) is None


@pytest.mark.parametrize(
    ("picture", "setup", "steps"),
    [
        ("A.....d", {}, {}),
        ("A......d", {}, {Cause.RANGE: 1}),
        ("A.B..e.d", {"B": BOW, "e": BOW}, {Cause.RANGE: 1, Cause.IN_THE_WAY: 2}),
        ("A....d", {"target": {"shield": "small"}}, {}),
        ("A....d", {"target": {"shield": "medium"}}, {Cause.SHIELD: 1}),
        ("A....d", {"extra": {"darkness": True}}, {Cause.DARKNESS: 1}),
    ],
)
def test_what_hinders_a_shot(picture, setup, steps):
    aimed = shot(picture, **setup)
    assert {step.cause: step.amount for step in aimed.attack.hindrance} == steps
    assert aimed.least_face == 13 - 2 + 2 * sum(steps.values())


@pytest.mark.parametrize(("traits", "needs"), [([], 13), (["skirmisher"], 11)])
def test_having_moved_hinders_all_but_a_skirmisher(traits, needs):
    battle = battle_on("A.....d", A=BOW | {"traits": traits}, d=MACE, cards={"A": "10S 10H"})
    play(battle, "move", "go 1,0")
    assert Shoot("d").shot(battle.state, battle.state.figures["A"]).least_face == needs


@pytest.mark.parametrize("rules", ["skirmish", "cards", "opposed", "crt", "classic"])
def test_under_every_preset_a_d20_and_skill_need_13_and_the_target_is_asked_nothing(rules):
    for face, hits in ((10, False), (11, True)):
        battle = battle_on("A....d", [face, 1, 4, 6, 3, 3], rules=rules, A=BOW, d=MACE)
        events = play(battle, "shoot d")
        blow = events[: events.index(e.BlowEnded())]
        assert [landed.part for landed in only(e.Landed, blow)] == [Part.HEAD] * hits
        assert [answer.side for answer in only(e.Answered, blow)] == ["red"]
        assert not only(e.Discarded, blow)


@pytest.mark.parametrize(("face", "victims"), [(4, []), (3, ["B"])])
def test_a_miss_by_8_hits_a_friend_that_the_target_engages(face, victims):
    battle = battle_on("A....d.B", [face, 3, 3, 3, 4, 4], A=BOW, d=MACE, B=MACE)
    assert [wound.figure for wound in only(e.Wounded, play(battle, "shoot d"))] == victims


def test_extra_attackers_do_not_help_a_shot():
    battle = battle_on("A....d.B", [20, 3, 3, 3, 4, 4], A=BOW, d=MACE, B=MACE)
    assert only(e.TableRead, play(battle, "shoot d"))[0].shifts == ()


def test_a_crossbow_counts_armour_lighter_and_must_be_reloaded():
    crossbow = {"weapons": ["crossbow"]}
    battle = battle_on("A........d", [20, 3, 3, 3, 4, 4], A=crossbow, d={"armour": "plate"})
    events = play(battle, "shoot d")
    assert [(m.cause, m.amount) for m in only(e.TableRead, events)[0].shifts] == [
        (Cause.ARMOUR, -1)
    ]
    assert only(e.Bleeding, events)
    while battle.decision.figure != "A":
        play(battle, "hold")
    assert battle.why_not(Shoot("d")) is Refusal.UNLOADED
    assert only(e.Discarded, play(battle, "reload")) and battle.state.figures["A"].held.loaded


def test_a_thrown_weapon_lies_by_its_target_and_never_sticks():
    battle = battle_on("A....d", [20, 3, 3, 3, 5], A={"weapons": ["javelin"]}, d={"health": 20})
    events = play(battle, "shoot d")
    assert battle.state.ground == (Lying((5, 0), Gear("javelin")),)
    assert battle.state.figures["A"].held is None
    assert len(only(e.Wounded, events)) == 1 and not only(e.Stuck, events)


def test_a_bow_has_no_reach_and_its_owner_fights_with_fists():
    state = state_on("A.d", A=BOW, d={})
    assert not engages(state, *state.figures.values())
    battle = battle_on("Ad", A=BOW, d={})
    assert only(e.Struck, play(battle, "strike d"))[0].weapon == "fists"


def test_cards_are_drawn_for_skill_with_the_bow_in_hand():
    battle = battle_on("A......d", A=BOW | {"skills": {"bow": 5}}, d=MACE)
    play(battle, "hold", "hold")
    assert len(battle.state.figures["A"].standing.cards) == 5


def test_the_odds_of_a_shot_equal_brute_force():
    """Leather all over: 1:2 on the table, or 1:1 for the head. A bow keeps the better die."""
    leather = MACE | {"armour": "leather"}
    state = state_on("A......d.B", A=BOW, d=leather, B=leather)
    columns = {False: [0, 0, 1, 2, 2, 4], True: [0, 0, 1, 2, 4, 8]}
    harm = Counter()
    for *part, first, second in product(range(1, 7), repeat=5):
        harm[columns[sorted(part)[1] == 4][max(first, second) - 1]] += Fraction(1, 6**5)
    odds = feat_odds(state, "A", Shoot("d"), exact=True)
    totals = [face + 2 - 2 for face in range(1, 21)]  # skill, and long range
    for name, hits in (("d", sum(t >= 13 for t in totals)), ("B", sum(t <= 5 for t in totals))):
        expected = {amount: p * Fraction(hits, 20) for amount, p in harm.items()}
        expected[0] += Fraction(20 - hits, 20)
        assert (odds.of(name).lands, odds.of(name).damage) == (Fraction(hits, 20), expected)
