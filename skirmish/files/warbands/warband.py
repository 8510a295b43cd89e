"""A warband, and the TOML file that keeps it."""

import re
from collections.abc import Mapping
from hashlib import sha256
from itertools import count, groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.definitions.figures import FIGURE, character_from, check_figure_limit
from skirmish.files.definitions.profiles import FIELDS, NOBODY
from skirmish.files.packs import main_file
from skirmish.files.paths import is_file
from skirmish.files.typed.problems import Place, Problems
from skirmish.files.typed.shapes import Key, Keys, ListOf, Section, Text, Whole, whole_number
from skirmish.files.typed.spelling import fold, printable
from skirmish.files.typed.toml import read_toml
from skirmish.files.typed.writing import toml_value
from skirmish.files.warbands.costs import points
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Character
from skirmish.resources import user_dir

FORMAT = 1

_SCENARIO_KEYS = ("sides", "map", "board")
_MEMBER = Keys({name: key for name, key in FIGURE.keys.items() if name != "at"})
_WARBAND = Keys(
    {
        "format": Key(Whole(1, FORMAT), "the version of this kind of file"),
        "name": Key(Text(may_be_empty=True), "what the game calls it"),
        "figures": Key(
            ListOf(_MEMBER, MAX_FIGURES), 'figures = [{ profile = "swordsman" }]', required=True
        ),
    }
)


class Warband(Struct, frozen=True):
    """A named list of figures. A figure's name is empty unless the player gave it one."""

    name: str
    figures: tuple[Character, ...] = ()

    @property
    def points(self) -> int:
        return sum(points(character) for character in self.figures)


def warband_folder() -> Path:
    """The folder of saved warbands, which may not exist yet."""
    return user_dir() / "warbands"


def saved_warbands() -> list[Path]:
    return sorted(warband_folder().glob("*.toml"))


def is_warband(values: Mapping[str, Any]) -> bool:
    """Whether a TOML file was meant as a warband, even a faulty one, and not as a scenario."""
    keys = {fold(str(key)) for key in values}
    return keys.isdisjoint(_SCENARIO_KEYS) and not keys.isdisjoint(_WARBAND.keys)


def read_warband(path: Path) -> Warband:
    """Raises SkirmishError with every fault in the file."""
    path = main_file(path)
    entry = read_entries(path, Problems())
    members = entry.get("figures", [])
    check_figure_limit(members)
    known = catalogue.definitions()
    figures: list[Character] = []
    for member in members:
        character = replace(character_from(member, known), name=member.get("name", ""))
        figures += [character] * member.get("count", 1)
    entry.place.problems.raise_errors()
    return Warband(entry.get("name") or printable(path.stem), tuple(figures))


def read_entries(path: Path, problems: Problems) -> Section:
    """A warband as written. Faults go to `problems`, but a file that is no warband raises."""
    values, lines = read_toml(path)
    place = Place(str(path), problems, lines)
    if any(fold(key) in _SCENARIO_KEYS for key in values):
        raise SkirmishError(
            f"{path}: this is a scenario. Name a warband: a file with only a name and figures."
        )
    version = next((whole_number(v) for key, v in values.items() if fold(key) == "format"), None)
    if version and version > FORMAT:
        raise SkirmishError(
            f"{place / 'format'}: this warband is from a newer release. Update Skirmish to use it."
        )
    entry = _WARBAND.read(values, place)
    assert entry is not None
    return entry


def write_warband(warband: Warband, path: Path | None = None) -> Path:
    """Without a path it goes in the warband folder, over any saved warband of the same name."""
    name = _readable(warband.name) or "Warband"
    path = path or _file_for(name)
    with explaining(path, "the warband"):
        written = (_with_token_kept(member, path.parent) for member in as_written(warband))
        members = "".join(f"  {toml_value(member)},\n" for member in written)
        text = f"format = {FORMAT}\nname = {toml_value(name)}\nfigures = [\n{members}]\n"
        write_atomically(path, text.encode())
    return path


def _with_token_kept(member: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Writes its picture into the folder, under a name that no other picture has."""
    if (token := member.get("token")) is None:
        return member
    stem = re.sub(r"\W+", "-", Path(token.name).stem)[:40] or "token"
    name = f"tokens/{sha256(token.picture).hexdigest()[:12]}/{stem}.webp"
    write_atomically(folder / name, token.picture)
    return member | {"token": name}


def saved_as(name: str) -> Warband | None:
    """The warband that saving under this name would replace."""
    path = _file_for(_readable(name) or "Warband")
    return read_warband(path) if is_file(path) else None


def as_written(warband: Warband) -> list[dict[str, Any]]:
    """Its figures as a scenario lists them: each a profile, and what differs from that."""
    members = []
    for character, alike in groupby(warband.figures):
        number = len(list(alike))
        members.append(_differences(character) | ({"count": number} if number > 1 else {}))
    return members


def _differences(character: Character) -> dict[str, Any]:
    profile = catalogue.profiles().get(character.profile or "")
    ours, usual = msgspec.to_builtins(character), msgspec.to_builtins(profile or NOBODY)
    named = {"name": _readable(character.name), "profile": profile and profile.profile}
    fields = {key: ours[key] for key in FIELDS if ours[key] != usual[key]}
    if "size" in fields:  # else health would follow it
        fields["health"] = character.health
    if "token" in fields:
        fields["token"] = character.token
    if "mount" in fields:
        fields["mount"] = character.mount or "none"
    if "habit" in fields:
        fields["habit"] = character.habit or "none"
    if "skills" in fields:  # a file's skills add to its profile's, so those are all restated
        listed = (*(profile or NOBODY).skills, *character.skills)
        fields["skills"] = {each.weapon: character.skill_with(each.weapon) for each in listed}
    return {key: value for key, value in named.items() if value} | fields


def _readable(name: str) -> str:
    """Cleans and shortens a name so that `read_warband` will accept it."""
    return " ".join(printable(name)[: Text.longest].split())


def _file_for(name: str) -> Path:
    """The path for a warband. It is numbered if a different warband already has that file name."""
    stem = re.sub(r"\W+", "-", name.lower()).strip("-")[:40] or "warband"
    if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem):  # Windows keeps these for devices
        stem += "-warband"
    paths = (warband_folder() / (f"{stem}-{n}.toml" if n > 1 else f"{stem}.toml") for n in count(1))
    return next(path for path in paths if not is_file(path) or _is_named(path, name))


def _is_named(path: Path, name: str) -> bool:
    try:
        return read_warband(path).name == name
    except SkirmishError:
        return False
