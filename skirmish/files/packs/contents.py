"""Which of a pack's files is the one to play."""

import re
from functools import lru_cache
from pathlib import Path

from skirmish.errors import SkirmishError
from skirmish.files.packs.archive import Pack, is_pack, open_pack

MAIN = "Skirmish: "  # a pack's comment is this, and then the name of its main file

_MOST_NAMED = 8
_MOST_SKIMMED = 16 * 2**20  # bytes, shared among all the files that might be the main one
_KEY = rb"(?im)^[ \t\xef\xbb\xbf\xfe\xff]{0,80}(\[{1,2} ?(%b) ?\]|(%b)[ \t]{0,80}=)"
# The first kind that the pack holds is its main one, as each may name those after it.
_KINDS = (
    ("campaigns", (".toml",), _KEY % (b"battles", b"battles|company")),
    ("scenarios", (".toml",), _KEY % (b"sides|board", b"sides|map")),
    ("maps", (".tmx", ".tmj"), b""),
    ("maps", (".json",), rb'"orientation"\s{0,80}:\s{0,80}"[a-z]+"[^{}]{0,999}"renderorder"'),
    ("warbands", (".toml",), _KEY % (b"figures", b"figures")),
)


def main_file(path: Path) -> Path:
    """For a pack, the path of the file in it that is to be played. Any other path is kept."""
    return path / _main_member(open_pack(path)) if is_pack(path) else path


@lru_cache(maxsize=2)
def _main_member(pack: Pack) -> str:
    if pack.comment.startswith(MAIN) and (stated := pack.find(pack.comment.removeprefix(MAIN))):
        return stated
    for kind, suffixes, sign in _KINDS:
        names = [name for name in sorted(pack.members) if name.lower().endswith(suffixes)]
        share = _MOST_SKIMMED // max(len(names), 1)
        # Without its zero bytes, UTF-16 reads as ASCII does.
        found = [n for n in names if re.search(sign, pack.read(n, share).replace(b"\0", b""))]
        if len(found) == 1:
            return found[0]
        if found:
            listed = ", ".join(found[:_MOST_NAMED]) + ", ..." * (len(found) > _MOST_NAMED)
            raise SkirmishError(
                f"{pack.path}: it holds {len(found):,} {kind} ({listed}). Name one, as in "
                f"{pack.path / found[0]}, or make a pack of it with `skirmish pack`."
            )
    raise SkirmishError(
        f"{pack.path}: it holds no scenario, map or campaign. Check that it is the right file."
    )
