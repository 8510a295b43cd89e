"""Which lessons the player has finished: their names, one a line, in the user folder."""

from contextlib import suppress
from pathlib import Path

from skirmish.files.atomic import write_atomically
from skirmish.files.locks import locked
from skirmish.lessons.course import lesson_of
from skirmish.model.state import State
from skirmish.resources import user_dir


def finished() -> frozenset[str]:
    try:
        return frozenset(_path().read_text("utf-8-sig", errors="replace").split())
    except OSError:
        return frozenset()


def note_if_finished(state: State) -> None:
    """Won or lost. A tick that cannot be kept is not worth an error."""
    lesson = lesson_of(state.scenario)
    if lesson and state.verdict:
        with suppress(OSError), locked("lessons"):
            lines = (f"{name}\n" for name in sorted(finished() | {lesson.name}))
            write_atomically(_path(), "".join(lines).encode())


def _path() -> Path:
    return user_dir() / "lessons.txt"
