"""Turning a user's picture into a token: small, square and without metadata.

An error's message is what follows the picture's name in a sentence.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageOps, UnidentifiedImageError

from skirmish.errors import SkirmishError
from skirmish.files.inputs import note_input
from skirmish.files.metadata import without_metadata
from skirmish.files.named import content_of, size_of, version_of
from skirmish.files.paths import Stamp
from skirmish.files.typed.spelling import printable
from skirmish.model.art import opened
from skirmish.model.character import Character
from skirmish.model.tokens import LONGEST_TOKEN_NAME, MOST_TOKEN_BYTES, TOKEN_SIDE, Token

MOST_FILE_BYTES = 32 * 2**20
MOST_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_QUALITIES = (85, 75, 50, 20, 0)
_SMALLER_SIDES = (TOKEN_SIDE, 128, 96, 64, 48, 32)
_FACE = (0.5, 0.2)  # where a tall or wide picture is cut, since faces are near the top


def pixels_in(path: Path) -> int:
    """How many must be decoded to make a token of it. This decodes none."""
    return _pixels_in(path, version_of(path))


def read_token(path: Path) -> Token:
    note_input(path)
    token = _token_or_fault(path, version_of(path))
    if isinstance(token, str):
        raise SkirmishError(token)
    return token


def lightened(figures: Sequence[Character], most_bytes: int) -> tuple[Character, ...]:
    """Their tokens lose as much detail as they must to fit in so many bytes together."""
    sizes = [len(each.token.picture) for each in figures if each.token]
    if sum(sizes) <= most_bytes:
        return tuple(figures)
    share = most_bytes // len(sizes)
    return tuple(replace(each, token=each.token and _within(each.token, share)) for each in figures)


def _within(token: Token, most_bytes: int) -> Token | None:
    image = opened(token.picture)
    smaller = (_encoded(image.resize((side, side)), _QUALITIES[2]) for side in _SMALLER_SIDES)
    fitting = (file for file in chain([token.picture], smaller) if len(file) <= most_bytes)
    return next((replace(token, picture=file) for file in fitting), None)


@lru_cache(maxsize=1024)
def _pixels_in(path: Path, version: Stamp | None) -> int:
    with _opened(_content(path)) as image:
        return image.width * image.height


@lru_cache(maxsize=1024)
def _token_or_fault(path: Path, version: Stamp | None) -> Token | str:
    """A fault is remembered too, as it takes as long to find."""
    try:
        return Token(printable(path.name)[-LONGEST_TOKEN_NAME:], _shrunk(_content(path)))
    except SkirmishError as error:
        return str(error)


def _content(path: Path) -> bytes:
    if size_of(path) > MOST_FILE_BYTES:
        raise SkirmishError(f"is past the limit of {MOST_FILE_BYTES // 2**20} MB. Shrink it.")
    try:
        return content_of(path, MOST_FILE_BYTES)
    except OSError as error:
        raise SkirmishError(f"cannot be read ({error.strerror}). Check the file.") from None
    except SkirmishError:
        raise SkirmishError("is damaged in its pack. Copy or download the pack again.") from None


@contextmanager
def _opened(content: bytes) -> Iterator[Image.Image]:
    """A large JPEG is set to decode at a fraction of its size."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("RGB", (2 * TOKEN_SIDE, 2 * TOKEN_SIDE))
            yield image
    except Image.DecompressionBombError:
        limit = f"{MOST_PIXELS // 10**6} million pixels"
        raise SkirmishError(f"is past the limit of {limit}. Shrink it.") from None
    except UnidentifiedImageError:
        raise SkirmishError(
            "is not a PNG, JPEG, WebP, GIF or BMP picture. Save it as one of those."
        ) from None
    except Exception:  # Pillow has no one error for a damaged file
        raise SkirmishError("is damaged. Save it again as a PNG file.") from None


def _shrunk(content: bytes) -> bytes:
    """A picture that is a token already is kept, so that it loses nothing by being packed."""
    with _opened(content) as image:
        if _is_a_token(image, content):
            return content
        square = _squared(ImageOps.exif_transpose(image) or image)
    if square.getbbox() is None:
        raise SkirmishError("is wholly transparent. Choose a picture with something in it.")
    files = (_encoded(square, quality) for quality in _QUALITIES)
    return next(file for file in files if len(file) <= MOST_TOKEN_BYTES)


def _is_a_token(image: Image.Image, content: bytes) -> bool:
    fits = (image.format, image.size) == ("WEBP", (TOKEN_SIDE, TOKEN_SIDE))
    small = fits and len(content) <= MOST_TOKEN_BYTES
    return small and without_metadata(content) == content and image.load() is not None


def _squared(image: Image.Image) -> Image.Image:
    """Without its clear margins, and cut to a square. Pixel art stays sharp."""
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to white
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA")
    image = image.crop(image.getbbox())
    is_tiny = min(image.size) * 3 <= TOKEN_SIDE
    method = Image.Resampling.NEAREST if is_tiny else Image.Resampling.LANCZOS
    return ImageOps.fit(image, (TOKEN_SIDE, TOKEN_SIDE), method, centering=_FACE)


def _encoded(image: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, alpha_quality=quality, exif=b"", icc_profile=b"")
    return file.getvalue()
