"""The files of shared definitions that a scenario names under `include`."""

from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.definitions.library import DEFINITIONS
from skirmish.files.named import beside, files_in, is_there, size_of
from skirmish.files.references import referred
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import FileName, Key, Keys, ListOf, Section
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.files.typed.toml import read_toml

MOST_INCLUDED = 50
MOST_BYTES = 2**20  # of all included files together

INCLUDE = Key(
    ListOf(FileName(), MOST_INCLUDED, "\n", or_one=True),
    "files of shared weapons, profiles, spells and so on",
)
_SHARED = Keys({"include": INCLUDE, **DEFINITIONS})


def with_included(entry: Section, folder: Path) -> list[Section]:
    """Each file once, after those that it includes itself, and last of all the entry."""
    gatherer = _Gatherer()
    own = Path(entry.place.file)
    gatherer.gather(entry, folder, (own.resolve(),) if is_there(own) else ())
    return gatherer.files


class _Gatherer:
    def __init__(self) -> None:
        self.files: list[Section] = []
        self._sizes: dict[Path, int] = {}

    def gather(self, entry: Section, folder: Path, includers: tuple[Path, ...]) -> None:
        for index, name in enumerate(entry.get("include", [])):
            place = entry.place / "include" / index
            if (path := find_beside(name, folder, place, "file")) is None:
                continue
            if (real := path.resolve()) in includers:
                circle = [each.name for each in (*includers[includers.index(real) :], real)]
                place.error(f"this goes in a circle: {' includes '.join(circle)}. Remove it here.")
            elif real not in self._sizes and (included := self._read(path, place)) is not None:
                self.gather(included, path.parent, (*includers, real))
        self.files.append(entry)

    def _read(self, path: Path, place: Place) -> Section | None:
        self._sizes[path.resolve()] = size_of(path)
        if len(self._sizes) > MOST_INCLUDED or sum(self._sizes.values()) > MOST_BYTES:
            place.error(
                f"this passes the limit of {MOST_INCLUDED} included files, or of "
                f"{MOST_BYTES // 2**20} MB for all of them. Include only what is used."
            )
            raise place.problems.as_error()
        try:
            values, lines = read_toml(path)
        except SkirmishError as error:
            place.problems.add(str(error))
            raise place.problems.as_error() from None  # or each name in it would be a fault too
        if any(match(key, ("sides", "figures")) for key in values):
            place.error(
                f"{quoted(path.name)} is a scenario or a warband. Include a file that holds only "
                f"{', '.join(DEFINITIONS)}."
            )
            return None
        return _SHARED.read(values, Place(str(path), place.problems, lines))


def find_beside(name: str, folder: Path, place: Place, noun: str) -> Path | None:
    """A TOML file that another names. If there is none, reports that and returns None."""
    for suffix in ("", ".toml"):
        if path := beside(folder, f"{name}{suffix}"):
            return referred(folder, name, path)
    nearby = {path.name: path for path in files_in(folder, ".toml") if path != Path(place.file)}
    if found := match(name, nearby) or match(f"{name}.toml", nearby):
        return referred(folder, name, nearby[found])
    fix = suggestion(name, nearby) if nearby else "Copy it into this folder."
    place.error(f"there is no {noun} {quoted(name)} beside this file. {fix}")
    return None
