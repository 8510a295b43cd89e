"""Finding and reading the files that a user's file names, on the disk or in a pack.

Readers look for them only through these functions, so that a file in a pack can name nothing
outside it.
"""

import posixpath
from pathlib import Path

from skirmish.files.inputs import note_input
from skirmish.files.packs import Pack, locate
from skirmish.files.paths import Stamp, is_file, stamp


def beside(folder: Path, name: str) -> Path | None:
    """The file that has this name as seen from the folder, if there is one."""
    if not (inside := _folder_in_pack(folder)):
        return folder / name if is_file(folder / name) else None
    pack, within = inside
    member = pack.find(posixpath.join(within, name))
    return pack.path / member if member else None


def files_in(folder: Path, *suffixes: str, below: bool = False) -> list[Path]:
    """Those with one of the suffixes, in order. With `below`, those one folder down too."""
    if inside := _folder_in_pack(folder):
        pack, within = inside
        start = "" if within == "." else f"{within}/"
        names = (name.removeprefix(start) for name in pack.members if name.startswith(start))
        paths = [folder / name for name in names if name.count("/") <= below]
    else:
        paths = [*folder.glob("*"), *(folder.glob("*/*") if below else ())]
    return sorted(path for path in paths if path.name.lower().endswith(suffixes))


def folders_around(folder: Path) -> list[Path]:
    """The folder and those above it, as far as the top of its pack or its disk."""
    inside = _folder_in_pack(folder)
    places = (folder, *folder.parents)
    return [each for each in places if not inside or each.is_relative_to(inside[0].path)]


def is_packed(path: Path) -> bool:
    return locate(path) is not None


def is_there(path: Path) -> bool:
    inside = locate(path)
    return inside[0].find(inside[1]) is not None if inside else is_file(path)


def size_of(path: Path) -> int:
    """In bytes. 0 if there is no such file."""
    if inside := locate(path):
        member = inside[0].find(inside[1])
        return inside[0].members[member].file_size if member else 0
    return (stamp(path) or (0, 0, 0))[1]


def version_of(path: Path) -> Stamp | None:
    """A value that changes whenever the file does, or the pack that holds it."""
    inside = locate(path)
    return stamp(inside[0].path if inside else path)


def content_of(path: Path, most: int) -> bytes:
    """At most so many of a file's bytes. Raises OSError, or SkirmishError for a damaged pack."""
    note_input(path)
    if (inside := locate(path)) and (member := inside[0].find(inside[1])):
        return inside[0].read(member, most)
    with path.open("rb") as file:
        return file.read(most)


def _folder_in_pack(folder: Path) -> tuple[Pack, str] | None:
    inside = locate(folder / "_")
    return inside and (inside[0], posixpath.dirname(inside[1]) or ".")
