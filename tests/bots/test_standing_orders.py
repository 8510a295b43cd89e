"""Which questions the default standing orders take off a player, and which they leave."""

import pytest

from skirmish import Battle
from skirmish.bots.normal import NormalBot
from skirmish.bots.orders import NO_ORDERS, Deputy, Orders
from skirmish.engine.tables import best_strike_table
from skirmish.files.scenario import load_scenario
from skirmish.files.settings import Settings
from skirmish.lab.batch.questions import is_put_to_a_person
from skirmish.model.decisions import Kind
from tests.staging import battle_on, play, scenario_on

DEFAULTS = Orders(**Settings().orders)
MACE = {"weapons": ["mace"]}
FACE_UP = {"A": "9S 2C", "b": "9H 3C"}  # equal scores
FACE_DOWN = {"A": "9S 2C", "b": "8H 3C"}


def is_answered(battle, kind):
    decision = battle.decision
    view = battle.view(decision.side)
    assert decision.kind is kind and not NO_ORDERS.cover(view, decision)
    return DEFAULTS.cover(view, decision)


@pytest.mark.parametrize(("cards", "answered"), [(FACE_UP, True), (FACE_DOWN, False)])
def test_only_a_face_up_aim_is_answered(cards, answered):
    battle = battle_on("A.b", A=MACE, b=MACE, cards=cards)
    play(battle, "strike b")
    assert is_answered(battle, Kind.AIM) is answered


def test_a_called_shot_is_always_asked():
    battle = battle_on("A.b", rules="opposed", A=MACE, b=MACE)
    play(battle, "strike b")
    assert not is_answered(battle, Kind.AIM)


@pytest.mark.parametrize(
    ("defender", "change", "answered"),
    [
        ({}, {}, True),
        ({"health": 1}, {}, True),  # it could fall, but no defence is safer
        ({}, {"counter": "always"}, False),
    ],
)
def test_a_face_up_defence_is_answered_unless_there_is_something_to_weigh(
    defender, change, answered
):
    """The peasant has no card left, so its aim is face up. Only a counter could be offered."""
    knight = {"profile": "knight", **defender}
    battle = battle_on("b.A", rules=change or "skirmish", b=knight, A="peasant", cards={"A": "1C"})
    play(battle, "hold", "strike b", "aim high")
    assert is_answered(battle, Kind.DEFENCE) is answered


def test_a_face_up_defence_is_asked_if_a_dodge_is_safer():
    battle = battle_on(".A.b.", A=MACE, b=MACE | {"health": 1}, cards=FACE_UP)
    play(battle, "strike b", "aim high")
    assert not is_answered(battle, Kind.DEFENCE)


def test_no_block_is_given_for_a_player_where_normal_would_dodge_or_counter():
    left_to_the_order = 0
    for seed in range(3):
        battle, bot = Battle(load_scenario("ford"), seed), NormalBot(seed)
        while decision := battle.decision:
            view = battle.view(decision.side)
            answer = bot.choose(view, decision)
            if decision.kind is Kind.DEFENCE and DEFAULTS.cover(view, decision):
                assert answer.choice not in ("dodge", "counter")
                left_to_the_order += 1
            battle.answer(answer)
    assert left_to_the_order > 10


def test_a_face_down_defence_is_asked_however_safe():
    battle = battle_on("A.b", A="peasant", b="knight", cards=FACE_DOWN)
    play(battle, "strike b", "aim high")
    assert not is_answered(battle, Kind.DEFENCE)


@pytest.mark.parametrize(("health", "answered"), [(1, True), (30, False)])
def test_effects_on_a_foe_that_is_sure_to_fall_are_not_asked(health, answered):
    battle = battle_on("A.b.", [20, 1], rules="opposed", A=MACE, b=MACE | {"health": health})
    play(battle, "strike b", "call torso", "defend parry")
    assert is_answered(battle, Kind.EFFECT) is answered


@pytest.mark.parametrize(("picture", "answered"), [("A..b......c", True), ("A..b ...c", False)])
def test_the_blow_after_closing_in_is_asked_only_if_there_is_another_target(picture, answered):
    battle = battle_on(picture, [20, 1], A="swordsman", b="spearman", c="peasant")
    play(battle, "close-in b", "go 2,0")
    assert is_answered(battle, Kind.FOLLOW_UP) is answered


def test_a_move_and_its_destination_count_as_one_question():
    battle = Battle(scenario_on("A.......b", A=MACE, b=MACE), seed=1)
    assert is_put_to_a_person(battle, battle.decision)
    play(battle, "move")
    assert battle.decision.kind is Kind.WHERE and not is_put_to_a_person(battle, battle.decision)


def test_the_motion_that_is_picked_has_the_odds_that_were_shown_for_the_blow():
    battle, bot, deputy = Battle(load_scenario("ford"), seed=0), NormalBot(0), Deputy(0)
    shown, struck = [], []
    while decision := battle.decision:
        view = battle.view(decision.side)
        if decision.kind is Kind.MOTION:
            shown.append(best_strike_table(view.state, decision.figure, decision.other).overall)
            struck.append(view.prospects()[deputy.choose(view, decision)])
        battle.answer(bot.choose(view, decision))
    assert len(shown) > 10
    assert [odds.balance for odds in struck] == [odds.balance for odds in shown]
