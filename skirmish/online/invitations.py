"""The URLs that let their holders in. Each names a server, its certificate and one token.

skirmish://HOST:PORT/server/FINGERPRINT/TOKEN          an address: it starts battles
skirmish://HOST:PORT/join/BATTLE/FINGERPRINT/TOKEN     an invitation to one seat
skirmish://HOST:PORT/watch/BATTLE/FINGERPRINT/TOKEN    an invitation to look on

They hold nothing that a shell would read, and neither case nor line breaks matter.
"""

import re
import unicodedata
from base64 import b32encode
from enum import StrEnum
from hashlib import sha256
from ipaddress import IPv6Address
from secrets import token_bytes
from typing import Self
from urllib.parse import unquote

from msgspec import Struct
from msgspec.structs import replace

from skirmish.errors import SkirmishError

DEFAULT_PORT = 21547
BATTLE_LETTERS, FINGERPRINT_LETTERS, TOKEN_LETTERS = 16, 52, 26  # of five bits each
BATTLE_PATH = re.compile(rf"/battles/([a-z0-9]{{{BATTLE_LETTERS}}})")

_LONGEST_PASTE = 10_000
_START = re.compile(r"skirmish:/*(?=[^/]*/(?:server|join|watch)\b)|skirmish://")
_PLACE = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<host>[\w.-]{1,253})):(?P<port>[0-9]{1,5})")


class Admits(StrEnum):
    SERVER = "server"
    SEAT = "join"
    WATCH = "watch"


class Link(Struct, frozen=True):
    """An address or an invitation. `str` gives its URL, which is a secret; `repr` does not."""

    admits: Admits
    host: str
    port: int
    fingerprint: str
    token: str
    battle: str = ""  # an address has none

    @property
    def place(self) -> str:
        """The host and port, which are fit for a message."""
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def socket_url(self) -> str:
        """Where to connect. An address must first be given a battle, by `to_start`."""
        return f"wss://{self.place}/battles/{self.battle}"

    def to_start(self) -> Self:
        """This address with a new battle's id. The client picks it, so a proxy can route by it."""
        return replace(self, battle=_random(BATTLE_LETTERS))

    def inviting(self, admits: Admits, token: str) -> Self:
        return replace(self, admits=admits, token=token)

    def __str__(self) -> str:
        battle = "" if self.admits is Admits.SERVER else f"{self.battle}/"
        return f"skirmish://{self.place}/{self.admits}/{battle}{self.fingerprint}/{self.token}"

    def __repr__(self) -> str:
        return f"<Link to {self.admits} {self.battle} at {self.place}>"


def new_token() -> str:
    return _random(TOKEN_LETTERS)


def fingerprint_of(certificate: bytes) -> str:
    """Of a certificate in DER, as `getpeercert(binary_form=True)` gives it."""
    return _letters(sha256(certificate).digest())


def read_address(text: str) -> Link:
    """Raises SkirmishError, which never repeats the token."""
    link = _read(text, "address", "`skirmish serve` prints one")
    if link.admits is not Admits.SERVER:
        raise SkirmishError(
            "This is an invitation to one battle, which cannot start another. Join with it, "
            "or use the address that `skirmish serve` prints."
        )
    return link


def read_invitation(text: str) -> Link:
    """To a seat, or to watch. Raises SkirmishError, which never repeats the token."""
    link = _read(text, "invitation", "whoever hosts the battle has one for you")
    if link.admits is Admits.SERVER:
        raise SkirmishError(
            "This is a server's address, not an invitation. Host a battle there, "
            "and join with one of the invitations that you get."
        )
    return link


def _read(text: str, noun: str, source: str) -> Link:
    """Finds the URL among other words, in quotes, or broken over the lines of a quoted mail."""
    _, *found = _START.split(_tidied(text[:_LONGEST_PASTE]))
    if not found:
        raise SkirmishError(f"This is not an {noun}. One starts with skirmish://, and {source}.")
    links = {_link(each, noun) for each in found}
    if len(links) > 1:
        raise SkirmishError(f"There are {len(links)} links here. Paste only the one {noun}.")
    return links.pop()


def _tidied(text: str) -> str:
    text = unquote(unicodedata.normalize("NFKC", text)).lower().replace("\\/", "/")
    text = re.sub(r"(?m)^[> \t]+", "", text)
    seen = "".join(each for each in text if unicodedata.category(each) != "Cf")
    return " ".join(seen.split())


def _link(text: str, noun: str) -> Link:
    damaged = f"This {noun} is cut short or mistyped"
    mend = "Copy the whole of it again."
    place, _, path = text.partition("/")
    where = _PLACE.fullmatch(place.replace(" ", ""))
    if not where or not 0 < int(where["port"]) < 2**16 or not _is_host(where):
        raise SkirmishError(f"{damaged}: it needs a host and a port, as in HOST:PORT. {mend}")
    kind, _, path = path.partition("/")
    if (kind := kind.replace(" ", "")) not in tuple(Admits):
        raise SkirmishError(f"{damaged}: join, watch or server should follow the port. {mend}")
    parts = {"battle": BATTLE_LETTERS} if kind != Admits.SERVER else {}
    parts |= {"fingerprint": FINGERPRINT_LETTERS, "token": TOKEN_LETTERS}
    values = {}
    for name, letters in parts.items():
        end = "(?![a-z0-9])" if name == "token" else " ?/"
        part = re.match(rf" ?((?: ?[a-z0-9]){{{letters}}}){end}", path)
        if part is None:
            raise SkirmishError(f"{damaged}: its {name} should have {letters} letters. {mend}")
        values[name], path = part[1].replace(" ", ""), path[part.end() :]
    return Link(Admits(kind), where["six"] or where["host"], int(where["port"]), **values)


def _is_host(where: re.Match[str]) -> bool:
    try:
        return bool(IPv6Address(where["six"]) if where["six"] else where["host"].encode("idna"))
    except ValueError:
        return False


def _random(letters: int) -> str:
    return _letters(token_bytes(letters))[:letters]


def _letters(data: bytes) -> str:
    return b32encode(data).decode().rstrip("=").lower()
