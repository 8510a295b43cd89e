"""The terminal game at a server's table, where things happen while the player is not asked."""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from skirmish.cli.text.choices import Choices
from skirmish.cli.text.commands import ALIASES
from skirmish.cli.text.context import Prompt
from skirmish.cli.text.game import TerminalGame, offer_replay
from skirmish.cli.text.keyboard import LiveTerminal
from skirmish.cli.text.table import TABLE_HELP, TableTalk, who
from skirmish.errors import SkirmishError
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.online.client.audit import verdict_on_the_dice
from skirmish.online.messages import Phase
from skirmish.online.terms import terms_told

_SHORT_WAIT_SECONDS = 0.7  # which is not worth a line
_NO_WARBAND = (
    "Whoever first joins without --warband keeps their side's figures or, if those cost more, "
    "is dealt a random warband."
)
_FOR_ONLOOKERS = ("look", "board", "figures", "goals", "log", "help", "quit")
_WHILE_WAITING = (*_FOR_ONLOOKERS, "undo", "auto", "save", "concede")
_ORDERS_WHILE_WAITING = ("march", "computer", "cancel", "orders")


def join_text(match: RemoteMatch, on_end: Callable[[RemoteMatch], object]) -> None:
    """Plays until the player leaves, rematches included. `on_end` gets each finished game."""
    terminal, heard = LiveTerminal(), 0
    while True:
        table = TableTalk(match, terminal, heard)
        terminal.meanwhile = table.attend
        try:
            with suppress(EOFError):
                _gather(match, terminal, table)
                if match.started:
                    RemoteGame(match, terminal, table).run()
                if match.finished:
                    on_end(match)
                    _linger(match, terminal, table)
        finally:
            match.close()
        if not match.rematch:
            _take_leave(match, terminal)
            return
        terminal.say()
        terminal.say("The rematch begins.", "bold")
        match, heard = RemoteMatch(match.rematch, orders=match.orders), table.heard


class RemoteGame(TerminalGame):
    match: RemoteMatch
    terminal: LiveTerminal

    def __init__(self, match: RemoteMatch, terminal: LiveTerminal, table: TableTalk) -> None:
        super().__init__(match, terminal)
        self._table, self._undone = table, match.undone
        self._awaited, self._awaited_since = "", 0.0

    def run(self) -> None:
        match = self.match
        self._open({chair.side: chair.name or chair.player for chair in match.chairs})
        _tell_terms(match, self.terminal)
        while not (match.finished or match.rematch):
            if match.side and match.waits_for_human:
                self._awaited = ""
                self._ask(match.side)
            else:
                self._wait()
        if match.finished:
            self._tell_the_end()
            self.terminal.say(verdict_on_the_dice(match.dice_fault))
            if match.path:
                offer_replay(self.terminal, match.path)

    def undo(self, side: str | None) -> None:
        """It is told once the server has done it."""
        self.match.seats[side].undo()

    def _tell_news(self) -> None:
        if self._undone != self.match.undone:
            self._undone = self.match.undone
            self.news[self._viewer].skip(self._view(self._viewer), but=0)
            self.terminal.say("The last answer was taken back.")
        super()._tell_news()

    def _read(self, prompt: Prompt) -> str | None:
        clock = self._table.clock(prompt.decision.side)
        line = self.terminal.poll(f"{self.tags.of[prompt.decision.figure]} {clock}".strip() + "> ")
        if line is None:
            self._table.attend()
        return line

    def _command(self, prompt: Prompt, typed: str) -> bool:
        done = self._table.obey(typed) or super()._command(prompt, typed)
        if _word_of(typed) == "help":
            self.terminal.table(TABLE_HELP)
        return done

    def _wait(self) -> None:
        view = self._view(self._viewer)
        self._table.attend()
        if self.match.waits_for_human:
            return
        if view is not (view := self._view(self._viewer)) or not self._awaited:
            self._tell_news()
        if view.decision is None or not self.match.is_settled:
            return
        self._tell_who_is_awaited(view.decision.side)
        if line := _next_line(self.match, self.terminal, self._is_for_now):
            prompt = Prompt(view, view.decision, Choices(view, view.decision, self.tags), None)
            try:
                if not (self._is_for_now(line) and self._command(prompt, line)):
                    self.terminal.say("You are not being asked. Meanwhile, try chat, who or help.")
            except SkirmishError as refusal:
                self.terminal.say(str(refusal))

    def _is_for_now(self, line: str) -> bool:
        word = _word_of(line)
        known = (*_WHILE_WAITING, *_ORDERS_WHILE_WAITING) if self.match.side else _FOR_ONLOOKERS
        return word in known or (self._table.knows(line) and word != "rematch")

    def _tell_who_is_awaited(self, side: str) -> None:
        if side != self._awaited:
            self._awaited, self._awaited_since = side, monotonic()
        elif monotonic() - self._awaited_since > _SHORT_WAIT_SECONDS and side != self.match.side:
            self._awaited_since = float("inf")
            chair = next(chair for chair in self.match.chairs if chair.side == side)
            away = "" if chair.present else ", who is away"
            self.terminal.say(f"Waiting for {who(chair)}{away}.", "dim")


