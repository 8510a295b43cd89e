"""How far the player has read a battle's chat. It outlasts the window, and a rematch."""

from contextlib import suppress

from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.online.client import RemoteMatch
from skirmish.online.invitations import read_invitation
from skirmish.ui.online.notebook import Notes, change_notes, read_notes

_MOST_KEPT = 200  # battles


class ChatBookmark:
    """Notes that cannot be read or written cost only the count, so they stop no battle."""

    def __init__(self, match: RemoteMatch, side: str | None) -> None:
        self._match, self._side, self._read = match, side, 0
        self._key = f"{read_invitation(match.invitation).battle} {side or ''}".strip()
        with suppress(SkirmishError):
            self._read = read_notes().chat_read.get(self._key, 0)

    @property
    def unread(self) -> list[int]:
        """The indices of what others have said since."""
        return [
            line.index
            for line in self._match.chat
            if line.index > self._read and (line.side is None or line.side != self._side)
        ]

    def read_all(self) -> None:
        if unread := self.unread:
            self._read = unread[-1]
            with suppress(SkirmishError):
                change_notes(self._marked)

    def _marked(self, notes: Notes) -> Notes:
        others = [mark for mark in notes.chat_read.items() if mark[0] != self._key]
        return replace(notes, chat_read=dict([*others, (self._key, self._read)][-_MOST_KEPT:]))
