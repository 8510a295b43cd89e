"""Habits that a scenario gives to bots, and those that bots find in a player."""

from collections import Counter

import pytest

from skirmish import Battle
from skirmish.bots import hint, make_bot
from skirmish.bots.driver import Driver
from skirmish.bots.orders import Deputy
from skirmish.engine.tells import is_a_guess, reveals, tells_at
from skirmish.model.decisions import Kind
from skirmish.model.habits import Habit
from tests.staging import battle_on, play, scenario_on

TOUGH = {"profile": "swordsman", "health": 99, "con": 25, "weapons": ["mace"]}
A_LEADS = {"preset": "skirmish", "initiative": "dex-fixed"}
DRAWS = 60


def duel(red=None, blue=None, rules=A_LEADS):
    """A always has the upper hand, and neither has room to dodge."""
    cast = {
        "A": TOUGH | {"dex": 19, "habit": red or "none"},
        "b": TOUGH | {"habit": blue or "none"},
    }
    return battle_on("A.b", rules=rules, **cast)


def until(battle, answer):
    """Everyone holds, and gives first answers, until this one is offered."""
    while answer not in (offered := [*map(str, battle.decision.options)]):
        play(battle, next((x for x in ("strike b", "hold") if x in offered), offered[0]))
    return battle


def after_blows(battle, *blows):
    for aim, guard in blows:
        play(until(battle, f"aim {aim}"), f"aim {aim}", f"defend block-{guard}")
    return until(battle, "aim low")


def shares(bot, battle):
    """`bot` is a name, or makes one from a seed."""
    view, decision = battle.view(battle.decision.side), battle.decision
    bots = [make_bot(bot, seed) if isinstance(bot, str) else bot(seed) for seed in range(DRAWS)]
    chosen = Counter(str(each.choose(view, decision)) for each in bots)
    return Counter({answer: count / DRAWS for answer, count in chosen.items()})


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_a_habit_is_strong_but_not_certain(bot):
    battle = after_blows(duel("aims-body", "guards-low"))
    assert 0.7 < shares(bot, battle)["aim body"] < 1
    play(battle, "aim high")
    assert 0.7 < shares(bot, battle)["defend block-low"] < 1


def test_random_play_hints_and_standing_orders_follow_no_habit():
    habitual, plain = after_blows(duel("aims-body", "guards-body")), after_blows(duel())
    for answer in ("aim low", "defend sustain"):
        for bot in ("random", Deputy):
            assert shares(bot, habitual) == shares(bot, plain)
        hints = {hint(each.view(each.decision.side), each.decision) for each in (habitual, plain)}
        assert len(hints) == 1
        play(habitual, answer), play(plain, answer)


def test_a_habit_does_not_guard_the_wrong_zone_against_an_open_aim():
    battle = battle_on("A.b", A=TOUGH, b=TOUGH | {"habit": "guards-low"}, cards={"b": "10H"})
    play(until(battle, "aim high"), "aim high")
    assert "defend block-low" not in shares("normal", battle)


def test_two_habits_follow_the_last_blow():
    battle = after_blows(duel("aims-in-turn", "guards-last-aim"), ("high", "low"), ("low", "high"))
    assert shares("normal", battle)["aim body"] > 0.7
    play(battle, "aim high")
    assert shares("normal", battle)["defend block-low"] > 0.7


def test_a_habit_calls_its_shots_and_picks_its_defence():
    battle = until(duel("aims-high", "guards-high", rules="opposed"), "call head")
    assert shares("normal", battle)["call head"] > 0.7
    play(battle, "call head")
    assert shares("normal", battle)["defend parry"] > 0.7


@pytest.mark.parametrize("rules", ["cards", "opposed", "crt", "classic"])
def test_every_habit_plays_under_every_melee(rules):
    for habit in Habit:
        figure = {"profile": "swordsman", "weapons": ["mace"], "habit": habit.value}
        scenario = scenario_on("A.b", rules=rules, extra={"rounds": 2}, A=figure, b=figure)
        assert Driver(Battle(scenario, 1), ["easy", "easy"]).run()


def test_normal_punishes_a_fixed_aim_and_a_fixed_guard():
    battle = after_blows(duel(), *[("low", "high")] * 5)
    assert shares("normal", battle)["aim low"] > 0.75
    play(battle, "aim low")
    assert shares("normal", battle)["defend block-low"] > 0.75


def test_only_hard_reads_a_faint_habit_and_standing_orders_read_none():
    def blocks(bot, *aims):
        battle = after_blows(duel(), *[(aim, "low") for aim in aims])
        play(battle, "aim low")
        return shares(bot, battle)["defend block-high"]

    faint = ["high", "high", "low"] * 3
    assert blocks("normal", *faint) == blocks(Deputy, *faint) < blocks("hard", *faint)
    assert blocks(Deputy, *["high"] * 6) < 0.7


def test_tells_hold_only_what_has_been_turned_over():
    battle = after_blows(duel(), ("low", "high"), ("body", "low"))
    guards = tells_at(battle.view("red"), battle.decision)
    assert [*map(str, guards.of_figure)] == ["defend block-high", "defend block-low"]
    play(battle, "aim high")
    aims = tells_at(battle.view("blue"), battle.decision)
    assert (aims.figure, aims.side, aims.kind) == ("A", "red", Kind.AIM)
    assert [*map(str, aims.of_side)] == ["aim low", "aim body"]
    assert reveals(battle.view("red").events) == reveals(battle.view(None).events)
    play(until(battle, "strike A"), "strike A")
    assert not is_a_guess(battle.view("blue"), until(battle, "aim low").decision)
