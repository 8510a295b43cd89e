"""One image file, cut down to some parts of it, in about its own quality and size."""

from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image, ImageChops, JpegImagePlugin

from skirmish.files.metadata import without_metadata
from skirmish.model.art import opened

Edges = tuple[int, int, int, int]  # left, top, right, bottom

_BLOCK = 16  # pixels. Cut along these lines, a photograph is encoded again almost as it was
_WEBP_QUALITY = 85
_WEBP_HEAD = 34  # bytes, up to the name of the chunk that holds the pixels


class Cut(NamedTuple):
    """An image as it is saved, and where its top left corner lay in the original."""

    file: bytes
    left: int = 0
    top: int = 0


@lru_cache(maxsize=16)  # a batch saves hundreds of games on one map
def cut(file: bytes, parts: frozenset[Edges], as_photograph: bool) -> Cut:
    """Crops the image to the box around `parts`, and blanks whatever lies between them.

    With `as_photograph`, a PNG becomes a lossy WebP.
    """
    image = opened(file)
    block = 1 if image.format == "PNG" and not as_photograph else _BLOCK
    mask = Image.new("1", image.size)
    for left, top, right, bottom in parts:
        start = left - left % block, top - top % block
        mask.paste(255, (*start, right + -right % block, bottom + -bottom % block))
    if mask.getextrema()[0] and not as_photograph:
        return Cut(without_metadata(file))
    box = mask.getbbox() or (0, 0, 1, 1)
    try:
        kept = image.crop(box)
    except Exception:  # Pillow has no one error for a damaged file
        return Cut(without_metadata(file))
    kept.paste(0, mask=ImageChops.invert(mask.crop(box)))
    try:
        encoded = _encoded(kept, **_encoding(image, file, as_photograph))
    except (OSError, ValueError):  # such as a picture that is too wide for WebP
        encoded = _encoded(kept.convert("RGBA"), format="PNG")
    return Cut(encoded, *box[:2])


def _encoded(image: Image.Image, **encoding: Any) -> bytes:
    file = BytesIO()
    image.save(file, **encoding)
    return without_metadata(file.getvalue())


def _encoding(image: Image.Image, file: bytes, as_photograph: bool) -> dict[str, Any]:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        alike = {"qtables": image.quantization, "subsampling": JpegImagePlugin.get_sampling(image)}
        return {"format": "JPEG", **alike}  # `optimize` overruns Pillow's buffer on fine grain
    if image.format == "WEBP" or as_photograph:
        lossless = b"VP8L" in without_metadata(file)[:_WEBP_HEAD]
        return {"format": "WEBP", "lossless": lossless, "quality": _WEBP_QUALITY}
    return {"format": "PNG"}
