"""A fork is the same battle from there on, and nothing that it does touches the original."""

import random

import pytest

from skirmish.engine.battle import Battle
from tests.saves.battles import PRESETS
from tests.staging import battle_on, play, random_play, scenario_on

CAST = {"A": "swordsman", "B": "pikeman", "a": "assassin", "b": "ogre"}


def skirmish(preset):
    return Battle(scenario_on(".A..a. B..... ...b.. ......", rules=preset, **CAST), seed=3)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_battle_that_is_forked_at_every_decision_is_the_same_battle(preset):
    whole, relay, rng = skirmish(preset), skirmish(preset), random.Random(1)
    while whole.decision:
        relay = relay.fork()
        assert (relay.decision, relay.state) == (whole.decision, whole.state)
        option = rng.choice(whole.decision.options)
        whole.answer(option)
        relay.answer(option)
    assert relay.record() == whole.record()


@pytest.mark.parametrize("preset", PRESETS)
def test_playing_on_in_a_fork_leaves_the_original_alone(preset):
    battle, untouched = skirmish(preset), skirmish(preset)
    for number, _ in enumerate(random_play(battle)):
        fork = battle.fork()
        for _ in zip(range(6), random_play(fork, seed=number), strict=False):
            fork.view("red")
    list(random_play(untouched))
    assert battle.record() == untouched.record()
    assert battle.view("red") == untouched.view("red")


def test_a_fork_has_its_own_loaded_dice():
    battle = battle_on("Ab", dice=[6], rules="crt", A="swordsman", b="swordsman")
    assert play(battle.fork(), "strike b", "use sword swing") == play(
        battle, "strike b", "use sword swing"
    )


def test_a_fork_cannot_undo_into_the_original():
    battle = battle_on("A...b", A="swordsman", b="swordsman")
    play(battle, "move")
    assert battle.can_undo()
    assert not battle.fork().can_undo()


def test_a_fork_and_its_original_each_see_only_their_own_history():
    battle, rng = skirmish("skirmish"), random.Random(1)
    side = battle.decision.side

    def play_on(each):
        for _ in range(8):
            each.answer(rng.choice(each.decision.options))
        return each.view(side)

    early = play_on(battle)
    before, forks = early.events, [battle.fork(), battle.fork()]
    for each in (forks[0], battle, forks[1], battle, forks[0]):
        assert play_on(each).events == Battle.resume(each.record()).view(side).events
    assert early.events == before
    assert all(each.view(side).events != battle.view(side).events for each in forks)
