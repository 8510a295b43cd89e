"""The ways through a story: which battles can be reached, who may fight them, and the end."""

from collections.abc import Iterator, Mapping, Sequence

from skirmish.files.campaigns.keys import END
from skirmish.files.campaigns.story import Chapter
from skirmish.files.typed.problems import Place
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Character


def _exits(chapter: Chapter) -> Iterator[tuple[str | None, tuple[Character, ...]]]:
    """Each place that it leads to, with those who join on the way."""
    for branch in (chapter.won, chapter.lost):
        for way in branch.ways:
            yield way.next, (*branch.joins, *way.joins)


def musters(chapters: Sequence[Chapter], company: Sequence[Character]) -> dict[str, set[str]]:
    """For each battle that can be reached, the ids of all who may have joined by then."""
    by_name = {chapter.name: chapter for chapter in chapters}
    first = chapters[0]
    found = {first.name: {member.id for member in (*company, *first.joins)}}
    waiting = [first]
    while waiting:
        chapter = waiting.pop()
        for name, joins in _exits(chapter):
            if name is None:
                continue
            ids = found[chapter.name] | {member.id for member in (*joins, *by_name[name].joins)}
            if name not in found or not ids <= found[name]:
                found[name] = ids | found.get(name, set())
                waiting.append(by_name[name])
    return found


def check_routes(chapters: Sequence[Chapter], places: Mapping[str, Place]) -> None:
    reached = musters(chapters, ())
    ending: set[str | None] = {None}
    while more := {
        chapter.name
        for chapter in chapters
        if chapter.name not in ending and any(name in ending for name, _ in _exits(chapter))
    }:
        ending |= more
    for chapter in chapters:
        name, place = quoted(chapter.name), places[chapter.name]
        if chapter.name not in reached:
            place.error(
                f"the battle {name} can never be reached. Lead to it with won = {name} or "
                f"lost = {name}, or remove it."
            )
        elif chapter.name not in ending and _comes_round(chapter, chapters):
            place.error(
                f"the battle {name} is in a loop with no way to the end. Give one of the loop's "
                f'battles won = "{END}", or lead to a later battle.'
            )


def _comes_round(start: Chapter, chapters: Sequence[Chapter]) -> bool:
    onward = musters([start, *chapters], ())
    return any(n == start.name for c in chapters if c.name in onward for n, _ in _exits(c))
