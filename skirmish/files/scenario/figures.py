"""Expanding a file's figure entries into single figures with unique names."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.files.definitions.figures import FIGURE, character_from, check_figure_limit
from skirmish.files.definitions.library import Definitions
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Keys, Section
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Character

_CHANGES = Keys({name: key for name, key in FIGURE.keys.items() if name not in ("name", "count")})


@dataclass
class PendingFigure:
    """A figure that has been read, and is still to be placed on the board."""

    character: Character
    side: str
    place: Place
    at: Cell | None = None
    near: Cell | None = None  # where the first of its `count` stands
    standing: bool = False  # whether `at` has been found to be free ground


def expand_figures(
    listed: Mapping[str, Sequence[Section]], known: Definitions, copied: Collection[str] = ()
) -> dict[str, list[PendingFigure]]:
    """Each side's figures, one for each of an entry's `count`. Raises if there are too many.

    Names in `copied` may repeat, as they do when a map's object is copied, and are then numbered.
    """
    check_figure_limit(list(chain(*listed.values())))
    characters = {
        side: [character_from(entry, known) for entry in entries]
        for side, entries in listed.items()
    }
    sides_of_kind = defaultdict(set)
    for side, entries in listed.items():
        for entry, character in zip(entries, characters[side], strict=True):
            if "name" not in entry:
                sides_of_kind[_kind(character)].add(side)

    figures: dict[str, list[PendingFigure]] = {side: [] for side in listed}
    unique: set[str] = set()
    numbered: list[PendingFigure] = []
    for side, entries in listed.items():
        for entry, character in zip(entries, characters[side], strict=True):
            kind = _kind(character)
            usual = f"{side} {kind}" if len(sides_of_kind[kind]) > 1 else kind
            name = entry.get("name", usual[0].upper() + usual[1:])
            group = _pending_figures(entry, replace(character, name=name), side)
            figures[side] += group
            if "name" not in entry or len(group) > 1 or name in copied:
                numbered += group
            elif name in unique:
                (entry.place / "name").error(f"two figures are named {quoted(name)}. Rename one.")
            else:
                unique.add(name)
    _number(numbered, unique)
    return figures


def apply_changes(
    figures: Sequence[PendingFigure],
    changes: Mapping[str, object],
    known: Definitions,
    place: Place,
) -> None:
    """Overrides fields of the named figures, as in `{"Aldric": {"level": 5}}`."""
    by_name = {figure.character.name: figure for figure in figures}
    for typed, fields in changes.items():
        name = place.choose(typed, by_name, "figure")
        entry = _CHANGES.read(fields, place / typed)
        if name and entry:
            figure = by_name[name]
            figure.character = replace(character_from(entry, known, figure.character), name=name)
            if "at" in entry:
                figure.at, figure.near, figure.place = entry["at"], None, entry.place


def _kind(character: Character) -> str:
    return character.profile.replace("-", " ") if character.profile else "fighter"


def _pending_figures(entry: Section, character: Character, side: str) -> list[PendingFigure]:
    at = entry.get("at")
    rest = [
        PendingFigure(character, side, entry.place, near=at)
        for _ in range(entry.get("count", 1) - 1)
    ]
    return [PendingFigure(character, side, entry.place, at=at), *rest]


def _number(figures: list[PendingFigure], taken: set[str]) -> None:
    """Numbers figures that share a name, from 1. A name that is used once gets no number."""
    sharing = Counter(figure.character.name for figure in figures)
    last: Counter[str] = Counter()
    for figure in figures:
        name = stem = figure.character.name
        while name in taken or (name == stem and sharing[stem] > 1):
            last[stem] += 1
            name = f"{stem} {last[stem]}"
        taken.add(name)
        figure.character = replace(figure.character, name=name)
