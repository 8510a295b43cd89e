"""Tests of morale, being shaken, and flight."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Fate, Nerve
from skirmish.model.options import Go
from skirmish.model.state import Alarm
from skirmish.rules.acts import CloseIn
from skirmish.rules.movement import walk
from tests.staging import battle_on, only, play, state_on

MACE = {"weapons": ["mace"]}
LEADER = {"traits": ["leader"]}
MORALE = {"preset": "crt", "morale": True}
KILL = 6  # on the damage die
SHAKEN, FLEEING = {"nerve": Nerve.SHAKEN}, {"nerve": Nerve.FLEEING}


def verdicts(events):
    return {test.figure: test.passed for test in only(e.NerveTested, events)}


def test_when_a_leader_falls_its_side_tests_and_another_leader_steadies_those_near():
    blues = {
        "d": LEADER,
        "e": {},
        "f": {"will": 14},
        "g": {},
        "h": LEADER,
        "i": {"traits": ["undead"]},
    }
    battle = battle_on("A.d...efg..h.i", [KILL, 7, 6, 4, 3], rules=MORALE, A=MACE, **blues)
    events = play(battle, "strike d")
    assert verdicts(events) == {"e": False, "f": True, "g": True, "h": False}
    assert [changed.figure for changed in only(e.NerveChanged, events)] == ["e", "h"]


def test_without_morale_nobody_tests():
    battle = battle_on("A.d...e", [KILL], rules="crt", A=MACE, d=LEADER, e={})
    events = play(battle, "strike d")
    assert only(e.Fell, events) and not verdicts(events)


def test_a_side_tests_at_half_strength_only_once():
    dice = [KILL, KILL, 20, 20, KILL]
    battle = battle_on(
        "A.d...g ....... B.e.... ....... C.f....",
        dice,
        rules=MORALE,
        A=MACE,
        B=MACE,
        C=MACE,
        d={},
        e={},
        f={},
        g={},
    )
    alarms = [only(e.Alarmed, play(battle, f"strike {name}")) for name in "def"]
    assert alarms == [[], [e.Alarmed(Alarm.HALF_STRENGTH, "blue")], []]


def test_a_figure_tests_when_a_fearsome_enemy_first_engages_it():
    ogre = MACE | {"traits": ["fearsome"]}
    battle = battle_on("A....d...e", [20], rules=MORALE, A=ogre, d={}, e={})
    assert verdicts(play(battle, "move", "go 3,0")) == {"d": True}
    assert not verdicts(play(battle, *["hold"] * 6))


def test_a_shaken_figure_goes_no_nearer_and_does_not_close_in():
    battle = battle_on("..A..d", A=MACE, d={"weapons": ["spear"]}, change={"A": SHAKEN})
    assert battle.why_not(CloseIn("d")) is Refusal.SHAKEN
    battle = battle_on("..A.....d", A=MACE, d=MACE, change={"A": SHAKEN})
    play(battle, "move")
    assert set(battle.decision.options) == {Go((0, 0)), Go((1, 0))}
    assert battle.why_not(Go((3, 0))) is Refusal.SHAKEN


@pytest.mark.parametrize(("face", "nerve"), [(8, Nerve.STEADY), (7, Nerve.FLEEING)])
def test_as_the_round_ends_it_steadies_or_flees(face, nerve):
    battle = battle_on(".A......d", [face], A=MACE, d=MACE, change={"A": SHAKEN})
    assert only(e.NerveChanged, play(battle, "hold", "hold")) == [e.NerveChanged("A", nerve)]


def test_it_flees_by_itself_is_gone_at_the_edge_and_counts_as_out_but_survives():
    picture = "########### ........A.d ###########"
    battle = battle_on(picture, A=MACE, d={}, change={"A": FLEEING})
    assert battle.state.figures["A"].at == (3, 1)
    while battle.decision:
        assert battle.decision.side == "blue"
        play(battle, "hold")
    assert (battle.state.round, battle.state.figures["A"].fate) == (2, Fate.FLED)
    assert (battle.result.winner, len(battle.result.survivors)) == ("blue", 2)


def test_with_no_way_out_it_gives_itself_up():
    battle = battle_on("###### #.A.d. ######", A=MACE, d={}, change={"A": FLEEING})
    assert only(e.Fled, battle.events) == [e.Fled("A", cornered=True)]


def test_it_goes_round_a_friend_who_stands_at_the_edge():
    picture = "#B.### #A...# ####d# ######"
    battle = battle_on(picture, A=MACE, B=MACE, d={}, change={"A": FLEEING})
    assert (battle.state.figures["A"].at, battle.state.figures["A"].fate) == ((2, 0), Fate.FLED)


def test_nor_does_it_leave_one_enemy_for_another():
    state = state_on("d...A......e", A=MACE, d={}, e={}, change={"A": SHAKEN})
    assert walk(state, state.figures["A"]).ends == [(5, 0)]
