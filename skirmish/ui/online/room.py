"""The waiting room: who has come, the invitations to hand out, and the warband to bring."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import printable
from skirmish.files.warbands import Warband
from skirmish.online.client import LinkState, RemoteMatch, look_at
from skirmish.online.invitations import Link
from skirmish.online.messages import Phase, Welcome
from skirmish.online.terms import terms_told
from skirmish.ui.canvas import SMALL, Callback, Canvas, Scroll
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import centred, take_bottom, take_left, take_top
from skirmish.ui.online.background import hang_up, in_background
from skirmish.ui.online.bookmark import ChatBookmark
from skirmish.ui.online.chat import ChatBox
from skirmish.ui.online.invitations import InvitationList
from skirmish.ui.online.notebook import HostedBattle
from skirmish.ui.online.presence import Presence, draw_presence, presences, remarks_in, styles_of
from skirmish.ui.online.table import TableScreen
from skirmish.ui.online.warband_card import WarbandCard
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, heading, page, panel, prose

_LOOK_SECONDS = 5
_BRIEFING = "The briefing is in the menu, under Objectives."
_BEGINS = "It begins once every person has sat down. You may leave, and come back later."


class WaitingRoom(Screen):
    """It gives way to the table as soon as the battle has begun, which may be at once."""

    def __init__(
        self,
        app: ScreenHost,
        link: Link,
        name: str,
        warband: Warband | None,
        hosted: HostedBattle | None,
    ) -> None:
        super().__init__(app)
        self._link, self._name, self._warband, self._hosted = link, name, warband, hosted
        self._invitations = InvitationList(app, hosted) if hosted else None
        self._welcome: Welcome | None = None
        self._card: WarbandCard | None = None
        self._chosen: Warband | None = None  # to offer again, should the server refuse it
        self._chat = ChatBox(None)
        self._bookmark: ChatBookmark | None = None
        self.match: RemoteMatch | None = None
        self.on_admission: Callback = lambda: None
        self._left, self._right = Scroll(), Scroll()
        self._drawn: object = None
        self._asking: Future[Welcome] | None = None
        self._knock()

    def closed(self) -> None:
        if self.match:
            hang_up(self.match)

    def update(self, seconds: float) -> bool:
        self._since += seconds
        if self._card and not self._asking and self._since > _LOOK_SECONDS:
            self._knock()  # with no seat taken yet, nothing says who else has come
        try:
            if self._asking and self._asking.done():
                job, self._asking = self._asking, None
                self._admitted(job)
            if self.match:
                self._follow(self.match)
        except SkirmishError as error:
            self._turned_away(error)
        heard = self.match and (self.match.link, list(self.match.chat))
        before, self._drawn = self._drawn, (self._welcome, self._lines(), heard)
        return before != self._drawn

    def _knock(self) -> None:
        self._asking = in_background(partial(look_at, str(self._link)))
        self._since = 0.0

    def _admitted(self, job: Future[Welcome]) -> None:
        if self._card:  # no fault interrupts the choice of a warband: sitting down will tell it
            with suppress(SkirmishError):
                self._welcome = job.result()
            return
        self._welcome = welcome = job.result()
        self.on_admission()
        own = next((x for x in welcome.seating.chairs if x.side == welcome.side), None)
        if own and not own.taken and welcome.terms.budget and not self._warband:
            self._card = WarbandCard(self.app, welcome.terms.budget, self._chosen)
            self.controls.focus = "sit"
        else:
            self._sit(self._warband)

    def _sit_with_warband(self) -> None:
        if card := self._card:
            self._card, self._asking, self._chosen = None, None, card.warband
            self._sit(card.warband)

    def _sit(self, warband: Warband | None) -> None:
        self.match = match = RemoteMatch(str(self._link), self._name, warband)
        side = self._welcome.side if self._welcome else None
        self._chat = ChatBox(match.say if side else None)
        self._bookmark = ChatBookmark(match, side)
        if self._hosted:
            self.controls.focus = ("copy", next(iter(self._hosted.guests), None))

    def _follow(self, match: RemoteMatch) -> None:
        match.advance()
        if notice := match.notice():
            self.app.toast(notice)
        if match.started:
            table, self.match = TableScreen(self.app, match, self._hosted), None
            self.app.replace(table)
            self._greet()
        elif self._bookmark and match.table and match.table.phase is Phase.GATHERING:
            self._bookmark.read_all()

    def _greet(self) -> None:
        """Whoever takes the last seat is past this room before they can read it."""
        if (welcome := self._welcome) and welcome.side and not self._hosted:
            empty = [chair.side for chair in welcome.seating.chairs if not chair.taken]
            if empty == [welcome.side]:
                you = f"You play {words.side(welcome.side)}."
                self.app.toast(f"{you} {terms_told(welcome.terms)} {_BRIEFING}")

    def _turned_away(self, error: SkirmishError) -> None:
        self.app.pop()
        self.match = self._welcome = self._warband = None
        answers = {"Try again": self._come_back, "Close": None}
        self.app.push(Dialog(self.app, "You are not at the table", str(error), answers))

    def _come_back(self) -> None:
        self._knock()
        self.app.push(self)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        welcome = self._welcome
        area = page(canvas, printable(welcome.title) if welcome else "Play a friend", self.back)
        if welcome is None:
            room = panel(canvas, centred(area, canvas.px(480), canvas.px(80)))
            line = f"Connecting to {self._link.place}…"
            text.write(canvas.surface, line, room, canvas.style(17), "centre", may_cut=True)
            return
        room = panel(canvas, take_left(area, area.width * 11 // 20, canvas.px(12)))
        with scrolling(canvas, room, self._left) as rows:
            if self._invitations:
                self._invitations.draw(canvas, rows)
            heading(canvas, rows, "Briefing")
            for passage in (welcome.briefing.strip() or "Drive the enemy off.").split("\n\n"):
                prose(canvas, rows, passage, canvas.style(14))
        self._draw_table(canvas, panel(canvas, area), welcome)

    def _draw_table(self, canvas: Canvas, room: Rect, welcome: Welcome) -> None:
        styles, match = styles_of(welcome.seating, canvas.palette), self.match
        you = f"You play {words.side(welcome.side)}." if welcome.side else "You are watching."
        heading(canvas, room, "At the table")
        for line in self._lines():
            draw_presence(canvas, take_top(room, canvas.px(26)), line, styles[line.side])
        take_top(room, canvas.px(4))
        note, ink = f"{you} {terms_told(welcome.terms)} {_BEGINS}", palette.MUTED
        if match and match.link is LinkState.RECONNECTING:
            note, ink = f"Reconnecting… {match.link_fault}", palette.BAD
        prose(canvas, room, note, canvas.style(SMALL, ink))
        if match:
            heading(canvas, room, "Chat")
            self._chat.draw(canvas, room, remarks_in(match, canvas.palette))
        elif (card := self._card) and welcome.side:
            row, sit = take_bottom(room, canvas.px(44), canvas.px(GAP)), self._sit_with_warband
            button(canvas, row, "Bring these", sit, id="sit", look="primary", refusal=card.refusal)
            with scrolling(canvas, room, self._right) as rows:
                card.draw(canvas, rows, styles[welcome.side])

    def _lines(self) -> list[Presence]:
        if (welcome := self._welcome) is None:
            return []
        match = self.match if self.match and self.match.table else None
        return presences((match and match.table) or welcome.seating, welcome.side, match)
