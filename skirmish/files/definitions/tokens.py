"""How a figure's `token` is written, and turning the picture that it names into one."""

import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.errors import SkirmishError
from skirmish.files.metadata import without_metadata
from skirmish.files.named import beside, content_of, files_in, size_of
from skirmish.files.references import Purport, referred
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import FileName, Schema, Shape
from skirmish.files.typed.spelling import match, printable, quoted, suggestion
from skirmish.model.tokens import LONGEST_TOKEN_NAME, MOST_TOKEN_BYTES, TOKEN_SIDE, Token

if TYPE_CHECKING:
    from PIL.Image import Image

NONE = "none"
MOST_FILE_BYTES = 32 * 2**20
MOST_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_QUALITIES = (88, 75, 50, 20, 0)
_FACE = (0.5, 0.2)  # where a tall or wide picture is cut, since faces are near the top
_TOO_LARGE = f"is past the limit of {MOST_PIXELS // 10**6} million pixels. Shrink it."


class TokenFile(Shape):
    """The name of a picture, which reads as a `Token`; or `NONE`."""

    def read(self, value: object, place: Place) -> Token | str | None:
        if isinstance(value, Token):  # from a figure that was read before
            return value
        if value is False or (isinstance(value, str) and match(value, [NONE])):
            return NONE
        name = FileName().read(value, place)
        path = _find(name, place) if name else None
        try:
            return read_token(path) if path else None
        except SkirmishError as error:
            place.error(f"{quoted(name)} {error}")
            return None

    def schema(self) -> Schema:
        return {"type": "string"}


def _find(name: str, place: Place) -> Path | None:
    folder = place.folder or Path(place.file).parent
    path = beside(folder, name)
    if path is None:
        pictures = files_in(folder, *_SUFFIXES, below="/" in name)
        nearby = {each.relative_to(folder).as_posix(): each for each in pictures}
        meant = (match(f"{name}{suffix}", nearby) for suffix in ("", *_SUFFIXES))
        if (found := next(filter(None, meant), None)) is None:
            fix = suggestion(name, nearby) if nearby else "Copy it into this folder."
            place.error(f"there is no picture {quoted(name)} beside this file. {fix}")
            return None
        path = nearby[found]
    return referred(folder, name, path, Purport.TOKEN)


def read_token(path: Path) -> Token:
    """An error's message is what follows the picture's name in a sentence."""
    if size_of(path) > MOST_FILE_BYTES:
        raise SkirmishError(f"is past the limit of {MOST_FILE_BYTES // 2**20} MB. Shrink it.")
    try:
        content = content_of(path, MOST_FILE_BYTES)
    except OSError as error:
        raise SkirmishError(f"cannot be read ({error.strerror}). Check the file.") from None
    return Token(printable(path.name)[-LONGEST_TOKEN_NAME:], _shrunk(content))


@lru_cache(maxsize=8)
def _shrunk(content: bytes) -> bytes:
    """A picture that is a token already is kept, so that it loses nothing by being packed."""
    from PIL import Image, ImageOps, UnidentifiedImageError  # late: most scenarios have no tokens

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(content), formats=_FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if _is_a_token(image, content):
                return content
            image.draft("RGB", (4 * TOKEN_SIDE, 4 * TOKEN_SIDE))
            square = _squared(ImageOps.exif_transpose(image) or image)
    except Image.DecompressionBombError:
        raise SkirmishError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise SkirmishError(
            "is not a PNG, JPEG, WebP, GIF or BMP picture. Save it as one of those."
        ) from None
    except Exception:  # Pillow has no one error for a damaged file
        raise SkirmishError("is damaged. Save it again as a PNG file.") from None
    if square.getbbox() is None:
        raise SkirmishError("is wholly transparent. Choose a picture with something in it.")
    files = (_encoded(square, quality) for quality in _QUALITIES)
    return next(file for file in files if len(file) <= MOST_TOKEN_BYTES)


def _is_a_token(image: "Image", content: bytes) -> bool:
    fits = (image.format, image.size) == ("WEBP", (TOKEN_SIDE, TOKEN_SIDE))
    small = fits and len(content) <= MOST_TOKEN_BYTES
    return small and without_metadata(content) == content and image.load() is not None


def _squared(image: "Image") -> "Image":
    """Without its clear margins, and cut to a square. Pixel art stays sharp."""
    from PIL import Image, ImageOps

    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to white
        image = image.convert("I").point(lambda level: level / 256)
    image = image.convert("RGBA")
    image = image.crop(image.getbbox())
    is_tiny = min(image.size) * 3 <= TOKEN_SIDE
    method = Image.Resampling.NEAREST if is_tiny else Image.Resampling.LANCZOS
    return ImageOps.fit(image, (TOKEN_SIDE, TOKEN_SIDE), method, centering=_FACE)


def _encoded(image: "Image", quality: int) -> bytes:
    file = BytesIO()
    image.save(file, "WEBP", quality=quality, alpha_quality=quality, exif=b"", icc_profile=b"")
    return file.getvalue()
