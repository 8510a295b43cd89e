"""Orders where there are bows, doors and figures that stop obeying."""

import pytest

from skirmish.bots.orders import Orders
from skirmish.match.orders import Assault, Wait, giving
from skirmish.match.orders.lapsing import reviewed
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.figure import Nerve, Turn
from tests.match.test_orders import DECLARED, IN_TURN, march, places, sitting, until_red_is_asked
from tests.staging import battle_on, only

SWORD = "swordsman"


@pytest.mark.parametrize("archer", ["archer", "crossbowman"])
def test_an_archer_told_to_attack_walks_into_range_and_shoots(archer):
    match, red = sitting("A..................z", A=archer)
    red.order(giving.attack(red.view.state, ["A"], "z"))
    until_red_is_asked(match)
    assert len(only(e.Loosed, red.view.events)) > 1
    assert not only(e.Struck, red.view.events)


def test_an_attack_opens_the_door_between():
    match, red = sitting("A..Dz", A="spearman", z="peasant", D=None)
    red.order(giving.attack(red.view.state, ["A"], "z"))
    until_red_is_asked(match)
    assert only(e.Struck, red.view.events)


@pytest.mark.parametrize("rules", [IN_TURN, DECLARED, "skirmish"])
def test_a_march_opens_doors(rules):
    match, red = sitting("A.#...#....#########. B.D...D....#########z", rules, D=None)
    wanted = march(red, (9, 1))
    until_red_is_asked(match)
    assert sorted(places(red).values()) == sorted(wanted.values())


def test_a_march_halts_under_fire():
    match, red = sitting("A" + "." * 25 + "z", z="archer")
    march(red, (24, 0))
    until_red_is_asked(match)
    assert red.orders_ended == "The march halts: z has it under fire."
    assert places(red) == {"A": (15, 0)}


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (e.NerveChanged("B", Nerve.FLEEING), "B takes no more orders: it is fleeing."),
        (e.SideChanged("B", "blue"), "B takes no more orders: it has changed sides."),
        (e.SideChanged("z", "red"), "The attack is over: z is no longer an enemy."),
        (e.Fled("z", cornered=False), "The attack is over: z has fled."),
    ],
)
def test_an_order_ends_when_a_figure_flees_or_changes_sides(event, reason):
    battle = battle_on("AB.....z", A=SWORD, B=SWORD, z=SWORD)
    orders = {"A": Wait(1), "B": Assault("z")}
    after = reviewed(apply(battle.state, event), battle.decision, "red", orders)
    assert after == ({"A": Wait(1)}, reason)


@pytest.mark.parametrize(
    ("picture", "figure", "foregone"),
    [
        ("BA.........z", "captain", True),
        ("BA..z", {"profile": SWORD, "weapons": ["dagger"]}, True),
        ("BA.....z", "javelineer", False),
        ("BA.........z", "archer", False),
    ],
    ids=["a trade", "a last weapon", "a spare javelin", "a long shot"],
)
def test_only_a_pointless_throw_or_trade_is_foregone(picture, figure, foregone):
    moved = {"A": {"turn": Turn(moved=True)}}
    battle = battle_on(picture, A=figure, B=SWORD, z=SWORD, change=moved)
    assert {"shoot z", "trade B"} & set(map(str, battle.decision.options))
    assert Orders(foregone=True).cover(battle.view("red"), battle.decision) == foregone
