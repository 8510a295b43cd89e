"""`skirmish campaign`: start or resume one, or write its book."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.campaign import shelf, story_copy
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.lore import COMPANY, lore
from skirmish.campaign.run import Run
from skirmish.campaign.saving import RUN_FILE, holds_a_run, read_run
from skirmish.cli.arguments import one_of, story_argument
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import say
from skirmish.cli.windowed import open_window
from skirmish.errors import SkirmishError
from skirmish.files.campaigns import Story
from skirmish.files.paths import is_folder

if TYPE_CHECKING:
    from skirmish.ui.app import App

EDITED = (
    "The story's files have changed. This run keeps them as they were. For the new ones, give "
    "--new to `skirmish campaign`."
)


def campaign(
    name: str | None = None,
    /,
    *,
    text: bool = False,
    seed: int | None = None,
    new: bool = False,
    company: str | None = None,
    difficulty: str | None = None,
    book: Path | None = None,
) -> int | None:
    """Start or resume a campaign. It resumes the latest unfinished run that fits the options.

    Parameters
    ----------
    name
        `company` for the generated campaign, a built-in story, a campaign file or a run's folder.
    text
        Play in the terminal instead of a window.
    seed
        Fixes the road and the dice.
    new
        Start a run, though another is unfinished. That one is kept.
    company
        Which company starts the generated campaign, such as free-lances.
    difficulty
        Of the generated campaign: easy, normal or hard.
    book
        Write the latest run's book to this Markdown file, and do not play.
    """
    banner = company and one_of("--company", company, lore().banners)
    difficulty = difficulty and one_of("--difficulty", difficulty, lore().difficulties)
    folder = _run_folder(name)
    story = story_argument(name) if name and not folder else None
    if ((story or folder) and (banner or difficulty)) or (folder and (new or seed is not None)):
        raise SkirmishError(
            f"{name} has its own company and difficulty, and a run its own seed. "
            "Leave out the options that would set them."
        )

    def fits(run: Run) -> bool:
        source = run.story.source if run.story else COMPANY
        wanted = story_copy.source_of(story.path) if story else COMPANY
        return (
            (source == wanted or not (name or banner or difficulty))
            and seed in (None, run.seed)
            and difficulty in (None, run.difficulty)
            and (not banner or lore().banners[banner].title == run.title)
            and bool(book or not (run.end or new))
        )

    shelved = () if folder else shelf.shelved()
    folder = folder or next((each.folder for each in shelved if each.run and fits(each.run)), None)
    if book:
        _write_book(folder, book)
    elif text:
        _in_the_terminal(folder, story, banner, difficulty, seed)
    elif name or new or banner or difficulty or seed is not None:
        return open_window(partial(_in_the_window, folder, story, banner, difficulty, seed))
    else:
        return open_window(lambda app: app.navigator.open_campaigns())
    return None


def _run_folder(name: str | None) -> Path | None:
    path = Path(name or "")
    path = path.parent if path.name == RUN_FILE else path
    return path if name and is_folder(path) and holds_a_run(path) else None


def _resumed(folder: Path, story: Story | None) -> Campaign:
    resumed = Campaign.open(folder)
    resumed.notices += [EDITED] * bool(story and story_copy.was_edited(story, folder))
    return resumed


def _in_the_window(
    folder: Path | None,
    story: Story | None,
    banner: str | None,
    difficulty: str | None,
    seed: int | None,
    app: "App",
) -> None:
    from skirmish.ui.campaign import FoundingScreen, enter

    if folder:
        enter(app, _resumed(folder, story))
    elif story:
        enter(app, Campaign.begin(story, seed))
    else:
        app.push(FoundingScreen(app, banner, difficulty, seed))


def _in_the_terminal(
    folder: Path | None,
    story: Story | None,
    banner: str | None,
    difficulty: str | None,
    seed: int | None,
) -> None:
    from skirmish.cli.text.campaign import found_company, play_campaign

    opened: Campaign | None
    if folder:
        opened = _resumed(folder, story)
    else:
        for fault in filter(None, (each.fault for each in shelf.shelved())):
            say(fault)
        opened = Campaign.begin(story, seed) if story else found_company(banner, difficulty, seed)
    if opened:
        try:
            play_campaign(opened)
        finally:
            opened.close()


def _write_book(folder: Path | None, path: Path) -> None:
    from skirmish.lab.export.book import write_book

    if folder is None:
        raise SkirmishError("--book: there is no such run yet. Play one first.")
    run, _ = read_run(folder)
    require_writable("--book", path)
    write_book(run, folder, path)
    say(f"Wrote {path}")
