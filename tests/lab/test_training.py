"""Self-play, and what is learned from it."""

from functools import cache

import numpy as np
import pytest

from skirmish.bots.chances.network import DISCOUNTS, judge, read_weights, shipped_weights
from skirmish.errors import SkirmishError
from skirmish.lab.training import __main__ as command
from skirmish.lab.training.battles import training_battle
from skirmish.lab.training.self_play import experience_of, joined
from skirmish.lab.training.shelf import battle_file, read_experience, write_weights
from skirmish.lab.training.targets import FULL_TRUST, Forecasts, Trust, targets

SMALL = 100  # a quick battle, under `crt`


@cache
def two_games():
    return experience_of(SMALL, 2, None)


def guesses(experience):
    rng, after = np.random.default_rng(0), experience.transitions
    return Forecasts(rng.random(len(after.result)), rng.random((len(after.loss), len(DISCOUNTS))))


def test_training_battles_have_every_preset_and_both_grids():
    battles = [training_battle(number) for number in range(0, 160, 20)]
    assert {each.rules.preset for each in battles} == {
        "skirmish",
        "cards",
        "opposed",
        "crt",
        "classic",
    }
    assert len({type(each.board.grid) for each in battles}) == 2


def test_in_full_trust_the_targets_are_what_happened():
    experience = two_games()
    after, wanted = experience.transitions, targets(experience, guesses(experience), FULL_TRUST)
    ends = np.flatnonzero(after.result >= 0)
    assert len(ends) == 2
    assert wanted.chances == pytest.approx(
        np.repeat(after.result[ends], np.diff([-1, *ends])), abs=1e-5
    )

    figure, rounds, lost = 0, 0, np.zeros(len(DISCOUNTS))
    while after.loss[figure:].any() and not lost.any():  # the first figure that comes to harm
        at, rounds, figure = figure, 0, figure + 1
        while at >= 0:
            lost += after.loss[at] * np.array(DISCOUNTS) ** rounds
            rounds += after.ends_round[experience.described.team_of[at] // 2]
            at = after.later_self[at]
    assert lost.any()
    assert wanted.losses[figure - 1] == pytest.approx(lost, abs=1e-5)


def test_later_surprises_fade_and_luck_and_whims_count_for_less():
    experience, trust = two_games(), Trust(later=0.9, luck=0.25)
    after, now = experience.transitions, guesses(experience)
    assert after.by_whim.any() and after.by_luck.any()
    wanted, later = targets(experience, now, trust).chances, 0.0
    for at in reversed(range(len(wanted))):
        is_last = after.result[at] >= 0
        surprise = (after.result[at] if is_last else now.chances[at + 1]) - now.chances[at]
        later *= 0 if is_last else trust.later
        assert wanted[at] == pytest.approx(now.chances[at] + surprise + later, abs=1e-5)
        later += surprise * (0 if after.by_whim[at] else trust.luck if after.by_luck[at] else 1)


def test_joined_experience_is_judged_as_its_parts_are():
    part, weights = two_games(), shipped_weights()
    scores = judge(weights, part.described).scores.tolist()
    assert judge(weights, joined([part, part]).described).scores.tolist() == scores * 2


def test_play_repeats_and_takes_up_where_it_stopped(tmp_path):
    command.play(tmp_path, battles=1, first=SMALL, games=2, jobs=1)
    kept = read_experience(battle_file(tmp_path, SMALL))
    assert all(map(np.array_equal, kept.described, two_games().described))
    battle_file(tmp_path, SMALL).write_bytes(b"done")
    command.play(tmp_path, battles=1, first=SMALL, jobs=1)
    assert battle_file(tmp_path, SMALL).read_bytes() == b"done"
    with pytest.raises(SkirmishError, match=r"battle-000100\.npz"):
        read_experience(battle_file(tmp_path, SMALL))


@pytest.mark.parametrize("wrong", [{"battles": 0}, {"games": 0}, {"jobs": 0}, {"first": -1}])
def test_play_refuses_counts_that_make_no_sense(tmp_path, wrong):
    with pytest.raises(SkirmishError, match=f"--{next(iter(wrong))}"):
        command.play(tmp_path, **{"battles": 1} | wrong)


def test_weights_survive_their_file(tmp_path):
    write_weights(tmp_path / "w.npz", shipped_weights())
    again = read_weights(tmp_path / "w.npz")
    assert all(np.array_equal(again[name], each) for name, each in shipped_weights().items())


def test_fitting_judges_as_play_does_and_learns():
    pytest.importorskip("optax")
    from skirmish.lab.training import fitting

    experience, weights = two_games(), shipped_weights()
    losses = judge(weights, experience.described).losses
    assert fitting.forecasts(weights, experience).losses == pytest.approx(losses, abs=0.01)

    def error(weights):
        found = fitting.forecasts(weights, experience)
        return np.mean((found.losses - targets(experience, found, FULL_TRUST).losses) ** 2)

    *_, fitted = fitting.fit(experience, 30, None)
    assert error(fitted) < error(fitting.fresh_weights(0)) / 2
