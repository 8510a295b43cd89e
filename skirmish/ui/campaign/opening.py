"""The ways into a run. Reading a story takes a moment, so the window goes on meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from skirmish.campaign import shelf, story_copy
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.saving import RUN_FILE
from skirmish.draw import palette, text
from skirmish.files import saves
from skirmish.files.campaigns import is_campaign, load_campaign
from skirmish.files.paths import is_file
from skirmish.ui.campaign.journey import enter
from skirmish.ui.campaign.worker import in_turn
from skirmish.ui.canvas import HEADING, Canvas
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import page

EDITED = (
    "The story's files have changed. This run keeps them as they were; a new run plays the new."
)


class OpeningScreen(Screen):
    """Stands in for a run until `work` has opened it. If the player leaves, it is closed again."""

    def __init__(self, app: ScreenHost, work: Callable[[], Campaign]) -> None:
        super().__init__(app)
        self._job, self._entered = in_turn(app, work), False

    def update(self, seconds: float) -> bool:
        if self._job.done():
            self._entered = True
            self.app.pop()
            enter(self.app, self._job.result())
        return False

    def closed(self) -> None:
        if not self._entered:
            self._job.add_done_callback(_close)

    def draw(self, canvas: Canvas) -> None:
        style = canvas.style(HEADING, palette.DARK_PARCHMENT, italic=True)
        text.write(
            canvas.surface, "The company gathers…", page(canvas, "", self.back), style, "centre"
        )


def resume(app: ScreenHost, folder: Path) -> None:
    app.push(OpeningScreen(app, partial(Campaign.open, folder)))


def open_if_campaign(app: ScreenHost, path: Path) -> bool:
    """Starts or resumes a story's file, a run, or a run's unfinished battle. False for the rest."""
    if folder := _run_at(path):
        work = partial(Campaign.open, folder)
    elif is_file(path) and is_campaign(path):
        work = partial(_latest_or_new, path)
    else:
        return False
    app.home()  # which closes any run that is open, as it may be this one
    app.push(OpeningScreen(app, work))
    return True


def _run_at(path: Path) -> Path | None:
    if is_file(path / RUN_FILE):
        return path
    if not is_file(path.parent / RUN_FILE):
        return None
    is_under_way = saves.is_save(path) and path.name != RUN_FILE and not _is_finished(path)
    return path.parent if path.name == RUN_FILE or is_under_way else None


def _is_finished(save: Path) -> bool:
    return saves.read_saved(save).record.finished


def _latest_or_new(path: Path) -> Campaign:
    story, source = load_campaign(path), story_copy.source_of(path)
    for each in shelf.shelved():
        if each.run and each.source == source and not each.run.end:
            edited, campaign = story_copy.was_edited(story, each.folder), Campaign.open(each.folder)
            campaign.notices += [EDITED] * edited
            return campaign
    return Campaign.begin(story)


def _close(job: Future[Campaign]) -> None:
    if not job.exception():
        job.result().close()
