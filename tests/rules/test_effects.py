"""Each effect: what it does, that it is told, that it keeps secrets, and that it saves."""

import pytest

from skirmish import words
from skirmish.board import Size, Terrain
from skirmish.bots.driver import Driver
from skirmish.cli.text.tags import Tags
from skirmish.engine.battle import Battle
from skirmish.engine.tables import feat_odds
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files.saves import load, read_record, save
from skirmish.lab.export.chronicle import chronicle
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.cards import HIDDEN
from skirmish.model.character import Character, Placement
from skirmish.model.decisions import Refusal
from skirmish.model.dice import D6
from skirmish.model.objectives import Goal, Objective
from skirmish.model.state import opening_state
from skirmish.rules.acts import ACTS, Feat, Strike, register
from skirmish.rules.attack import attacks
from skirmish.rules.effects import take_effects
from skirmish.rules.movement import walk
from skirmish.rules.objectives import progress
from tests.staging import battle_on, only, play, random_play, scenario_on, state_on

WALL = Terrain("wall", cost=None, blocks_lines=True)
LATE = fx.Enter(Placement(Character(name="b", wounds=5, weapons=("sword",)), "blue", (2, 0)))
PAIR = {"A": "swordsman", "b": "swordsman"}


class Wish(Feat, frozen=True, tag="wish"):
    label = hint = log_words = "wishes"
    spends = e.Allowance.MANOEUVRE

    @classmethod
    def candidates(cls, state, figure):
        return [cls(other.name) for other in state.on_board()]

    def perform(self, referee, figure):
        take_effects(referee, WISHED, figure.name, self.target)


WISHED = []


@pytest.fixture(autouse=True)
def wishes():
    register(Wish)
    yield
    ACTS.remove(Wish)


def wish(*effects, on="b", picture="A.b.. .....", **setup):
    WISHED[:] = effects
    battle = battle_on(picture, **(PAIR | setup))
    play(battle, f"wish {on}")
    return battle


def test_harm_puts_a_figure_out():
    battle = wish(fx.Harm(4, D6), dice=[4])
    assert only(e.Fell, battle.events) == [e.Fell("b")]
    assert battle.result.winner == "red"


def test_healing_stops_at_full_health_and_closes_the_latest_wound_first():
    figure = wish(fx.Harm(2), fx.Harm(3), fx.Heal(4)).state.figures["b"]
    assert (figure.health, figure.wounds) == (7, (("torso", 1),))
    assert wish(fx.Harm(2), fx.Heal(9)).state.figures["b"].health == 8


@pytest.mark.parametrize("rules", ["skirmish", "classic"])
def test_a_status_shifts_blows_under_its_own_name(rules):
    status = fx.Status("warded", dealt=2, taken=-1)
    battle = wish(fx.Give(status, rounds=1), rules=rules)
    a, b = battle.state.figures.values()
    assert words.modifiers(attacks(battle.state, a, b)[0].edge) == "warded −1"
    assert words.modifiers(attacks(battle.state, b, a)[0].edge) == "warded +2"


def test_a_status_changes_how_far_a_figure_walks():
    picture = "A" + "." * 60 + "b"
    for cells, farthest in ((-9, 1), (30, 35)):
        state = wish(fx.Give(fx.Status("hasted", move=cells)), on="A", picture=picture).state
        assert max(walk(state, state.figures["A"]).ends) == (farthest, 0)


def test_a_status_replaces_its_namesake_and_can_be_lifted():
    first, second = (fx.Give(fx.Status("blessed"), rounds) for rounds in (5, 2))
    assert [timed.last_round for timed in wish(first, second).state.figures["b"].statuses] == [2]
    assert wish(first, fx.Lift("blessed")).state.figures["b"].statuses == ()


def test_a_figure_is_moved_to_the_nearest_free_place():
    assert wish(fx.MoveTo((0, 0))).state.figures["b"].at == (1, 0)


def test_a_figure_that_leaves_counts_for_no_objective():
    state = wish(fx.Leave(), picture="A.b.c", c="swordsman").state
    assert progress(state, state.side("red"), Objective(Goal.DESTROY)) == (0, 1)
    assert (2, 0) not in state.occupied


def test_a_drawn_card_is_one_that_nobody_holds_and_stays_secret():
    battle = wish(fx.Draw(), cards={"A": "10S 9S", "b": "10H 2C"})
    hands = [figure.standing.cards for figure in battle.state.figures.values()]
    assert (len(hands[1]), len({*hands[0], *hands[1]})) == (3, 4)
    assert only(e.Drew, battle.view("red").events)[0].standing.cards[1:] == (HIDDEN, HIDDEN)
    assert only(e.Drew, battle.view("blue").events)[0].standing.cards == hands[1]


def test_a_discard_lowers_the_score():
    battle = wish(fx.Discard(), cards={"A": "10S 9S", "b": "10H 2C"})
    assert battle.state.figures["b"].standing.score == 2


def test_a_figure_enters_wounded_under_a_name_and_id_of_its_own_and_acts_next_round():
    battle = wish(LATE)
    late = battle.state.figures["b 2"]
    assert (late.side, late.at, late.health, late.hurt) == ("blue", (3, 0), 3, True)
    assert len({figure.character.id for figure in battle.state.figures.values()}) == 3
    assert Tags(battle.state).of["b 2"] == "B2"
    assert "b 2" not in battle.state.waiting
    play(battle, "hold", "hold")
    assert "b 2" in battle.state.waiting


