"""The seats that this player has taken: a small file for each, in a folder that is theirs alone."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct, field

from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import stamp
from skirmish.model.pledge import Hex256
from skirmish.online.invitations import Link, read_invitation
from skirmish.resources import user_dir

FORMAT = 1


class Sighting(Struct, frozen=True):
    """A hash of a battle's first so many events, as this player was shown them."""

    events: int = field(name="events")
    digest: Hex256 = field(name="digest")


class Promise(Struct, frozen=True):
    """What the server has said of one game's dice, to hold it to at the end."""

    commitment: Hex256 = field(name="commitment")
    own: Hex256 | None = field(name="own")  # None if this machine added nothing to the dice
    contributions: dict[str, Hex256] | None = field(name="contributions", default=None)
    sightings: tuple[Sighting, ...] = field(name="sightings", default=())


class JoinedBattle(Struct, frozen=True, kw_only=True):
    format: int = field(name="format", default=FORMAT)
    invitation: str = field(name="invitation")
    title: str = field(name="title")
    side: str = field(name="side")
    over: bool = field(name="over", default=False)  # and its record is in the library
    promises: dict[int, Promise] = field(name="promises", default={})  # by game


class _JoinedFormat(Struct):
    format: int = field(name="format")


def joined_battles() -> list[JoinedBattle]:
    """Those whose end this player has yet to see, the latest first. It asks no server."""
    found = []
    with suppress(OSError):
        for path in _folder().glob("*.json"):
            with suppress(SkirmishError):
                if (joined := _read(path)) and not joined.over and (written := stamp(path)):
                    found.append((written[-1], joined))
    return [joined for _, joined in sorted(found, key=lambda pair: -pair[0])]


def forget(invitation: str) -> None:
    """Takes a battle off the list. The invitation still leads to it."""
    path = _path(read_invitation(invitation))
    with explaining(path):
        path.unlink(missing_ok=True)


def recall(link: Link) -> JoinedBattle | None:
    return _read(_path(link))


def remember(link: Link, joined: JoinedBattle) -> None:
    """On return it is on the disk. Raises SkirmishError if it is not."""
    path = _path(link)
    with explaining(path, "your seat"):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.parent.chmod(0o700)
        write_atomically(path, msgspec.json.format(msgspec.json.encode(joined)))
        path.chmod(0o600)


def _folder() -> Path:
    return user_dir() / "joined"


def _path(link: Link) -> Path:
    """The same for any host and port, since one server may be reached in several ways."""
    seat = sha256(f"{link.fingerprint} {link.token}".encode()).hexdigest()[:12]
    return _folder() / f"{link.battle}-{seat}.json"


def _read(path: Path) -> JoinedBattle | None:
    """None if it is missing or damaged. Joining again then writes it afresh."""
    try:
        text = path.read_bytes()
        if msgspec.json.decode(text, type=_JoinedFormat).format <= FORMAT:
            return msgspec.json.decode(text, type=JoinedBattle)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
    raise SkirmishError(f"{path}: a newer Skirmish took this seat. Update Skirmish to go on.")
