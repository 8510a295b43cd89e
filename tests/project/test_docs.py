"""The README's examples run, and the manual's links lead somewhere."""

import io
import re
import shlex
from pathlib import Path

import pytest

from skirmish.cli import main

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "assets" / "README.md"]


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


@pytest.mark.usefixtures("short_playouts")
def test_the_readmes_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for code in blocks("python"):
        exec(code, {})
    lines = [line for block in blocks("sh") for line in block.splitlines()]
    commands = [
        shlex.split(line, comments=True)[1:] for line in lines if line.startswith("skirmish")
    ]
    commands = [c for c in commands if c[0] != "play" or "--text" in c]  # a window would wait
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert len(commands) >= 4
    for command in commands:
        if "--games" in command:
            command[command.index("--games") + 1] = "2"
        assert main(command) == 0, command


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r".*uv run pytest[^#\n]*", README)
    assert command.strip() in (ROOT / ".ci" / "run").read_text().splitlines()


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in README for page in ROOT.glob("docs/*.md"))
