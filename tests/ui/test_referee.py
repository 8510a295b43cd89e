"""The referee's screen, by keyboard alone and by mouse alone."""

import pytest
from msgspec.structs import replace

from skirmish.engine.tabletop.wanted import RollWanted
from skirmish.model.dice import D10, D20_AGAINST_D20, Purpose
from skirmish.model.events import Rolled
from skirmish.model.figure import Fate
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.referee import RefereeScreen
from skirmish.ui.referee.entry import TableEntry
from tests.staging import hand
from tests.tabletop.tables import dealt, struck, table
from tests.ui.battle.player import Player


def seated(app, match, speed=0):
    player = Player(app)
    app.settings = replace(app.settings, animation_speed=speed)
    app.push(MainMenu(app))
    app.navigator.open_match(match)
    player.screen = app.screen
    player.wait(0.1)
    return player


def faces(player):
    return [event.faces for event in player.screen.view.events if isinstance(event, Rolled)]


def test_hands_are_typed_or_clicked(app):
    player = seated(app, table())
    assert "S draws 2 cards" in player.proof().text
    player.press(*"10s", *"9h")
    assert "S drew 10♠ 9♥" in player.proof().text
    player.press(*"0s")
    assert "has been drawn already, by S" in player.proof().text
    for control in (("face", 5), ("suit", "clubs"), ("face", 1), ("suit", "hearts")):
        player.click(control)
    figures = player.screen.view.state.figures
    assert [figures[name].standing.cards for name in "Sw"] == [hand("10S 9H"), hand("5C 1H")]


def test_dice_typed_ahead_of_the_animation_all_count_and_a_held_key_counts_once(app):
    player = seated(app, struck(), speed=1)
    player.key_down("1")
    player.key_down("1")
    player.key_up("1")
    player.press("5", "backspace", "4", "2")
    assert player.screen.display.busy
    player.press("6")
    assert faces(player)[:2] == [(1, 4, 2), (6,)]


def test_one_key_lets_the_game_roll_and_one_takes_it_back(app):
    player = seated(app, struck())
    assert player.proof().faults() == []
    player.press("r")
    assert len(faces(player)) == 1
    player.wait(0.1)
    player.press("u")
    assert faces(player) == []


def test_undo_first_clears_what_is_half_typed(app):
    player = seated(app, table())
    player.press("9", "h", "u", *"8h7h", "5", "u", *"4c3c")
    figures = player.screen.view.state.figures
    assert [figures[name].standing.cards for name in "Sw"] == [hand("8H 7H"), hand("4C 3C")]


@pytest.mark.parametrize(
    ("dice", "keys", "typed"),
    [
        (D20_AGAINST_D20, "1 7 4", (17, 4)),
        (D20_AGAINST_D20, "2 return 2 0", (2, 20)),
        (D20_AGAINST_D20, "2 5 0 1 9", (1, 9)),
        (D10, "0", (10,)),
        (D10, "1 0", (10,)),
        (D10, "1 space", (1,)),
    ],
)
def test_a_number_waits_only_if_it_could_go_on(dice, keys, typed):
    sent = []
    entry = TableEntry(RollWanted(dice, Purpose.CONTEST, "S", None), sent.append)
    for key in keys.split():
        entry.key(key)
    assert sent == [typed]


def test_every_ruling_by_mouse(app):
    player = seated(app, dealt())

    def use(tool, *then):
        for target in (tool, *then):
            player.wait(1)
            player.click(player.at(target) if isinstance(target[0], int) else target)
        assert player.proof().faults() == []
        return player.screen.view.state

    use("Rulings")
    assert use("Move", (1, 0), (3, 0)).figures["w"].at == (3, 0)
    assert use("Condition", (0, 0), "Prone").figures["S"].prone
    assert use("Terrain", "Water", (1, 1)).board.terrain((1, 1)).name == "water"
    assert use("Add", "For", "Orc", (1, 0)).figures["Orc"].side == "blue"
    assert use("Remove", (3, 0)).figures["w"].fate is Fate.LEFT
    assert use("Health", (3, 1), "w", "OK").figures["w"].at == (3, 1)
    use("Health", (3, 1))
    player.type("0")
    assert use("OK").figures["w"].fate is Fate.OUT
    assert use("Health", (3, 1), "OK").figures["w"].health == 1
    use("Health", (0, 0))
    player.type("-3")
    assert use("OK").figures["S"].health == 5
    assert use("End the battle", "Blue wins").verdict.winner == "blue"
    assert use("Undo").verdict is None


def test_a_figure_is_moved_by_keyboard(app):
    player = seated(app, dealt())
    player.press("j", "t", "return", "down", "return", "escape")
    assert player.screen.view.state.figures["S"].at == (0, 1)
    assert player.await_turn()


def test_the_set_up_screen_starts_it_and_a_save_resumes_it(robot):
    robot.app.push(MainMenu(robot.app))
    for button in ("Scenarios", "Set up", "Referee", "Fight"):
        robot.click(button)
    assert "orc" in robot.app.screen.match.scenario.stock.profiles
    robot.app.screen.match.enter()
    path = robot.app.screen.match.close()
    robot.drop(path)
    assert isinstance(robot.app.screen, RefereeScreen)
    assert robot.app.screen.match.wanted.number == 2
