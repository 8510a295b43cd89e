"""Shots, spells, doors, prizes, trades and morale, by mouse and by keys."""

import random
import re

import pytest
from msgspec.structs import replace

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.engine.tables import feat_odds
from skirmish.engine.verify import first_discrepancy
from skirmish.files import saves
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.dice import Purpose
from skirmish.model.effects import MoveTo
from skirmish.model.state import opening_state
from skirmish.model.triggers import Cue, Step, Trigger, When, Whom
from skirmish.rules.acts import Cast, Shoot
from skirmish.ui.battle.strip import HALTED
from tests.rules.everything import everything
from tests.staging import only, random_play, scenario_on
from tests.ui.battle.player import FRAME, staged
from tests.ui.robot import await_autosave

WIZARD = {"profile": "wizard", "spells": ["bolt", "flame", "mend", "mist"]}
CORNER = "A.#... ..#.b. ......"
CROWD = "W...Fab .......  .....c."


def turn_of(player, picture, speed=0, **setup):
    """The first figure's, with cards enough to act twice before anyone else."""
    first, *rest = (name for name in setup if len(name) == 1)
    battle = staged(picture, cards={first: "10S 10H 9S"} | dict.fromkeys(rest, "2S"), **setup)
    player.sit(battle, ("human", "human"), animation_speed=speed)
    player.screen.asker.privacy.private_to = "red"
    player.await_turn()
    return battle


def wizards_turn(player, **setup):
    return turn_of(player, CROWD, W=WIZARD, F="swordsman", a="orc", b="orc", c="orc", **setup)


def read(player):
    proof = player.proof()
    assert proof.faults() == []
    return " ".join(proof.text.split())


def done(player, battle, kind):
    await_autosave(player.screen)
    while player.screen.match._waiting:
        player.screen.match.step()
    return only(kind, battle.events)


def test_a_shot_shows_its_sum_and_the_friend_at_risk_and_a_click_looses_it(player):
    battle = turn_of(player, "A......Fb", A="archer", F="swordsman", b="swordsman")
    player.hover(player.on("b"))
    text, marks = read(player), player.screen.display.marks
    odds = feat_odds(battle.state, "A", Shoot("b"))
    friend = words.percent(odds.of("F").lands)
    assert marks.targets == {"b": words.percent(odds.wounds), "F": f"!{friend}"}
    assert "Needs 13 from d20, skill +3, range −2, figures in the way −2, shield −2" in text
    assert marks.sight.reach == 12
    player.click(player.on("b"))
    assert done(player, battle, e.Loosed)


def test_a_shots_button_warns_of_the_friend_at_risk_before_it_is_pointed_at(player):
    battle = turn_of(player, "A......Fb", A="archer", F="swordsman", b="swordsman")
    risk = feat_odds(battle.state, "A", Shoot("b")).of("F").lands
    assert f"hits a friend {words.percent(risk)}" in read(player)


def test_a_label_with_no_room_still_says_that_the_move_ends_in_a_shot(player):
    name = "Quartermaster Wolfensteinhausen"
    battle = staged(CORNER, cards={"A": "10S 10H 9S"}, A="archer", b={"name": name})
    player.sit(battle, ("human", "human"), animation_speed=0)
    player.screen.asker.privacy.private_to = "red"
    player.await_turn()
    assert re.search(r"Move, shoot Q\w+…", read(player))


def test_one_click_moves_into_sight_and_shoots_at_the_odds_that_were_shown(player):
    battle = turn_of(player, CORNER, A="archer", b="crossbowman")
    player.hover(player.on("b"))
    assert "In range and sight of b." in read(player)
    assert player.screen.display.marks.sight.origin == battle.state.figures["b"].cells
    foreseen = player.screen.display.forecast.terms[0]
    player.click(player.on("b"))
    (rolled,) = done(player, battle, e.AttackRolled)
    assert "having moved" in foreseen
    assert words.modifiers(rolled.modifiers) in foreseen


