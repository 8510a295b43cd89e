"""An image file without what its editor wrote beside the picture: authors, paths, thumbnails.

Only the parts that hold the picture are copied. Encoding it again would blur a photograph at
every save, and take seconds.
"""

import re
from collections.abc import Iterator

_PNG_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_WEBP_KEPT = (b"VP8X", b"ALPH", b"VP8 ", b"VP8L")
_WEBP_HAS_ALPHA = 0x10  # of the flags that say which chunks follow

_JPEG_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_END, _JPEG_SCAN, _JPEG_COMMENT = 0xD9, 0xDA, 0xFE
_JPEG_APPLICATIONS = range(0xE0, 0xF0)
_JPEG_COLOURS = (b"JFIF\0", b"Adobe")  # their first 12 bytes say how the colours are coded


def without_metadata(image: bytes) -> bytes:
    """For a PNG, JPEG or WebP file."""
    if image.startswith(b"\x89PNG"):
        return b"".join(_png_parts(image))
    if image.startswith(b"RIFF"):
        body = b"".join(_webp_parts(image))
        return b"RIFF" + len(body).to_bytes(4, "little") + body
    return b"".join(_jpeg_parts(image))


def _png_parts(image: bytes) -> Iterator[bytes]:
    yield image[:8]
    start, kind = 8, b""
    while start < len(image) and kind != b"IEND":
        kind = image[start + 4 : start + 8]
        end = start + 12 + int.from_bytes(image[start : start + 4])
        if kind in _PNG_KEPT:
            yield image[start:end]
        start = end


def _webp_parts(image: bytes) -> Iterator[bytes]:
    yield b"WEBP"
    start = 12
    while start < len(image):
        kind, size = (
            image[start : start + 4],
            int.from_bytes(image[start + 4 : start + 8], "little"),
        )
        chunk = bytearray(image[start : start + 8 + size + size % 2])
        if kind == b"VP8X" and len(chunk) > 8:
            chunk[8] &= _WEBP_HAS_ALPHA
        if kind in _WEBP_KEPT:
            yield bytes(chunk)
        start += len(chunk)


def _jpeg_parts(image: bytes) -> Iterator[bytes]:
    yield image[:2]
    end, kind = 2, 0
    while kind != _JPEG_END:
        marker = _JPEG_MARKER.search(image, end)
        if kind == _JPEG_SCAN:  # its pixels run on to the next marker
            yield image[end : marker.start() if marker else None]
        if marker is None:
            return
        start, kind = marker.start(), marker[0][1]
        end = start + 2 + int.from_bytes(image[start + 2 : start + 4]) * (kind != _JPEG_END)
        body = image[start + 4 : end]
        if kind != _JPEG_COMMENT and kind not in _JPEG_APPLICATIONS:
            yield image[start:end]
        elif body.startswith(_JPEG_COLOURS):
            yield marker[0] + b"\x00\x10" + body[:12].ljust(14, b"\0")
