"""Which systems a battle uses, and their options."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct, field


class Severity(StrEnum):
    """An entry of the combat results table."""

    NONE = "-"
    LONG_SHOT = "S*"
    SLIGHT = "S"
    WOUND = "W"
    SERIOUS = "X"
    KILL = "K"


Column = int  # 0 is 1:1, 2 is 3:1, -2 is 1:3


def ratio(column: Column) -> str:
    return f"{column + 1}:1" if column >= 0 else f"1:{1 - column}"


class Table(Struct, frozen=True, cache_hash=True):
    """A combat results table: unbroken columns from `first`, with results for faces 1 to 6."""

    name: str = field(name="name")
    first: Column = field(name="first")
    columns: tuple[tuple[Severity, ...], ...] = field(name="columns")

    @property
    def last(self) -> Column:
        return self.first + len(self.columns) - 1

    def limit(self, column: Column) -> Column:
        return max(self.first, min(self.last, column))

    def harm(self, column: Column, face: int) -> Severity:
        return self.columns[column - self.first][face - 1]


Initiative = Literal["cards", "declared", "dex-fixed", "dex-d4", "dex-die", "dex-mixed"]
Melee = Literal["cards", "opposed", "d20", "direct"]
Damage = Literal["crt", "dice"]


class RuleSet(Struct, frozen=True, kw_only=True, cache_hash=True):
    """Every option, resolved. `preset` only names where they started from."""

    preset: str = field(name="preset")
    initiative: Initiative = field(name="initiative")
    melee: Melee = field(name="melee")
    damage: Damage = field(name="damage")
    table: Table = field(name="table")
    shield: Literal["column", "die", "none"] = field(name="shield")
    exhaustion: Literal["column", "level", "die", "off"] = field(name="exhaustion")
    weapon_effects: bool = field(name="weapon_effects")
    counter: Literal["tie", "always"] = field(name="counter")
    glancing: bool = field(name="glancing")
    dodges: Literal["once", "any"] = field(name="dodges")
    morale: bool = field(name="morale", default=False)
