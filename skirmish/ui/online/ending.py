"""After a remote battle: the verdict on its dice, and a rematch."""

from collections.abc import Callable

from pygame import Rect

from skirmish.draw import palette
from skirmish.model.scenario import HUMAN
from skirmish.online.client import RemoteMatch
from skirmish.online.client.audit import verdict_on_the_dice
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.online.wording import called, sitter
from skirmish.ui.report import ReportScreen
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import button, prose

FETCHING = "The battle's record is on its way from the server."
_REMATCH = "The same battle on new dice. It begins once every person has asked for it."


def rematch_tool(match: RemoteMatch) -> Tool:
    people = [chair for chair in match.chairs if chair.player == HUMAN]
    label, refusal = "Rematch", "" if match.finished else FETCHING
    if match.side is None:
        refusal = "Only the players can ask for one. You will see it if they do."
    elif any(chair.rematch for chair in people if chair.side == match.side):
        others = " and ".join(called(chair) for chair in people if not chair.rematch)
        label, refusal = "Rematch offered", f"Waiting for {others or 'the server'}."
    elif any(chair.rematch for chair in people):
        label = "Accept the rematch"
    return Tool("rematch", label, match.offer_rematch, "m", refusal, _REMATCH)


class TableReport(ReportScreen):
    """It lies on top of the table. `follow` keeps that going, and is False once it has moved on."""

    def __init__(
        self, app: ScreenHost, match: RemoteMatch, ask_name: Callback, follow: Callable[[], bool]
    ) -> None:
        super().__init__(app, match.replay(), ask_name)
        self._match, self._follow, self._dice_fault = match, follow, match.dice_fault
        self.ours = {match.scenario.side(side).team for side in match.humans}
        self.players |= {chair.side: name for chair in match.chairs if (name := sitter(chair))}
        self._offer = ""

    def update(self, seconds: float) -> bool:
        if not self._follow():
            self.app.pop()
        before, self._offer = self._offer, rematch_tool(self._match).label
        return before != self._offer

    def draw_rematch(self, canvas: Canvas, rect: Rect) -> None:
        id, label, press, key, refusal, tip = rematch_tool(self._match)
        button(canvas, rect, label, press, id=id, key=key, refusal=refusal, tip=tip)

    def draw_story(self, canvas: Canvas, area: Rect) -> None:
        fault = self._dice_fault
        style = canvas.style(14, palette.BAD if fault else palette.GOOD, bold=bool(fault))
        prose(canvas, area, verdict_on_the_dice(fault), style)
        super().draw_story(canvas, area)
