"""Reading a file to learn what it names, and zipping all of that."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.files.campaigns import Story, chapter_battle, is_campaign, load_campaign
from skirmish.files.named import content_of, size_of
from skirmish.files.packing.layout import PackLayout
from skirmish.files.packing.rewriting import bare_image, bare_project, rewritten
from skirmish.files.packs.archive import MOST_MEMBERS, bare_entry
from skirmish.files.packs.contents import MAIN
from skirmish.files.references import Purport, Reference, noting_references
from skirmish.files.scenario import examine, find, read_document
from skirmish.files.token_pictures import read_token
from skirmish.files.warbands import Warband, is_warband, read_warband
from skirmish.limits import MAX_UNPACKED, MAX_UNPACKED_TEXT
from skirmish.model.scenario import Scenario


class Packed(NamedTuple):
    content: bytes
    title: str
    members: tuple[str, ...]  # the main one first
    warnings: tuple[str, ...]
    is_a_warband: bool


class _Reading(NamedTuple):
    path: Path
    title: str
    references: Iterable[Reference]
    warnings: tuple[str, ...]
    meaning: object  # equal for two files that play and look alike


def pack_of(name: str | Path) -> Packed:
    """Raises SkirmishError if the file has a fault, or if the pack would not play as it does."""
    original = _read(name)
    members = _members(original.path, original.references)
    content = _zipped(members)
    with TemporaryDirectory() as folder:
        (trial := Path(folder) / "pack.zip").write_bytes(content)
        try:
            fault = "" if _read(trial).meaning == original.meaning else "something in it differs"
        except SkirmishError as error:
            fault = str(error).splitlines()[0].replace(f"{trial}/", "")
    if fault:
        raise SkirmishError(
            f"{original.path}: a pack of it would not play as it does ({fault}).\n"
            "Put the files that it names in its own folder, and name them from there."
        )
    is_a_warband = isinstance(original.meaning, Warband)
    return Packed(content, original.title, tuple(members), original.warnings, is_a_warband)


def story_pack(story: Story) -> bytes:
    """The same files always give the same bytes."""
    return _zipped(_members(story.path, story.references))


def _read(name: str | Path) -> _Reading:
    if is_campaign(name):
        story = load_campaign(name)
        battles = [_looks(chapter_battle(story, each, story.company)) for each in story.chapters]
        meaning = story.title, story.cast, battles
        return _Reading(story.path, story.title, story.references, story.warnings, meaning)
    path = find(name)
    with noting_references() as references:
        document = read_document(path)
        if is_warband(document.data):
            warband = read_warband(path)
            return _Reading(path, warband.name, references, (), warband)
        checked = examine(document)
    scenario = checked.scenario
    return _Reading(path, scenario.title, references, checked.warnings, _looks(scenario))


def _looks(scenario: Scenario) -> object:
    """Images lose their metadata in a pack, so only their number is compared."""
    art = scenario.art
    return scenario, art and (replace(art, images=()), len(art.images))


def _members(main: Path, references: Iterable[Reference]) -> dict[str, bytes]:
    layout = PackLayout(main, references)
    sizes = (size_of(each.path) for each in layout.files.values() if each.purport != Purport.TOKEN)
    if len(layout.files) + len(layout.projects) > MOST_MEMBERS or sum(sizes) > MAX_UNPACKED:
        raise SkirmishError(
            f"{main}: it names more than a pack may hold, which is {MOST_MEMBERS:,} files or "
            f"{MAX_UNPACKED_TEXT}. Remove the tilesets that its maps do not use."
        )
    ordered = sorted(layout.files.items(), key=lambda item: item[1].purport.value)
    members = {place: _member(each, layout) for place, each in ordered}
    for place, path in layout.projects.items():
        members[place] = bare_project(content_of(path, MAX_UNPACKED))
    return {place: content for place, content in members.items() if content is not None}


def _member(reference: Reference, layout: PackLayout) -> bytes | None:
    """None for a file that a tileset names as an image, but that is none."""
    if reference.purport is Purport.TOKEN:
        return read_token(reference.path).picture
    content = content_of(reference.path, MAX_UNPACKED)
    if reference.purport is Purport.IMAGE:
        return bare_image(content)
    return rewritten(content, layout.renames(reference.path))


def _zipped(members: Mapping[str, bytes]) -> bytes:
    """With no dates and no owners."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = f"{MAIN}{next(iter(members))}".encode()
        for name, content in members.items():
            archive.writestr(bare_entry(name), content, ZIP_DEFLATED)
    return buffer.getvalue()
