"""Speech and long shots, on the battle screen."""

from itertools import islice

from skirmish.engine.battle import Battle
from skirmish.ui.replay import ReplayScreen
from tests.staging import random_play, scenario_on
from tests.ui.battle.player import FRAME, Player, staged

LINES = [{"say": "To arms!", "by": "A"}, {"say": "Night is falling."}]


def test_opening_words_are_shown_with_animation_off_and_any_key_ends_each(app):
    events = {"events": [{"when": "start", "do": LINES}]}
    player = Player(app)
    screen = player.sit(Battle(scenario_on("A....b", extra=events, A="orc", b="orc"), 1))
    for line, key in zip(LINES, ("x", "w"), strict=True):
        player.wait(FRAME)
        assert screen.display.playback.speech.text == line["say"]
        assert "Press any key" in player.proof().text
        player.press(key)
    assert screen.display.playback.speech is None
    assert app.settings.animation_speed == 0, "X did not also change the speed"


def test_a_key_ends_a_speech_in_a_replay_and_does_nothing_else(app):
    events = {"events": [{"when": "start", "do": LINES[:1]}]}
    battle = Battle(scenario_on("A....b", extra=events, A="orc", b="orc"), 1)
    list(islice(random_play(battle), 10))
    player, screen = Player(app), ReplayScreen(app, battle.record())
    app.push(screen)
    for _ in range(20):
        if not screen.display.playback.speech:
            player.wait(FRAME)
    assert "To arms!" in player.proof().text
    player.press("space")
    assert (screen.display.playback.speech, screen.playhead.playing) == (None, True)


def test_the_camera_draws_back_to_show_both_ends_of_a_shot(app):
    player = Player(app)
    player.sit(staged("A..........b", A="archer", b="orc"), ("human", "human"))
    player.await_turn()
    board, ends = player.screen.display.board, [(0, 0), (11, 0)]
    board.zoom(6)
    assert not all(board.rect.collidepoint(board.point_of(cell)) for cell in ends)
    board.take_in(ends)
    for _ in range(10):
        player.wait(FRAME)
    assert all(board.rect.collidepoint(board.point_of(cell)) for cell in ends)
