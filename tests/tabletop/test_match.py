"""Typed dice, rulings and undo."""

import pytest
from msgspec.structs import replace

from skirmish import Battle, save, words
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files.saves import read_saved
from skirmish.files.scenario import load_scenario
from skirmish.files.scenario.stock import stocked
from skirmish.lab.export.chronicle import chronicle
from skirmish.match.orders import giving
from skirmish.match.tabletop import TabletopMatch, resumed, rulings
from skirmish.model import events as e
from skirmish.model.body import Zone
from skirmish.model.decisions import RefusedError
from skirmish.model.dice import Purpose
from skirmish.model.figure import Fate
from skirmish.model.options import Aim, Defence, Defend
from skirmish.model.state import opening_state
from skirmish.rules.acts import HOLD, Strike
from skirmish.words.tabletop import _REASONS, asked_for, how_it_is_read
from tests.staging import hand
from tests.tabletop.tables import answer, dealt, duel, struck, table, view
from tests.tabletop.whims import settled


def rule(match, ruling, *values):
    match.rule(ruling(match.state_to_rule_on(), *values))


def prompt(match):
    about = match.wanted, view(match).state, view(match).action
    return f"{asked_for(*about)}. {how_it_is_read(*about)}"


def log(match):
    return [x.text for x in words.narrate(view(match).events, opening_state(match.scenario))]


def test_typed_dice_are_the_ones_that_count():
    match = struck()
    assert prompt(match) == "S rolls 3d6 to aim high. The highest counts."
    match.enter((1, 4, 2))
    assert prompt(match) == "S rolls a d6 for damage. The blow lands on w's head."
    assert log(match)[-1] == "S swings a mace high at w…"
    match.enter((6,))
    rolls = [event.faces for event in view(match).events if isinstance(event, e.Rolled)]
    assert rolls[:2] == [(1, 4, 2), (6,)]
    assert view(match).state.figures["w"].health < 8


def test_every_roll_has_a_reason():
    assert set(_REASONS) == set(Purpose)


@pytest.mark.parametrize("faces", [(1, 2), (1, 2, 3, 4), (0, 1, 2), (7, 1, 1)])
def test_impossible_dice_are_refused(faces):
    match = struck()
    with pytest.raises(RefusedError):
        match.enter(faces)
    assert match.wanted.purpose is Purpose.AIM


def test_the_referee_sees_every_card_from_every_seat():
    for seat in dealt().seats.values():
        assert seat.view.state.figures["w"].standing.cards == hand("5S 2H")


def test_a_card_cannot_be_typed_twice_and_the_game_deals_round_the_typed_ones():
    alone = table()
    alone.enter(and_the_rest=True)
    taken = view(alone).state.figures["S"].standing.cards
    match = table()
    match.enter()
    match.enter(taken)
    assert set(view(match).state.figures["S"].standing.cards).isdisjoint(taken)
    match = table()
    match.enter(taken)
    with pytest.raises(RefusedError):
        match.enter(taken)


def test_left_to_the_game_it_is_the_ordinary_battle():
    match, battle = table(), Battle(duel(), 1)
    match.let_the_game_roll(True)
    while decision := battle.decision:
        option = next((x for x in decision.options if hasattr(x, "target")), decision.options[0])
        battle.answer(option)
        match._give(option)
    assert view(match).events == battle.events


def test_undo_goes_past_a_roll_even_after_reopening(tmp_path):
    match = struck()
    match.enter()
    rolled = view(match).events
    again = resumed(read_saved(match.save(tmp_path / "a.skirmish").result()))
    for each in (match, again):
        each.undo()
        assert each.wanted.purpose is Purpose.AIM
        each.enter()
        assert view(each).events == rolled
    while again.seats[None].may_undo:
        again.undo()
    assert view(again).events == view(table()).events


def test_orders_outlast_a_wait_for_dice():
    match = dealt()
    match.seats["red"].order(giving.attack(view(match).state, ["S"], "w"))
    while settled(match) and not match.wanted:
        answer(match, view(match).decision.options[0])
    assert list(match.seats["red"].orders) == ["S"]


def test_each_ruling_is_made_and_told():
    match = dealt()
    rule(match, rulings.move, "w", (3, 1))
    rule(match, rulings.set_health, "S", 3)
    rule(match, rulings.set_condition, "S", "prone", True)
    rule(match, rulings.set_condition, "w", "burning", True)
    rule(match, rulings.set_terrain, "water", [(0, 1)])
    rule(match, rulings.add, "orc", "blue", (1, 0))
    rule(match, rulings.remove, "w")
    state = view(match).state
    assert (state.figures["S"].health, state.figures["S"].prone) == (3, True)
    assert (state.figures["w"].fate, state.occupied[1, 0]) == (Fate.LEFT, "Orc")
    assert [line.removeprefix("The referee rules: ") for line in log(match)[1:]] == [
        "w is moved to 3,1.",
        "S takes 5 damage.",
        "S is knocked flat.",
        "w is burning.",
        "The ground at 0,1 is now water.",
        "Orc arrives to join Blue.",
        "w leaves the field.",
    ]


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        ((rulings.move, "S", (1, 0)), "w stands at 1,0"),
        ((rulings.move, "S", (2, 1)), "Nobody can stand in the wall"),
        ((rulings.add, "orc", "red", (9, 9)), "off the board"),
        ((rulings.set_health, "S", 9), "to 8"),
        ((rulings.set_condition, "S", "prone", False), "is not prone"),
        ((rulings.set_terrain, "wall", [(0, 0)]), "Move it first"),
        ((rulings.set_terrain, "open", [(3, 0)]), "change nothing"),
    ],
)
def test_a_ruling_that_cannot_be_is_refused_with_the_reason(ruling, reason):
    match = dealt()
    with pytest.raises(RefusedError, match=reason):
        rule(match, *ruling)
    assert view(match).events == view(dealt()).events


