"""The way from the menu to a table: it opens the window's own server when a battle needs it."""

from functools import partial

from msgspec.structs import replace

from skirmish.files.warbands import Warband
from skirmish.online.client import forget, host_battle
from skirmish.online.invitations import DEFAULT_PORT, Link, read_invitation
from skirmish.ui.canvas import Callback
from skirmish.ui.dialogs import Dialog
from skirmish.ui.online.background import WaitDialog, await_hang_ups
from skirmish.ui.online.battles import FriendsCommands, FriendsScreen
from skirmish.ui.online.home_server import HomeServer
from skirmish.ui.online.host import FRIEND, ME, HostPlan, HostScreen
from skirmish.ui.online.join import JoinScreen
from skirmish.ui.online.notebook import HostedBattle, change_notes, note_hosted, read_notes
from skirmish.ui.online.roll_call import RollCall
from skirmish.ui.online.room import WaitingRoom
from skirmish.ui.screen import ScreenHost

OPEN_A_PORT = "Open a port?"
_OPENS = (
    "Hosting runs a server in this window, which opens a port ({port}) until Skirmish closes. "
    "Only someone with an invitation gets in. Your firewall may ask whether to allow it."
)
_WHO = "Who should be able to reach it? Friends elsewhere need Other computers."
_AGAIN = "This battle is hosted here. Going on opens port {port} to {whom}, until Skirmish closes."


class Lobby:
    """There is one for each window."""

    def __init__(self, app: ScreenHost) -> None:
        self._app, self._server = app, HomeServer()

    def open(self) -> None:
        app = self._app
        commands = FriendsCommands(
            host=lambda: app.push(HostScreen(app, self._host)),
            join=lambda: app.push(JoinScreen(app, self._enter_as_guest)),
            resume=self.join,
            forget=_forget,
        )
        app.push(FriendsScreen(app, self._server, commands))

    def roll_call(self) -> RollCall:
        return RollCall(self._server)

    def join(self, invitation: str, name: str = "", warband: Warband | None = None) -> None:
        link, notes = read_invitation(invitation), read_notes()
        hosted = notes.hosted_with(str(link))
        enter = partial(self._enter, link, name or notes.name, warband, hosted)
        if hosted and hosted.here and not self._server.serves(hosted.shared):
            whom = "other computers" if hosted.shared else "this computer only"
            reopen = partial(self._server.open, hosted.shared)
            self._app.confirm(
                "Open the port again?",
                _AGAIN.format(port=notes.port, whom=whom),
                "Open it",
                lambda: self._app.push(
                    WaitDialog(self._app, "Opening the port…", reopen, lambda _: enter())
                ),
            )
        else:
            enter()

    def close(self) -> None:
        """For when the window closes. A last answer reaches the server before that stops."""
        await_hang_ups()
        self._server.close()

    def _enter(
        self, link: Link, name: str, warband: Warband | None, hosted: HostedBattle | None
    ) -> None:
        self._app.push(WaitingRoom(self._app, link, name, warband, hosted))

    def _enter_as_guest(self, invitation: str, admitted: Callback) -> None:
        self.join(invitation)
        if isinstance(room := self._app.screen, WaitingRoom):
            room.on_admission = admitted

    def _host(self, plan: HostPlan) -> None:
        if plan.address or self._server.shared:
            self._start(plan, self._server.shared)
            return
        port = self._server.port or read_notes().port or f"{DEFAULT_PORT}, if it is free"
        answers: dict[str, Callback | None] = {
            "Other computers": partial(self._start, plan, True),
            "This computer only": partial(self._start, plan, False),
            "Cancel": None,
        }
        message = f"{_OPENS.format(port=port)}\n\n{_WHO}"
        dialog = Dialog(self._app, OPEN_A_PORT, message, answers)
        dialog.controls.focus = None  # a second Enter must not open a port
        self._app.push(dialog)

    def _start(self, plan: HostPlan, shared: bool) -> None:
        def enter(invitation: str) -> None:
            self._app.pop()  # the form: Back must not lead to starting the battle twice
            self.join(invitation)

        work = partial(self._set_up, plan, shared)
        self._app.push(WaitDialog(self._app, "Setting up the table…", work, enter))

    def _set_up(self, plan: HostPlan, shared: bool) -> str:
        """On another thread. Returns the host's own invitation, which may be the one to watch."""
        address = plan.address or self._server.open(shared)
        started = host_battle(str(address), plan.scenario, plan.players, plan.budget, plan.clock)
        seats = [(side, plan.sitters[side], url) for side, url in started.invitations.items()]
        own = next((url for _, who, url in seats if who == ME), started.watch)
        battle = HostedBattle(
            title=plan.scenario.title,
            own=own,
            guests={side: url for side, who, url in seats if who == FRIEND},
            watch=started.watch,
            here=plan.address is None,
            shared=shared,
        )
        note_hosted(battle)
        return own


def _forget(invitation: str) -> None:
    forget(invitation)
    change_notes(
        lambda notes: replace(
            notes, hosted={id: each for id, each in notes.hosted.items() if each.own != invitation}
        )
    )
