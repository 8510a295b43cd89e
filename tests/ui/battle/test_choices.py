import threading

import pygame
import pytest

from skirmish import words
from skirmish.files import saves
from skirmish.match import match
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.events import Answered, Moved, Struck
from skirmish.ui.dialogs import Dialog
from tests.staging import only
from tests.ui.battle.player import FRAME, duel, skirmish_of, staged


def seated(player, battle, *players, **settings):
    player.sit(battle, players or ("human", "normal"), **settings)
    player.await_turn()
    return battle


def test_one_click_on_an_enemy_moves_and_strikes(player):
    battle = seated(player, duel())
    player.click(player.on("w"))
    assert [move.figure for move in only(Moved, battle.events)] == ["S"]
    player.await_turn()
    assert only(Struck, battle.events)[0].defender == "w"
    assert battle.decision.kind is Kind.AIM


def test_a_charge_says_what_it_costs_and_stops_when_the_order_changes(player):
    battle = seated(player, duel(red="9S 4H"))
    player.hover(player.on("w"))
    text = player.proof().text
    assert "drops from 9 to 4, so the blow is face up" in text
    assert "w will act before" in text
    player.click(player.on("w"))
    assert (battle.decision.figure, only(Struck, battle.events)) == ("w", [])


def test_the_odds_on_the_buttons_are_the_views(player):
    battle = seated(player, duel("S.w"))
    player.press("1")
    player.await_turn()
    for option, odds in battle.view("red").prospects().items():
        fells, wounds = player.question.choice_for(option).forecast.lines
        assert fells == f"fells {words.percent(odds.falls)}"
        chance = sum(p for lost, p in odds.damage.items() if lost)
        assert wounds.startswith(f"wounds {words.percent(chance)}")
        assert fells in player.proof().text and wounds in player.proof().text


@pytest.mark.parametrize(
    ("cell", "reason"), [((2, 0), Refusal.IMPASSABLE), ((3, 0), Refusal.UNREACHABLE)]
)
def test_a_refused_click_says_why(player, cell, reason):
    battle = seated(player, duel("S.#..w"))
    asked = battle.decision
    player.click(player.at(cell))
    assert words.refusal(reason) in player.proof().text
    assert battle.decision is asked


def test_a_click_on_a_spear_that_holds_one_at_bay_closes_in(player):
    battle = seated(player, duel("S..w", w="spearman"))
    player.click(player.on("w"))
    assert str(only(Answered, battle.events)[0].option) == "close-in w"


def test_undo_takes_back_a_whole_click_and_its_log(player):
    battle = seated(player, duel())
    before = battle.state
    player.click(player.on("w"))
    player.await_turn()
    player.press("u")
    player.await_turn()
    assert battle.state == before
    assert player.screen.display.state == battle.view("red").state
    assert [entry.text for entry in player.screen.display.log.journal.entries] == ["Round 1"]


def test_rare_manoeuvres_are_in_a_second_menu(player):
    battle = seated(player, duel(S="spearman"))
    assert "Close grip" not in player.proof().text
    player.click("More")
    player.click("Close grip")
    assert battle.state.figures["S"].close_grip


def test_a_hint_names_the_answer_that_it_explains(player):
    seated(player, duel("S.w.."))
    player.click("Strike w")
    player.await_turn()
    player.press("i")
    assert (
        f"Hint (Enter takes it): {player.screen.picker.hinted.label}. Reads" in player.proof().text
    )


def test_a_hint_can_be_taken_with_enter(player):
    battle = seated(player, duel("S........w"))
    player.press("i")
    assert "Hint (Enter takes it)" in player.proof().text
    player.press("return")
    assert only(Answered, battle.events)


def test_standing_orders_answer_only_what_they_cover(player):
    battle = seated(player, duel("S.w"), auto_motions=False)
    player.press("1")
    player.await_turn()
    assert battle.decision.kind is Kind.MOTION