def three():
    match = dealt()
    rule(match, rulings.add, "orc", "blue", (3, 0))
    return match


def test_health_brings_back_the_fallen_beside_whoever_has_taken_their_place():
    match = three()
    rule(match, rulings.set_condition, "w", "bleeding", True)
    rule(match, rulings.set_health, "w", 0)
    rule(match, rulings.move, "Orc", (1, 0))
    with pytest.raises(RefusedError, match="off the board"):
        rule(match, rulings.set_health, "w", 0)
    rule(match, rulings.set_health, "w", 3)
    state = view(match).state
    back = state.figures["w"]
    assert (back.fate, back.health, back.bleeding) == (None, 3, False)
    assert state.occupied[back.at] == "w" and state.board.grid.distance(back.at, (1, 0)) == 1
    assert log(match)[-2:] == [
        f"The referee rules: w is back in the fight at {words.cell(back.at)}.",
        "w regains 3 health.",
    ]
    answer(match, HOLD)
    assert match.wanted.of == 3
    told = chronicle(Timeline(match._battle.record()))
    assert "The referee fells w" in told and "Fell in round" not in told
    assert "## Round 2" not in told


def test_a_removed_figure_is_put_back_with_the_health_that_it_had():
    match = three()
    rule(match, rulings.set_health, "w", 5)
    rule(match, rulings.remove, "w")
    rule(match, rulings.move, "w", (0, 1))
    back = view(match).state.figures["w"]
    assert (back.fate, back.at, back.health) == (None, (0, 1), 5)


def test_a_disabled_limb_can_be_mended():
    match = dealt()
    for option in (Strike("w"), Aim(Zone.LOW), Defend(Defence.SUSTAIN)):
        answer(match, option)
    match.enter((1, 1, 1))
    match.enter((5,))
    settled(match)
    assert view(match).state.figures["w"].disabled
    rule(match, rulings.set_condition, "w", "disabled", False)
    assert not view(match).state.figures["w"].disabled
    assert "disabled" not in rulings.conditions(view(match).state, "w")


def test_no_ruling_splits_a_blow():
    with pytest.raises(RefusedError, match="between actions"):
        struck().state_to_rule_on()


def test_a_figure_added_before_the_deal_is_dealt_to():
    match = table()
    rule(match, rulings.add, "orc", "blue", (3, 0))
    assert match.wanted.of == 3


def test_the_dice_for_bleeding_are_typed_after_the_end_and_survive_a_save(tmp_path):
    match = dealt()
    rule(match, rulings.set_condition, "S", "bleeding", True)
    match.rule(rulings.end("blue"))
    saved = read_saved(match.save(tmp_path / "a.skirmish").result())
    assert not saved.record.finished and first_discrepancy(saved.record) is None
    match = resumed(saved)
    match.enter((1,))
    match.enter((3,))
    assert match.replay().finished and view(match).state.figures["S"].health == 5


def test_a_scenarios_own_profiles_are_in_stock(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        'board = { rows = ["....."] }\n[profiles.yeti]\nlike = "ogre"\nsize = "medium"\n'
        + "".join(f'[[sides]]\nname = "{x}"\nfigures = [{{ profile = "orc" }}]\n' for x in "ab")
    )
    assert "yeti" in stocked(load_scenario(path), path).stock.profiles


def test_taking_over_a_battle_leaves_its_save_alone(tmp_path):
    battle = Battle(duel(), 1)
    battle.answer(HOLD)
    save(battle, path := tmp_path / "a.skirmish")
    match = resumed(saved := read_saved(path), referee=True)
    rule(match, rulings.set_health, "S", 1)
    taken = read_saved(match.close())
    assert taken.id != saved.id and read_saved(path) == saved
    assert first_discrepancy(taken.record) is None
    assert isinstance(resumed(taken), TabletopMatch)
    assert not isinstance(resumed(taken, ["human", "easy"]), TabletopMatch)


@pytest.mark.parametrize("typed", [(), ((6, 6, 6),), ((1, 4, 2), (9,)), ((1, 4, 2), (6,), (1,))])
def test_verifying_finds_typed_dice_that_were_changed(typed):
    match = struck()
    match.enter((1, 4, 2))
    match.enter((6,))
    record = match._battle.record()
    index = next(n for n, action in enumerate(record.actions) if (1, 4, 2) in action.typed)
    actions = [*record.actions]
    actions[index] = replace(actions[index], typed=typed)
    assert first_discrepancy(record) is None
    assert first_discrepancy(replace(record, actions=tuple(actions))).action == index + 1
