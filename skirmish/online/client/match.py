"""A battle on a server, which a front end holds in place of a `Match`."""

import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import Empty

from msgspec.structs import replace

from skirmish import words
from skirmish.bots.orders import Orders
from skirmish.engine.fair import fresh_secret
from skirmish.errors import SkirmishError
from skirmish.files.paths import stamp
from skirmish.files.settings import load_settings
from skirmish.files.token_pictures import lightened
from skirmish.files.warbands import Warband
from skirmish.match import Seat
from skirmish.match.orders import FigureOrder
from skirmish.model.decisions import Refusal, RefusedError
from skirmish.model.options import Option
from skirmish.model.record import Action, Record
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.online import messages as m
from skirmish.online.client import session as s
from skirmish.online.client import shelving
from skirmish.online.client.session import LinkState
from skirmish.online.client.witness import Conclusion
from skirmish.online.invitations import read_invitation

KEPT_BY_THE_SERVER = (
    "The server keeps this battle after every answer. It can be saved once it ends."
)
_CHAT_KEPT = 500  # lines
_FRAME_SECONDS = 0.004  # after which `advance` leaves the rest for the next frame
_LEAVING_SECONDS = 2


class RemoteMatch:
    """An `AnyMatch` once it has `started`. It connects, and reconnects, on a thread of its own.

    Nothing in it changes but within `advance`, `wait`, `step` and `close`. Requests take effect
    later, and a refusal comes as a `notice`. `orders` default to the player's settings.
    For `patience`, see `Session`.
    """

    scenario: Scenario

    def __init__(
        self,
        invitation: str,
        name: str = "",
        warband: Warband | None = None,
        orders: Orders | None = None,
        patience: float | None = None,
    ) -> None:
        link = read_invitation(invitation)
        self.invitation = str(link)
        self.link, self.link_fault = LinkState.CONNECTING, ""
        self.welcome: m.Welcome | None = None  # the title and the terms
        self.table: m.Seating | None = None
        self.chat: deque[m.Heard] = deque(maxlen=_CHAT_KEPT)
        self.seats: dict[str | None, Seat] = {}
        self.started = False
        self.undone = 0  # how often anyone has taken events back
        self.rematch: str | None = None  # once one has begun, the invitation for a new RemoteMatch
        self._orders = Orders(**load_settings().orders) if orders is None else orders
        self._table_at = 0.0
        self._told: m.Told | None = None
        self._open: list[m.Request] = []
        self._notices: deque[str] = deque(maxlen=20)
        self._conclusion: Conclusion | None = None
        self._error: Exception | None = None
        figures = warband.figures if warband else ()
        if len(figures) > m.MAX_WARBAND:
            raise SkirmishError(f"A warband may bring {m.MAX_WARBAND} figures. Leave some behind.")
        figures = lightened(figures, m.MAX_TO_SERVER // 2)
        sit = m.Sit(name=m.one_line(name)[: m.MAX_NAME], warband=figures, orders=self._orders)
        self._session = s.Session(link, sit, self, patience)

    # The table

    @property
    def side(self) -> str | None:
        return self.welcome.side if self.welcome else None

    @property
    def humans(self) -> tuple[str, ...]:
        return () if self.side is None else (self.side,)

    @property
    def players(self) -> dict[str, str]:
        return {chair.side: chair.player for chair in self.chairs}

    @property
    def chairs(self) -> tuple[m.Chair, ...]:
        return self.table.chairs if self.table else ()

    def time_left(self, side: str) -> float | None:
        """Seconds on that side's clock. None if it has none."""
        chair = next((chair for chair in self.chairs if chair.side == side), None)
        if chair is None or chair.seconds is None:
            return None
        return max(0.0, chair.seconds - chair.thinking * (time.monotonic() - self._table_at))

    def say(self, text: str) -> None:
        line = m.one_line(text)
        if len(line) > m.MAX_CHAT:
            raise RefusedError(f"A line of chat may have {m.MAX_CHAT} letters. Send it in parts.")
        if line:
            self._request(m.Chat(serial=0, text=line))

    @property
    def unsent_chat(self) -> list[str]:
        """This player's lines that the server has yet to acknowledge."""
        return [request.text for request in self._open if isinstance(request, m.Chat)]

    def overtime(self, side: str, remedy: m.Remedy) -> None:
        """Waits for a side that is `late`, gives its seat to a bot, or claims the win."""
        self._request(m.Overtime(serial=0, side=side, remedy=remedy))

    def offer_rematch(self) -> None:
        """Or accepts one. It begins when every person has done so."""
        if not self.finished:
            raise RefusedError("A rematch can follow only a battle that is over.")
        self._request(m.Rematch(serial=0, contribution=fresh_secret()))

    # What a seat sends

    def answer(
        self, side: str | None, options: Sequence[Option], narration: str, chosen: bool
    ) -> None:
        told = self._told
        decision = told and told.update.decision
        if not (told and decision and self.waits_for_human and options[0] in decision.options):
            raise RefusedError(words.refusal(Refusal.NOT_OFFERED))
        line, given = m.one_line(narration)[: m.MAX_CHAT], tuple(options)
        self._request(
            m.Answer(serial=0, number=told.number, options=given, narration=line, chosen=chosen)
        )

    def order(self, side: str | None, orders: Mapping[FigureId, FigureOrder]) -> None:
        self._request(m.GiveOrders(serial=0, orders=dict(orders)))

    def cancel(self, side: str | None, names: Iterable[FigureId]) -> None:
        self._request(m.Cancel(serial=0, names=tuple(names)))

    def undo(self, side: str | None) -> None:
        if not (self.started and self.seats[None].may_undo):
            raise RefusedError(words.NO_UNDO)
        self._request(m.Undo(serial=0))

    def concede(self, side: str | None) -> None:
        self._request(m.Concede(serial=0))

    @property
    def orders(self) -> Orders:
        return self._orders

    @orders.setter
    def orders(self, orders: Orders) -> None:
        if orders != self._orders and self.side is not None:
            self._request(m.Instruct(serial=0, orders=orders))
        self._orders = orders

    def _request(self, request: m.Request) -> None:
        if self.side is None:
            raise RefusedError("Only a player can do that.")
        self._open.append(request)
        self._session.request(request)

    # Time

    @property
    def is_settled(self) -> bool:
        """Whether the server has acknowledged all that was sent."""
        return not self._open

    @property
    def waits_for_human(self) -> bool:
        told = self._told
        decision = told and told.update.decision
        asked = bool(told and told.asked and decision and decision.side == self.side)
        return asked and all(isinstance(request, m.Chat) for request in self._open)

    def advance(self) -> bool:
        return self.wait(0)

    def wait(self, seconds: float) -> bool:
        """As `advance`, after waiting at most so long for anything at all to come."""
        if self._error:
            raise self._error
        changed = False
        try:
            changed = self._take(self._session.tidings.get(timeout=seconds))
            until = time.monotonic() + _FRAME_SECONDS
            while time.monotonic() < until:
                changed |= self._take(self._session.tidings.get_nowait())
        except Empty:
            pass
        return changed

    def step(self) -> bool:
        while not (self.waits_for_human or self.finished or self.rematch):
            if self.wait(1):
                return True
        return False

    def _take(self, tiding: s.Tiding) -> bool:
        match tiding:
            case m.Told():
                return self._receive(tiding)
            case s.LinkChange():
                self.link, self.link_fault = tiding
            case m.Welcome():
                self.welcome, self.table, self._table_at = tiding, tiding.seating, time.monotonic()
            case s.TimedSeating():
                self.table, self._table_at = tiding
            case m.Heard():
                self.chat.append(tiding)
            case Scenario():
                self.scenario = tiding
                self.seats = dict.fromkeys((None, self.side), Seat(self, tiding, self.side))
            case s.Receipt(request, refusal):
                self._open.remove(next(each for each in self._open if type(each) is type(request)))
                if refusal:
                    self._notices.append(refusal)
            case Conclusion():
                self._conclusion = tiding
            case s.NextGame():
                self.rematch, self._open = self.invitation, []
            case str():
                self._notices.append(tiding)
            case Exception():
                self._error = tiding
                raise tiding
        return False

    def _receive(self, told: m.Told) -> bool:
        """A reconnection leaves the seat's view as it was, unless something has happened."""
        seat, update, last = self.seats[None], told.update, self._told
        self._told, self.started = told, True
        held = seat.view.event_count
        if last and update == replace(last.update, start=held, events=()):
            return False
        self.undone += update.start < held
        seat.receive(update)
        return True

    # The end

    @property
    def finished(self) -> bool:
        """Whether the whole record has come. That is a moment after the seat sees the end."""
        return self._conclusion is not None

    @property
    def dice_fault(self) -> str | None:
        """Once it is `finished`, why the battle was not fair. None if every check passed."""
        return self._conclusion and self._conclusion.dice_fault

    @property
    def path(self) -> Path | None:
        return self._conclusion and self._conclusion.path

    def notice(self) -> str | None:
        return self._notices.popleft() if self._notices else None

    def replay(self) -> Record:
        if self._conclusion:
            return self._conclusion.record
        view = self.seats[None].view
        seen = tuple(event.seen_by(None, view.state) for event in view.events)
        return Record(scenario=self.scenario, seed=0, actions=(), pending=Action(seen, 0))

    def save(self, path: Path | None = None) -> Future[Path]:
        """The future fails until the battle is `finished`. No seat holds enough to go on from."""

        def write(end: Conclusion | None) -> Path:
            if end is None:
                raise SkirmishError(KEPT_BY_THE_SERVER)
            return shelving.write(end.record, path) if path else shelving.shelve(end.record)

        writer = ThreadPoolExecutor(max_workers=1)
        saved = writer.submit(write, self._conclusion)
        writer.shutdown(wait=False)
        return saved

    def would_lose(self, path: Path) -> bool:
        end = self._conclusion
        return stamp(path) is not None and not (end and shelving.holds(path, end.record))

    def close(self) -> Path | None:
        """It waits a moment for a last request to be acknowledged: see `is_settled`."""
        until = time.monotonic() + _LEAVING_SECONDS
        with suppress(SkirmishError):
            while self._open and self.link is LinkState.ONLINE and time.monotonic() < until:
                self.wait(0.05)
        self._session.close()
        return self.path
