"""The command that measures the manual's tables finds each one, and replaces nothing else."""

import pytest

from tests.benchmarks.tables import TABLES, Table
from tests.benchmarks.tables import __main__ as command
from tests.benchmarks.tables.marks import marked
from tests.benchmarks.tables.measuring import DOCS

PAGE = """Before.

<!-- table: pace -->
| old |
<!-- end -->

Between.

<!-- table: arms -->
| kept |
<!-- end -->
"""


@pytest.mark.parametrize("page", sorted(DOCS.glob("*.md")), ids=lambda page: page.name)
def test_a_page_has_one_place_for_each_of_its_tables(page):
    text = page.read_text(encoding="utf-8")
    names = [name for name, table in TABLES.items() if table.page == page.name]
    assert sorted(marked(text)) == sorted(names)
    assert text.count("<!--") == 2 * len(names)


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "DOCS", tmp_path)
    table = Table("page.md", lambda effort: [rf"| \1 × {effort.jobs} |"], 1)
    monkeypatch.setitem(TABLES, "pace", table)
    (tmp_path / "page.md").write_text(PAGE)
    return tmp_path / "page.md"


def test_only_write_changes_the_page_and_only_that_table(page, capsys):
    command.main(["pace", "--jobs", "3"])
    assert r"| \1 × 3 |" in capsys.readouterr().out and page.read_text() == PAGE
    command.main(["pace", "--jobs", "3", "--write"])
    assert page.read_text(encoding="utf-8") == PAGE.replace("old", r"\1 × 3")


@pytest.mark.parametrize(
    ("arguments", "text", "complaint"),
    [
        ("pace --write --games 2", PAGE, "not allowed"),
        ("pace pase --write", PAGE, "no table 'pase'"),
        ("pace --write", PAGE.replace("<!-- end -->\n", "", 1), "needs one place for pace"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_measured(page, capsys, arguments, text, complaint):
    page.write_text(text)
    with pytest.raises(SystemExit):
        command.main(arguments.split())
    said = capsys.readouterr()
    assert complaint in said.err and not said.out and page.read_text() == text
