"""A new act and a new status play, show their odds, reach the log and the terminal, and save."""

from fractions import Fraction
from itertools import islice

import pytest

from skirmish import words
from skirmish.bots.driver import Driver
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.tags import Tags
from skirmish.engine.battle import Battle
from skirmish.engine.tables import feat_odds, strike_table
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files.saves import load, read_record, save
from skirmish.lab.batch.games import fixtures
from skirmish.lab.batch.workers import Workers, play_all
from skirmish.lab.export.chronicle import chronicle
from skirmish.lab.review.blows import blows
from skirmish.match.updates import Update, plain
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.rules.acts import ACTS, register
from tests.extension.toys import ThrowFlask
from tests.saves.battles import PRESETS
from tests.staging import battle_on, only, play, random_play, scenario_on, state_on

CAST = {"A": "swordsman", "b": "swordsman", "c": "swordsman", "d": "swordsman"}
FIELD = "A...b....d ....c....."


def after_a_hit():
    battle = battle_on(FIELD, dice=[3, 2, 4], **CAST)
    play(battle, "throw-flask b")
    return battle


def hold_until(battle, number):
    while battle.state.round < number:
        play(battle, "hold")


def test_it_is_offered_where_it_is_legal_and_refused_with_its_reason():
    battle = battle_on(FIELD, **CAST)
    assert [str(option) for option in battle.decision.options][-3:] == [
        "throw-flask b",
        "throw-flask c",
        "hold",
    ]
    assert battle.why_not(ThrowFlask("d")) is Refusal.OUT_OF_RANGE


def test_it_harms_both_and_the_status_runs_for_two_rounds():
    battle = after_a_hit()

    def healths():
        return [battle.state.figures[name].health for name in "Abcd"]

    assert healths() == [8, 6, 4, 8]
    assert "A" not in battle.state.waiting
    hold_until(battle, 2)
    assert healths() == [8, 5, 3, 8]
    assert "burning" in words.conditions(battle.state, battle.state.figures["b"])
    hold_until(battle, 4)
    assert healths() == [8, 4, 2, 8]
    assert not battle.state.figures["b"].statuses


def test_the_odds_are_exact_for_each_figure_and_none_is_booked_to_the_thrower():
    state = state_on(FIELD, change={"c": {"health": 2}}, **CAST)
    odds = feat_odds(state, "A", ThrowFlask("b"), exact=True)
    sixth = Fraction(1, 6)
    assert set(odds.tolls) == {"b", "c"}
    assert (odds.lands, odds.of("c").lands) == (4 * sixth, 4 * sixth)
    assert odds.damage == {0: 2 * sixth, 1: sixth, 2: sixth, 3: sixth, 4: sixth}
    assert odds.of("c").damage == {0: 2 * sixth, 1: sixth, 2: 3 * sixth}
    assert odds.backlash == {0: 1}


def test_the_status_is_a_named_modifier_in_the_odds_of_a_strike():
    battle = battle_on("A.b", dice=[3, 1], A="swordsman", b="swordsman")
    before = strike_table(battle.state, "b", "A", exact=True)
    play(battle, "throw-flask b")
    after = strike_table(battle.state, "b", "A", exact=True)
    assert words.modifiers(before.bout.attack.hindrance) == ""
    assert words.modifiers(after.bout.attack.hindrance) == "burning +1"
    assert after.overall.lands == before.overall.lands * Fraction(9, 10)


def test_the_log_tells_it():
    battle = after_a_hit()
    hold_until(battle, 3)
    told = words.narrate(battle.events, state_on(FIELD, **CAST))
    assert told[0].text == (
        "A throws a flask at b; b takes 2 damage and is burning for 2 rounds, "
        "and c takes 4 damage and is burning for 2 rounds."
    )
    assert told[0].details[0] == "The attempt: d6 shows 3, needs 3"
    texts = [entry.text for entry in told]
    assert texts.count("b takes 1 damage (burning).") == 2
    assert texts.count("b is no longer burning.") == 1


def test_a_miss_is_told_too():
    battle = battle_on(FIELD, dice=[2], **CAST)
    told = words.narrate(play(battle, "throw-flask b"), state_on(FIELD, **CAST))
    assert [entry.text for entry in told] == ["A throws a flask at b, to no effect."]


def test_the_terminal_lists_it_with_its_odds_and_reads_it():
    battle = battle_on(FIELD, **CAST)
    choices = Choices(battle.view("red"), battle.decision, Tags(battle.state))
    row = next(row for row in choices.rows() if row[1] == "Flask at b (B1)")
    assert row[2:] == ("B1 67%, 1.7 damage; B2 67%, 1.7 damage", ThrowFlask.hint)
    assert choices.read("throw B2") == [ThrowFlask("c")]


@pytest.mark.parametrize("preset", PRESETS)
def test_it_saves_replays_and_verifies(preset, tmp_path):
    battle = Battle(scenario_on("A...b.. ....c..", rules=preset, A="ogre", b="orc", c="orc"), 1)
    for _ in islice(random_play(battle), 60):
        update = Update(0, battle.events, 0, plain(battle.decision), may_undo=False)
        assert Update.from_json(update.to_json()) == update
    assert only(e.StatusActed, battle.events)
    save(battle, path := tmp_path / "toys.skirmish")
    resumed = load(path)
    assert (resumed.state, resumed.decision) == (battle.state, battle.decision)
    assert first_discrepancy(read_record(path)) is None
    assert "throws a flask" in chronicle(Timeline(read_record(path)))


def test_a_save_is_watched_played_on_and_saved_again_without_the_acts_code(tmp_path):
    battle = Battle(scenario_on("A..b", A="orc", b="orc"), 1)
    battle.answer(next(act for act in battle.decision.options if isinstance(act, ThrowFlask)))
    save(battle, path := tmp_path / "toys.skirmish")
    ACTS.remove(ThrowFlask)
    assert "throws a flask" in chronicle(Timeline(read_record(path)))
    save(load(path), again := tmp_path / "again.skirmish")
    register(ThrowFlask)
    assert load(again).events == battle.events


def test_other_processes_play_it_too():
    scenario, players = scenario_on(FIELD, **CAST), ("random", "random")
    here, there = (
        list(play_all(scenario, fixtures(2, 1, players, False), Workers(jobs, None), True))
        for jobs in (1, 2)
    )
    assert here == there
    assert any(only(e.Performed, action.events) for action in there[0].actions)


@pytest.mark.parametrize("player", ["normal", "hard"])
def test_bots_throw_it_and_the_review_judges_it(player):
    battle = Battle(scenario_on(FIELD, **CAST), 2)
    Driver(battle, [player, player]).run()
    thrown = only(e.Performed, battle.events)
    judged = [blow for blow in blows(Timeline(battle.record())) if blow.worth]
    assert thrown
    assert len(judged) >= len(thrown)


def test_a_bot_does_not_burn_more_friends_than_enemies():
    cast = {"A": "swordsman", "B": "swordsman", "C": "swordsman", "b": "swordsman"}
    battle = battle_on("....B.. A...b.. ....C..", **cast)
    Driver(battle, ["normal", "normal"]).step()
    assert not only(e.Performed, battle.events)


def test_a_tag_cannot_be_taken_twice():
    with pytest.raises(ValueError, match="taken"):
        register(ThrowFlask)
