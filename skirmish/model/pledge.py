"""Where the dice of a remote battle come from, in a form that any player can check afterwards."""

from typing import Annotated

from msgspec import Meta, Struct, field

Hex256 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
"""32 bytes, in hexadecimal."""


class Pledge(Struct, frozen=True):
    """The server gives the `commitment` first, and only then takes the players' `contributions`."""

    commitment: Hex256 = field(name="commitment")  # the SHA-256 of the secret
    contributions: dict[str, Hex256] = field(name="contributions")  # by side
    secret: Hex256 | None = field(name="secret", default=None)  # once the battle is over