@pytest.mark.parametrize(
    ("picture", "cell", "said"),
    [
        ("A.#.b", (4, 0), "A wall hides b."),
        ("A.#.b", (1, 0), "No enemy could shoot it there."),
        ("A1#.b", (1, 0), "The height is 1."),
        ("A.#Db", (3, 0), "shut"),
    ],
)
def test_pointing_tells_of_sight_and_ground(player, picture, cell, said):
    turn_of(player, picture, A="archer", b="slinger")
    player.hover(player.at(cell))
    assert said in read(player)


def test_an_archer_draws_its_sidearm_and_strikes_with_one_click(player):
    battle = turn_of(player, "Ab", A="archer", b="goblin")
    player.click(player.on("b"))
    assert done(player, battle, e.Readied)
    assert battle.decision.other == "b"


def test_a_click_never_throws_the_last_weapon(player):
    battle = turn_of(
        player, "A.~#.. ...b..", A={"profile": "archer", "weapons": ["dagger"]}, b="goblin"
    )
    assert Shoot("b") in battle.decision.options
    player.press("m")
    assert re.search(r"fells \d+%, wounds .* Throw at b", read(player))
    player.press("escape")
    player.click(player.on("b"))
    assert not done(player, battle, e.Loosed)


def test_a_spell_is_picked_then_its_target_and_escape_goes_back(player):
    battle = wizards_turn(player)
    player.press("c", "3")
    assert "would do nothing" in read(player)
    player.press("2", "escape", "escape")
    assert player.question.matter is None
    player.press("c", "2")
    player.hover(player.on("a"))
    text, marks = read(player), player.screen.display.marks
    assert set(marks.targets) == {"a", "b", "F"}
    assert marks.targets["F"].startswith("!")
    assert battle.state.figures["F"].at in marks.area
    assert "Your F:" in text
    player.click(player.on("a"))
    assert [(x.spell, x.target) for x in done(player, battle, e.SpellCast)] == [("flame", "a")]


def test_a_hint_points_at_a_spell_and_its_target(player, monkeypatch):
    monkeypatch.setattr(
        "skirmish.ui.battle.hints.placed_hint", lambda *_: (Cast("c", "bolt"), None)
    )
    battle = wizards_turn(player)
    player.screen.asker.hint()
    assert "Cast bolt on c" in read(player)
    player.press("return")
    assert done(player, battle, e.SpellCast)[0].target == "c"


def test_many_targets_get_their_odds_over_several_frames(player):
    names = "abcdefghijkl"
    picture = " ".join(f"{'.A'[name == 'f']}.......{name}" for name in names)
    turn_of(player, picture, A="archer", **dict.fromkeys(names, "goblin"))
    player.screen.picker.reword(player.screen.asker.question(player.question.decision))
    player.app.draw()
    assert not all(player.screen.display.marks.targets.values())
    player.wait()
    assert sum(map(bool, player.screen.display.marks.targets.values())) == len(names)


@pytest.mark.parametrize(("cell", "deed"), [((3, 0), e.DoorSwung), ((2, 1), e.PrizeTaken)])
def test_a_click_walks_up_to_a_door_or_a_prize_and_uses_it(player, cell, deed):
    extra = {"prizes": {"the idol": [2, 1]}, "zones": {"camp": {"from": [5, 1], "to": [5, 1]}}}
    sides = {"red": {"objectives": ["fetch camp 1"]}}
    battle = turn_of(player, "A..D..b ...#...", A="swordsman", b="goblin", extra=extra, sides=sides)
    player.click(player.at(cell))
    assert done(player, battle, deed)


def test_a_trade_shows_both_cards_and_the_new_order(player):
    battle = turn_of(player, "CF.......b", C="captain", F="swordsman", b="goblin")
    player.click("Trade cards")
    player.hover(player.on("F"))
    assert "C gives 10♠, and gets 2♠ from F." in read(player)
    player.click(player.on("F"))
    assert done(player, battle, e.Traded)


