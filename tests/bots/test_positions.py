"""Positions with one plainly right answer, or one plain blunder."""

import pytest
from msgspec.structs import replace

from skirmish import Battle, load_scenario
from skirmish.bots import make_bot
from skirmish.bots.driver import Driver
from skirmish.engine.stream import Stream
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Kind
from skirmish.model.events import Declared, Struck
from skirmish.model.figure import Intent, Turn
from skirmish.model.state import FollowUp, Lying, Task
from skirmish.model.weapons import Gear
from skirmish.rules.acts import (
    AttackWeapon,
    BreakAway,
    CloseIn,
    Hold,
    LetGo,
    PullFree,
    Ready,
    StandUp,
    Strike,
)
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.reach import holds_at_bay
from tests.staging import battle_on, only, play, scenario_on, state_on

SWORD, SPEAR = "swordsman", "spearman"
MOVED = {"turn": Turn(moved=True)}  # so that it cannot step out from between two foes


@pytest.fixture(params=["normal", "hard"])
def bot(request):
    return request.param


def choice(bot, battle):
    decision = battle.decision
    return make_bot(bot, 0).choose(battle.view(decision.side), decision)


def turn(bot, battle):
    """Plays the first figure's turn up to its attack, if any. Returns its acts and where it is."""
    name, acts = battle.decision.figure, []
    while (decision := battle.decision).figure == name and battle.state.round == 1:
        acts.append(choice(bot, battle))
        if isinstance(acts[-1], Strike | Hold | CloseIn | BreakAway | AttackWeapon):
            break
        battle.answer(acts[-1])
        assert decision.kind in (Kind.ACT, Kind.WHERE)
        if battle.decision is None:
            break
    return acts, battle.state.figures[name]


def test_it_strikes_the_foe_that_it_outscores(bot):
    cards = {"A": "6S 1C", "b": "9S 1D", "c": "3S 1H"}
    battle = battle_on("b.A.c", A=SWORD, b=SWORD, c=SWORD, cards=cards, change={"A": MOVED})
    play(battle, "hold")
    assert choice(bot, battle) == Strike("c")


def test_it_finishes_the_wounded(bot):
    battle = battle_on("b.A.c", A=SWORD, b=SWORD, c=SWORD, change={"A": MOVED, "c": {"health": 2}})
    assert choice(bot, battle) == Strike("c")


def test_it_strikes_the_figure_that_it_must_slay(bot):
    sides = {"red": {"objectives": [{"kind": "slay", "figure": "c"}]}}
    assert choice(bot, battle_on("b.A.c", A=SWORD, b=SWORD, c=SWORD, sides=sides)) == Strike("c")


def test_a_spear_stops_where_it_holds_a_sword_at_bay(bot):
    battle = battle_on("......... A......b. .........", A=SPEAR, b=SWORD, rules="classic")
    _, spear = turn(bot, battle)
    assert holds_at_bay(battle.state, spear, battle.state.figures["b"])


def test_far_from_the_enemy_it_marches_straight(bot):
    picture = " ".join(["." * 24] * 4 + ["A" + "." * 22 + "b"] + ["." * 24] * 4)
    assert turn(bot, battle_on(picture, A=SWORD, b=SWORD))[1].at == (5, 4)


def test_it_gangs_up(bot):
    picture = "....c.... ......... A........ ......... ....b.B.."
    battle = battle_on(picture, A=SWORD, B=SWORD, b=SWORD, c=SWORD, rules="crt")
    acts, me = turn(bot, battle)
    assert acts[-1] == Strike("b")
    assert extra_attackers(battle.state, me, battle.state.figures["b"]) == 1


def test_it_covers_a_friend_who_faces_two(bot):
    picture = "....d...... ........... A.......... ........... ....b.B.c.."
    battle = battle_on(picture, A=SWORD, B=SWORD, b=SWORD, c=SWORD, d=SWORD, rules="crt")
    turn(bot, battle)
    figures = battle.state.figures
    assert extra_attackers(battle.state, figures["c"], figures["B"]) == 0


@pytest.mark.parametrize("rules", ["skirmish", "crt"])
def test_one_against_four_waits_just_behind_the_doorway(bot, rules):
    """In the doorway itself, swords could reach it past both doorposts."""
    picture = "....#........b ....#........c .............. A...#........d ....#........e"
    novices = {name: {"profile": SWORD, "level": 1} for name in "bcde"}
    battle = battle_on(picture, A="hero", **novices, rules=rules)
    driver = Driver(battle, [bot, "normal"])
    while not only(Struck, battle.events):
        driver.step()
    assert battle.state.figures["A"].at == (3, 2)


