"""Reading a campaign file, and checking it with every scenario that it names."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.campaigns.battles import with_company
from skirmish.files.campaigns.chapters import NOT_FOUND, ChapterReader
from skirmish.files.campaigns.finding import find_campaign
from skirmish.files.campaigns.keys import CAMPAIGN
from skirmish.files.campaigns.members import Enrolment, founders
from skirmish.files.campaigns.routes import check_routes, musters
from skirmish.files.campaigns.story import Chapter, Story
from skirmish.files.definitions.library import Definitions
from skirmish.files.inputs import noting_inputs
from skirmish.files.paths import MAP_SUFFIXES, is_file
from skirmish.files.references import noting_references
from skirmish.files.scenario import CheckedScenario, Document, examine, read_document
from skirmish.files.scenario.assembly import title_from
from skirmish.files.scenario.document import SCENARIO
from skirmish.files.scenario.guests import widened
from skirmish.files.scenario.including import with_included
from skirmish.files.scenario.sides import named_sides
from skirmish.files.typed.problems import WARNING, Place, Problems
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import fold, match, nearest, quoted, suggestion
from skirmish.files.typed.toml import read_toml
from skirmish.model.character import Character
from skirmish.resources import data_dir

_OF_A_MEMBER = re.compile(r": (unknown (figure|friend|enemy) |there are only \d+ to escape)")


def load_campaign(name_or_path: str | os.PathLike[str]) -> Story:
    """A built-in campaign or a campaign file. Raises SkirmishError with every fault."""
    with noting_inputs() as inputs, noting_references() as references:
        story = _read(find_campaign(name_or_path))
    rule_data = data_dir("assets") / "data"
    named = {Path(os.path.abspath(path)) for path in inputs if is_file(path)}  # noqa: PTH100
    files = tuple(sorted(path for path in named if rule_data not in path.parents))
    return replace(story, files=files, references=tuple(references))


def _read(path: Path) -> Story:
    entry = _entry(path)
    problems = entry.place.problems
    known = catalogue.definitions().under(with_included(entry, path.parent))
    enrolment = Enrolment(known)
    company = enrolment.enrol(founders(entry, path.parent))
    battles: list[Section] = entry.get("battles", [])
    if not battles and not (entry.place / "battles").failed:
        (entry.place / "battles").error("there are no battles. Add a [[battles]] table.")
    chapters = ChapterReader(battles, path.parent, enrolment).chapters()
    places = {chapter.name: b.place for chapter, b in zip(chapters, battles, strict=True)}
    if chapters and _links_are_sound(battles):
        check_routes(chapters, places)
    story = Story(
        path=path,
        title=entry.get("title") or title_from(path.stem),
        side=entry.get("side", ""),
        company=company,
        chapters=chapters,
        intro=entry.get("intro", ""),
        difficulty=entry.get("difficulty"),
        heroes=_heroes(entry, enrolment.enrolled) if company else frozenset(),
        victory=entry.get("ending", {}).get("won", ""),
        defeat=entry.get("ending", {}).get("lost", ""),
        known=known,
    )
    story = _with_scenarios(story, places, entry.place / "side") if chapters else story
    problems.raise_errors()
    return replace(story, warnings=tuple(dict.fromkeys(problems.warnings)))


def _entry(path: Path) -> Section:
    if path.suffix.lower() in MAP_SUFFIXES:
        raise SkirmishError(f"{path}: this is a map. Play it with `skirmish play`.")
    values, lines = read_toml(path)
    keys = {fold(key) for key in values}
    if keys.isdisjoint(("battles", "company")) and not keys.isdisjoint(("sides", "figures")):
        kind = "scenario" if "sides" in keys else "warband"
        raise SkirmishError(
            f"{path}: this is a {kind}. Name a campaign: a file with a company and [[battles]]."
        )
    top = Place(str(path), Problems(), lines, top_keys=CAMPAIGN.keys)
    return CAMPAIGN.read(values, top) or Section(top)


def _links_are_sound(battles: Sequence[Section]) -> bool:
    """A faulty link would make the battles after it seem out of reach."""
    keys = ("name", "won", "lost")
    return not any((battle.place / key).failed for battle in battles for key in keys)


def _heroes(entry: Section, cast: Sequence[Character]) -> frozenset[str]:
    ids = {member.name: member.id for member in cast}
    typed = enumerate(entry.get("heroes", []))
    names = [(entry.place / "heroes" / index).choose(name, ids, "member") for index, name in typed]
    return frozenset(ids[name] for name in names if name)


def _with_scenarios(story: Story, places: dict[str, Place], side: Place) -> Story:
    """Tries each battle with the largest company that may come to it.

    The story learns each battle's title, and the arms that could be carried away from it.
    """
    mustered, cast = musters(story.chapters, story.company), story.cast
    tried: dict[tuple[Path, tuple[Character, ...]], CheckedScenario | None] = {}
    chapters, known = [], story.known
    for chapter in story.chapters:
        ids = mustered.get(chapter.name, {member.id for member in story.company})
        key = (chapter.scenario, tuple(member for member in cast if member.id in ids))
        if key not in tried:
            tried[key] = _tried(story, chapter, key[1], places[chapter.name] / "scenario", side)
        if checked := tried[key]:
            battle = checked.scenario
            found = Definitions(battle.weapons, traits=battle.traits, spells=battle.spells)
            known = widened(known, found)
            chapters.append(replace(chapter, title=chapter.title or battle.title))
    return replace(story, chapters=tuple(chapters), known=known)


def _tried(
    story: Story, chapter: Chapter, company: Sequence[Character], place: Place, side: Place
) -> CheckedScenario | None:
    """A scenario's own faults keep their file and line, and follow the line that names it."""
    if chapter.scenario == NOT_FOUND:
        return None
    try:
        document = read_document(chapter.scenario)
        joined = _side_joined(story.side, document, side)
        checked = examine(with_company(document, replace(story, side=joined), company))
    except SkirmishError as error:
        faults = [line for line in str(error).splitlines() if not line.startswith(WARNING)]
        if not story.company:  # its own fault is reported, and naming its members is none
            faults = [fault for fault in faults if not _OF_A_MEMBER.search(fault)]
        if not faults:
            return None
        place.error(f"{quoted(chapter.scenario.name)} cannot be played:")
        order = next(reversed(place.problems.errors.values()))
        for fault in faults:
            place.problems.add(fault, order)
        return None
    place.problems.warnings += checked.warnings
    return checked


def _side_joined(side: str, document: Document, place: Place) -> str:
    """If the scenario lacks it, that is reported and its likeliest side is tried instead."""
    aside = Place(document.file)  # these faults are reported when the scenario is examined
    sides = named_sides(SCENARIO.read(document.data, aside) or Section(aside))
    if not sides or match(side, sides):
        return side
    if side:
        file = quoted(Path(document.file).name)
        place.error(f"{file} has no side {quoted(side)}. {suggestion(side, sides)}")
    empty = (name for name, entry in sides.items() if "figures" not in entry)
    return nearest(side, sides) or next(empty, next(iter(sides)))
