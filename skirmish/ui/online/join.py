"""Taking an invitation that a friend has sent."""

from collections.abc import Callable

from skirmish.draw import palette
from skirmish.online.invitations import read_invitation
from skirmish.ui.canvas import SMALL, Callback, Canvas
from skirmish.ui.layout import centred, take_bottom, take_top
from skirmish.ui.online import fields
from skirmish.ui.online.notebook import note
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.typing_line import TypingLine
from skirmish.ui.widgets import GAP, ROW, button, heading, page, panel, prose

_TRUST = (
    "You need no files: the server sends the scenario. It keeps each side's cards from the "
    "others and its dice can be checked, but whoever runs it could look at the cards."
)


class JoinScreen(Screen):
    def __init__(self, app: ScreenHost, join: Callable[[str, Callback], object]) -> None:
        """`join` gets the invitation, and what to call once the server has taken it."""
        super().__init__(app)
        self._join, self._name = join, fields.name_line()
        self._invitation = TypingLine(limit=fields.LONGEST_PASTE)
        self.controls.focus = "invitation"
        self._served = False

    def shown(self) -> None:
        """The player comes back here only to mend an invitation."""
        if self._served:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, "Join a battle", self.back)
        room = panel(canvas, centred(area, canvas.px(640), canvas.px(290)))
        last = take_bottom(room, canvas.px(44), canvas.px(GAP))
        heading(canvas, room, "Your invitation")
        prose(canvas, room, "Paste it here. It starts with skirmish://", canvas.style(14))
        row = take_top(room, canvas.px(ROW), canvas.px(GAP))
        fields.draw_pasted(canvas, row, self._invitation, "invitation", self._go)
        row = take_top(room, canvas.px(ROW), canvas.px(GAP)).inflate(canvas.px(GAP), 0)
        fields.draw_name(canvas, row, self._name, self._go)
        prose(canvas, room, _TRUST, canvas.style(SMALL, palette.MUTED))
        button(canvas, last, "Join", self._go, id="join", look="primary", size=18)

    def _go(self) -> None:
        invitation = read_invitation(self._invitation.value)
        note(name=self._name.value.strip())
        self._join(str(invitation), self._admitted)

    def _admitted(self) -> None:
        self._served = True
