"""Doors, heights, prizes, escorts, and battles in which things happen."""

import pytest

from skirmish.bots import make_bot
from skirmish.bots.goals import goals_for
from skirmish.bots.prices import prices_for
from skirmish.engine.battle import Battle
from skirmish.engine.stream import Stream
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.objectives import Goal
from skirmish.model.options import Go
from skirmish.model.state import FollowUp, Task
from tests.bots.turns import fought, turn_on
from tests.rules.everything import everything
from tests.staging import only, scenario_on, state_on

SWORD = "swordsman"
HOME = {"zones": {"home": {"from": [0, 0], "to": [0, 0]}}}
FETCH = {"red": {"objectives": ["fetch home 1"]}}


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(("bot", "rules"), [("easy", "crt"), ("normal", "cards"), ("hard", "crt")])
def test_each_door_on_the_way_is_opened_once(bot, rules, grid):
    picture = "A.#...#.b ..D...D.. ..#...#.."
    battle = fought(scenario_on(picture, grid, rules, A="peasant", b="peasant"), (bot, bot))
    assert len(only(e.DoorSwung, battle.events)) == 2
    assert only(e.Struck, battle.events)


def test_it_passes_a_door_that_leads_nowhere():
    acts, _ = turn_on("#.########## #D########## .A.........b", A=SWORD, b=SWORD)
    assert not any("door" in act for act in acts)


def test_one_that_need_only_survive_shuts_the_door_on_the_enemy():
    battle = fought(
        scenario_on(
            ".A............b",
            rules="crt",
            sides={"red": {"objectives": ["survive 2"]}},
            extra={"events": [{"when": "start", "do": [{"terrain": "open-door", "at": [2, 0]}]}]},
            A=SWORD,
            b="archer",
        )
    )
    assert [event.figure for event in only(e.DoorSwung, battle.events)][:1] == ["A"]


def test_it_strikes_from_the_higher_ground():
    _, figure = turn_on("...... A....b ...1..", A=SWORD, b=SWORD)
    assert figure.at == (3, 2)


def test_it_keeps_its_back_from_the_brink_where_it_could_be_pushed():
    _, figure = turn_on(
        "::::::: ....b.. ....... A...... .......", A=SWORD, b=SWORD, rules="opposed"
    )
    assert figure.at[1] > 1


def test_it_pushes_into_the_chasm():
    state = state_on(".... Ab.. ..:.", A=SWORD, b=SWORD, rules="opposed")
    state = apply(state, e.Queued((Task(FollowUp.PUSH_BACK, "A", "b"),)))
    battle = Battle.at(state, Stream(0))
    assert make_bot("normal", 0).choose(battle.view("red"), battle.decision) == Go((2, 2))


@pytest.mark.parametrize(
    ("bot", "rules"), [("easy", "crt"), ("normal", "opposed"), ("hard", "cards")]
)
def test_it_fetches_a_prize_from_behind_a_door(bot, rules):
    extra = HOME | {"prizes": {"the idol": [7, 0]}}
    scenario = scenario_on("..A.D...#b", rules=rules, extra=extra, sides=FETCH, A=SWORD, b=SWORD)
    assert fought(scenario, (bot, "normal")).result.objective.kind is Goal.FETCH


def test_the_enemy_keeps_by_a_prize_and_then_hunts_its_bearer():
    setup = {"extra": HOME | {"prizes": {"the idol": [24, 0]}}, "sides": FETCH}
    figures = {"b": SWORD, "A": SWORD, "B": SWORD}
    _, keeper = turn_on("A.B" + "." * 19 + "b..", **figures, **setup)
    assert keeper.at[0] >= 21
    bearing = {"A": {"prizes": ("the idol",)}}
    state = state_on("...A.......b...B.........", **figures, **setup, change=bearing)
    assert goals_for(state, state.figures["b"], prices_for(state)).quarry.name == "A"


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_a_ward_gets_there(bot):
    sides = {"red": {"objectives": ["escort A to home"]}}
    picture = "............AB........#b"
    scenario = scenario_on(picture, "square", "crt", HOME, sides, A="peasant", B=SWORD, b=SWORD)
    assert fought(scenario, (bot, "normal")).result.objective.kind is Goal.ESCORT


def test_an_escort_keeps_near_its_ward_and_the_enemy_goes_for_the_ward():
    setup = {"extra": HOME, "sides": {"red": {"objectives": ["escort A to home"]}}}
    _, guard = turn_on("......AB" + "." * 20 + "b", B=SWORD, A="peasant", b=SWORD, **setup)
    assert guard.at[0] <= 10
    state = state_on("...A......b....B", A="peasant", B=SWORD, b=SWORD, **setup)
    assert goals_for(state, state.figures["b"], prices_for(state)).quarry.name == "A"


def test_it_waits_for_a_marked_enemy_who_has_yet_to_arrive():
    arrival = {"arrive": [{"profile": "peasant", "name": "Chief"}], "side": "blue", "zone": "home"}
    extra = HOME | {"events": [{"when": {"round": 2}, "do": [arrival]}]}
    sides = {"red": {"objectives": ["slay Chief"]}}
    scenario = scenario_on("....A.#b", "square", "crt", extra, sides, A="knight", b=SWORD)
    assert fought(scenario).result.objective.kind is Goal.SLAY


@pytest.mark.parametrize(
    ("rules", "grid", "players"),
    [("crt", "hex", ("hard", "easy")), ("classic", "square", ("easy", "normal"))],
)
def test_a_battle_with_everything_in_it_is_shot_and_cast_to_its_end(rules, grid, players):
    events = fought(everything(rules, grid, rounds=3), players).events
    assert only(e.Loosed, events)
    assert only(e.SpellCast, events)


def test_a_caster_that_must_live_follows_its_guards_up():
    caster = {"profile": "hedge-witch", "spells": ["bolt"]}
    setup = {"A": caster, "B": "knight", "z": SWORD, "sides": {"blue": {"objectives": "slay A"}}}
    _, figure = turn_on("A..............B.z", **setup)
    assert figure.at[0] > 0


def test_with_no_time_to_lose_the_escorted_walks_into_danger():
    extra = HOME | {"rounds": 2}
    setup = {"A": {"move": 2}, "B": SWORD, "y": "knight", "z": "knight"}
    sides = {"red": {"objectives": "escort A to home"}}
    _, figure = turn_on("....A....B ..........  y.......z.", extra=extra, sides=sides, **setup)
    assert figure.at[0] <= 2
