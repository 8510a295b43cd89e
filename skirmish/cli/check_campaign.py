"""What `check` says of a campaign's battles, and the ways between them."""

from collections.abc import Iterator, Sequence
from typing import Any

from skirmish.cli.output import aligned, say
from skirmish.files.campaigns import Branch, Chapter, Story
from skirmish.files.campaigns.keys import END
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Character


def campaign_document(story: Story) -> dict[str, Any]:
    return {
        "title": story.title,
        "side": story.side,
        "difficulty": story.difficulty,
        "heroes": [member.name for member in story.cast if member.id in story.heroes],
        "battles": [
            {
                "name": chapter.name,
                "title": chapter.title,
                "scenario": str(chapter.scenario),
                "joins": [member.name for member in chapter.joins],
                "won": _branch(chapter.won),
                "lost": _branch(chapter.lost),
            }
            for chapter in story.chapters
        ],
        "files": [str(path) for path in story.files],
        "warnings": story.warnings,
    }


def _branch(branch: Branch) -> dict[str, Any]:
    onward: dict[str, Any] = {"next": branch.next or END}
    if branch.options:
        options = [{"answer": option.answer} | _branch(option) for option in branch.options]
        onward = {"question": branch.question, "options": options}
    return onward | {"joins": [member.name for member in branch.joins]}


def tell_chapter(chapter: Chapter, facts: Sequence[tuple[str, str]]) -> None:
    say(f"\n{chapter.name}: {chapter.title}{_joining(chapter.joins)}")
    say(aligned([*facts, *_rows("If won", chapter.won), *_rows("If lost", chapter.lost)]))


def _rows(result: str, branch: Branch) -> Iterator[tuple[str, str]]:
    if not branch.options:
        yield result, f"{branch.next or END}{_joining(branch.joins)}"
        return
    yield result, f"{branch.question}{_joining(branch.joins)}"
    for option in branch.options:
        yield "", f"  {quoted(option.answer)}: {option.next or END}{_joining(option.joins)}"


def _joining(members: Sequence[Character]) -> str:
    return f" (joined by {', '.join(member.name for member in members)})" if members else ""
