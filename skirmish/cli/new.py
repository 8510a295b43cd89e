"""`skirmish new`: a folder in which to make maps and scenarios."""

import os
from pathlib import Path

from skirmish.cli.arguments import AsJson, one_of
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import aligned, for_the_shell, print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.workshop import GRIDS, MAP, PROJECT, SCENARIO, workshop_files


def new(folder: Path, /, *, grid: str = "square", as_json: AsJson = False) -> None:
    """Write a Tiled project with its tilesets, a map and a scenario, all ready to play.

    Parameters
    ----------
    folder
        Where to write them. No file that is there already is replaced.
    grid
        The shape of the map's cells: square or hex.
    """
    grid = one_of("--grid", grid, GRIDS)
    files = workshop_files(grid)
    require_writable("FOLDER", folder, folder=True)
    with explaining(folder, "the folder"):
        if taken := [name for name in files if _is_taken(folder, name, files[name])]:
            raise SkirmishError(
                f"{folder}: {taken[0]} is there already, or something is in its way, so nothing "
                "was written. Name a new folder."
            )
        for name, content in files.items():
            if not (folder / name).exists():
                write_atomically(folder / name, content)
    if as_json:
        print_json({"folder": str(folder), "grid": grid, "files": list(files)})
        return
    say(f"Wrote {folder}, which may be moved or copied anywhere.")
    rows = [
        (SCENARIO, "the sides, the rules and the story: edit it as text"),
        (MAP, f"a {grid} map, with a spawn for each figure: edit it in Tiled"),
        (PROJECT, "open this in Tiled first, for the tiles, templates and classes"),
    ]
    say(aligned(rows))
    say(f"To fight it: skirmish play {for_the_shell(folder / SCENARIO)}")


def _is_taken(folder: Path, name: str, content: bytes) -> bool:
    """An equal file is not in the way, so that a run that was cut short can be finished."""
    path = folder / name
    if os.path.lexists(path):
        return not path.is_file() or path.read_bytes() != content
    leading = (folder / each for each in Path(name).parents)
    return any(os.path.lexists(each) and not each.is_dir() for each in leading)
