"""The rulebook's Markdown, read into chapters of simple blocks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


class Span(NamedTuple):
    text: str
    marks: frozenset[str] = frozenset()
    """Any of "strong", "em" and "code"."""


Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int


@dataclass(frozen=True)
class Paragraph:
    spans: Spans
    indent: int = 0
    bullet: str = ""


@dataclass(frozen=True)
class Diagram:
    lines: tuple[str, ...]


@dataclass(frozen=True)
class TextTable:
    rows: tuple[tuple[Spans, ...], ...]


@dataclass(frozen=True)
class Picture:
    source: str
    caption: str


Block = Heading | Paragraph | Diagram | TextTable | Picture


class RuleChapter(NamedTuple):
    title: str
    blocks: list[Block]


def read_chapters(markdown: str) -> list[RuleChapter]:
    """A chapter starts at each heading of the first or second level."""
    # Imported here, so that the window does not wait for the parser as it opens.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    tree = SyntaxTreeNode(MarkdownIt().enable("table").parse(markdown))
    chapters: list[RuleChapter] = []
    for block in _blocks(tree.children):
        if isinstance(block, Heading) and block.level <= 2:
            chapters.append(RuleChapter(block.text, []))
        elif not chapters:
            chapters.append(RuleChapter("The rules", []))
        chapters[-1].blocks.append(block)
    return chapters


def find(chapters: Sequence[RuleChapter], topic: str) -> tuple[int, Block] | None:
    """The chapter and block for a topic: its own heading, a heading with it, or its mention."""
    wanted = _folded(topic)
    places = [(number, block) for number, each in enumerate(chapters) for block in each.blocks]
    headings = [place for place in places if isinstance(place[1], Heading)]
    exact = [place for place in headings if _folded(_words(place[1])) == wanted]
    found = (place for place in (*exact, *headings, *places) if wanted in _folded(_words(place[1])))
    return next(found, None)


def plain(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def _folded(words: str) -> str:
    return words.casefold().replace("-", " ").strip()


def _words(block: Block) -> str:
    match block:
        case Heading(text):
            return text
        case Paragraph(spans):
            return plain(spans)
        case TextTable(rows):
            return " ".join(plain(cell) for row in rows for cell in row)
    return ""


def _blocks(
    nodes: Sequence["SyntaxTreeNode"], indent: int = 0, bullet: str = ""
) -> Iterator[Block]:
    for node in nodes:
        match node.type:
            case "heading":
                yield Heading(plain(_spans(node)), int(node.tag[1:]))
            case "paragraph":
                if spans := _spans(node):
                    yield Paragraph(spans, indent, bullet)
                for image in (each for each in node.walk() if each.type == "image"):
                    yield Picture(str(image.attrs["src"]), image.content)
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    mark = "•" if node.type == "bullet_list" else f"{number}."
                    yield from _blocks(item.children, indent + 1, mark)
            case "blockquote":
                yield from _blocks(node.children, indent + 1)
            case "fence" | "code_block":
                yield Diagram(tuple(node.content.splitlines()))
            case "table":
                rows = (row for row in node.walk() if row.type == "tr")
                yield TextTable(tuple(tuple(map(_spans, row.children)) for row in rows))
        bullet = ""


def _spans(node: "SyntaxTreeNode", marks: frozenset[str] = frozenset()) -> Spans:
    match node.type:
        case "text":
            return (Span(node.content, marks),) if node.content else ()
        case "code_inline":
            return (Span(node.content, marks | {"code"}),)
        case "softbreak" | "hardbreak":
            return (Span(" ", marks),)
        case "image":
            return ()
        case "strong" | "em":
            marks |= {node.type}
    return tuple(span for child in node.children for span in _spans(child, marks))
