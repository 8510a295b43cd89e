"""A user's own picture of a figure. It travels inside the character, wherever that goes."""

from functools import lru_cache

from msgspec import Struct, field

from skirmish.model.art import opened

# Saves are held to these too, so they may rise but never fall.
TOKEN_SIDE = 192  # pixels
MOST_TOKEN_BYTES = 16 * 2**10
LONGEST_TOKEN_NAME = 80


class Token(Struct, frozen=True, cache_hash=True, gc=False):
    name: str = field(name="name")  # of its file, without the folder
    picture: bytes = field(name="picture")  # a square WebP file

    def __repr__(self) -> str:
        return f"<Token {self.name!r}>"


@lru_cache(maxsize=256)
def is_sound(token: Token) -> bool:
    """Whether it is within the limits, and can be drawn."""
    if len(token.picture) > MOST_TOKEN_BYTES or len(token.name) > LONGEST_TOKEN_NAME:
        return False
    try:
        image = opened(token.picture)
        return image.width == image.height <= TOKEN_SIDE and image.load() is not None
    except Exception:  # Pillow has no one error for a damaged file
        return False
