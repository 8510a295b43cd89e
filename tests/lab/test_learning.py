"""`skirmish.env`."""

import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import skirmish
from skirmish.lab.learning.numbering import SPARE, Numbering
from skirmish.lab.learning.planes import PLANES, planes_of
from tests.bots.test_library import example
from tests.engine.test_secrets import aimed
from tests.staging import random_play


@pytest.mark.filterwarnings("ignore::UserWarning")  # its advice on names and on plain arrays
def test_it_passes_pettingzoos_own_tests():
    api_test(skirmish.env("lesson-4-table"), num_cycles=300)
    seed_test(lambda: skirmish.env("lesson-4-table"), num_cycles=100)


def test_the_manuals_example_runs(capsys):
    example("import skirmish")
    assert capsys.readouterr().out.split() in (["-1.0", "blue"], ["1.0", "red"], ["0.0", "None"])


@pytest.mark.parametrize(
    ("name", "rules"), [("barrow", None), ("tomb", "opposed"), ("last-ferry", "classic")]
)
def test_every_option_has_a_number_that_keeps_its_meaning(name, rules):
    scenario = skirmish.load_scenario(name, rules)
    battle, numbering, meanings = skirmish.Battle(scenario, seed=1), Numbering(scenario), {}
    for decision, _ in zip(random_play(battle), range(400), strict=False):
        numbered = numbering.of(battle.state, decision)
        assert list(numbered.values()) == list(decision.options)
        for number, option in numbered.items():
            meaning = option.cell or str(option)
            assert (
                number >= numbering.size - SPARE or meanings.setdefault(number, meaning) == meaning
            )


def test_an_observation_holds_no_secret():
    low, high = aimed("low"), aimed("high", ("8C", "5S"))
    assert np.array_equal(planes_of(low.view("blue"), 2), planes_of(high.view("blue"), 2))
    assert planes_of(high.view("red"), 2)[..., PLANES.index("aim:high")].all()


def test_figures_are_where_they_stand():
    env = skirmish.env("ford")
    env.reset(seed=1)
    ours = env.observe("blue")["observation"][..., PLANES.index("ours")]
    blues = [f.cell for f in env.battle.view("blue").figures.values() if f.side == "blue"]
    assert {(column, row) for row, column in np.argwhere(ours)} == set(blues)


def test_the_winner_gains_what_the_loser_loses():
    env, rng, rewards = skirmish.env("lesson-4-table"), random.Random(1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        _, rewards[agent], ended, _, _ = env.last(observe=False)
        env.step(None if ended else rng.choice(list(env.options)))
    assert rewards[env.battle.result.winner] == 1 and sum(rewards.values()) == 0


def test_a_masked_action_is_refused_and_changes_nothing():
    env = skirmish.env("ford")
    env.reset(seed=1)
    before = env.battle.events
    with pytest.raises(skirmish.SkirmishError, match="action_mask"):
        env.step(0)
    assert env.battle.events == before


@pytest.mark.parametrize("bots", [{"green": "easy"}, {"red": "easy", "blue": "easy"}])
def test_bots_must_leave_a_side_to_learn(bots):
    with pytest.raises(skirmish.SkirmishError, match="red, blue"):
        skirmish.env("ford", bots)
