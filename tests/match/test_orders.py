"""Orders to figures, given at a seat with no screen."""

import pytest

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.match import Match, Update
from skirmish.match.orders import Assault, giving
from skirmish.model import events as e
from skirmish.model.decisions import Kind, RefusedError
from tests.match.playing import PEOPLE, asked, resumed
from tests.staging import only, scenario_on

IN_TURN = {"preset": "crt", "initiative": "dex-fixed"}
DECLARED = {"preset": "opposed", "initiative": "declared"}
FIELD = """
    AB...............................
    CD...............................
    ................................z
"""
GATE = """
    AB....#..........#########.
    CD....#..........#########.
    EF....~..........#########.
    GH....#..........#########.
    IJ....#..........#########z
"""
WIDE_GATE = """
    A.B...#..........#########.
    ..C...#..........#########.
    D................#########.
    E................#########.
    F.....#..........#########z
"""


def sitting(picture, rules=IN_TURN, grid="square", **figures):
    cast = {mark: "swordsman" for mark in picture if mark.isalpha()} | figures
    cast = {mark: figure for mark, figure in cast.items() if figure}  # with D=None, D is a door
    scenario = scenario_on(picture, grid, rules, {"rounds": 30}, **cast)
    match = Match(Battle(scenario, 1), PEOPLE)
    return match, until_red_is_asked(match)


def until_red_is_asked(match):
    """Blue stands still. Returns Red's seat, or None if the battle ends first."""
    while (seat := asked(match)) and seat.side == "blue":
        view = seat.view
        if view.decision.kind in giving.TURNS:
            seat.order(giving.hold_all(view.state, view.decision, seat.orders))
        else:
            seat.answer([view.decision.options[0]])
    return seat


def everyone(seat):
    return giving.figures_of(seat.view.state, seat.side)


def march(seat, goal, names=None):
    orders = giving.march(seat.view.state, names or everyone(seat), goal, seat.orders)
    seat.order(orders)
    return {name: order.place for name, order in orders.items()}


def places(seat):
    return {name: seat.view.state.figures[name].at for name in everyone(seat)}


def test_hold_all_lasts_one_round_and_spares_those_with_orders():
    match, red = sitting(FIELD)
    before = places(red)
    march(red, (12, 1), ["D"])
    red.order(giving.hold_all(red.view.state, red.view.decision, red.orders))
    until_red_is_asked(match)
    assert red.view.state.round == 2
    assert [name for name in before if places(red)[name] != before[name]] == ["D"]
    assert list(red.orders) == ["D"]


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("rules", ["skirmish", "classic", DECLARED])
def test_a_column_passes_a_flooded_gate_and_forms_up_again(rules, grid):
    match, red = sitting(GATE, rules, grid)
    wanted = march(red, (13, 2))
    until_red_is_asked(match)
    assert set(places(red).values()) == set(wanted.values())
    assert red.orders_ended == "The march has arrived."
    assert red.view.state.round <= 10
    stops = [(moved.figure, moved.path[-1]) for moved in only(e.Moved, red.view.events)]
    assert len(stops) == len(set(stops))


def test_on_open_ground_each_keeps_its_place_and_riders_keep_pace():
    match, red = sitting("A..." + "." * 30 + " " + "." * 34 + " B" + "." * 32 + "z", B="swordsman")
    assert march(red, (12, 1)) == {"A": (12, 0), "B": (12, 2)}
    match, red = sitting(WIDE_GATE.replace("#", ".", 10), A="outrider")
    wanted = march(red, (13, 2))
    until_red_is_asked(match)
    assert places(red) == wanted
    assert max(len(moved.path) for moved in only(e.Moved, red.view.events)) <= 5


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_big_base_marches_with_the_rest(grid):
    match, red = sitting(WIDE_GATE, grid=grid, A="ogre")
    wanted = march(red, (12, 2))
    until_red_is_asked(match)
    assert places(red)["A"] == wanted["A"]
    assert set(places(red).values()) == set(wanted.values())


def test_a_base_too_big_for_the_gate_stops_short_of_it():
    match, red = sitting(WIDE_GATE.replace("E......", "E.....#"), A="ogre")
    assert march(red, (12, 2))["A"][0] == 4
    assert until_red_is_asked(match).orders_ended == "The march has arrived."


def test_a_file_in_a_passage_closes_up_whoever_gets_there_first():
    match, red = sitting("IHGFEDCBA....................########z")
    wanted = march(red, (23, 0))
    until_red_is_asked(match)
    assert set(places(red).values()) == set(wanted.values())


