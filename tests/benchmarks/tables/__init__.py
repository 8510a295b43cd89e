"""The manual's measured tables: where each stands, what measures it, and what that costs."""

from collections.abc import Callable
from typing import NamedTuple

from tests.benchmarks.tables import balance, bots, lab, points
from tests.benchmarks.tables.measuring import Effort


class Table(NamedTuple):
    page: str  # in docs/
    measure: Callable[[Effort], list[str]]  # gives lines of Markdown
    minutes: float  # of one core, roughly


TABLES = {
    "scenarios": Table("balance.md", balance.scenarios, 10),
    "lessons": Table("balance.md", balance.lessons, 0.5),
    "company": Table("balance.md", balance.company, 10),
    "other-companies": Table("balance.md", balance.other_companies, 12),
    "tin-bell": Table("balance.md", balance.tin_bell, 1),
    "pace": Table("balance.md", balance.pace, 0.5),
    "random-warbands": Table("balance.md", points.random_warbands, 5),
    "arms": Table("balance.md", points.arms, 4),
    "challengers": Table("balance.md", points.challengers, 16),
    "habits": Table("bots.md", bots.habits, 3.5),
    "strength": Table("bots.md", bots.strength, 80),
    "calibration": Table("bots.md", bots.calibration, 3),
    "example-bot": Table("bots.md", bots.example_bot, 0.5),
    "exhaustion": Table("lab.md", lab.exhaustion, 0.5),
    "doorway": Table("lab.md", lab.doorway, 2),
}
