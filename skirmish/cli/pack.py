"""`skirmish pack`: one file of a scenario, a map or a campaign, and all that it names."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from skirmish.cli.arguments import AsJson
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import for_the_shell, print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.campaigns import is_chapter
from skirmish.files.packing import pack_of
from skirmish.files.packs import SUFFIX, open_pack
from skirmish.files.packs.contents import MAIN
from skirmish.files.saves import is_save
from skirmish.files.typed.problems import WARNING
from skirmish.words.grammar import counted

MOST_NAMED = 8  # files of one folder below the top


def pack(file: str, /, *, out: Path, force: bool = False, as_json: AsJson = False) -> None:
    """Make one file that holds all that a friend needs. Every command takes it.

    Parameters
    ----------
    file
        A scenario, a Tiled map, a campaign or a warband.
    out
        The pack to write, such as adventure.zip. An earlier pack of that name is replaced.
    force
        Let it replace a file that is no pack.
    """
    if is_save(file):
        raise SkirmishError(f"{file}: a saved battle holds all that it needs. Send it as it is.")
    if is_chapter(file):
        raise SkirmishError(f"{file}: this is one battle of a campaign. Pack the whole of it.")
    if out.suffix.lower() != SUFFIX:
        raise SkirmishError(f"--out {out}: that is not a pack's name. End it with {SUFFIX}.")
    packed = pack_of(file)
    require_writable("--out", out)
    if out.exists() and not (force or _is_a_pack(out)):
        raise SkirmishError(
            f"--out: {out} is there already, and `skirmish pack` did not make it. Choose another "
            "name, or add --force to replace it."
        )
    with explaining(out, "the pack"):
        write_atomically(out, packed.content)
    if as_json:
        about = {"out": str(out), "title": packed.title, "bytes": len(packed.content)}
        print_json(about | {"files": packed.members, "warnings": packed.warnings})
        return
    size = f"{max(len(packed.content) // 1024, 1):,} KB"
    say(f"Wrote {out}: {packed.title}, in {counted(len(packed.members), 'file')} ({size}).")
    for line in _contents(packed.members):
        say(f"  {line}")
    for warning in packed.warnings:
        say(f"{WARNING}{warning}")
    command = "check" if packed.is_a_warband else "play"
    say(f"To open it: skirmish {command} {for_the_shell(out)}")


def _contents(members: Sequence[str]) -> list[str]:
    """A line for each folder."""
    folders: dict[str, list[str]] = defaultdict(list)
    for member in members:
        folder, slash, name = member.rpartition("/")
        folders[folder + slash].append(name)
    return [
        f"{folder}  {counted(len(names), 'file')}"
        if folder and len(names) > MOST_NAMED
        else f"{folder}  {', '.join(names)}".strip()
        for folder, names in folders.items()
    ]


def _is_a_pack(path: Path) -> bool:
    try:
        return path.is_file() and open_pack(path).comment.startswith(MAIN)
    except SkirmishError:
        return False
