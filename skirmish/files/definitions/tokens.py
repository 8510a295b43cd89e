"""How a figure's `token` is written, and finding the picture that it names."""

from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.named import beside, files_in
from skirmish.files.paths import PICTURE_SUFFIXES
from skirmish.files.references import Purport, referred
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import FileName, Schema, Shape
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.model.tokens import Token

NONE = "none"
MOST_TOKENS = 500
MOST_PIXELS_IN_ALL = 256_000_000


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
            return _token(path, place.problems.pixels) if path else None
        except SkirmishError as error:
            place.error(f"{quoted(name)} {error}")
            return None

    def schema(self) -> Schema:
        return {"type": "string"}


def _token(path: Path, pixels: dict[Path, int]) -> Token:
    from skirmish.files.token_pictures import pixels_in, read_token  # late: it loads Pillow

    pixels[path] = pixels_in(path)
    if len(pixels) > MOST_TOKENS or sum(pixels.values()) > MOST_PIXELS_IN_ALL:
        del pixels[path]
        raise SkirmishError(
            f"passes the limit of {MOST_TOKENS} tokens, or of {MOST_PIXELS_IN_ALL // 10**6} "
            "million pixels in them all. Use fewer or smaller pictures."
        )
    return read_token(path)


def _find(name: str, place: Place) -> Path | None:
    folder = place.folder or Path(place.file).parent
    path = beside(folder, name)
    if path is None:
        pictures = files_in(folder, *PICTURE_SUFFIXES, below="/" in name)
        nearby = {each.relative_to(folder).as_posix(): each for each in pictures}
        meant = (match(f"{name}{suffix}", nearby) for suffix in ("", *PICTURE_SUFFIXES))
        if (found := next(filter(None, meant), None)) is None:
            fix = suggestion(name, nearby) if nearby else "Copy it into this folder."
            place.error(f"there is no picture {quoted(name)} beside this file. {fix}")
            return None
        path = nearby[found]
    return referred(folder, name, path, Purport.TOKEN)
