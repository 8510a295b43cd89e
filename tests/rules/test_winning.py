"""Objectives, the round limit, and teams."""

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.files.scenario import scenario_from
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.rules.acts import Strike
from tests.rules.sparring import MACE, TIED, amounts, duel, hold_until_round, strike, the
from tests.staging import battle_on, only, play

KILL = 6  # on the table, between equals
FORD = {"zones": {"ford": {"from": [0, 0], "to": [1, 0]}}}


def aims(side="red", **objective):
    return {side: {"objectives": [objective]}}


def after_killing(victims, enemies, **setup):
    """The battle once round 1 is over, in which the first few of the enemies were killed."""
    killers, foes = "ABCDEF"[:victims], "abcdef"[:enemies]
    rows = [f"{killers[i : i + 1] or '.'}.{foe}" for i, foe in enumerate(foes)]
    figures = dict.fromkeys(killers, MACE) | {foe: {} for foe in foes}
    battle = battle_on(" ".join(rows), dice=[KILL] * victims, rules="crt", **figures, **setup)
    for foe in foes[:victims]:
        strike(battle, foe)
    hold_until_round(battle, 2)
    return battle


@pytest.mark.parametrize(("enemies", "needed"), [(3, 2), (4, 3), (5, 4), (6, 4)])
def test_by_default_a_side_wins_when_two_thirds_of_the_enemy_are_out(enemies, needed):
    assert after_killing(needed - 1, enemies).result is None
    assert after_killing(needed, enemies).result.winner == "red"


def test_destroy_takes_them_all():
    assert after_killing(2, 3, sides=aims(kind="destroy")).result is None
    assert after_killing(3, 3, sides=aims(kind="destroy")).result.winner == "red"


def test_slay_takes_the_named_figure():
    assert after_killing(1, 3, sides=aims(kind="slay", figure="b")).result is None
    assert after_killing(1, 3, sides=aims(kind="slay", figure="a")).result.winner == "red"


def test_any_one_objective_is_enough():
    either = {"red": {"objectives": [{"kind": "destroy"}, {"kind": "slay", "figure": "a"}]}}
    assert after_killing(1, 3, sides=either).result.objective.kind == "slay"


def test_objectives_are_judged_after_the_last_figure_of_the_round():
    slay = aims(kind="slay", figure="d")
    battle = battle_on("A.d..e", dice=[KILL], rules="crt", A=MACE, d={}, e={}, sides=slay)
    strike(battle)
    assert (battle.result, battle.decision.figure) == (None, "e")


def holding(picture, rounds=2):
    hold = aims(kind="hold", zone="ford", rounds=rounds)
    return battle_on(picture, rules="crt", A={"dex": 19}, d={"dex": 3}, extra=FORD, sides=hold)


def test_hold_takes_a_figure_in_the_zone_for_so_many_rounds():
    battle = holding("A.....d", rounds=3)
    hold_until_round(battle, 9)
    assert (battle.result.winner, battle.state.round) == ("red", 3)


def test_an_enemy_in_the_zone_spoils_the_hold():
    battle = holding("Ad.....")
    hold_until_round(battle, 4)
    assert battle.result is None


def test_the_rounds_of_a_hold_must_be_consecutive():
    battle = holding("A.......d")
    hold_until_round(battle, 2)
    play(battle, "move", "go 2,0")
    hold_until_round(battle, 3)
    play(battle, "move", "go 1,0")
    hold_until_round(battle, 9)
    assert (battle.result.winner, battle.state.round) == ("red", 4)


def test_escape_takes_so_many_figures_through_the_zone_and_they_are_not_out():
    escape = aims(kind="escape", zone="ford", figures=3)
    quick = {"A": {"dex": 19}, "B": {"dex": 3}, "C": {"dex": 3}}
    rules = {"preset": "crt", "initiative": "dex-fixed"}
    battle = battle_on("..BCA....d", rules=rules, **quick, d={}, extra=FORD, sides=escape)
    play(battle, "move", "go 0,0", "move", "go 0,0")
    hold_until_round(battle, 2)
    assert battle.result is None  # two of three are gone, but that is no rout
    play(battle, "hold", "move", "go 0,0")
    assert battle.result.winner == "red"


@pytest.mark.parametrize(("also", "winner"), [(["rout"], "red"), ([], "blue")])
def test_at_the_limit_those_who_escaped_count_towards_the_health_of_a_team_that_fights(
    also, winner
):
    sides = {"red": {"objectives": ["escape ford 2", *also]}}
    rules = {"preset": "crt", "initiative": "dex-fixed"}
    setup = {"extra": FORD | {"rounds": 3}, "sides": sides, "change": {"d": {"health": 1}}}
    figures = {"A": {"dex": 19}, "B": {"dex": 18, "health": 1}, "d": MACE}
    battle = battle_on("..A....B.d", [KILL], rules=rules, **figures, **setup)
    play(battle, "move", "go 0,0", "hold")
    strike(battle, "B")
    hold_until_round(battle, 9)
    assert [figure.side for figure in battle.state.on_board()] == ["blue"]
    assert (battle.result.winner, battle.state.round) == (winner, 3)


