"""One battle of a campaign, named through it as `tale.toml/mill`, to be tried by itself."""

from os import PathLike
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.campaigns.battles import chapter_document
from skirmish.files.campaigns.finding import is_campaign
from skirmish.files.campaigns.reading import load_campaign
from skirmish.files.campaigns.routes import musters
from skirmish.files.campaigns.story import Chapter, Story
from skirmish.files.named import is_there
from skirmish.files.paths import is_folder
from skirmish.files.scenario import Document
from skirmish.files.typed.spelling import match, printable, quoted, suggestion


def is_chapter(address: str | PathLike[str]) -> bool:
    """Whether it is meant as one. A real folder wins, and so does a real file in a pack."""
    path = Path(address)
    return not is_folder(path.parent) and is_campaign(path.parent) and not is_there(path)


def read_chapter(address: str | PathLike[str]) -> Document:
    """It goes by its name, its scenario's file or its number."""
    path = Path(address)
    story = load_campaign(path.parent)
    by_name = {chapter.name: chapter for chapter in story.chapters}
    by_file = {chapter.scenario.name: chapter for chapter in reversed(story.chapters)}
    by_number = {str(number): chapter for number, chapter in enumerate(story.chapters, 1)}
    for chapters in (by_name, by_file, by_number):
        if found := match(path.name, chapters):
            return at_full_strength(story, chapters[found])
    fix = suggestion(path.name, by_name)
    raise SkirmishError(printable(f"{path.parent}: it has no battle {quoted(path.name)}. {fix}"))


def at_full_strength(story: Story, chapter: Chapter) -> Document:
    """With everyone who could have joined by then, each as they were when they joined."""
    ids = musters(story.chapters, story.company)[chapter.name]
    return chapter_document(story, chapter, [member for member in story.cast if member.id in ids])
