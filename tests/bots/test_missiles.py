"""Shooting, throwing, and being shot at."""

import pytest
from msgspec.structs import replace

from skirmish.bots import make_bot
from skirmish.bots.goals import Posture, goals_for
from skirmish.bots.harm import loss
from skirmish.bots.prices import prices_for
from skirmish.bots.shots import ShotPrices
from skirmish.engine.battle import Battle
from skirmish.engine.stream import Stream
from skirmish.engine.tables import feat_odds
from skirmish.model.figure import Turn
from skirmish.model.state import Lying
from skirmish.model.weapons import Gear
from skirmish.rules.acts import PickUp, Shoot
from skirmish.rules.ranges import standing_at
from skirmish.rules.sight import lines_of_sight
from tests.bots.turns import turn_on
from tests.staging import state_on

BOW, SWORD = "archer", "swordsman"
MOVED = {"turn": Turn(moved=True)}
SLOW = {"profile": SWORD, "move": 1}


@pytest.mark.parametrize("rules", ["skirmish", "classic"])
def test_a_shots_price_is_the_engines_wherever_it_was_first_asked(rules):
    state = state_on("A...b..c ........", A=BOW, b=SWORD, c=SWORD, rules=rules)
    prices, archer, target = prices_for(state), state.figures["A"], state.figures["c"]
    shots = ShotPrices(state, prices)
    shots.worth(standing_at(state, archer, (5, 1)), target)
    share = loss(feat_odds(state, "A", Shoot("c")).damage, target.health, target.health)
    assert shots.worth(archer, target) == pytest.approx(share * prices.form(target).worth)


@pytest.mark.parametrize("bot", ["normal", "hard"])
def test_it_shoots_the_foe_that_it_may_finish(bot):
    change = {"A": MOVED, "c": {"health": 1}}
    assert turn_on("b....A....c", bot, A=BOW, b=SWORD, c=SWORD, change=change)[0] == ["shoot c"]


def test_it_spares_a_friend_the_risk_of_a_stray():
    figures = {"A": {"profile": BOW, "skills": {"bow": 1}}, "B": SWORD, "b": SWORD, "c": SWORD}
    assert turn_on("Bb.......A.......c", **figures, change={"A": MOVED})[0] == ["shoot c"]


def test_it_reloads_and_shoots():
    change = {"A": MOVED | {"held": Gear("crossbow", loaded=False)}}
    assert turn_on("A.....b", A="crossbowman", b=SWORD, change=change)[0] == ["reload", "shoot b"]


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_it_moves_for_sight(grid):
    picture = "A.#......b ..#....... .......... .........."
    assert turn_on(picture, A=BOW, b=SLOW, grid=grid)[0] == ["move", "shoot b"]


def test_it_comes_within_half_range_and_up_onto_high_ground():
    _, archer = turn_on("........... A...1....b. ...........", A="elf-archer", b=SLOW)
    assert archer.at == (4, 1)


def test_it_steps_out_of_a_swordsmans_reach_and_shoots():
    acts, archer = turn_on("......A....b", A=BOW, b=SWORD)
    assert acts == ["move", "shoot b"]
    assert archer.at[0] < 4


def test_it_draws_its_sidearm_when_caught_and_its_bow_when_free():
    assert turn_on("Ab", A=BOW, b=SWORD)[0][0] == "ready dagger"
    drawn = {"A": {"held": Gear("dagger"), "stowed": (Gear("bow"),)}}
    assert turn_on("A....b", A=BOW, b="peasant", change=drawn)[0][0] == "ready bow"


def test_it_throws_a_javelin_that_it_can_spare_but_not_its_last():
    setup = {"A": "javelineer", "b": SWORD}
    assert turn_on("A...b", **setup, change={"A": MOVED})[0] == ["shoot b"]
    assert turn_on("A...b", **setup, change={"A": MOVED | {"stowed": ()}})[0] == ["hold"]


def test_it_picks_up_a_javelin_to_throw():
    last = {"A": MOVED | {"stowed": ()}}
    state = state_on("A....b", A="javelineer", b=SWORD, change=last)
    battle = Battle.at(replace(state, ground=(Lying((1, 0), Gear("javelin")),)), Stream(0))
    assert isinstance(make_bot("normal", 0).choose(battle.view("red"), battle.decision), PickUp)


def test_it_does_not_queue_at_a_doorway_under_fire():
    picture = "..A........c ##B######### #.b.########"
    acts, swordsman = turn_on(picture, A=SWORD, B=SWORD, b="peasant", c=BOW)
    assert (acts[0], swordsman.at) == ("move", (7, 0))


def test_an_archer_is_worth_more_than_a_man_with_its_dagger():
    state = state_on("AB..b", A=BOW, B={"profile": BOW, "weapons": ["dagger"]}, b=SWORD)
    prices = prices_for(state)
    assert prices.strength(state.figures["A"]) > prices.strength(state.figures["B"])


def test_a_swordsman_comes_on_by_the_way_that_is_out_of_sight():
    picture = "............. A...........b ......#...... ......#...... ............."
    _, swordsman = turn_on(picture, A=SWORD, b=BOW)
    assert swordsman.at[0] >= 4
    assert not lines_of_sight(state_on(picture, A=SWORD, b=BOW), swordsman.cells, ((12, 1),))


@pytest.mark.parametrize("bot", ["easy", "normal", "hard"])
def test_no_number_of_bows_keeps_a_swordsman_behind_its_wall(bot):
    picture = "...........b A#.........c B#.........d C..........e"
    _, swordsman = turn_on(
        picture, bot, **dict.fromkeys("ABC", SWORD), **dict.fromkeys("bcde", BOW)
    )
    assert swordsman.at[0] >= 3


def test_it_engages_the_archer_and_not_the_swordsman():
    assert turn_on("b.....A.....c", A=SWORD, b=SWORD, c=BOW)[0] == ["move", "strike c"]


def test_the_outnumbered_wait_at_a_doorway_only_while_nobody_shoots():
    def posture(foe):
        state = state_on("..#......b .A.......c ..#......d", A=SWORD, b=SWORD, c=foe, d=SWORD)
        return goals_for(state, state.figures["A"], prices_for(state)).posture

    assert (posture(SWORD), posture(BOW)) == (Posture.BRACED, Posture.BOLD)


def test_an_archer_with_an_enemy_in_contact_draws_its_dagger_rather_than_punch():
    acts, _ = turn_on("#Ab.", A="archer", b="orc")
    assert acts == ["ready dagger", "strike b"]
