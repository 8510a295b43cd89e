"""The player's runs, in the user folder, and the companies that finishing them has earned."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from anyascii import anyascii

from skirmish.campaign.lore import COMPANY, lore
from skirmish.campaign.run import Run
from skirmish.campaign.saving import holds_a_run, read_run
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.locks import Claim
from skirmish.files.saves.library import file_stem
from skirmish.resources import user_dir


class Shelved(NamedTuple):
    """A run in the user folder. One that does not open is None, and `fault` says why."""

    folder: Path
    run: Run | None
    fault: str = ""

    @property
    def source(self) -> str | None:
        """What it is a run of: a built-in campaign's name, or a story's path."""
        if self.run is None:
            return None
        return self.run.story.source if self.run.story else COMPANY


def campaigns_folder() -> Path:
    return user_dir() / "campaigns"


def new_folder(title: str) -> Path:
    return campaigns_folder() / f"{file_stem(anyascii(title))[:40]} {token_hex(4)}"


def shelved() -> Iterator[Shelved]:
    """The one last played first. Each is read when its turn comes."""
    found = []
    for folder in campaigns_folder().glob("*"):
        with suppress(OSError):  # another game may have just removed it
            if holds_a_run(folder):
                found.append((max(each.stat().st_mtime_ns for each in folder.iterdir()), folder))
    for _, folder in sorted(found, reverse=True):
        try:
            yield Shelved(folder, read_run(folder)[0])
        except SkirmishError as error:
            yield Shelved(folder, None, str(error))


def claimed(folder: Path) -> Claim:
    """One game at a time plays a run, or two could settle one battle differently."""
    with explaining(folder, "the campaign"):
        claim = Claim.of(f"campaign {folder.name}")
    if claim is None:
        raise SkirmishError(f"{folder.name} is open in another Skirmish. Leave it there first.")
    return claim


def delete(folder: Path) -> None:
    """With all its replays. What it earned stays earned."""
    claim = claimed(folder)
    try:
        shutil.rmtree(folder)
    except OSError as error:
        raise SkirmishError(
            f"{folder}: this was not deleted ({error.strerror}). Check that it can be written."
        ) from error
    finally:
        claim.release()


def honour(folder: Path) -> None:
    """Notes a completed run of the generated campaign. Doing so again changes nothing."""
    path = user_dir() / "honours" / folder.name
    with explaining(path, "the company's honour"):
        if not path.exists():
            write_atomically(path, b"")


def runs_completed() -> int:
    return sum(not path.name.startswith(".") for path in (user_dir() / "honours").glob("*"))


def why_locked(banner: str) -> str | None:
    """What it still takes to earn this starting company, if it is not earned."""
    needed = lore().banners[banner].runs
    if runs_completed() >= needed:
        return None
    return "Earned by winning a run." if needed == 1 else f"Earned by winning {needed} runs."
