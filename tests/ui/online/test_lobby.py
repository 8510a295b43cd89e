import tomllib

import pygame
import pytest

from skirmish.files.scenario import scenario_from
from skirmish.online.client import joined_battles, look_at
from skirmish.online.invitations import read_invitation
from skirmish.ui.dialogs import Dialog
from skirmish.ui.menus.main import MainMenu
from skirmish.ui.online import invitations, roll_call
from skirmish.ui.online.background import WaitDialog
from skirmish.ui.online.battles import FriendsScreen
from skirmish.ui.online.host import FRIEND, ME, HostPlan, HostScreen
from skirmish.ui.online.lobby import Lobby
from skirmish.ui.online.notebook import read_notes
from skirmish.ui.online.table import TableScreen
from tests.ui.test_every_screen import every_kind_of_screen
from tests.ui.tour import DUEL


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    held = []
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    return held


def choose_the_duel(visitor):
    (path := visitor.folder / "duel.toml").write_text(DUEL)
    visitor.click("own scenario")
    visitor.click("address")
    visitor.type(str(path))
    visitor.press("return")


def host(visitor, reach):
    """From the moment that the form is sent. The tour fills that in."""
    plan = HostPlan(
        scenario_from(tomllib.loads(DUEL)), {"red": ME, "blue": FRIEND}, None, None, None
    )
    visitor.app.push(Dialog(visitor.app, "The form", "", {}))
    visitor.app.navigator.lobby._host(plan)
    assert visitor.reads("opens a port") and visitor.app.navigator.lobby._server.port is None
    visitor.click(reach)
    visitor.until(lambda: visitor.screen.controls.with_id(("copy", "blue")))


def test_the_host_picks_a_scenario_from_a_list(visitor):
    plans = []
    visitor.app.push(HostScreen(visitor.app, plans.append))
    visitor.click("all scenarios")
    visitor.click("Mist on the barrow")
    visitor.click("start")
    assert plans[0].scenario.name == "barrow"


def test_a_hosted_battle_goes_on_at_the_same_port(visitor, clipboard):
    host(visitor, "This computer only")
    visitor.click(("copy", "blue"))
    assert clipboard[-1] in "".join(visitor.proof().text.split())
    visitor.until(lambda: visitor.reads("has not come yet"))
    friend = visitor.friend(clipboard[-1])
    visitor.until(TableScreen)
    visitor.await_question(friend)
    events = visitor.screen.view.events
    visitor.app.quit()
    visitor.app.push(MainMenu(visitor.app))
    visitor.until(lambda: friend.link_fault)
    visitor.app.navigator.join(next(iter(read_notes().hosted.values())).own)
    assert visitor.reads(f"opens port {read_invitation(clipboard[-1]).port}")
    visitor.click("Open it")
    visitor.until(TableScreen)
    assert visitor.screen.view.events == events
    visitor.until(lambda: not friend.link_fault)


def test_invitations_name_the_chosen_address(visitor, clipboard, monkeypatch):
    monkeypatch.setattr(invitations, "own_hosts", lambda: ["127.0.0.2", "127.0.0.3"])
    host(visitor, "Other computers")
    visitor.click(("copy", "blue"))
    visitor.click(("host", "right"))
    visitor.click(("copy", "blue"))
    for typed in ("no:port:wanted", "localhost"):
        visitor.click("other host")
        visitor.type(typed)
        visitor.press("return")
        if typed != "localhost":
            assert visitor.reads("is not an address")
            visitor.press("return")
    visitor.click(("copy", None))
    hosts = [read_invitation(each).host for each in clipboard]
    assert hosts == ["127.0.0.2", "127.0.0.3", "localhost"]


def test_the_menu_asks_only_after_joined_battles(visitor, monkeypatch):
    asked = []
    monkeypatch.setattr(roll_call, "look_at", lambda url: asked.append(url) or look_at(url))
    visitor.click("friends")
    visitor.click("back")
    visitor.wait(60)
    assert asked == []
    friend = visitor.sit_down()
    visitor.await_question(friend)
    visitor.click("menu")
    visitor.click("Leave the table")
    visitor.until(lambda: visitor.control("friends").label == "Play a friend · 1 waiting")
    visitor.click("friends")
    visitor.until(lambda: visitor.reads("Waits for you"))
    listed = len(joined_battles())
    visitor.click(("forget", 0))
    visitor.click("Forget")
    assert len(joined_battles()) == listed - 1


def test_a_bad_invitation_gets_its_cause(visitor):
    invitation = visitor.duel().invitations["red"]
    visitor.server.close()
    for button in ("friends", "join"):
        visitor.click(button)
    for typed, cause in ((invitation[:-3], "cut short"), (invitation, "nothing listens")):
        visitor.press("ctrl+a")
        visitor.type(typed)
        visitor.press("return")
        visitor.until(Dialog)
        assert visitor.reads(cause)
        visitor.press("escape")


def test_a_guest_in_a_second_window_is_not_taken_for_the_host(visitor, clipboard):
    host(visitor, "This computer only")
    visitor.click(("copy", "blue"))
    visitor.until(lambda: visitor.reads("ready"))
    visitor.app.home()
    Lobby(visitor.app).open()
    for button in ("join", ("invitation", "paste"), "join"):
        visitor.click(button)
    visitor.until(TableScreen)
    assert visitor.screen.match.side == "blue"
    visitor.click("menu")
    visitor.click("Leave the table")
    assert isinstance(visitor.screen, FriendsScreen)


def online_tour(visitor, clipboard):
    for button in ("friends", "join", "back", "host", "server"):
        visitor.click(button)
        yield
    choose_the_duel(visitor)
    for button in ("server", "budget", "clock", "start"):
        visitor.click(button)
    yield
    visitor.click("This computer only")
    visitor.until(lambda: visitor.screen.controls.with_id("sit"))
    yield
    brought = len(visitor.screen._card.warband.figures)
    visitor.click("sit")
    visitor.click(("copy", "blue"))
    yield
    friend = visitor.friend(clipboard[-1], "W" * 40)
    visitor.until(TableScreen)
    assert sum(each.side == "red" for each in visitor.screen.view.state.on_board()) == brought
    friend.say("W" * 500)
    visitor.until(lambda: visitor.screen.match.chat)
    yield
    for button in ("chat", "menu", "Invitations", "back"):
        visitor.click(button)
        yield
    friend.seats["blue"].concede()
    visitor.until(lambda: visitor.screen.ended and visitor.screen.match.finished)
    visitor.click("report")
    yield


def test_no_screen_clips_in_the_smallest_window(visitor, clipboard):
    seen, faults = {WaitDialog}, []  # that one is a plain dialog, and may be gone within a frame
    for _ in online_tour(visitor, clipboard):
        visitor.app.toasts.seconds_left.clear()
        seen.add(type(visitor.screen))
        faults += visitor.proof().faults()
    assert faults == []
    assert every_kind_of_screen(online=True) <= seen
