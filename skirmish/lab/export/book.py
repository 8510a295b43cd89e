"""A company's book as Markdown."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from skirmish import words
from skirmish.campaign import book
from skirmish.campaign.run import Member, Run
from skirmish.campaign.saving import battle_path
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import is_file
from skirmish.lab.export.markdown import plain


def write_book(run: Run, folder: Path, path: Path) -> None:
    """`folder` is the run's. Its replays are linked from where the book is written."""
    text = "\n\n".join(_paragraphs(run, folder, path.parent)) + "\n"
    with explaining(path, "the book"):
        write_atomically(path, text.encode())


def _paragraphs(run: Run, folder: Path, here: Path) -> Iterator[str]:
    yield f"# {plain(run.title)}"
    yield f"{book.standing(run)}."
    if run.battles:
        yield "## The battles"
    for number, fought in enumerate(run.battles, 1):
        yield f"### {number}. {plain(fought.title)}"
        summary = f"{plain(book.outcome(fought))}, in {words.counted(fought.rounds, 'round')}."
        replay = battle_path(folder, number)
        yield f"{summary} [Replay]({_link(replay, here)})" if is_file(replay) else summary
        yield from (
            plain(line)
            for news in (fought.result, *fought.news)
            for line in news.splitlines()
            if line.strip()
        )
    gone = [member for member in run.members if member.end]
    for heading, members in (("Those who serve", run.serving), ("Those who are gone", gone)):
        if members:
            yield f"## {heading}"
        for member in members:
            yield from _entry(run, member)


def _entry(run: Run, member: Member) -> Iterator[str]:
    yield f"### {plain(member.name)}"
    yield plain(book.service(member))
    yield plain(f"{words.capital('; '.join([book.arms(member.character), *book.marks(member)]))}.")
    titles = dict(enumerate((fought.title for fought in run.battles), 1))
    yield "\n".join(
        f"- *{plain(titles.get(number, 'At the start'))}:* {plain(text)}"
        for number, text in book.life(member)
    )


def _link(target: Path, here: Path) -> str:
    target, here = target.resolve(), here.resolve()
    if target.drive != here.drive:
        return target.as_uri()
    return quote(Path(os.path.relpath(target, here)).as_posix())
