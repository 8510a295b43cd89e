"""What a figure takes in hand, and what it leaves lying."""

import pytest
from msgspec.structs import replace

from skirmish import Battle
from skirmish.bots import make_bot
from skirmish.engine.stream import Stream
from skirmish.model.figure import Turn
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear, Slot
from tests.bots.turns import turn_on
from tests.staging import battle_on, play, state_on

SPEAR, SHIELD = Gear("spear"), Gear("small", Slot.SHIELD)
CLUBMAN = {"profile": "swordsman", "weapons": ["club"]}
CARDS = {"A": "10S 9S 8S", "B": "2D 1D", "c": "2H 1H"}


def first_act(picture, gear, **setup):
    """With the gear lying between the first two figures."""
    state = state_on(picture, c="swordsman", cards=CARDS, **setup)
    battle = Battle.at(replace(state, ground=(Lying((1, 0), gear),)), Stream(0))
    return make_bot("normal", 0).choose(battle.view("red"), battle.decision).kind


@pytest.mark.parametrize(("gear", "lost"), [(SPEAR, {"held": None}), (SHIELD, {"shield": None})])
def test_it_leaves_what_a_friend_has_dropped_and_takes_what_is_nobodys(gear, lost):
    picture, pair = "A.B ... ... ... ... ... ... ... ..c", {"A": CLUBMAN, "B": "spearman"}
    moved = {"A": lost | {"turn": Turn(moved=True)}}
    assert first_act(picture, gear, **pair, change=moved | {"B": lost}) != "pick-up"
    assert first_act(picture, gear, **pair, change=moved) == "pick-up"


@pytest.mark.parametrize("rules", ["skirmish", "classic", "crt"])
@pytest.mark.parametrize("picture", ["Ab", "A...b", "A..........b"])
def test_with_empty_hands_it_draws_its_dagger_before_anything_else(picture, rules):
    unarmed = {"A": {"held": None}}
    acts, me = turn_on(picture, A="spearman", b="swordsman", rules=rules, change=unarmed)
    assert acts[0] == "ready dagger" and me.held == Gear("dagger")
    assert ("move" in acts) is (picture != "Ab")


def test_it_thrusts_when_that_does_clearly_more_harm_although_the_point_may_stick():
    battle = battle_on("A.b", A="swordsman", b="swordsman")
    play(battle, "strike b")
    view = battle.view("red")
    odds = view.prospects()
    chosen = make_bot("normal", 0).choose(view, battle.decision)
    assert str(chosen) == "use sword thrust"
    assert odds[chosen].balance > 1.2 * min(each.balance for each in odds.values())
