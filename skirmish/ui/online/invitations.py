"""The invitations that a host hands out, each readable and with a button that copies it."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.errors import SkirmishError
from skirmish.online.invitations import read_invitation
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import inset, take_right, take_top
from skirmish.ui.online.home_server import own_hosts
from skirmish.ui.online.notebook import LOOPBACK, HostedBattle, note, read_notes
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, heading, page, panel, prose

_SECRET = "Send each to one person, privately: whoever holds an invitation has that seat."
_ONLY_HERE = "They work on this computer only, as in a second window."
_ADDRESS = (
    "A friend on your network needs its address here. One beyond it needs your router to "
    "forward port {port}, and its public address: type that under Other."
)


class InvitationList:
    def __init__(self, app: ScreenHost, battle: HostedBattle) -> None:
        self._app, self._battle = app, battle
        self._link = read_invitation(battle.watch)
        self._host, self._hosts = self._link.host, list[str]()
        if battle.here and battle.shared:
            known = filter(None, [read_notes().known_as, *own_hosts(), LOOPBACK])
            self._hosts = list(dict.fromkeys(known))
            self._host = self._hosts[0]

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Takes as much as it needs off the top of `area`."""
        faint = canvas.style(SMALL, palette.MUTED)
        heading(canvas, area, "Invitations")
        only_here = self._battle.here and not self._battle.shared
        prose(canvas, area, f"{_SECRET} {_ONLY_HERE * only_here}".strip(), faint)
        if self._hosts:
            row, hosts = take_top(area, canvas.px(ROW)), {each: each for each in self._hosts}
            forms.choice(
                canvas, row, "Your address", hosts, self._host, self._use, id="host", may_cut=True
            )
            forms.beside(canvas, row, "Other…", self._ask, "A name or a number.", id="other host")
            prose(canvas, area, _ADDRESS.format(port=self._link.port), faint)
        for side, invitation in self._battle.guests.items():
            self._draw_one(canvas, area, side, f"To play {words.side(side)}", invitation)
        self._draw_one(canvas, area, None, "To watch, for any number", self._battle.watch)

    def _draw_one(
        self, canvas: Canvas, area: Rect, side: str | None, title: str, invitation: str
    ) -> None:
        url = str(replace(read_invitation(invitation), host=self._host))
        row = take_top(area, canvas.px(30), canvas.px(4))
        corner, copy = take_right(row, canvas.px(84), canvas.px(GAP)), partial(self._copy, url)
        look: ButtonLook = "primary" if side else "plain"
        button(canvas, corner, "Copy", copy, id=("copy", side), look=look, size=14)
        text.write(canvas.surface, title, row, canvas.style(bold=True), may_cut=True)
        style, margin = canvas.style(SMALL)._replace(mono=True), canvas.px(6)
        height = text.height(url, area.width - 2 * margin, style) + 2 * margin
        box = take_top(area, height, canvas.px(12))
        forms.well(canvas, box)
        text.paragraph(canvas.surface, url, inset(box, margin), style)

    def _copy(self, url: str) -> None:
        try:
            pygame.scrap.put_text(url)
        except pygame.error as error:
            raise SkirmishError(f"The clipboard did not take it: {error}.") from error
        self._app.toast("Copied. Paste it into a message to your friend.")

    def _ask(self) -> None:
        question = "The name or number by which friends reach this computer, without a port."
        self._app.ask_text("Your address", question, self._use_typed, self._host)

    def _use_typed(self, typed: str) -> None:
        try:
            host = read_invitation(str(replace(self._link, host=typed.strip("[]")))).host
        except SkirmishError as error:
            raise SkirmishError(
                f"“{typed}” is not an address. Type a name or a number with no port, such as "
                "home.example.org or 203.0.113.7."
            ) from error
        self._hosts = list(dict.fromkeys([host, *self._hosts]))
        self._use(host, remember=True)

    def _use(self, host: str, remember: bool = False) -> None:
        """An interface's address is not remembered: on another network it would be wrong."""
        self._host = host
        note(known_as=host if remember else "")


class InvitationsScreen(Screen):
    """For a battle that has begun: a friend has lost theirs, or someone wants to watch."""

    def __init__(self, app: ScreenHost, battle: HostedBattle) -> None:
        super().__init__(app)
        self._title, self._list, self._scroll = battle.title, InvitationList(app, battle), Scroll()
        self.controls.focus = ("copy", None)

    def draw(self, canvas: Canvas) -> None:
        room = panel(canvas, page(canvas, self._title, self.back))
        with scrolling(canvas, room, self._scroll) as area:
            self._list.draw(canvas, area)
