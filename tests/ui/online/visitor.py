"""A player at the window, whose friends are bare matches on a server of the test's own."""

import time
import tomllib
from contextlib import ExitStack

from skirmish.files.scenario import scenario_from
from skirmish.online.client import RemoteMatch, host_battle
from skirmish.online.server import ServerThread
from skirmish.rules.acts import Hold
from skirmish.ui.online.table import TableScreen
from tests.ui.robot import Robot
from tests.ui.tour import DUEL

PATIENCE_SECONDS = 30


class Visitor(Robot):
    def __init__(self, app, folder):
        super().__init__(app)
        self.folder, self.others, self.friends = folder, ExitStack(), []

    @property
    def screen(self):
        return self.app.screen

    def until(self, wanted):
        """Lets frames pass, and friends listen, until that screen is up or that function holds."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (isinstance(self.screen, wanted) if isinstance(wanted, type) else wanted()):
            assert time.monotonic() < deadline, self.proof().text
            time.sleep(0.01)
            for friend in self.friends:
                friend.advance()
            self.wait(0.1)

    def reads(self, words):
        return words in " ".join(self.proof().text.split())

    def serve(self, port=0):
        self.server = self.others.enter_context(ServerThread(self.folder / "server", port=port))

    def duel(self, **terms):
        self.serve()
        scenario = scenario_from(tomllib.loads(DUEL))
        return host_battle(str(self.server.address), scenario, ["human", "human"], **terms)

    def friend(self, invitation, name="Ivo"):
        self.friends.append(friend := RemoteMatch(invitation, name))
        self.others.callback(friend.close)
        return friend

    def sit_down(self, **terms):
        """At a duel as Red, against the friend who is returned."""
        self.hosted = self.duel(**terms)
        friend = self.friend(self.hosted.invitations["blue"])
        self.app.navigator.join(self.hosted.invitations["red"], "Wren")
        self.until(lambda: isinstance(self.screen, TableScreen) and friend.started)
        return friend

    def await_question(self, friend):
        """The friend holds until the window is asked. So no blow is struck, whatever the dice."""

        def asked():
            if friend.waits_for_human:
                friend.seats[friend.side].answer([Hold()])
            return self.screen.picker

        self.until(asked)
        self.wait(1)

    def pass_the_turn(self, friend):
        while not friend.waits_for_human:
            self.until(lambda: self.screen.picker or friend.waits_for_human)
            if self.screen.picker:
                self.press("h")
