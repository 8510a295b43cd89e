"""A result lists its survivors as characters, ready for another battle."""

from msgspec.structs import replace

from skirmish.model.character import Placement
from skirmish.model.figure import Fate
from skirmish.model.result import result_of
from skirmish.model.state import Ending, Verdict, opening_state
from skirmish.model.weapons import Gear
from tests.staging import state_on


def ended(**change):
    cast = {name: {"weapons": ["sword", "dagger"], "shield": "small"} for name in "ABCb"}
    state = state_on("ABC.b", change=change, **cast)
    return replace(state, verdict=Verdict("red", Ending.ROUND_LIMIT))


def test_the_fallen_and_the_bled_out_are_no_survivors_but_the_escaped_are():
    state = ended(A={"fate": Fate.OUT}, B={"bled_out": True}, b={"fate": Fate.ESCAPED})
    assert [(each.id, each.name) for each in result_of(state).survivors] == [
        ("red-3", "C"),
        ("blue-1", "b"),
    ]


def test_a_survivor_takes_its_wounds_and_its_present_arms_into_the_next_battle():
    state = ended(A={"health": 3, "held": Gear("dagger"), "stowed": (), "shield": None})
    survivor = replace(result_of(state).survivors[0], name="Sir A")
    figures = (Placement(survivor, "blue", (0, 0)),)
    figure = opening_state(replace(state.scenario, figures=figures)).figures["Sir A"]
    assert (figure.health, figure.held, figure.shield) == (3, Gear("dagger"), None)
    assert (figure.character.id, figure.side) == ("red-1", "blue")