def test_narration_goes_into_the_log(player):
    battle = seated(
        player,
        staged(
            "S.w",
            rules={"preset": "opposed", "initiative": "dex-fixed"},
            S="swordsman",
            w="swordsman",
        ),
    )
    player.press("1")
    player.await_turn()
    player.press("n")
    player.type("For the <b>ford</b>!")
    player.press("return", "1")
    assert "For the <b>ford</b>!" in [answer.narration for answer in only(Answered, battle.events)]


def test_any_key_skips_an_animation_and_answers_nothing(player):
    battle = seated(player, duel("S...w"), animation_speed=1)
    player.click(player.at((2, 0)))
    count = len(battle.events)
    assert player.screen.display.busy
    player.press("h")
    assert not player.screen.display.busy
    assert len(battle.events) == count


def test_a_drag_pans_and_answers_nothing(player):
    battle = seated(player, duel())
    asked, (x, y) = battle.decision, player.at((1, 0))
    player.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    player.send(pygame.MOUSEMOTION, pos=(x + 40, y), rel=(40, 0), buttons=(1, 0, 0))
    player.send(pygame.MOUSEBUTTONUP, pos=(x + 40, y), button=1)
    assert (player.at((1, 0)), battle.decision) == ((x + 40, y), asked)


def test_an_idle_screen_draws_nothing(player):
    seated(player, duel())
    for _ in range(20):
        player.wait(FRAME)
    assert not player.screen.update(FRAME)


def test_a_battle_is_saved_by_name_from_the_pause_menu(player):
    battle = seated(player, skirmish_of())
    player.press("escape")
    player.click("Save as")
    player.click("OK")
    player.finish_jobs()
    assert saves.load(saves.path_for(battle.scenario.title)).state == battle.state


class Ponderer:
    may_answer = threading.Event()

    def __init__(self, seed):
        pass

    def choose(self, view, decision):
        self.may_answer.wait(10)
        raise RuntimeError("no idea")


def test_the_window_lives_while_a_bot_thinks_and_after_it_fails(player, monkeypatch):
    monkeypatch.setattr(match, "PATIENCE_SECONDS", 0.004)
    screen = player.sit(duel(red="2S 1H"), ("human", f"{__name__}:Ponderer"))
    player.wait(1)
    zoom = screen.display.board.camera.zoom
    player.press("q")
    assert screen.display.board.camera.zoom < zoom
    assert "Waiting for Blue" in player.proof().text
    Ponderer.may_answer.set()
    for _ in range(5000):
        if isinstance(player.app.screen, Dialog):
            break
        player.wait()
    assert "no idea" in player.app.screen.message


def test_the_log_does_not_tell_a_blow_before_it_has_been_seen(player):
    seated(player, duel("S.w"), animation_speed=1, auto_motions=False)
    log = player.screen.display.log
    for _ in ("strike", "motion", "aim"):
        assert log.journal.told_by(log.position) == 1
        player.press("1")
        player.await_turn()
    assert log.journal.told_by(log.position) > 1


def test_many_strikes_do_not_crowd_out_breaking_away(player):
    foes = dict.fromkeys("abcde", "swordsman")
    seated(player, staged("..a.b ..... .Sc.d ..... ....e", S="spearman", **foes))
    assert "Break away" in [choice.label for choice in player.question.buttons]
    assert any(choice.label.startswith("Strike") for choice in player.question.buttons)


def test_a_figure_that_has_moved_far_from_any_enemy_is_not_asked_about_its_grip(player):
    battle = seated(player, duel("S" + "." * 16 + "w", S="spearman"))
    player.click(player.at((1, 0)))
    player.await_turn()
    answers = [str(x.option) for x in only(Answered, battle.events) if x.side == "red"]
    assert answers[:3] == ["move", "go 1,0", "hold"]


def test_enter_takes_a_hint_that_has_no_button_when_nothing_on_the_board_can_be_clicked(player):
    armed = {"weapons": ["sword", "dagger"]}
    battle = seated(player, duel("S#...w", S=armed))
    assert not player.question.on_board
    player.screen.picker.suggest(player.question.rare[0])
    player.press("return")
    assert battle.state.figures["S"].held.name == "dagger"
