"""A file as it goes into a pack: naming the others by their new places, and telling no secrets."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

from PIL import Image

from skirmish.files.metadata import without_metadata
from skirmish.files.tiled.images import FORMATS, as_png
from skirmish.files.typed.text import decode_text

_SLASH = r"[/\\]+"
_OPENS, _CLOSES = r"""(?<=["'“‘;\n])[ \t]*""", r"""(?=[ \t]*["'”’&\\\r\n])"""
# A path in a Tiled file that the game has no use for, such as where the map was last exported to.
_STRAY = r'(?<=")(?:[A-Za-z]:|\.\.|file:)?[/\\][^"<>\n]{0,999}[/\\](?=[^"<>\n/\\]{1,255}\.\w{1,9}")'
_ANY_HOME = rf"""(?:[A-Za-z]:)?{_SLASH}(?:home|Users){_SLASH}[^/\\\n"'<>]{{1,64}}"""
_EMBEDDED = re.compile(r"(?P<tags><image\b[^<>]*>\s*<data\b[^<>]*>)(?P<picture>[^<]+)")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def rewritten(content: bytes, renames: Mapping[str, str]) -> bytes:
    """Only the names change, so the author's layout and comments stay, and so do line numbers."""
    wide = content.startswith(_UTF16_MARKS)
    encoding, errors = ("utf-16", "replace") if wide else ("utf-8", "surrogateescape")
    text = content.decode(encoding, errors)
    first = text.lstrip("\ufeff \t\r\n")[:1]
    spell: Callable[[str], str] = _in_xml if first == "<" else _in_quotes
    forms = {
        form: spell(new)
        for old, new in renames.items()
        for form in (old, _in_xml(old), _in_quotes(old), json.dumps(old)[1:-1])
    }
    new_names = {re.sub(_SLASH, "/", form): new for form, new in forms.items()}
    known = "|".join(_any_slashes(form) for form in sorted(forms, key=len, reverse=True))
    home = _any_slashes(Path.home().as_posix()) if Path.home().name else "(?!)"
    pattern = (
        rf"{_OPENS}(?P<known>{known or '(?!)'}){_CLOSES}"
        rf"|(?P<stray>{_STRAY if first in ('<', '{') else '(?!)'})"
        rf"|(?<![\w/\\])(?:file://)?(?:{home}|{_ANY_HOME})(?=[/\\])"
    )

    def mended(found: re.Match[str]) -> str:
        if found["known"]:
            return new_names[re.sub(_SLASH, "/", found["known"])]
        return "" if found["stray"] else "~"

    if first == "<":
        text = _EMBEDDED.sub(_bare_embedded, text)
    return re.sub(pattern, mended, text).encode(encoding, errors)


def _bare_embedded(found: re.Match[str]) -> str:
    """The picture without its metadata, on as many lines as before."""
    with suppress(ValueError):
        if bare := bare_image(b64decode(found["picture"])):
            return found["tags"] + b64encode(bare).decode() + "\n" * found["picture"].count("\n")
    return found[0]


def _any_slashes(name: str) -> str:
    return _SLASH.join(map(re.escape, re.split(_SLASH, name)))


def _in_xml(name: str) -> str:
    return escape(name, {'"': "&quot;"})


def _in_quotes(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)[1:-1]


def bare_project(content: bytes) -> bytes:
    """Its classes and enums alone. Its folders and commands belong to the author's computer."""
    types = json.loads(decode_text(content)).get("propertyTypes", [])
    text = json.dumps({"folders": ["."], "propertyTypes": types}, indent=1)
    return rewritten(text.encode(), {})


def bare_image(content: bytes) -> bytes | None:
    """Without its metadata. None if it is no image, or a damaged one."""
    try:
        image = Image.open(BytesIO(content), formats=FORMATS)
        is_moving = image.format == "WEBP" and getattr(image, "is_animated", False)
        if image.format in ("BMP", "GIF", "TGA", "TIFF") or is_moving:
            return as_png(image, None)
    except Exception:  # Pillow has no one error for a damaged file
        return None
    return without_metadata(content)
