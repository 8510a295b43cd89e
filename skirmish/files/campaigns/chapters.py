"""Turning a campaign's `battles` into chapters, with every branch resolved."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from skirmish.files import catalogue
from skirmish.files.campaigns.keys import END
from skirmish.files.campaigns.members import Enrolment
from skirmish.files.campaigns.story import Branch, Chapter
from skirmish.files.named import beside, files_in
from skirmish.files.paths import MAP_SUFFIXES
from skirmish.files.references import referred
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import fold, match, printable, quoted, suggestion

_SUFFIXES = (".toml", *MAP_SUFFIXES)
NOT_FOUND = Path()  # the scenario of a chapter whose fault has been reported


class ChapterReader:
    def __init__(self, entries: Sequence[Section], folder: Path, enrolment: Enrolment) -> None:
        self._entries, self._folder, self._enrolment = entries, folder, enrolment
        self._names = _names(entries)

    def chapters(self) -> tuple[Chapter, ...]:
        following = [*self._names[1:], None]
        return tuple(map(self._chapter, self._entries, self._names, following))

    def _chapter(self, entry: Section, name: str, following: str | None) -> Chapter:
        return Chapter(
            name,
            _find_scenario(entry, self._folder),
            entry.get("title", ""),
            entry.get("intro", ""),
            self._enrolment.enrol(entry.get("joins", [])),
            self._branch(entry.get("won", Section(entry.place)), following),
            self._branch(entry.get("lost", Section(entry.place)), following),
        )

    def _branch(self, entry: Section, following: str | None) -> Branch:
        """Its own `next` is the default of its options."""
        if "next" in entry:
            place = entry.place / "next" if len(entry) > 1 else entry.place
            found = place.choose(entry["next"], [*self._names, END], "battle")
            following = None if found == END else found
        joins = self._enrolment.enrol(entry.get("joins", []))
        choice = entry.get("choice", {})
        options = tuple(self._branch(option, following) for option in choice.get("options", []))
        if "options" in choice:
            _check_options(choice["options"], choice.place / "options")
        text, question = entry.get("text", ""), choice.get("question", "")
        return Branch(following, text, joins, question, options, entry.get("answer", ""))


def _check_options(options: Sequence[Section], place: Place) -> None:
    if len(options) < 2 and not place.failed:
        place.error("a choice needs two or more options. Add one, or write `next` in its place.")
    seen: set[str] = set()
    for option in (option for option in options if "answer" in option):
        if option["answer"].casefold() in seen:
            (option.place / "answer").error("two options have this answer. Reword one.")
        seen.add(option["answer"].casefold())


def _names(entries: Sequence[Section]) -> list[str]:
    """A battle with no name takes its scenario's, with a number after it if that is taken."""
    given: dict[int, str] = {}
    for index, entry in enumerate(entries):
        if (name := entry.get("name")) is None:
            continue
        if fold(name) == END:
            (entry.place / "name").error(f'"{END}" stands for the end of the story. Rename it.')
        elif match(name, given.values()):
            (entry.place / "name").error(f"two battles are named {quoted(name)}. Rename one.")
        else:
            given[index] = name
    for index, entry in enumerate(entries):
        if index not in given:
            name = printable(PurePosixPath(entry.get("scenario", "")).stem) or "battle"
            while match(name, [*given.values(), END]):
                name = f"{name}-{index + 1}"
            given[index] = name
    return [given[index] for index in range(len(entries))]


def _find_scenario(entry: Section, folder: Path) -> Path:
    """A file beside the campaign, else a built-in scenario or map."""
    if (name := entry.get("scenario")) is None:
        return NOT_FOUND
    for suffix in ("", *_SUFFIXES):
        if path := beside(folder, f"{name}{suffix}"):
            return referred(folder, name, path)
    nearby = {
        path.relative_to(folder).as_posix(): path
        for path in files_in(folder, *_SUFFIXES, below="/" in name)
        if path != Path(entry.place.file)
    }
    maps = catalogue.maps()
    known = {path.name: path for path in maps.values()} | maps | catalogue.scenarios() | nearby
    if found := match(name, nearby) or match(f"{name}.toml", nearby) or match(name, known):
        return referred(folder, name, nearby[found]) if found in nearby else known[found]
    fix = suggestion(name, [*nearby, *catalogue.scenarios()])
    (entry.place / "scenario").error(
        f"there is no scenario {quoted(name)} beside this file, nor a built-in one. {fix}"
    )
    return NOT_FOUND
