"""A scenario's events, as they happen."""

import pytest
from msgspec.structs import replace

from skirmish import Battle, SkirmishError
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.figure import Fate
from skirmish.model.state import Ending
from skirmish.model.triggers import Cue, Step, Trigger, When, Whom
from tests.staging import battle_on, only, play, scenario_on

MACE = {"weapons": ["mace"]}
ZONES = {"yard": {"from": [2, 0], "to": [3, 0]}, "road": {"from": [8, 0], "to": [9, 0]}}


def staged(*events, picture="A......d..", dice=(), **figures):
    extra = {"zones": ZONES, "events": list(events)}
    return battle_on(picture, dice, rules="crt", extra=extra, **(figures or {"A": MACE, "d": MACE}))


def begun(*events, rounds=30):
    extra = {"zones": ZONES, "events": list(events), "rounds": rounds}
    return Battle(scenario_on("A......d..", extra=extra, A=MACE, d=MACE), seed=1)


def lines(events):
    return [(said.figure, said.text) for said in only(e.Said, events)]


def test_times_and_flags():
    battle = begun(
        {"when": "end", "do": "say end"},
        {"when": {"won": "red"}, "do": "say nobody has won"},
        {"when": {"round": 1}, "if": "not alarm", "repeat": True, "do": "say quiet"},
        {"when": "start", "do": [{"say": "start", "by": "A"}]},
        {"when": {"round": 2}, "do": "set alarm"},
        {"when": {"round": 3}, "if": "alarm", "do": "say horns"},
        rounds=4,
    )
    while battle.decision:
        play(battle, "hold")
    told = ["quiet", "quiet", "horns", "end"]
    assert lines(battle.events) == [("A", "start"), *((None, text) for text in told)]


def test_those_who_arrive_as_a_round_begins_act_in_it_and_overflow_the_zone():
    orcs = {"arrive": [{"profile": "orc", "count": 3}], "side": "blue", "zone": "road"}
    battle = begun({"when": {"round": 1}, "do": [orcs]})
    places = {name: figure.at for name, figure in battle.state.figures.items() if "Orc" in name}
    assert places == {"Orc 1": (8, 0), "Orc 2": (9, 0), "Orc 3": (6, 0)}
    assert places.keys() <= battle.state.waiting.keys()


def test_repeated_arrivals_are_numbered_on():
    orcs = {"arrive": [{"profile": "orc", "count": 2}], "side": "blue", "zone": "road"}
    battle = begun({"when": {"round": 1}, "repeat": True, "do": [orcs]})
    while battle.state.round < 2:
        play(battle, "hold")
    assert list(battle.state.figures)[2:] == ["Orc 1", "Orc 2", "Orc 3", "Orc 4"]


@pytest.mark.parametrize(("to", "harm"), [(1, 0), (2, 1), (4, 1)])
def test_entering_a_zone_includes_passing_through_it(to, harm):
    battle = staged({"when": {"enters": "yard", "side": "red"}, "repeat": True, "do": "harm 1"})
    play(battle, "move", f"go {to},0")
    assert battle.state.figures["A"].health == 8 - harm


def test_attacked_and_out_fire_in_that_order_and_only_the_fallen_has_last_words():
    battle = staged(
        {"when": {"out": "d"}, "do": [{"say": "Avenge me", "by": "d"}, {"remove": "e"}]},
        {"when": {"attacked": "any", "side": "blue"}, "do": "say Alarm"},
        {"when": {"out": "any"}, "do": [{"say": "I am gone", "by": "e"}]},
        picture="A.d....e.f",
        dice=[6],
        A=MACE,
        d={},
        e={},
        f={},
    )
    assert lines(play(battle, "strike d")) == [(None, "Alarm"), ("d", "Avenge me")]
    assert battle.state.figures["e"].fate is Fate.LEFT


def test_a_turncoat_changes_and_takes_no_cards_with_it():
    turn = {"change": "d", "side": "red", "level": 5, "traits": ["undead"]}
    events = [{"when": {"enters": "yard"}, "do": [turn]}]
    battle = battle_on("A......d.e", extra={"zones": ZONES, "events": events}, A={}, d={}, e={})
    play(battle, "move", "go 2,0")
    d = battle.state.figures["d"]
    assert (d.team, d.character.level, d.standing.cards) == ("red", 5, ())
    assert "no-bleeding" in d.powers and "d" not in battle.state.waiting


def test_an_event_can_change_ground_and_objectives_and_end_the_battle():
    steps = [
        {"terrain": "wall", "zone": "yard"},
        {"objectives": "hold road 2", "side": "red"},
        {"move": "it", "zone": "road"},
    ]
    battle = staged(
        {"when": {"enters": "yard"}, "do": steps}, {"when": "enters road", "do": "win red"}
    )
    play(battle, "move", "go 2,0")
    state = battle.state
    assert [state.board.terrain((column, 0)).name for column in (2, 3)] == ["open", "wall"]
    assert state.side("red").objectives[0].kind == "hold"
    assert (battle.result.winner, battle.result.ending) == ("red", Ending.EFFECT)


def test_a_figure_that_has_yet_to_arrive_is_not_slain():
    chief = {"arrive": [{"name": "Grak"}], "side": "blue"}
    extra, sides = (
        {"events": [{"when": "round 3", "do": [chief]}]},
        {"red": {"objectives": "slay Grak"}},
    )
    battle = Battle(scenario_on("A......d..", extra=extra, sides=sides, A=MACE, d=MACE), seed=1)
    while battle.state.round < 3:
        play(battle, "hold")
    assert battle.result is None and "Grak" in battle.state.figures


def test_events_that_set_each_other_off_end_with_an_error_that_names_them():
    def bounce(entered, to):
        step = Step(fx.MoveTo((2, 0), to), Whom())
        return Trigger(When(Cue.ENTERS, Whom(zone=entered)), (step,), repeat=True)

    scenario = scenario_on(
        "A......d..", rules="crt", extra={"zones": ZONES}, A={"dex": 25}, d={"dex": 3}
    )
    battle = Battle(replace(scenario, triggers=(bounce("yard", "road"), bounce("road", "yard"))), 1)
    while battle.decision.figure != "A":
        play(battle, "hold")
    play(battle, "move")
    before = battle.record(), battle.state, battle.decision
    with pytest.raises(SkirmishError, match="events 1 and 2 set each other off"):
        play(battle, "go 2,0")
    assert (battle.record(), battle.state, battle.decision) == before
    assert only(e.Moved, play(battle, "go 1,0"))


def test_changed_terrain_keeps_the_height_of_its_cells():
    battle = staged(
        {"when": "enters yard", "do": [{"terrain": "rough", "zone": "yard"}]}, picture="A.12...d.."
    )
    play(battle, "move", "go 2,0")
    ground = [battle.state.board.terrain((column, 0)) for column in (2, 3)]
    assert [(each.name, each.height) for each in ground] == [("rough", 1), ("rough", 2)]
