"""The files of shared definitions that a scenario names under `include`."""

from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.definitions.library import DEFINITIONS
from skirmish.files.paths import is_file
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import FileName, Key, Keys, ListOf, Section
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.files.typed.toml import read_shaped

MOST_INCLUDED = 50

INCLUDE = Key(
    ListOf(FileName(), MOST_INCLUDED), "files of shared weapons, profiles, spells and so on"
)
_SHARED = Keys({"include": INCLUDE, **DEFINITIONS})


def with_included(entry: Section, folder: Path) -> list[Section]:
    """Each file once, after those that it includes itself, and last of all the entry."""
    files: list[Section] = []
    seen: set[Path] = set()

    def gather(entry: Section, folder: Path) -> None:
        for index, name in enumerate(entry.get("include", [])):
            place = entry.place / "include" / index
            path = find_beside(name, folder, place, "file")
            if path is None or path.resolve() in seen:
                continue
            seen.add(path.resolve())
            if len(seen) > MOST_INCLUDED:
                place.error(f"this passes the limit of {MOST_INCLUDED} included files. Join some.")
                break
            try:
                included = read_shaped(path, _SHARED, place.problems)
            except SkirmishError as error:
                place.error(str(error))
            else:
                gather(included, path.parent)
        files.append(entry)

    gather(entry, folder)
    return files


def find_beside(name: str, folder: Path, place: Place, noun: str) -> Path | None:
    """A TOML file that another names. If there is none, reports that and returns None."""
    for suffix in ("", ".toml"):
        if is_file(path := folder / f"{name}{suffix}"):
            return path
    nearby = {path.name: path for path in sorted(folder.glob("*.toml")) if path != Path(place.file)}
    if found := match(name, nearby) or match(f"{name}.toml", nearby):
        return nearby[found]
    fix = suggestion(name, nearby) if nearby else "Copy it into this folder."
    place.error(f"there is no {noun} {quoted(name)} beside this file. {fix}")
    return None