def test_the_tray_shows_each_figures_roll_against_a_spell(player):
    wizards_turn(player, speed=4)
    player.press("c", "2")
    player.click(player.on("a"))
    while not player.screen.display.playback.lingering:
        player.screen.update(FRAME)
    assert read(player).count("needs 1") == 3


def test_endless_events_stop_the_battle_and_leave_a_sound_save(player):
    def bounce(entered, to):
        step = Step(MoveTo((1, 0), to), Whom())
        return Trigger(When(Cue.ENTERS, Whom(zone=entered)), (step,), repeat=True)

    zones = {"here": {"from": [1, 0], "to": [1, 0]}, "there": {"from": [3, 0], "to": [3, 0]}}
    rules = {"preset": "crt", "initiative": "dex-d4"}
    scenario = scenario_on("A........b", "square", rules, {"zones": zones}, A={"dex": 25}, b={})
    triggers = bounce("here", "there"), bounce("there", "here")  # a file with these is refused
    player.sit(Battle(replace(scenario, triggers=triggers), 1))
    player.await_turn()
    player.click(player.at((1, 0)))
    player.wait(FRAME)
    assert player.app.screen.title == HALTED
    assert "set each other off" in read(player)
    assert first_discrepancy(saves.load(player.screen.match.close()).record()) is None


def by_mouse(player, choice, cell):
    player.click(player.at(cell) if cell else choice.id)


def by_keys(player, choice, cell):
    if cell in player.question.places:
        player.walk_cursor(cell)
    elif cell:
        while player.screen.picker.cursor != cell:
            player.press("t")
    player.press("return" if cell else player.screen.controls.with_id(choice.id).key)


@pytest.mark.parametrize(("grid", "pick"), [("square", by_mouse), ("hex", by_keys)])
def test_a_battle_of_everything_is_played_with_one_device_and_nothing_clips(player, grid, pick):
    battle, rng = Battle(everything(grid=grid, rounds=2), 2), random.Random(0)
    screen = player.sit(battle, ("human", "easy"))
    while not screen.ended:
        screen.update(1)
        if not (screen.picker and screen.display.board.steady):
            continue
        question = player.question
        assert question.title[:9] in read(player)
        buttons = [choice for choice in question.buttons if not choice.refusal]
        if question.targets and rng.random() < 0.5:
            pick(player, None, question.state.figures[rng.choice(sorted(question.targets))].at)
        elif buttons:
            pick(player, next(filter(is_usual, buttons), buttons[0]), None)
        else:
            pick(player, None, min(question.places))
    assert only(e.Loosed, battle.events)
    assert "B" in [cast.figure for cast in only(e.SpellCast, battle.events)]
    assert first_discrepancy(battle.record()) is None


def is_usual(choice):
    """A list of spells of which none has a target would only have to be left again."""
    return "no target now" not in choice.brief


@pytest.mark.parametrize("dice", [Purpose.PART, Purpose.MORALE])
def test_the_dice_of_a_hit_and_of_morale_fit_the_tray(player, dice):
    battles = (Battle(everything(), seed) for seed in range(20))
    battle = next(
        battle
        for battle in battles
        for _ in random_play(battle)
        if dice in [roll.purpose for roll in only(e.Rolled, battle.events)]
    )
    display, events = player.sit(battle).display, battle.view(None).events
    first = next(n for n, x in enumerate(events) if isinstance(x, e.Rolled) and x.purpose is dice)
    shots = [n for n, x in enumerate(events[:first]) if isinstance(x, e.Loosed)]
    start = first if dice is Purpose.MORALE else shots[-1]
    display.show(apply_all(opening_state(battle.scenario), events[:start]), start)
    display.play(events[start:])
    while not (display.playback.lingering or isinstance(display.playback.event, e.NerveTested)):
        display.update(FRAME, 1)
    assert ("needs 8" if dice is Purpose.MORALE else "needs 13") in read(player)
