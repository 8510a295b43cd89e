import ast
from pathlib import Path

import pytest

import skirmish.ui
from skirmish.ui.menus.rule_form import OPTIONS
from skirmish.ui.rulebook.chapters import Diagram, Heading, find, plain, read_chapters
from skirmish.ui.rulebook.screen import RulebookScreen, rulebook

BOOK = """
# Title
Reach is mentioned.
## Long reach
1. **Bold**, then `code`
   - inner
```
S..w
```
### Reach
| a | b |
|---|---|
| at bay | 2 |
"""


def test_markdown_becomes_chapters_of_blocks():
    first, second = read_chapters(BOOK)
    _, item, inner, diagram, _, table = second.blocks
    assert (first.title, second.title) == ("Title", "Long reach")
    assert (plain(item.spans), item.bullet, item.spans[0].marks) == (
        "Bold, then code",
        "1.",
        {"strong"},
    )
    assert (inner.indent, diagram) == (2, Diagram(("S..w",)))
    assert [[plain(cell) for cell in row] for row in table.rows] == [["a", "b"], ["at bay", "2"]]


def test_a_topic_prefers_its_own_heading_to_a_mention():
    chapters = read_chapters(BOOK)
    assert find(chapters, "reach") == (1, Heading("Reach", 3))
    assert find(chapters, "at-bay") == (1, chapters[1].blocks[-1])
    assert find(chapters, "dragons") is None


def test_every_topic_that_a_tooltip_names_is_in_the_rulebook():
    topics = {option.topic for option in OPTIONS.values()}
    for path in Path(skirmish.ui.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.keyword) and node.arg == "topic":
                topics.add(
                    getattr(node.value, "value", "") if isinstance(node.value, ast.Constant) else ""
                )
    assert [topic for topic in topics if not find(rulebook(), topic)] == []


@pytest.mark.parametrize("topic", ["Exhaustion", "Outnumbered"])
def test_the_rulebook_opens_at_a_topic(robot, topic):
    robot.app.push(RulebookScreen(robot.app, topic))
    paper = [line.text for line in robot.proof().lines if line.ink.left > 300]
    assert topic.lower() in " ".join(paper).lower()


def test_every_page_of_the_rulebook_fits_the_smallest_window(robot):
    robot.app.push(RulebookScreen(robot.app))
    for _ in rulebook():
        seen = None
        while (proof := robot.proof()).text != seen:
            assert proof.faults() == []
            seen = proof.text
            robot.press("page down")
        robot.press("right")
    assert robot.app.screen.chapter == len(rulebook()) - 1
