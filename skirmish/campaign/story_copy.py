"""A run keeps its own copy of a user's story, so that moving or editing the files breaks no run."""

from hashlib import sha256
from pathlib import Path

from skirmish.campaign.run import Run
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.campaigns import Story, load_campaign
from skirmish.files.packing import story_pack
from skirmish.files.packs import main_file
from skirmish.files.paths import is_file

COPY = "story.zip"

_DIGITS = 16


def source_of(path: Path) -> str:
    """What tells one story from another: a built-in one's name, or else a digest of its path.

    Each battle's save carries it, and people share those, so it is never the path itself.
    """
    built_in = {each.resolve(): name for name, each in catalogue.campaigns().items()}
    whole = main_file(path).resolve()
    return built_in.get(whole, sha256(bytes(whole)).hexdigest()[:_DIGITS])


def copied(story: Story, folder: Path) -> str:
    """Packs it into a run's folder, and says where it is there. A built-in story is not copied."""
    if source_of(story.path) in catalogue.campaigns():
        return ""
    with explaining(folder / COPY, "the story's copy"):
        write_atomically(folder / COPY, story_pack(story))
    return COPY


def was_edited(story: Story, folder: Path) -> bool:
    """Whether these files differ from a run's copy of them."""
    return source_of(story.path) not in catalogue.campaigns() and not (
        is_file(folder / COPY) and (folder / COPY).read_bytes() == story_pack(story)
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
