"""The battle screen for a match on a server, for a player or an onlooker."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish.errors import SkirmishError
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.online.client.audit import verdict_on_the_dice
from skirmish.online.messages import Chair, Remedy
from skirmish.ui.battle import BattleScreen, figure_panel
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.display import TOP
from skirmish.ui.battle.pause import PauseMenu
from skirmish.ui.battle.strip import Interval
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.online import table_bar
from skirmish.ui.online.background import hang_up
from skirmish.ui.online.ending import FETCHING, TableReport, rematch_tool
from skirmish.ui.online.invitations import InvitationsScreen
from skirmish.ui.online.notebook import HostedBattle, note_hosted
from skirmish.ui.online.wording import called
from skirmish.ui.screen import ScreenHost

_CUT_OFF = "You are no longer at the table"
_KEPT = "Every answer is kept, and the battle goes on from here."
_UNSENT = "The server may not have your last answer yet. If not, you will be asked again."
_MAY_LEAVE = "You can leave too, and come back later: the menu says when it waits for you."


class TableMenu(PauseMenu):
    """The server keeps the battle, so there is nothing to save until it is over."""

    def __init__(
        self,
        app: ScreenHost,
        match: RemoteMatch,
        concede: Callable[[str], None],
        hosted: HostedBattle | None,
    ) -> None:
        super().__init__(app, match, concede)
        self._remote, self._hosted = match, hosted

    def savings(self) -> dict[str, Callback]:
        return {"Save as…": self.saver.save_as} if self._remote.finished else {}

    def choices(self) -> dict[str, Callback | None]:
        *choices, (_, leave) = super().choices().items()
        if hosted := self._hosted:
            choices.insert(
                1, ("Invitations", lambda: self._app.push(InvitationsScreen(self._app, hosted)))
            )
        return {**dict(choices), "Leave the table": leave}

    def leave(self) -> None:
        if self._remote.link is not LinkState.ONLINE and not self._remote.is_settled:
            self._app.confirm("Leave the table", _UNSENT, "Leave", self._app.pop)
            return
        self._app.pop()
        if self._remote.side and not self._remote.finished:
            timed = self._remote.time_left(self._remote.side) is not None
            clock = " Your clock runs whenever it is your turn." * timed
            self._app.toast(f"Your seat is kept, under Play a friend.{clock}")


class TableScreen(BattleScreen):
    """Others act while this player is asked, so it listens in every frame."""

    match: RemoteMatch
    foot_height = table_bar.HEIGHT
    assists = False

    def __init__(self, app: ScreenHost, match: RemoteMatch, hosted: HostedBattle | None) -> None:
        self._hosted, self._fault = hosted, ""
        self._warned = False
        self._undone, self._told = match.undone, match.seats[None].view.event_count
        super().__init__(app, match)
        self.pause = TableMenu(app, match, self.concede, hosted)
        self.bar = table_bar.TableBar(app, match, self.controls)

    def closed(self) -> None:
        over = self.match.finished and not self.match.rematch
        hang_up(self.match)
        if self._hosted and over != self._hosted.over:
            with suppress(SkirmishError):  # it only spares the list a question
                note_hosted(replace(self._hosted, over=over))

    def rescue(self) -> Path | None:
        """The server has every answer already."""
        return self.match.path

    # Time

    def update(self, seconds: float) -> bool:
        before, was_asking = (self._told, self._undone), self.asker.is_asking
        if not self._follow():
            self._sit_again()
            return True
        moved = super().update(seconds)
        if self.asker.is_asking and not was_asking and not self.app.window.focused:
            with suppress(pygame.error):  # not every desktop can
                self.app.window.flash(pygame.FLASH_UNTIL_FOCUSED)
        if self.wait_is_long and not self.display.busy and (asked := self.view.decision):
            self.display.subject = asked.figure
        if self.ended and (fault := self.match.dice_fault) and not self._warned:
            self._warned = True  # here too, since not everyone opens the report
            self.app.tell("The dice", verdict_on_the_dice(fault))
        changed = (self._told, self._undone) != before or self.asker.is_asking != was_asking
        return self.bar.update(seconds) or moved or changed

    def _follow(self) -> bool:
        """Takes in what the server has sent. False once a rematch has begun.

        The board stands still while orders are given, so that no selected figure vanishes.
        """
        if not (self.halted or self.post.picker):
            try:
                if self.match.advance():
                    self.catch_up()
            except SkirmishError as error:
                self.halt(error)
        if self.asker.is_asking and not self.match.waits_for_human:
            self.asker.stop()
        return self.match.rematch is None

    def catch_up(self) -> None:
        """A question that has been overtaken, as by another's concession, is withdrawn."""
        told, undone = self.view.event_count, self.match.undone
        if self.asker.is_asking and (told, undone) != (self._told, self._undone):
            self.asker.stop()
        rewound, self._told, self._undone = undone != self._undone, told, undone
        if rewound:  # a player at a terminal has taken an answer back
            self.show_from_scratch()
        else:
            super().catch_up()

    def _sit_again(self) -> None:
        name = next((x.name for x in self.match.chairs if x.side == self.match.side), "")
        self.app.pop()
        self.app.navigator.join(self.match.invitation, name)
        self.app.toast("The rematch begins.")

    def halt(self, error: SkirmishError) -> None:
        """The link mends itself, so whatever is raised is past mending from here."""
        self.halted, self._fault = True, str(error)
        self.asker.stop()
        answers = {"Leave the table": self._leave, "Look at the board": None}
        self.app.push(Dialog(self.app, _CUT_OFF, self._fault, answers))

    def _leave(self) -> None:
        while self.app.screen is not self:  # such as the report
            self.app.pop()
        self.app.pop()

    # What the strip says

    def interval(self) -> Interval | None:
        match = self.match
        if self.halted:
            return Interval(_CUT_OFF, self._fault, (Tool("leave", "Leave the table", self._leave),))
        if self.display.busy or not self.wait_is_long:
            return None
        if match.link is not LinkState.ONLINE:
            return Interval("Reconnecting…", f"{match.link_fault} {_KEPT}")
        asked = self.view.decision
        chair = next((x for x in match.chairs if asked and x.side == asked.side), None)
        if asked is None or chair is None or chair.side == match.side:
            return None  # this player's own answer is on its way
        if chair.late and self._opposes(chair):
            return self._overtime(chair)
        if not chair.present:
            return Interval(f"{called(chair)} is away", _MAY_LEAVE if match.side else "")
        if self.display.blow:
            return None  # the cards stay on the tray, and the bar says who is thinking
        return Interval(f"{called(chair)} is thinking…", f"{asked.figure} is to choose.")

    def _opposes(self, chair: Chair) -> bool:
        side = self.match.side
        if side is None or not self.match.seats[side].may_concede:
            return False
        return self.match.scenario.side(side).team != chair.team

    def _overtime(self, chair: Chair) -> Interval:
        who, remedy = called(chair), partial(self.match.overtime, chair.side)

        def grave(id: str, label: str, question: str, chosen: Remedy) -> Tool:
            ask = partial(self.app.confirm, label, question, label, partial(remedy, chosen))
            return Tool(id, f"{label}…", ask)

        seat = f"Have the computer play for {who}, for the rest of this battle?"
        ours = self.match.scenario.side(self.match.side or "").team
        alone = all(each.team == ours for each in self.match.chairs if each.side != chair.side)
        claim = "Claim the win" if alone else "Make them concede"
        return Interval(
            f"{who} is out of time",
            "They may still answer, until you choose.",
            (
                Tool("wait", "Give more time", partial(remedy, Remedy.WAIT)),
                grave("bot", "Seat a bot", seat, Remedy.BOT),
                grave("claim", claim, f"Have {who} concede the battle?", Remedy.CLAIM),
            ),
        )

    # The end

    def onward(self) -> list[Tool]:
        report = super().onward()[0]._replace(refusal="" if self.match.finished else FETCHING)
        return [report, *[rematch_tool(self.match)] * bool(self.match.side)]

    def report(self) -> None:
        self.app.push(TableReport(self.app, self.match, self.pause.saver.save_as, self._follow))

    # Input and drawing

    def handle(self, event: pygame.Event) -> bool:
        return self.bar.handle(event) or super().handle(event)

    def draw_foot(self, canvas: Canvas, rect: Rect) -> None:
        top = canvas.px(TOP + figure_panel.height_in(self.display.state))
        self.bar.draw(canvas, rect, log_height=rect.top - top)
        self.takes_every_key = self.bar.chatting
