"""What the library's files take up, and clearing autosaves out of it on request."""

from collections.abc import Collection
from functools import partial

from skirmish.files.saves import LibraryFile, library
from skirmish.ui.canvas import Callback
from skirmish.ui.dialogs import Dialog, ListDialog
from skirmish.ui.screen import ScreenHost
from skirmish.words import counted


def size(entries: Collection[LibraryFile]) -> str:
    kilobytes = sum(entry.size for entry in entries) / 1000
    if kilobytes < 999.5:
        return f"{max(kilobytes, 1):.0f} kB"
    return f"{kilobytes / 1000:,.1f} MB"


def offer_clearing(app: ScreenHost, entries: Collection[LibraryFile], then: Callback) -> None:
    """Asks which autosaves to delete. Named saves and quick saves are never deleted."""
    autosaves = [entry for entry in entries if entry.automatic]
    finished = [entry for entry in autosaves if entry.header and entry.header.finished]
    if len(finished) in (0, len(autosaves)):  # there is nothing to choose between
        _confirm(app, autosaves, then)
        return
    choices = {
        f"{label}: {counted(len(chosen), 'file')}, {size(chosen)}": partial(
            _confirm, app, chosen, then
        )
        for label, chosen in (("Finished ones", finished), ("All of them", autosaves))
    }
    app.push(ListDialog(app, "Clear out autosaves", choices.items()))


def _confirm(app: ScreenHost, entries: Collection[LibraryFile], then: Callback) -> None:
    def clear() -> None:
        try:
            gone = [entry for entry in entries if library.delete(entry)]
        finally:
            then()
        spared = " What has been played on in another window is kept." * (len(gone) < len(entries))
        app.toast(f"Deleted {counted(len(gone), 'autosave')}.{spared}")

    unfinished = sum(bool(entry.header and not entry.header.finished) for entry in entries)
    warning = f" That includes {counted(unfinished, 'unfinished battle')}." * bool(unfinished)
    question = (
        f"Delete {counted(len(entries), 'autosave')}, and free {size(entries)}?{warning} "
        "Named saves and quick saves stay. This cannot be undone."
    )
    app.push(Dialog(app, "Clear out autosaves", question, {"Keep them": None, "Delete": clear}))
