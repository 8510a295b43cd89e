"""The other people at a remote battle, in the terminal: who is there, their clocks and chat."""

from collections.abc import Callable
from functools import partial
from math import ceil
from time import monotonic

from skirmish import words
from skirmish.cli.text.terminal import Terminal, plain
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.online.messages import Chair, Heard, Phase, Remedy

TABLE_HELP = (
    ("chat LINE", "tell everyone at the table"),
    ("who", "who is here, who is thinking, and the clocks"),
    ("wait, bot, claim [SIDE]", "when an enemy is out of time: give more, seat a bot, or win"),
    ("rematch", "once the battle is over, offer or accept another"),
)
_GLANCE_SECONDS = 0.03
_SITTING_DOWN_SECONDS = 1  # everyone connects anew for a rematch, which is no news


class TableTalk:
    """Tells each change at the table once, and carries out what is typed to the table."""

    def __init__(self, match: RemoteMatch, terminal: Terminal, heard: int = 0) -> None:
        self.heard = heard  # the index of the last line of chat that was told
        self._match, self._terminal = match, terminal
        self._chairs: dict[str, Chair] = {}
        self._link = LinkState.CONNECTING
        self._quiet_until = monotonic() + _SITTING_DOWN_SECONDS
        self._commands: dict[str, Callable[[str], None]] = {
            "chat": self._chat,
            "who": lambda _: self.tell_who(),
            "rematch": lambda _: match.offer_rematch(),
            **{remedy.value: partial(self._overtime, remedy) for remedy in Remedy},
        }

    def attend(self) -> None:
        """Waits a moment for the server, and tells what has come."""
        remote, say = self._match, self._terminal.say
        remote.wait(_GLANCE_SECONDS)
        if remote.link is not self._link:
            if remote.link is LinkState.RECONNECTING:
                say("The connection is lost. Trying again; nothing that you send is lost.", "bold")
            elif self._link is LinkState.RECONNECTING:
                say("Connected again.", "bold")
            self._link = remote.link
        while notice := remote.notice():
            say(notice)
        for chair in remote.chairs:
            before, self._chairs[chair.side] = self._chairs.get(chair.side), chair
            if change := self._change(before, chair):
                say(change, "bold")
        for line in remote.chat:
            if line.index > self.heard:
                self.heard = line.index
                self._tell_chat(line)

    def knows(self, typed: str) -> bool:
        return typed.partition(" ")[0].lower() in self._commands

    def obey(self, typed: str) -> bool:
        """False if the line is not meant for the table."""
        word, _, rest = typed.partition(" ")
        if command := self._commands.get(word.lower()):
            command(rest.strip())
        return command is not None

    def tell_who(self) -> None:
        self._terminal.table(
            (who(chair), self._presence(chair), self.clock(chair.side))
            for chair in self._match.chairs
        )

    def clock(self, side: str) -> str:
        """Empty for a side that has none."""
        if (left := self._match.time_left(side)) is None:
            return ""
        minutes, seconds = divmod(ceil(left), 60)
        hours, minutes = divmod(minutes, 60)
        return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

    def _presence(self, chair: Chair) -> str:
        table = self._match.table
        if not chair.taken:
            return "has not joined yet"
        notes = ["you" if chair.side == self._match.side else "here" if chair.present else "away"]
        if table and table.phase is Phase.PLAYING and chair.thinking:
            notes.append("out of time" if chair.late else "to play")
        return ", ".join(notes)

    def _change(self, before: Chair | None, now: Chair) -> str:
        own = now.side == self._match.side
        if now.late and not (before and before.late):
            if own:
                return "You are out of time. You may still answer, until an enemy acts on it."
            choices = " Type wait, bot or claim." if now in self._late_enemies() else ""
            return f"{who(now)} is out of time.{choices}"
        if now.rematch and not (before and before.rematch):
            return "You offer a rematch." if own else f"{who(now)} offers a rematch."
        if own or before is None or now.present == before.present or now.player != before.player:
            return ""
        if before.taken and monotonic() < self._quiet_until:
            return ""
        if not now.present:
            return f"{who(now)} is away."
        return f"{who(now)} is back." if before.taken else f"{who(now)} has joined."

    def _tell_chat(self, line: Heard) -> None:
        """In a column of its own, so that no line can pass for the game's or for another's."""
        speaker = _named(line.side, line.name) if line.side else "The server"
        self._terminal.table([(plain(f"{speaker} says:", "bold"), line.text)])

    def _chat(self, line: str) -> None:
        if not line:
            raise SkirmishError("Put the line after the word, as in: chat Good luck!")
        self._match.say(line)

    def _late_enemies(self) -> list[Chair]:
        chairs = self._match.chairs
        teams = [chair.team for chair in chairs if chair.side == self._match.side]
        return [chair for chair in chairs if chair.late and teams and chair.team not in teams]

    def _overtime(self, remedy: Remedy, typed: str) -> None:
        late = [chair.side for chair in self._late_enemies()]
        if not late:
            raise SkirmishError("No enemy is out of time.")
        side = match(typed, late) if typed else late[0]
        if side is None:
            raise SkirmishError(f"{quoted(typed)} is not out of time. {suggestion(typed, late)}")
        self._match.overtime(side, remedy)


def who(chair: Chair) -> str:
    return _named(chair.side, chair.name if chair.player == "human" else chair.player)


def _named(side: str, name: str) -> str:
    return f"{words.side(side)} ({name})" if name else words.side(side)
