"""Which lessons the player has finished: their names, one a line, in the user folder."""

from contextlib import suppress
from pathlib import Path

from skirmish.engine.battle import Battle
from skirmish.files.atomic import write_atomically
from skirmish.lessons.course import lesson_of
from skirmish.resources import user_dir


def finished() -> frozenset[str]:
    try:
        return frozenset(_path().read_text("utf-8-sig", errors="replace").split())
    except OSError:
        return frozenset()


def note_if_finished(battle: Battle) -> None:
    """Won or lost. A tick that cannot be kept is not worth an error."""
    lesson = lesson_of(battle.scenario)
    if lesson and battle.result and lesson.name not in (before := finished()):
        lines = (f"{name}\n" for name in sorted(before | {lesson.name}))
        with suppress(OSError):
            write_atomically(_path(), "".join(lines).encode())


def _path() -> Path:
    return user_dir() / "lessons.txt"
