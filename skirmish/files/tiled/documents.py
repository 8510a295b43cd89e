"""From a file's bytes to an XML tree, without letting a hostile file take much time or memory."""

import codecs
import re
from xml.etree.ElementTree import Element, TreeBuilder

import msgspec
import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from skirmish.errors import SkirmishError
from skirmish.files.tiled.faults import MAX_DEPTH, RESAVE, Allowance, quoted, too_deep
from skirmish.files.tiled.json_forms import to_xml

# What each part of a document costs in memory, roughly, until it has been read.
_ELEMENT_BYTES = 512
_MEMBER_BYTES = 64
_NUMBER_BYTES = 16

_JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_JSON_PLACE = re.compile(r"(?:JSON is malformed: )?(.*?)(?: \(byte (\d+)\))?", re.DOTALL)


def parse(data: bytes, kind: str, allowance: Allowance) -> Element:
    """`kind` is the root's tag. The content, not the file's name, tells JSON from XML."""
    source: str | bytes = data.removeprefix(codecs.BOM_UTF8)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        source = data.decode("utf-16", "replace")
    data = source.encode() if isinstance(source, str) else source
    match data.lstrip()[:1]:
        case b"<":
            allowance.spend((data.count(b"<") + data.count(b'="')) * _NUMBER_BYTES)
            root = _xml(source.lstrip(), allowance)
        case b"{" | b"[":
            root = to_xml(_json(data, allowance), kind)
        case b"":
            raise SkirmishError(f"it is empty. Save the {kind} from Tiled again.")
        case _:
            raise SkirmishError(f"it is neither XML nor JSON. Choose a {kind} saved by Tiled.")
    if root.tag != kind:
        raise SkirmishError(f"it holds a {quoted(root.tag)}. Choose a {kind} saved by Tiled.")
    return root


def _xml(source: str | bytes, allowance: Allowance) -> Element:
    parser = DefusedXMLParser(target=_Builder(allowance))
    try:
        parser.feed(source)
        root: Element = parser.close()
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise SkirmishError(
            f"line {error.position[0]}: the XML is broken ({cause}). Mend that line, or save the"
            " file from Tiled again."
        ) from None
    except DefusedXmlException:
        raise SkirmishError(
            "it declares XML entities, which Tiled never does. Remove them."
        ) from None
    except (LookupError, ValueError):
        raise SkirmishError("line 1: its text encoding is unknown. Save it as UTF-8.") from None
    return root


class _Builder(TreeBuilder):
    """Watches depth and size, and folds a layer's <tile> elements into CSV as they arrive."""

    def __init__(self, allowance: Allowance) -> None:
        super().__init__()
        self._allowance = allowance
        self._open: list[str] = []

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        if len(self._open) >= MAX_DEPTH:
            raise too_deep()
        is_cell = self._is_cell(tag)
        self._open.append(tag)
        if is_cell:
            self.data(attributes.get("gid", "0") + ",")
            return _NOTHING
        self._allowance.spend(_ELEMENT_BYTES)
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self._open.pop()
        return _NOTHING if self._is_cell(tag) else super().end(tag)

    def _is_cell(self, tag: str) -> bool:
        return tag == "tile" and bool(self._open) and self._open[-1] in ("data", "chunk")


_NOTHING = Element("nothing")


def _json(data: bytes, allowance: Allowance) -> object:
    bare = _JSON_STRING.sub(b"", data)
    brackets = bare.translate(None, _NOT_BRACKETS)
    members = len(brackets) + bare.count(b":")
    allowance.spend(members * _MEMBER_BYTES + bare.count(b",") * _NUMBER_BYTES)
    opening = np.isin(np.frombuffer(brackets, np.uint8), tuple(b"[{"))
    if np.where(opening, 1, -1).cumsum().max() > MAX_DEPTH:
        raise too_deep()
    try:
        return msgspec.json.decode(data)
    except UnicodeDecodeError:
        raise SkirmishError(f"its text is not UTF-8. {RESAVE}") from None
    except msgspec.DecodeError as error:
        found = _JSON_PLACE.fullmatch(str(error))
        cause, offset = found.groups() if found else (error, None)
        line = data.count(b"\n", 0, int(offset or len(data))) + 1
        raise SkirmishError(
            f"line {line}: the JSON is broken ({cause}). Mend that line, or save the file from"
            " Tiled again."
        ) from None
