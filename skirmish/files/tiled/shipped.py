"""The game's own tilesets, images and templates, as a map from another computer names them."""

import re
from functools import cache
from pathlib import Path

from skirmish.resources import data_dir

CELL_SIZES = (("64", "64"), ("64", "74"))  # of the game's squares and hexes, as a map writes them
_GAMES_FOLDERS = ("skirmish", "_data")


def shipped_file(reference: str, *, has_our_cells: bool) -> Path | None:
    """The game's file that a path leads to, whichever folder the game lay in. Else None.

    A name alone proves nothing, as anyone may have a `grass.tsx`. The path must end as ours does,
    in `tiles/square/grass.tsx` or `templates/red-figure.tx`. And it must either pass through the
    game's folder, or come from a map whose cells are the size of ours. Beside a generated
    map, `tiles` is called `skirmish-tiles`.
    """
    parts = re.split(r"[/\\]+", reference.strip().casefold().replace("skirmish-tiles", "tiles"))
    if parts[-1].startswith("skirmish-spawns."):  # the one name that is surely ours
        return _by_ending().get(f"templates/{parts[-1]}")
    for length in (2, 3):
        path = _by_ending().get("/".join(parts[-length:]))
        if path and (has_our_cells or any(part in _GAMES_FOLDERS for part in parts[:-length][-2:])):
            return path
    return None


def travelling_name(path: Path) -> str | None:
    """For one of the game's own files, a path that leads to it on any computer. Else None."""
    ending = _endings().get(path.resolve())
    return ending and f"{_GAMES_FOLDERS[0]}/{ending}"


@cache
def _endings() -> dict[Path, str]:
    return {path.resolve(): ending for ending, path in _by_ending().items()}


@cache
def _by_ending() -> dict[str, Path]:
    assets, maps = data_dir("assets"), data_dir("maps")
    places = ((assets, "tiles/**/*.tsx"), (assets, "tiles/**/*.png"), (maps, "templates/*"))
    return {
        path.relative_to(folder).as_posix(): path
        for folder, pattern in places
        for path in folder.glob(pattern)
    }
