"""What the window remembers of remote play: a name, the battles hosted, and the chat read."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.locks import locked
from skirmish.online.invitations import read_invitation
from skirmish.resources import user_dir

LOOPBACK = "127.0.0.1"


class HostedBattle(Struct, frozen=True, kw_only=True):
    """The invitations that its host hands out."""

    title: str = field(name="title")
    own: str = field(name="own")
    """The host's own: to a seat, or to watch."""
    guests: dict[str, str] = field(name="guests")
    """By side. The host's own seat is not among them."""
    watch: str = field(name="watch")
    here: bool = field(name="here")
    """Whether its server is the one in this window. Its invitations then name `LOOPBACK`."""
    shared: bool = field(name="shared")
    """Whether that server listens to other computers for it."""
    over: bool = field(name="over", default=False)

    @property
    def id(self) -> str:
        return read_invitation(self.watch).battle


class Notes(Struct, frozen=True, kw_only=True):
    name: str = field(name="name", default="")
    server: str = field(name="server", default="")
    """The address that was last pasted."""
    known_as: str = field(name="known_as", default="")
    """The host that was last chosen to stand for this computer in invitations."""
    hosted: dict[str, HostedBattle] = field(name="hosted", default={})
    """By the battle's id."""
    chat_read: dict[str, int] = field(name="chat_read", default={})
    """By battle and side, the index of the last line of chat that was read."""

    def hosted_with(self, invitation: str) -> HostedBattle | None:
        """Only the host's own invitation counts: a guest may play in a second window here."""
        battle = self.hosted.get(read_invitation(invitation).battle)
        return battle if battle and battle.own == invitation else None

    @property
    def port(self) -> int | None:
        """The one that invitations to this computer name, if any are out."""
        here = (each for each in self.hosted.values() if each.here)
        return next((read_invitation(each.watch).port for each in here), None)


def hosting_folder() -> Path:
    return user_dir() / "hosting"


def read_notes() -> Notes:
    path = _path()
    try:
        return msgspec.json.decode(path.read_bytes(), type=Notes)
    except FileNotFoundError:
        return Notes()
    except (OSError, ValueError, RecursionError, msgspec.DecodeError) as error:
        raise SkirmishError(
            f"{path} cannot be read: {error}. It lists the invitations that you hand out. "
            "Mend it, or move it away to start a new list."
        ) from error


def change_notes(change: Callable[[Notes], Notes]) -> None:
    path = _path()
    with explaining(path, "your invitations"), locked("hosting"):
        notes = read_notes()
        if (changed := change(notes)) != notes:
            path.parent.mkdir(mode=0o700, exist_ok=True)  # invitations are secrets
            write_atomically(path, msgspec.json.format(msgspec.json.encode(changed)))


def note(**values: object) -> None:
    """Changes those fields of the notes."""
    change_notes(lambda notes: replace(notes, **values))


def note_hosted(battle: HostedBattle) -> None:
    change_notes(lambda notes: replace(notes, hosted={**notes.hosted, battle.id: battle}))


def _path() -> Path:
    return hosting_folder() / "notes.json"
