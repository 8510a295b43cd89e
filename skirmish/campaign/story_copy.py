"""A run keeps its own copy of a user's story, so that moving or editing the files breaks no run."""

import os
from pathlib import Path

from skirmish.campaign.run import Run
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.campaigns import Story, load_campaign
from skirmish.files.paths import is_file
from skirmish.resources import data_dir

FOLDER = "story"


def source_of(path: Path) -> str:
    """What tells one story from another: a built-in one's name, or else its full path."""
    built_in = {each.resolve(): name for name, each in catalogue.campaigns().items()}
    return built_in.get(path.resolve(), str(path.resolve()))


def copied(story: Story, folder: Path) -> str:
    """Copies it into a run's folder, and says where it is there. A built-in story is not copied."""
    if source_of(story.path) in catalogue.campaigns():
        return ""
    places = _places(story)
    for path, place in places.items():
        with explaining(folder / place, "the story's copy"):
            write_atomically(folder / place, path.read_bytes())
    return places[_whole(story.path)].as_posix()


def was_edited(story: Story, folder: Path) -> bool:
    """Whether these files differ from a run's copy of them."""
    return source_of(story.path) not in catalogue.campaigns() and any(
        not is_file(folder / place) or (folder / place).read_bytes() != path.read_bytes()
        for path, place in _places(story).items()
    )


def story_of(run: Run, folder: Path) -> Story | None:
    if not run.story:
        return None
    story = load_campaign(
        folder / run.story.copy if run.story.copy else _built_in(run.story.source)
    )
    known, characters = story.known, [member.character for member in run.serving]
    fits = all(
        known.traits.keys() >= set(each.traits) and known.spells.keys() >= set(each.spells)
        for each in characters
    )
    if not fits or run.story.chapter not in {chapter.name for chapter in story.chapters}:
        raise SkirmishError(
            f"{story.path}: this story has lost a battle, a trait or a spell that the run needs. "
            "Put the file back as it was, or start a new run."
        )
    return story


def _built_in(name: str) -> Path:
    if name not in catalogue.campaigns():
        raise SkirmishError(f"This run is of a story, {name}, that this Skirmish lacks. Update it.")
    return catalogue.campaigns()[name]


def _places(story: Story) -> dict[Path, Path]:
    """Each file's place in a run's folder. The game's own maps and tiles need no copy."""
    paths = [_whole(path) for path in story.files]
    ours = (data_dir("assets"), data_dir("maps"))
    paths = [path for path in paths if not any(map(path.is_relative_to, ours))]
    top = os.path.commonpath([path.parent for path in paths])
    return {path: FOLDER / path.relative_to(top) for path in paths}


def _whole(path: Path) -> Path:
    """Links are kept, since other files name it by them."""
    return Path(os.path.abspath(path))  # noqa: PTH100
