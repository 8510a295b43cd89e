"""What the generated campaign is made of, from `assets/data/campaign.toml`."""

from functools import cache

from msgspec import Struct, convert

from skirmish.files.typed.toml import read_toml
from skirmish.resources import data_dir

COMPANY = "company"  # the generated campaign's name
USUAL_DIFFICULTY = "normal"


class Hardship(Struct, frozen=True):
    """One of the difficulties."""

    meaning: str
    enemy: float  # multiplies the enemy's points
    defeats: int  # how many end the run
    opponent: str


class Banner(Struct, frozen=True):
    """A company to start with."""

    title: str
    meaning: str
    figures: tuple[str, ...]  # profiles
    runs: int = 0  # how many must have been finished to earn it


class EnemyBand(Struct, frozen=True):
    called: str
    captains: tuple[str, ...]  # profiles, the cheapest first
    names: tuple[str, ...]
    lord: str | None = None


class Lore(Struct, frozen=True):
    caps: tuple[int, ...]
    raw: tuple[str, ...]
    trained: tuple[str, ...]
    seasoned: tuple[str, ...]
    arms: tuple[str, ...]
    names: tuple[str, ...]
    epithets: tuple[str, ...]
    difficulties: dict[str, Hardship]
    banners: dict[str, Banner]
    bands: dict[str, EnemyBand]


@cache
def lore() -> Lore:
    return convert(read_toml(data_dir("assets") / "data" / "campaign.toml")[0], Lore)
