"""Doors, the edge of higher ground, and chasms."""

import pytest

from skirmish.model import events as e
from skirmish.model.apply import placed
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Fate
from skirmish.model.modifiers import Cause, Modifier
from skirmish.rules.acts import OpenDoor, Shoot, ShutDoor, Strike
from skirmish.rules.attack import edge
from tests.staging import battle_on, only, play, state_on

MACE = {"weapons": ["mace"]}


def test_a_door_is_a_wall_until_a_manoeuvre_opens_all_of_it():
    battle = battle_on("ADd .D. .#.", A=MACE, d=MACE, cards={"A": "10S 10H", "d": "2C 1C"})
    assert battle.why_not(Strike("d")) is Refusal.NO_LINE
    events = play(battle, "open-door 1,0")
    assert only(e.Discarded, events) and only(e.DoorSwung, events)[0].cells == ((1, 0), (1, 1))
    assert battle.why_not(Strike("d")) is None
    assert battle.why_not(ShutDoor((1, 0))) is Refusal.ALREADY_MANOEUVRED
    play(battle, "hold", "shut-door 1,0")
    assert battle.state.board.terrain((1, 1)) == battle.scenario.board.terrain((1, 1))


def test_a_door_is_worked_from_contact_and_not_shut_on_anyone():
    battle = battle_on("A.D....d", A=MACE, d=MACE)
    assert battle.why_not(OpenDoor((2, 0))) is Refusal.OUT_OF_RANGE
    state = state_on("AD....d", A=MACE, d=MACE, extra={"legend": {"D": "open-door"}})
    state = placed(state, {"d": (1, 0)})
    assert ShutDoor((1, 0)).why_not(state, state.figures["A"]) is Refusal.OCCUPIED


@pytest.mark.parametrize(("rules", "needs"), [("skirmish", 11), ("classic", 9)])
def test_higher_ground_is_a_column_or_2_on_the_d20(rules, needs):
    state = state_on("A2...d", rules=rules, A={"weapons": ["bow"]}, d=MACE)
    state = placed(state, {"A": (1, 0)})
    above, below = state.figures.values()
    assert (edge(state, above, below), edge(state, below, above)) == (
        (Modifier(Cause.HEIGHT, 1),),
        (),
    )
    assert Shoot("d").shot(state, above).least_face == needs


@pytest.mark.parametrize(("mark", "falls"), [(":", True), ("_", False)])
def test_a_figure_pushed_into_a_chasm_is_out(mark, falls):
    battle = battle_on(f"A.d{mark}", [10, 6], rules="opposed", A=MACE, d=MACE | {"health": 30})
    play(battle, "strike d", "call torso", "defend parry")
    assert ("pick push-back" in map(str, battle.decision.options)) is falls
    if falls:
        assert only(e.Plunged, play(battle, "pick push-back")) == [e.Plunged("d", "A", (3, 0))]
        assert (battle.state.figures["d"].fate, battle.result.winner) == (Fate.OUT, "red")
