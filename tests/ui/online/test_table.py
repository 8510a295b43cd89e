import pygame
import pytest

from skirmish.model.events import Answered
from skirmish.online.messages import Clock
from skirmish.ui.dialogs import Dialog
from skirmish.ui.online.ending import TableReport
from skirmish.ui.online.table import TableScreen
from skirmish.ui.online.wording import clock_face


def answers_of(side, view):
    return [event for event in view.events if isinstance(event, Answered) and event.side == side]


def test_an_answer_on_its_way_is_not_asked_for_again(visitor, monkeypatch):
    friend = visitor.sit_down()
    visitor.await_question(friend)
    table, sent = visitor.screen, []
    assert not {"hint", "undo"} & {each.id for each in table.controls.all}
    monkeypatch.setattr(table.match._session, "request", sent.append)
    picker = table.picker
    hold = next(each for each in picker.question.buttons if each.label == "Hold")
    for _ in range(3):
        picker.choose(hold)
        visitor.press("h")
        visitor.wait(1)
        assert table.picker is None
    assert len(sent) == 1


def test_chat_keeps_the_keyboard_when_a_question_comes(visitor):
    friend = visitor.sit_down()
    visitor.pass_the_turn(friend)
    visitor.wait(1)
    visitor.press("y")
    visitor.await_question(friend)
    table, picker = visitor.screen, visitor.screen.picker
    visitor.press("1", "h", "g", "tab", "f1", "ctrl+s", "return")
    assert (visitor.screen, table.picker, table.post.picker) == (table, picker, None)
    line = "<b>Привет</b> %s [red] 你好"
    visitor.type(line)
    visitor.press("return")
    visitor.until(lambda: friend.chat and table.match.chat)
    assert friend.chat[-1].text == line
    assert visitor.reads(line) and visitor.reads("Wren (Red)")
    visitor.press("escape")
    assert visitor.screen is table and not table.bar.chatting


def test_what_was_said_in_your_absence_is_unread_until_you_read_it(visitor):
    hosted = visitor.duel()
    friend = visitor.friend(hosted.invitations["blue"])
    visitor.until(lambda: friend.side)

    def come_after(line):
        friend.say(line)
        visitor.until(lambda: friend.chat and friend.chat[-1].text == line)
        visitor.app.navigator.join(hosted.invitations["red"], "Wren")
        visitor.until(TableScreen)
        visitor.wait(0.1)
        assert visitor.control("chat").label == "Chat (1)" and visitor.reads(line)

    come_after("Are you coming?")
    assert visitor.reads("You play Red. No clocks. The briefing")
    visitor.press("y")
    visitor.wait(0.1)
    visitor.type("Here")
    visitor.press("return", "escape")
    visitor.until(lambda: len(visitor.screen.match.chat) == 2)
    assert visitor.control("chat").label == "Chat"
    visitor.app.pop()
    come_after("Back at six")


def test_a_pasted_line_keeps_its_words_apart_and_shows_until_it_is_sent(visitor, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "are\r\nyou\tthere\a")
    friend = visitor.sit_down()
    visitor.server.close()
    visitor.until(lambda: visitor.screen.match.link_fault)
    visitor.press("y", "ctrl+v", "return")
    assert visitor.reads("You, not sent yet are you there")
    visitor.serve(visitor.server.address.port)
    visitor.until(lambda: friend.chat and visitor.screen.match.chat)
    assert friend.chat[-1].text == "are you there" and not visitor.reads("not sent yet")


def test_a_stopped_server_is_waited_for(visitor):
    friend = visitor.sit_down()
    visitor.await_question(friend)
    before = len(answers_of("red", visitor.screen.view))
    visitor.server.close()
    visitor.until(lambda: visitor.screen.match.link_fault)
    visitor.press("h")
    visitor.wait(1)
    assert visitor.reads("Reconnecting") and visitor.screen.picker is None
    visitor.click("menu")
    visitor.click("Leave the table")
    assert visitor.reads("may not have your last answer")
    visitor.click("Cancel")
    visitor.serve(visitor.server.address.port)
    visitor.until(lambda: len(answers_of("red", friend.seats["blue"].view)) > before)


def test_a_concession_withdraws_the_question_and_leads_to_a_rematch(visitor):
    friend = visitor.sit_down()
    visitor.await_question(friend)
    first = visitor.screen
    friend.seats["blue"].concede()
    visitor.until(lambda: first.ended and first.match.finished and friend.finished)
    assert first.picker is None
    visitor.click("report")
    assert isinstance(visitor.screen, TableReport)
    assert visitor.reads("Victory") and visitor.reads("The dice were fair")
    assert visitor.reads("Wren") and visitor.reads("Ivo") and not visitor.reads("human")
    friend.offer_rematch()
    visitor.until(lambda: visitor.control("rematch").label == "Accept the rematch")
    visitor.click("rematch")
    visitor.until(lambda: isinstance(visitor.screen, TableScreen) and visitor.screen is not first)
    assert visitor.screen.view.state.verdict is None
    assert len(visitor.app.screens) == 2


def test_the_win_is_claimed_from_a_friend_who_is_out_of_time(visitor):
    friend = visitor.sit_down(clock=Clock(1))
    visitor.pass_the_turn(friend)
    table = visitor.screen
    visitor.until(lambda: table.controls.with_id("claim"))
    assert visitor.reads("Ivo (Blue) is out of time")
    visitor.click("claim")
    visitor.click("Claim the win")
    visitor.until(lambda: table.ended)
    assert table.view.state.verdict.winner == table.match.scenario.side("red").team


def test_a_seat_taken_elsewhere_says_so(visitor):
    visitor.sit_down()
    visitor.friend(visitor.hosted.invitations["red"])
    visitor.until(Dialog)
    assert visitor.reads("The server says")
    visitor.click("Leave the table")
    assert len(visitor.app.screens) == 1


def test_an_onlooker_is_offered_nothing_of_a_players(visitor):
    hosted = visitor.duel()
    for invitation in hosted.invitations.values():
        visitor.friend(invitation)
    visitor.app.navigator.join(hosted.watch)
    visitor.until(TableScreen)
    visitor.until(lambda: visitor.reads("is thinking"))
    assert visitor.reads("Watching") and visitor.screen.picker is None
    visitor.click("menu")
    assert visitor.reads("Leave the table")
    assert not (visitor.reads("Concede") or visitor.reads("Save"))


@pytest.mark.parametrize(
    ("seconds", "face"),
    [(0, "0:00"), (0.2, "0:01"), (59.5, "1:00"), (3661, "1:01:01"), (90_000, "1 d 1 h")],
)
def test_a_clock_reads(seconds, face):
    assert clock_face(seconds) == face
