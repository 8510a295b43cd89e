import pytest

from skirmish.engine.battle import Battle
from skirmish.engine.verify import first_discrepancy
from skirmish.files import saves
from skirmish.files.scenario import load_scenario
from skirmish.model.decisions import Kind
from skirmish.model.events import Answered
from skirmish.model.state import opening_state
from skirmish.ui.battle.strip import REPORT
from skirmish.ui.report import ReportScreen
from skirmish.words import narrate
from tests.ui.battle.player import FRAME, skirmish_of
from tests.ui.robot import await_autosave, battle_at


def nearest_the_enemy(question):
    state = question.state
    distance = state.scenario.board.grid.distance
    foes = [foe.at for foe in state.enemies(question.figure)]
    return min(sorted(question.places), key=lambda at: min(distance(at, foe) for foe in foes))


def answer_by_mouse(player):
    question = player.question
    if question.targets:
        player.click(player.on(next(iter(question.targets))))
    elif question.places:
        player.click(player.at(nearest_the_enemy(question)))
    else:
        player.click(question.buttons[0].id)


def answer_by_keys(player):
    question = player.question
    if question.targets:
        player.press("t", "return")
    elif question.places:
        player.walk_cursor(nearest_the_enemy(question))
        player.press("return")
    else:
        player.press("1" if question.decision.kind is not Kind.ACT else "h")


def play_out(player, answer):
    while player.await_turn():
        asked = battle_at(player.screen).decision
        answer(player)
        assert battle_at(player.screen).decision is not asked


def kinds_answered(battle, side):
    return {x.kind for x in battle.events if isinstance(x, Answered) and x.side == side}


def test_the_ford_is_played_to_its_report_by_mouse_alone(player):
    battle = Battle(load_scenario("ford"), seed=2)
    screen = player.sit(battle)
    play_out(player, answer_by_mouse)
    assert kinds_answered(battle, "red") >= {Kind.ACT, Kind.WHERE, Kind.AIM, Kind.DEFENCE}
    assert screen.display.state == battle.view("red").state
    told = narrate(battle.view("red").events, opening_state(battle.scenario))
    assert [entry.text for entry in screen.display.log.journal.entries] == [x.text for x in told]
    player.click(REPORT)
    assert isinstance(player.app.screen, ReportScreen)
    saved = saves.load(screen.match.close())
    assert saved.result == battle.result is not None
    assert first_discrepancy(saved.record()) is None


def test_a_battle_on_hexes_is_played_to_its_report_by_keys_alone(player):
    battle = skirmish_of(grid="hex")
    player.sit(battle)
    play_out(player, answer_by_keys)
    assert kinds_answered(battle, "red") >= {Kind.ACT, Kind.WHERE, Kind.AIM}
    player.press("return")
    assert isinstance(player.app.screen, ReportScreen)


@pytest.mark.parametrize(
    ("preset", "on_the_tray"),
    [
        ("skirmish", "levels 1:1"),
        ("cards", "aims"),
        ("opposed", "safe"),
        ("crt", "levels 1:1"),
        ("classic", "Needed against"),
    ],
)
def test_each_preset_plays_out_its_own_exchange_with_nothing_clipped(player, preset, on_the_tray):
    screen = player.sit(skirmish_of(preset), animation_speed=3, auto_nudges=False)
    for _ in range(5000):
        await_autosave(screen)
        screen.update(FRAME)
        if screen.picker or screen.display.playback.exchange:
            proof = player.proof()
            assert proof.faults() == []
            if screen.picker:
                answer_by_mouse(player)
            elif on_the_tray in proof.text and screen.display.playback.lingering:
                return
    pytest.fail(f"{on_the_tray!r} was never shown")
