"""The kinds of mission, as `assets/data/missions.toml` describes them."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from skirmish.files.typed.toml import read_toml
from skirmish.resources import data_dir


class Role(Struct, frozen=True, forbid_unknown_fields=True):
    """One side's part in a mission. Its figures are dealt out in turn among the `start` sites."""

    start: tuple[str, ...]
    objectives: tuple[Any, ...] = ("rout",)


class Mission(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    """The data file says what each field holds."""

    name: str
    title: str
    summary: str
    odds: float
    briefings: tuple[str, ...]
    orders: str
    ours: Role
    theirs: Role
    settings: dict[str, Any]
    zones: dict[str, str] = {}
    events: tuple[dict[str, Any], ...] = ()
    prizes: tuple[tuple[str, ...], ...] = ()
    wards: tuple[dict[str, Any], ...] = ()


class _MissionFile(Struct, frozen=True, forbid_unknown_fields=True):
    captains: tuple[str, ...]
    missions: tuple[Mission, ...]
    finale: Mission


_FILE = msgspec.convert(read_toml(data_dir("assets") / "data" / "missions.toml")[0], _MissionFile)

MISSIONS: Mapping[str, Mission] = {mission.name: mission for mission in _FILE.missions}
FINALE = _FILE.finale
CAPTAINS = _FILE.captains  # names for one that comes with none
