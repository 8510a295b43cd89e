"""From a file's bytes to an XML tree, without letting a hostile file take much time or memory."""

import re
from xml.etree.ElementTree import Element, ParseError, XMLParser

import msgspec
import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from skirmish.errors import SkirmishError
from skirmish.files.tiled.faults import MemoryBudget, too_deep
from skirmish.files.tiled.json_forms import to_xml
from skirmish.files.typed.spelling import quoted
from skirmish.files.typed.text import decode_text
from skirmish.limits import MAX_NESTING

# What each part of a document costs in memory, roughly, until it has been read.
_ELEMENT_BYTES = 512
_MEMBER_BYTES = 64
_NUMBER_BYTES = 16

_BEFORE_THE_TEXT = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte order marks and blanks
_XML_CELL = re.compile(rb"""<tile(?:\s+gid=["'](\d*)["'])?\s*(?:/>|></tile>)""")
_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_JSON_PLACE = re.compile(r"(?:JSON is malformed: )?(.*?)(?: \(byte (\d+)\))?", re.DOTALL)


def parse(data: bytes, kind: str, allowance: MemoryBudget) -> Element:
    """`kind` is the root's tag. The content, not the file's name, tells JSON from XML."""
    match data.lstrip(_BEFORE_THE_TEXT)[:1]:
        case b"<":
            root = _xml(data.lstrip(), allowance)
        case b"{" | b"[":
            root = to_xml(parse_json(data, allowance), kind)
        case b"":
            raise SkirmishError(f"it is empty. Save the {kind} from Tiled again.")
        case _:
            raise SkirmishError(f"it is neither XML nor JSON. Choose a {kind} saved by Tiled.")
    if root.tag != kind:
        raise SkirmishError(f"it holds a {quoted(root.tag)}. Choose a {kind} saved by Tiled.")
    return root


def _xml(data: bytes, allowance: MemoryBudget) -> Element:
    if b"</data>" in data:
        allowance.spend(data.count(b"<tile") * _MEMBER_BYTES)
        data = _XML_CELL.sub(rb"0\1,", data)  # as CSV, a million cells take a tenth of the memory
    allowance.spend(data.count(b"<") * _ELEMENT_BYTES + data.count(b"=") * _NUMBER_BYTES)
    # Only a DOCTYPE can declare entities, and the guarded parser is several times slower. Zero
    # bytes mean UTF-16, which spells a DOCTYPE otherwise, and overrules Tiled's first line.
    wide = "utf-16" if b"\0" in data else None
    parser = DefusedXMLParser(encoding=wide) if wide or b"<!DOCTYPE" in data else XMLParser()
    try:
        parser.feed(data)
        root: Element = parser.close()
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise SkirmishError(
            f"line {error.position[0]}: the XML is broken ({cause}). Mend that line, or save the"
            " file again as UTF-8, which Tiled does."
        ) from None
    except DefusedXmlException:
        raise SkirmishError("it declares XML entities, as Tiled never does. Remove them.") from None
    except (LookupError, ValueError):
        raise SkirmishError("line 1: its text encoding is unknown. Save it as UTF-8.") from None
    _check_nesting(root)
    return root


def _check_nesting(root: Element) -> None:
    parents = [root]
    for _ in range(MAX_NESTING - 1):
        parents = [child for node in parents for child in node[:] if len(child)]
        if not parents:
            return
    raise too_deep()


def parse_json(data: bytes, allowance: MemoryBudget) -> object:
    data = decode_text(data).encode()
    bare = _JSON_STRING.sub(b"", data)
    brackets = bare.translate(None, _NOT_BRACKETS)
    members = len(brackets) + bare.count(b":")
    allowance.spend(members * _MEMBER_BYTES + bare.count(b",") * _NUMBER_BYTES)
    opening = np.isin(np.frombuffer(brackets, np.uint8), tuple(b"[{"))
    if np.where(opening, 1, -1).cumsum().max(initial=0) > MAX_NESTING:
        raise too_deep()
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError as error:
        found = _JSON_PLACE.fullmatch(str(error))
        cause, offset = found.groups() if found else (error, None)
        line = data.count(b"\n", 0, int(offset or len(data))) + 1
        raise SkirmishError(
            f"line {line}: the JSON is broken ({cause}). Mend that line, or save the file from"
            " Tiled again."
        ) from None
