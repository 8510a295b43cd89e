"""A battle in forms that can be shared with someone who does not have the game."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.locks import locked
from skirmish.files.paths import expanded
from skirmish.files.saves.library import file_stem
from skirmish.lab.export.chronicle import chronicle
from skirmish.model.record import Record


def _gif(timeline: Timeline) -> bytes:
    from skirmish.lab.export.gif import gif  # late: a chronicle has no need of pygame

    return gif(timeline)


_FORMS: dict[str, Callable[[Timeline], bytes]] = {
    ".gif": _gif,
    ".md": lambda timeline: chronicle(timeline).encode(),
}


def export(record: Record, path: Path) -> None:
    """The path's ending chooses the form. An unfinished battle is told as an onlooker saw it."""
    form = _FORMS.get(path.suffix.lower())
    if form is None:
        raise SkirmishError(
            f"{path}: there is no such kind of export. End the name in .gif for an animation, "
            "or in .md for a chronicle."
        )
    content = form(Timeline(record))
    with explaining(path, "the export"):
        write_atomically(expanded(path), content)


def export_numbered(record: Record, folder: Path, suffix: str) -> Path:
    """Under the battle's title and the first number that is free."""
    content, stem = _FORMS[suffix](Timeline(record)), file_stem(record.scenario.title)
    with explaining(folder, "the export"), locked("exports"):
        paths = (folder / f"{stem} {number}{suffix}" for number in count(1))
        path = next(path for path in paths if not path.exists())
        write_atomically(path, content)
    return path