def _gather(match: RemoteMatch, terminal: LiveTerminal, table: TableTalk) -> None:
    """Until the battle has begun, and this seat has caught up with it."""
    told = False
    # The last player's name comes just after the opening position.
    while not ((match.started and all(c.taken for c in match.chairs)) or match.rematch):
        table.attend()
        seating, welcome = match.table, match.welcome
        if not (seating and welcome and seating.phase is Phase.GATHERING):
            continue
        if all(c.taken for c in seating.chairs) or not _is_seated(match):
            continue
        if not told:
            told = True
            terminal.say(f"{welcome.title} begins when everyone has joined.", "bold")
            table.tell_who()
            _tell_terms(match, terminal)
            terminal.say("You can chat LINE meanwhile, or quit and come back later.")
        line = _next_line(match, terminal, _is_small_talk)
        if line:
            _talk(line, terminal, table)


def _tell_terms(match: RemoteMatch, terminal: LiveTerminal) -> None:
    if match.welcome and ((terms := match.welcome.terms).budget or terms.clock):
        terminal.say(terms_told(terms) + f" {_NO_WARBAND}" * bool(terms.budget))


def _linger(match: RemoteMatch, terminal: LiveTerminal, table: TableTalk) -> None:
    """For a last word or a rematch. A script stays only if its next line is one of those."""
    if match.side is None or not (terminal.is_typed or table.knows(terminal.peek() or "")):
        return
    terminal.say("Type rematch or chat LINE, or press Enter to leave.")
    is_for_now: Callable[[str], bool] = _is_any_line
    while not match.rematch:
        table.attend()
        line = _next_line(match, terminal, is_for_now)
        if line is not None:
            if not (table.knows(line) or (line and terminal.is_typed)):
                return
            if _word_of(line) == "rematch":
                is_for_now = _is_small_talk
            _talk(line, terminal, table)


def _take_leave(match: RemoteMatch, terminal: LiveTerminal) -> None:
    if not match.is_settled:
        terminal.say("The server has not confirmed the last thing that you sent.")
    if not match.finished:
        terminal.say()
        terminal.path("The server keeps it. To go on:", f"skirmish join --text {match.invitation}")


def _next_line(
    match: RemoteMatch, terminal: LiveTerminal, is_for_now: Callable[[str], bool]
) -> str | None:
    """A script's other lines wait for their questions. Onlookers stay when their input ends."""
    try:
        line = terminal.peek()
    except EOFError:
        if match.side or terminal.is_typed:
            raise
        return None
    wanted = line is not None and (terminal.is_typed or not match.side or is_for_now(line))
    return terminal.poll("") if wanted else None


def _talk(line: str, terminal: LiveTerminal, table: TableTalk) -> None:
    if _word_of(line) == "quit":
        raise EOFError
    try:
        if not table.obey(line):
            terminal.table([*TABLE_HELP, ("quit", "leave")])
    except SkirmishError as refusal:
        terminal.say(str(refusal))


def _is_seated(match: RemoteMatch) -> bool:
    own = (chair.taken for chair in match.chairs if chair.side == match.side)
    return match.link is not LinkState.CONNECTING and all(own)


def _is_any_line(line: str) -> bool:
    return True


def _is_small_talk(line: str) -> bool:
    return _word_of(line) in ("chat", "who", "help", "quit")


def _word_of(line: str) -> str:
    word = line.partition(" ")[0].lower()
    return ALIASES.get(word, word)
