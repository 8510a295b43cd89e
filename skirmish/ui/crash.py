"""What happens after a fault in the game itself: save the battle, and say where it is."""

import contextlib
import traceback
from collections.abc import Iterable
from pathlib import Path

from skirmish.files.atomic import write_atomically
from skirmish.release import VERSION
from skirmish.resources import user_dir
from skirmish.ui.screen import Screen


def salvage(error: Exception, screens: Iterable[Screen]) -> str:
    """Has each screen save its battle, keeps the traceback, and returns what to tell the player."""
    lines = [f"Skirmish met a fault of its own ({type(error).__name__}: {error})."]
    for screen in screens:
        try:
            if saved := screen.rescue():
                lines.append(f"Your battle is saved as {saved}")
        except Exception as failure:  # one broken screen must not stop the others from saving
            lines.append(f"A battle could not be saved: {failure}")
    details = "".join(traceback.format_exception(error))
    report = _keep(f"Skirmish {VERSION}\n{details}")
    lines.append(f"The details, for a bug report, are in {report}" if report else details)
    return "\n\n".join(lines)


def _keep(details: str) -> Path | None:
    path = user_dir() / "crash.txt"
    with contextlib.suppress(OSError):
        write_atomically(path, details.encode(errors="replace"))
        return path
    return None