def test_a_large_newcomer_is_noticed_from_as_far_as_it_reaches():
    giant = Character(name="g", size=Size.HUGE, weapons=("sword",))
    battle = wish(
        fx.Enter(Placement(giant, "blue", (7, 0))), picture="A........b" + " .........." * 3
    )
    state = battle.state
    assert Strike("A").why_not(state, state.figures["g"]) is None
    assert state.horizon > opening_state(state.scenario).horizon


def test_a_newcomer_with_an_unknown_weapon_is_refused_with_the_mend():
    with pytest.raises(SkirmishError, match="Add it to the scenario's weapons"):
        wish(fx.Enter(Placement(Character(name="x", weapons=("ray",)), "blue", (4, 0))))


def test_a_newcomer_with_no_health_left_is_refused():
    with pytest.raises(SkirmishError, match="fewer than its health"):
        wish(fx.Enter(Placement(Character(name="x", wounds=8), "blue", (4, 0))))


@pytest.mark.parametrize("effect", [LATE, fx.SetFlag("alarm"), fx.MoveTo((4, 1)), fx.End()])
def test_an_effect_that_harms_nobody_has_odds_and_is_never_told_as_none(effect):
    battle = wish(effect)
    opening = state_on("A.b.. .....", **PAIR)
    assert feat_odds(opening, "A", Wish("b")).lands == 1
    assert "no effect" not in words.narrate(battle.events, opening)[0].text


def test_nobody_enters_a_full_board():
    assert len(wish(LATE, picture="Ab").state.figures) == 2


def test_changed_terrain_blocks_lines_and_walks_but_walls_nobody_in():
    battle = wish(fx.ChangeTerrain(WALL, ((1, 0), (1, 1), (2, 0))))
    state = battle.state
    assert only(e.TerrainChanged, battle.events)[0].cells == ((1, 0), (1, 1))
    assert Strike("b").why_not(state, state.figures["A"]) is Refusal.NO_LINE
    assert list(walk(state, state.figures["A"]).ends) == [(0, 1)]
    assert state.scenario.board.terrain((1, 0)).name == "open"


def test_flags_and_objectives_change():
    survive = (Objective(Goal.SURVIVE, rounds=1),)
    flags = fx.SetFlag("alarm"), fx.SetFlag("dawn"), fx.SetFlag("alarm", on=False)
    battle = wish(*flags, fx.SetObjectives("blue", survive))
    assert battle.state.flags == {"dawn"}
    play(battle, "hold", "hold")
    assert (battle.result.winner, battle.result.objective) == ("blue", survive[0])


def test_nothing_follows_the_end():
    battle = wish(fx.End("blue"), fx.Harm(3))
    assert (battle.decision, battle.result.winner) == (None, "blue")
    assert not only(e.Wounded, battle.events)


EVERYTHING = [
    fx.Harm(1),
    fx.Heal(1),
    fx.Give(fx.Status("cursed", each_round=(fx.Harm(1), fx.Say("Ow"))), 2),
    fx.Give(fx.Status("blessed")),
    fx.Lift("blessed"),
    fx.MoveTo((4, 2)),
    fx.Draw(),
    fx.Discard(),
    LATE,
    fx.ChangeTerrain(WALL, ((0, 2),)),
    fx.Say("Help!"),
    fx.SetFlag("alarm"),
    fx.SetObjectives("red", (Objective(Goal.SLAY, "b 2"),)),
]


def real_battle(effects, rules="skirmish"):
    WISHED[:] = effects
    battle = Battle(scenario_on("A.b... ...... .....c", rules=rules, c="orc", **PAIR), 1)
    while Wish("b") not in battle.decision.options:
        battle.answer(battle.decision.options[0])
    battle.answer(Wish("b"))
    return battle


def test_every_effect_is_told():
    battle = real_battle([*EVERYTHING, fx.Leave(), fx.End()])
    told, speech, result = words.narrate(battle.events, opening_state(battle.scenario))[1:]
    assert (speech.text, speech.figures) == ("Help!", ("b",))
    for words_expected in (
        *("takes 1 damage", "regains 1 health", "is cursed for 2 rounds", "is no longer blessed"),
        *("is moved to 4,2", "draws a card", "loses the ", "b 2 joins Blue", "is now wall"),
        *("Slay b 2", "leaves the field"),
    ):
        assert words_expected in told.text
    assert result.text == "A draw in round 1: events have decided it."


@pytest.mark.parametrize("rules", ["skirmish", "opposed", "crt"])
def test_a_battle_with_every_effect_keeps_its_secrets_saves_and_is_played_out(rules, tmp_path):
    battle, path = real_battle(EVERYTHING, rules), tmp_path / "effects.skirmish"
    for _ in zip(range(12), random_play(battle), strict=False):
        view = battle.view("red")
        assert apply_all(opening_state(battle.scenario), view.events) == view.state
        save(battle, path)
        assert load(path).state == battle.state
        assert Timeline(read_record(path)).end == battle.view(None).state
    Driver(battle, ["hard", "normal"]).run()
    save(battle, path)
    assert first_discrepancy(read_record(path)) is None
    assert "b 2" in chronicle(Timeline(read_record(path)))