def test_a_troll_that_can_strike_a_runner_does_not_back_away(bot):
    battle = Battle(load_scenario("duck-and-troll"), 0)
    driver = Driver(battle, ["normal", bot])
    while battle.state.round == 1:
        driver.step()
    assert only(Struck, battle.events)[0].attacker == "Troll"


def test_at_bay_it_closes_in(bot):
    assert choice(bot, battle_on("A..b", A=SWORD, b=SPEAR)) == CloseIn("b")


def test_a_pike_with_an_enemy_inside_does_not_just_punch(bot):
    act = choice(bot, battle_on("....Ab", A="pikeman", b=SWORD, cards={"A": "10S 10H"}))
    assert isinstance(act, BreakAway | Ready)


def test_hard_draws_a_dagger_sooner_than_back_off_from_one_who_can_follow():
    battle = battle_on("....Ab", A="halberdier", b=SWORD, cards={"A": "10S 10H", "b": "5S 2H"})
    assert isinstance(choice("hard", battle), Ready)


@pytest.mark.parametrize(
    ("change", "acts"),
    [
        ({"prone": True}, (StandUp,)),
        ({"stuck_in": "b"}, (LetGo, PullFree)),
    ],
)
def test_it_puts_itself_in_order(bot, change, acts):
    battle = battle_on("A.b", A=SWORD, b=SWORD, rules="classic", change={"A": change})
    assert isinstance(choice(bot, battle), acts)


def test_it_goes_back_for_its_sword(bot):
    state = state_on(
        "....A.......b", A=SWORD, b=SWORD, rules="classic", change={"A": {"held": None}}
    )
    battle = Battle.at(replace(state, ground=(Lying((1, 0), Gear("sword")),)), Stream(0))
    assert turn(bot, battle)[1].held == Gear("sword")


def test_once_the_net_has_caught_it_draws_the_dagger(bot):
    caught = battle_on(
        "Ab", A="netter", b="gladiator", rules="cards", change={"b": {"tangled": True}}
    )
    assert choice(bot, caught) == Ready(Gear("dagger"))


def test_it_dodges_when_that_costs_the_attacker_its_upper_hand(bot):
    battle = battle_on(
        "A..b..",
        A=SWORD,
        b=SWORD,
        change={"b": {"dazed": True}},
        cards={"A": "9S 8S", "b": "7C 6C"},
    )
    play(battle, "move", "strike b", "use sword thrust", "aim high")
    assert choice(bot, battle) == o.Defend(o.Defence.DODGE)


@pytest.mark.parametrize(("hand", "dodges"), [("7C 6C 5C", True), ("7C 6C", False)])
def test_with_any_number_of_dodges_it_outlasts_an_attacker_who_has_fewer_cards(hand, dodges):
    room = " ".join(["........."] * 2 + ["A.b......"] + ["........."] * 2)
    quick = {"profile": SWORD, "skill": 3}
    cards, spent = {"A": "9S 8S", "b": hand}, {"b": {"dazed": True}}
    battle = battle_on(room, A=SWORD, b=quick, rules="cards", cards=cards, change=spent)
    play(battle, "strike b", "use sword thrust", "aim high")
    assert (choice("normal", battle) == o.Defend(o.Defence.DODGE)) is dodges


def test_it_presses_a_dodger(bot):
    battle = battle_on("A.b..", A=SWORD, b=SWORD, cards={"A": "9S 8S", "b": "7C 6C"})
    play(battle, "strike b", "use sword thrust", "aim high", "defend dodge")
    assert choice(bot, battle) == o.Go((1, 0))


def test_it_blocks_where_a_face_up_aim_points(bot):
    battle = battle_on("A.b", A=SWORD, b=SWORD, cards={"A": "2S 1S", "b": "8C 7C"})
    play(battle, "hold", "strike b", "use sword thrust", "aim high")
    assert choice(bot, battle) == o.Defend(o.Defence.BLOCK_HIGH)


def test_a_champion_counters_a_peasant(bot):
    battle = battle_on("A.b", A="peasant", b="hero", cards={"A": "8S", "b": "8C 1C 1D 1H"})
    play(battle, "strike b", "aim high")
    assert choice(bot, battle) == o.Defend(o.Defence.COUNTER)


def test_it_declares_on_the_foe_that_it_can_reach(bot):
    picture = "A#b....... .#........ .######... ....c....."
    scenario = scenario_on(picture, A=SWORD, b=SWORD, c=SWORD, rules="opposed")
    battle = Battle(scenario, 0)
    driver = Driver(battle, [bot, "normal"])
    while battle.decision.kind is Kind.INTENT:
        driver.step()
    assert {e.figure: e.intent.target for e in only(Declared, battle.events)}["A"] == "c"


