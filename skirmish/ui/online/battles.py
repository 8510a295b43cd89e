"""Play a friend: the ways to host and to join, beside the list of the player's battles."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import Colour
from skirmish.errors import SkirmishError
from skirmish.online.invitations import read_invitation
from skirmish.online.messages import Phase
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control, Scroll
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import centred, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.online.background import WaitDialog
from skirmish.ui.online.home_server import HomeServer
from skirmish.ui.online.roll_call import ListedBattle, RollCall
from skirmish.ui.online.wording import called
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, button, face, heading, page, panel, prose

_HOST = "Choose a battle, and send each friend an invitation to their seat."
_JOIN = "Paste an invitation that a friend has sent, to play or to watch."
_NONE = "Battles that you host or join are listed here. Leave one at any time, and come back."
_FORGET = (
    "Take {title} off this list? The battle is not conceded, but you will need an invitation "
    "to return to it."
)
_FORGET_HOSTED = (
    "Take {title} off this list? Its invitations go with it, your own too, so you cannot return."
)


class FriendsCommands(NamedTuple):
    host: Callback
    join: Callback
    resume: Callable[[str], object]
    forget: Callable[[str], object]


class FriendsScreen(Screen):
    def __init__(self, app: ScreenHost, server: HomeServer, commands: FriendsCommands) -> None:
        super().__init__(app)
        self._server, self._commands, self._scroll = server, commands, Scroll()
        self._roll = RollCall(server)
        self._shown = False
        self.controls.focus = "host"

    def shown(self) -> None:
        if self._shown:
            self._roll = RollCall(self._server)
        self._shown = True

    def update(self, seconds: float) -> bool:
        return self._roll.update(seconds)

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, "Play a friend", self.back)
        self._draw_ways(canvas, panel(canvas, take_left(area, canvas.px(300), canvas.px(12))))
        room = panel(canvas, area)
        heading(canvas, room, "Your battles")
        with scrolling(canvas, room, self._scroll) as rows:
            for place, battle in enumerate(self._roll.battles.values()):
                self._draw_battle(
                    canvas, take_top(rows, canvas.px(56), canvas.px(6)), place, battle
                )
            if not self._roll.battles:
                prose(canvas, rows, _NONE, canvas.style(colour=palette.MUTED))

    def _draw_ways(self, canvas: Canvas, room: Rect) -> None:
        faint, gap = canvas.style(14, palette.MUTED), canvas.px(GAP)
        for id, press, about in (
            ("host", self._commands.host, _HOST),
            ("join", self._commands.join, _JOIN),
        ):
            button(canvas, take_top(room, canvas.px(52), gap), id.title(), press, id=id, size=19)
            prose(canvas, room, about, faint, gap=24)
        if port := self._server.port:
            row = take_bottom(room, canvas.px(ROW), gap)
            tip = "Battles hosted here wait until you open one of them again."
            button(canvas, row, "Close the port", self._close_port, id="close port", tip=tip)
            whom = "other computers" if self._server.shared else "this computer only"
            line = take_bottom(room, canvas.px(40))
            text.paragraph(
                canvas.surface, f"You are hosting. Port {port} is open to {whom}.", line, faint
            )

    def _draw_battle(self, canvas: Canvas, row: Rect, place: int, battle: ListedBattle) -> None:
        corner = centred(
            take_right(row, canvas.px(84), canvas.px(6)), canvas.px(84), canvas.px(ROW)
        )
        resume = partial(self._commands.resume, battle.invitation)
        fault = str(battle.news) if isinstance(battle.news, SkirmishError) else ""
        control = Control(("battle", place), row, resume, label=battle.title, tip=fault)
        ink = face(canvas, control, "chosen" if battle.waits else "plain")
        room, (status, colour) = inset(row, canvas.px(GAP)), self._status(battle)
        corner_words = take_right(room, canvas.px(160), canvas.px(GAP))
        style = canvas.style(14, colour, bold=battle.waits)
        text.write(canvas.surface, status, corner_words, style, "right", may_cut=True)
        title, style = take_top(room, room.height // 2), canvas.style(colour=ink, bold=True)
        text.write(canvas.surface, battle.title, title, style, may_cut=True)
        faint = canvas.style(SMALL, palette.MUTED)
        text.write(canvas.surface, _particulars(battle), room, faint, may_cut=True)
        forget = partial(self._ask_to_forget, battle)
        button(canvas, corner, "Forget…", forget, id=("forget", place), look="quiet", size=14)

    def _status(self, battle: ListedBattle) -> tuple[str, Colour]:
        news = battle.news
        if battle.is_over:
            return "Over", palette.MUTED
        if self._roll.is_closed(battle):
            return "Open it to go on", palette.TEXT
        if news is None:
            return "Asking…", palette.MUTED
        if isinstance(news, SkirmishError):
            return "Cannot be reached", palette.BAD
        if battle.waits:
            return "Waits for you", palette.BRIGHT_BRASS
        if news.seating.phase is Phase.GATHERING:
            return "Waits for players", palette.TEXT
        return "Their turn" if news.side else "Under way", palette.TEXT

    def _ask_to_forget(self, battle: ListedBattle) -> None:
        def forget() -> None:
            self._commands.forget(battle.invitation)
            self.shown()

        question = (_FORGET_HOSTED if battle.hosted else _FORGET).format(title=battle.title)
        self.app.push(
            Dialog(self.app, "Forget the battle", question, {"Keep": None, "Forget": forget})
        )

    def _close_port(self) -> None:
        self.app.push(WaitDialog(self.app, "Closing the port…", self._server.close, lambda _: None))


def _particulars(battle: ListedBattle) -> str:
    here = battle.hosted and battle.hosted.here
    where = "hosted here" if here else f"at {read_invitation(battle.invitation).place}"
    news = battle.news
    if news is None or isinstance(news, SkirmishError):
        return words.capital(where)
    others = ", ".join(called(chair) for chair in news.seating.chairs if chair.side != news.side)
    you = f"As {words.side(news.side)}, with" if news.side else "Watching"
    return f"{you} {others} · {where}"