def test_survive_takes_so_many_rounds():
    battle = battle_on("A...d", A={}, d={}, sides=aims("blue", kind="survive", rounds=4))
    hold_until_round(battle, 9)
    assert (battle.result.winner, battle.state.round) == ("blue", 4)


def test_the_round_limit_is_30_unless_stated_and_equal_shares_draw():
    battle = battle_on("A...d", A={}, d={})
    hold_until_round(battle, 99)
    assert (battle.result.winner, battle.state.round) == (None, 30)


@pytest.mark.parametrize(
    ("left", "defender", "winner"),
    [(9, "blue", "red"), (10, "blue", "blue"), (10, "red", "red"), (11, "red", "blue")],
)
def test_at_the_limit_the_larger_share_of_health_wins_and_the_defender_on_equal_shares(
    left, defender, winner
):
    setup = {
        "change": {"A": {"health": 4}, "d": {"health": left}},
        "extra": {"rounds": 1, "defender": defender},
    }
    battle = battle_on("A...d", A={}, d={"health": 20}, **setup)
    hold_until_round(battle, 2)
    assert battle.result.winner == winner


SLAY, HOLD = {"kind": "slay", "figure": "d"}, {"kind": "hold", "zone": "ford", "rounds": 9}


@pytest.mark.parametrize(
    ("red", "blue", "defender", "winner", "told"),
    [
        ([SLAY], ["rout"], None, "blue", "held out"),
        ([HOLD], ["destroy"], "red", "blue", "held out"),
        ([SLAY, "rout"], ["rout"], "blue", "red", "least hurt"),
        ([SLAY], [HOLD], "blue", "blue", "held out"),
        ([SLAY], [HOLD], None, "red", "least hurt"),
    ],
)
def test_at_the_limit_a_healthier_team_loses_if_it_came_only_for_a_task(
    red, blue, defender, winner, told
):
    battle = battle_on(
        "..A...d",
        A={},
        d={},
        sides={"red": {"objectives": red}, "blue": {"objectives": blue}},
        change={"d": {"health": 1}},
        extra={"rounds": 1, **FORD, **({"defender": defender} if defender else {})},
    )
    assert ("goes to Blue" in words.time_limit(battle.state)) == (winner == "blue")
    hold_until_round(battle, 2)
    assert battle.result.winner == winner
    assert told in words.result(battle.state)


def test_teams_that_win_at_once_draw():
    both = aims(kind="survive", rounds=1) | aims("blue", kind="survive", rounds=1)
    battle = battle_on("A...d", A={}, d={}, sides=both)
    hold_until_round(battle, 2)
    assert battle.result.winner is None


def test_a_team_with_every_figure_out_cannot_win():
    battle = duel([3, 3, 3, KILL] * 2, cards=TIED | {"e": "2C 1C"}, picture="A.d...e", e={})
    strike(battle, defence="counter")
    play(battle, "aim body")
    assert battle.result.winner == "blue"
    battle = duel([3, 3, 3, KILL] * 2, cards=TIED)
    strike(battle, defence="counter")
    play(battle, "aim body")
    assert battle.result.winner is None


def test_the_last_team_left_wins_whatever_its_objectives():
    battle = after_killing(1, 1, sides=aims(kind="survive", rounds=20))
    assert (battle.result.winner, battle.state.round) == ("red", 1)


def melee_of(row, teams):
    """One figure a side, named for it and acting in the order given. `A` kills with any blow."""
    sides = [
        {
            "name": name,
            "team": team,
            "figures": [{"name": name, "at": [row.index(name), 0], "dex": 19 - 4 * index, **MACE}],
        }
        for index, (name, team) in enumerate(teams.items())
    ]
    sides[0]["figures"][0]["level"] = 10
    rules = {"preset": "crt", "initiative": "dex-fixed", "table": "extended"}
    board = {"rows": ["." * len(row)]}
    return Battle(scenario_from({"board": board, "rules": rules, "sides": sides}), seed=1)


def test_allies_are_not_enemies_and_the_team_wins_together():
    battle = melee_of("B.A.c", {"A": "north", "B": "north", "c": "south"})
    assert battle.why_not(Strike("B")) is Refusal.NOT_AN_ENEMY
    strike(battle, "c")
    assert battle.result.winner == "north"


def test_an_ally_of_another_side_is_an_extra_attacker():
    battle = melee_of("A.c.B", {"A": "north", "B": "north", "c": "south"})
    assert amounts(the(e.TableRead, strike(battle, "c")).shifts) == {"outnumbered": 1}


def test_the_enemy_is_all_other_teams_together():
    battle = melee_of("b.A.c....d", {"A": "one", "b": "two", "c": "three", "d": "four"})
    assert only(e.Fell, strike(battle, "b"))
    hold_until_round(battle, 2)
    assert battle.result is None
    strike(battle, "c")
    hold_until_round(battle, 3)
    assert battle.state.figures["d"].fate is None
    assert battle.result.winner is None  # d's enemies are just as routed as A's
