"""What the menu's Continue goes back to: a battle or a campaign, whichever was played last."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import NamedTuple

from skirmish.campaign import shelf
from skirmish.files import saves
from skirmish.ui.canvas import Callback
from skirmish.ui.navigator import Navigator


class Unfinished(NamedTuple):
    played: datetime
    caption: str
    resume: Callback


def last_played(navigator: Navigator) -> Unfinished | None:
    return max(_unfinished(navigator), key=lambda each: each.played, default=None)


def _unfinished(navigator: Navigator) -> Iterator[Unfinished]:
    if (battle := saves.latest_unfinished()) and battle.header:
        caption = f"{battle.header.title}, round {battle.header.round}"
        yield Unfinished(battle.saved, caption, partial(navigator.open_file, battle.path))
    for folder, run, _ in shelf.shelved():
        if run and not run.end:
            with suppress(OSError, ValueError):  # another game may have just removed it
                played = datetime.fromtimestamp(max(p.stat().st_mtime for p in folder.iterdir()))
                resume = partial(navigator.resume_campaign, folder)
                yield Unfinished(played, f"{run.title}, battle {run.number}", resume)
            return