@pytest.mark.parametrize("rules", ["skirmish", DECLARED])
def test_a_march_halts_when_an_enemy_is_near_and_goes_on_if_ordered_again(rules):
    match, red = sitting(FIELD, rules)
    march(red, (31, 0))
    until_red_is_asked(match)
    assert (red.orders, red.orders_ended) == ({}, "The march halts: z is near.")
    halted = places(red)
    march(red, (31, 0))
    assert red.orders_ended == ""
    until_red_is_asked(match)
    assert places(red) != halted


@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize("rules", ["skirmish", "crt", "classic", DECLARED])
def test_an_attack_goes_on_unasked_until_its_target_is_out(rules, grid):
    picture = "A.........y......... ...................z B................... C..................."
    match, red = sitting(picture, rules, grid, A="ogre", B="spearman", y="goblin", z="peasant")
    red.order(giving.attack(red.view.state, everyone(red), "y"))
    until_red_is_asked(match)
    assert red.view.state.figures["y"].fate
    assert red.view.decision.kind in giving.TURNS
    assert (red.orders, red.orders_ended) == ({}, "The attack is over: y is out.")


def test_an_attacker_passes_an_easier_enemy_for_its_target():
    match, red = sitting("x..... ...... A..... ...... ....z.", x="peasant")
    red.order(giving.attack(red.view.state, ["A"], "z"))
    while not only(e.Struck, red.view.events) and (match.step() or until_red_is_asked(match)):
        pass
    assert only(e.Struck, red.view.events)[0].defender == "z"


def test_a_figure_that_holds_is_still_asked_to_defend():
    match, red = sitting("A.z", {"preset": "skirmish", "initiative": "dex-fixed"})
    red.order(giving.hold_all(red.view.state, red.view.decision, {}))
    while (seat := asked(match)).side == "blue":
        seat.answer([seat.view.decision.options[0]])
    assert red.view.decision.kind is Kind.DEFENCE


def test_a_side_is_taken_back_in_the_middle_of_the_computers_thought():
    match, red = sitting(FIELD)
    red.order(giving.delegate(red.view.state, everyone(red)))
    assert match._thinker.is_ready(60)
    red.cancel()
    assert match.waits_for_human
    red.order(giving.hold_all(red.view.state, red.view.decision, {}))
    while not match.advance():
        pass
    assert str(only(e.Answered, red.view.events)[-1].option) == "hold"


def test_undo_takes_back_an_order_with_all_that_was_done_under_it():
    match, red = sitting(FIELD)
    before = red.view
    march(red, (12, 1), ["A", "B"])
    asked(match)
    assert red.view != before
    red.undo()
    assert (red.view, red.orders, match.waits_for_human) == (before, {}, True)


def test_orders_reach_no_other_seat_and_no_save():
    match, red = sitting(FIELD)
    updates = []
    match.listen("red", updates.append)
    march(red, (12, 1), ["A"])
    red.order(giving.attack(red.view.state, ["D"], "z"))
    assert Update.from_json(updates[-1].to_json()).orders == red.orders
    assert match.seats["blue"].orders == match.seats[None].orders == {}
    asked(match)
    again = resumed(match.close(), players=PEOPLE).seats["red"]
    assert (again.view.events, again.orders) == (red.view.events, {})


def test_orders_that_make_no_sense_are_refused():
    _, red = sitting(GATE)
    state = red.view.state
    for give in (
        lambda: red.order({"z": Assault("A")}),
        lambda: giving.attack(state, ["A"], "B"),
        lambda: giving.attack(state, [], "z"),
        lambda: march(red, (6, 0)),
        lambda: march(red, (26, 0)),
        lambda: march(red, (99, 99)),
    ):
        with pytest.raises(RefusedError):
            give()
    assert red.orders == {}


@pytest.mark.parametrize("rules", [IN_TURN, DECLARED])
def test_the_log_folds_a_march_into_one_line_a_round(rules):
    match, red = sitting(FIELD, rules)
    march(red, (5, 1))
    until_red_is_asked(match)
    entries = words.RunningLog(match.scenario, red.view.events).entries
    lines = [line for line in words.fold(entries).values() if line.round == 1 and line.marches]
    assert len(lines) == 1 + (rules is DECLARED)
    assert lines[-1].text.endswith(" and 3 more march.")
    assert len(lines[-1].details) == 4
