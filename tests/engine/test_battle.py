import copy
import os
import pickle
import subprocess
import sys

import pytest
from msgspec.structs import replace

from skirmish import SkirmishError
from skirmish.engine.battle import Battle
from skirmish.engine.stream import Stream
from skirmish.engine.verify import first_discrepancy
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.dice import Dice
from skirmish.model.events import Answered, Rolled, Wounded
from skirmish.model.options import Go
from skirmish.model.state import state_hash
from skirmish.rules.acts import Hold, Strike
from tests.engine.melees import crowded
from tests.staging import battle_on, play, random_play


def finished(seed=1):
    battle = Battle(crowded(), seed)
    list(random_play(battle))
    return battle


def test_the_stream_never_changes_and_can_be_taken_up_anywhere():
    faces = Stream(1).faces(Dice(600, 6))
    assert faces[:8] == (4, 6, 1, 6, 2, 3, 5, 3)
    assert Stream(1, drawn=300).faces(Dice(300, 6)) == faces[300:]


def test_a_seed_gives_the_same_battle_in_any_process():
    script = "from tests.engine.test_battle import *; print(state_hash(finished().state))"
    run = subprocess.run(
        [sys.executable, "-c", script],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.strip() == state_hash(finished().state) != state_hash(finished(2).state)


@pytest.mark.parametrize("answer", [Strike("b"), Strike("nobody"), Go((0, 0)), "hold", None, 3])
def test_a_refused_answer_raises_and_changes_nothing(answer):
    battle = battle_on("A.....b", A="swordsman", b="swordsman")
    before = battle.state, battle.decision, battle.events
    with pytest.raises(SkirmishError, match=r"decision\.options"):
        battle.answer(answer)
    assert (battle.state, battle.decision, battle.events) == before


def test_a_refusal_names_its_reason():
    battle = battle_on("A#...b B.....", A="swordsman", B="swordsman", b="swordsman")
    assert battle.why_not(Strike("b")) is Refusal.OUT_OF_RANGE
    assert battle.why_not(Strike("B")) is Refusal.NOT_AN_ENEMY
    play(battle, "move")
    assert battle.why_not(Go((1, 0))) is Refusal.IMPASSABLE
    assert battle.why_not(Go((0, 1))) is Refusal.OCCUPIED
    assert battle.why_not(Go((5, 1))) is Refusal.UNREACHABLE
    assert finished().why_not(Hold()) is Refusal.BATTLE_OVER


def test_the_places_of_a_move_read_as_a_tuple():
    battle = battle_on("A.....b", A="swordsman", b="swordsman")
    play(battle, "move")
    options, expected = battle.decision.options, tuple(Go((x, 0)) for x in (1, 2, 3, 4))
    assert options == expected
    assert (options[-1], options[1:3], options.index(Go((3, 0)))) == (expected[3], expected[1:3], 2)
    assert "go 1,0" not in options


def test_undo_goes_back_one_answer_at_a_time():
    battle = battle_on("A.....b", A="swordsman", b="swordsman", cards={"A": "10S 9S", "b": "2C"})
    moments = []
    for answer in ("move", "go 4,0", "strike b"):
        moments.append((battle.state, battle.decision, battle.events, battle.view("blue")))
        play(battle, answer)
    while moments:
        battle.undo()
        assert (battle.state, battle.decision, battle.events, battle.view("blue")) == moments.pop()
    assert not battle.can_undo()


def test_undo_stops_at_a_roll_and_at_another_sides_answer():
    maces = {"A": {"weapons": ["mace"]}, "b": {"weapons": ["mace"]}}
    battle = battle_on("A.b. ....", cards={"A": "5S 1C", "b": "5H 1D"}, **maces)
    play(battle, "strike b", "aim low")
    assert battle.can_undo("red", answers=2)
    assert not battle.can_undo("blue")
    play(battle, "defend dodge")
    battle.undo()
    assert not battle.can_undo()
    play(battle, "defend sustain")
    with pytest.raises(SkirmishError, match="Nothing to undo"):
        battle.undo()


def test_undo_stops_at_an_aim_that_a_dodge_has_turned_over():
    battle = battle_on("A.b. ....", A={"weapons": ["mace"]}, b={"weapons": ["mace"]})
    play(battle, "strike b", "aim low", "defend dodge")
    assert not battle.can_undo()
    battle.answer(battle.decision.options[0])
    assert battle.can_undo("blue")
    assert not battle.can_undo("blue", answers=2)


def test_without_a_seed_the_dice_are_one_of_too_many_to_try():
    assert min(Battle(crowded()).seed for _ in range(5)) > 2**80


def test_undoing_whenever_it_can_leaves_the_same_battle():
    plain, battle = finished(), Battle(crowded(), 1)
    for answer in (event.option for event in plain.events if isinstance(event, Answered)):
        battle.answer(answer)
        if battle.can_undo():
            battle.undo()
            battle.answer(answer)
    assert battle.record() == plain.record()


def test_playing_on_from_an_action_with_the_same_dice_or_new_ones():
    record = finished().record()
    same, new = Battle.resume(record, at=9), Battle.resume(record, at=9, seed=77)
    for action in record.actions[9:]:
        for answer in (event for event in action.events if isinstance(event, Answered)):
            same.answer(answer.option)
    assert same.record() == record
    list(random_play(new))
    assert new.record().actions[:9] == record.actions[:9]
    assert first_discrepancy(new.record()) is None
    assert first_discrepancy(replace(new.record(), reseeds={})) is not None


def test_an_unfinished_action_that_no_longer_fits_restarts_with_a_notice():
    battle = Battle(crowded(), 1)
    next(decision for decision in random_play(battle) if decision.kind is Kind.DEFENCE)
    record = battle.record()
    changed = replace(record.scenario, rules=replace(record.scenario.rules, melee="opposed"))
    resumed = Battle.resume(replace(record, scenario=changed))
    assert resumed.notices
    assert resumed.record().actions == record.actions
    assert resumed.decision.kind is Kind.ACT
    assert not Battle.resume(record).notices


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        (Answered, lambda event: replace(event, option=Strike("nobody"))),
        (Rolled, lambda event: replace(event, outcome=event.outcome + 1)),
        (Wounded, lambda event: replace(event, damage=event.damage + 1)),
    ],
)
def test_verifying_names_the_action_with_a_planted_fault(kind, forge):
    record = finished().record()
    actions = list(record.actions)
    index = next(i for i, a in enumerate(actions) if any(isinstance(e, kind) for e in a.events))
    events = tuple(forge(e) if isinstance(e, kind) else e for e in actions[index].events)
    actions[index] = replace(actions[index], events=events)
    assert first_discrepancy(replace(record, actions=tuple(actions))).action == index + 1


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_a_battle_can_be_copied_in_the_middle_of_a_move(clone):
    battle = battle_on("A.....b .......", A="swordsman", b="swordsman")
    play(battle, "move")
    twin = clone(battle)
    assert twin.decision == battle.decision
    for fight in (battle, twin):
        play(fight, "go 3,1")
    assert twin.state == battle.state