@pytest.mark.parametrize(("declared", "target"), [("b", "c"), ("c", "b")])
def test_hard_pins_the_foe_that_no_friend_has_declared_on(declared, target):
    turn = Turn(intent=Intent(target=declared))
    state = state_on(
        "b.A.c ..B..",
        **dict.fromkeys("ABbc", SWORD),
        rules="opposed",
        change={"B": {"turn": turn}},
    )
    battle = Battle.at(replace(state, agenda=(Task(FollowUp.DECLARE, "A", "A"),)), Stream(0))
    assert choice("hard", battle) == o.Target(target)


def zone(kind, side="red", **fields):
    objective = {"kind": kind, "zone": "goal", **fields}
    return {
        "extra": {"zones": {"goal": {"from": [0, 0], "to": [0, 1]}}},
        "sides": {side: {"objectives": [objective]}},
    }


def test_it_leaves_a_fight_to_escape(bot):
    battle = battle_on("....A.b .......", A=SWORD, b=SWORD, **zone("escape", figures=1))
    assert turn(bot, battle)[1].fate == "escaped"


def test_it_leaves_a_fight_to_break_a_hold_that_would_win(bot):
    battle = battle_on(
        "c..A.b ......",
        A=SWORD,
        b=SWORD,
        c="peasant",
        change={"c": {"prone": True}},
        rules="crt",
        **zone("hold", "blue", rounds=1),
    )
    assert turn(bot, battle)[1].at == (0, 1)


def test_it_joins_a_lone_friend_whose_fall_would_let_a_hold_win():
    battle = battle_on(
        "c...... B...... ....... ....... ....... ...A..b",
        A=SWORD,
        B="peasant",
        b="peasant",
        c="knight",
        rules="crt",
        extra={"zones": {"goal": {"from": [0, 0], "to": [0, 5]}}},
        sides={"blue": {"objectives": [{"kind": "hold", "zone": "goal", "rounds": 1}]}},
    )
    assert turn("normal", battle)[1].at[0] == 0


def test_it_parries_for_a_riposte_once_a_friend_is_inside_the_spear(bot):
    battle = battle_on("a..B C...", a=SPEAR, B=SWORD, C=SWORD, rules="opposed")
    play(battle, "strike B", "call torso")
    assert choice(bot, battle) == o.Defend(o.Defence.PARRY)


def test_it_stays_in_the_zone_that_it_holds(bot):
    battle = battle_on("A......b ........", A=SWORD, b=SWORD, **zone("hold", rounds=2))
    assert turn(bot, battle)[1].at in ((0, 0), (0, 1))


def test_a_weak_marked_figure_keeps_out_of_a_charge(bot):
    sides = {"blue": {"objectives": [{"kind": "slay", "figure": "A"}]}}
    battle = battle_on(".....A.B......b", A="peasant", B=SWORD, b=SWORD, sides=sides, rules="crt")
    assert turn(bot, battle)[1].at[0] <= 5


def test_with_only_time_to_gain_it_runs(bot):
    sides = {"red": {"objectives": [{"kind": "survive", "rounds": 2}]}}
    battle = battle_on("......A....b", A=SWORD, b=SWORD, sides=sides)
    assert turn(bot, battle)[1].at[0] <= 2


def test_it_nudges_a_counter_although_the_first_blow_has_changed_both(bot):
    """The thrust sticks, so the attacker no longer has the weapon that it struck with."""
    cards = {"A": "8S 1S", "b": "8C 1C"}
    dice = [1, 1, 1, 5, 5, 6, 6, 6]
    battle = battle_on("A.b", A=SWORD, b="greatswordsman", cards=cards, dice=dice, rules="cards")
    play(battle, "strike b", "use sword thrust", "aim low", "defend counter", "aim high")
    assert battle.state.figures["A"].stuck_in == "b"
    assert isinstance(choice(bot, battle), o.Nudge)


@pytest.mark.parametrize("rules", ["skirmish", "crt"])
def test_it_steps_out_of_the_water_to_strike_if_that_costs_no_upper_hand(rules):
    cards = {"A": "9S 8S", "b": "9H 2C"}
    state = state_on("..... ..~.b A....", A=SWORD, b=SWORD, rules=rules, cards=cards)
    _, me = turn("normal", Battle.at(placed(state, {"A": (2, 1)}), Stream(0)))
    assert me.at != (2, 1)


@pytest.mark.parametrize(("picture", "dodges"), [("A::b.", True), ("A..b.", False)])
def test_it_dodges_an_attacker_who_cannot_follow(picture, dodges):
    spear = {"profile": SPEAR, "skill": 4}
    cards = {"A": "10S 9S 8S 7S", "b": "2C 1C"}
    battle = battle_on(picture, A=spear, b=SPEAR, cards=cards)
    play(battle, "strike b", "aim high")
    assert (choice("normal", battle) == o.Defend(o.Defence.DODGE)) is dodges
