"""Warbands: their points, their files, and random ones."""

from skirmish.files.warbands.costs import points
from skirmish.files.warbands.recruiting import (
    BUDGETS,
    DEFAULT_BUDGET,
    company_names,
    random_warband,
)
from skirmish.files.warbands.warband import (
    Warband,
    is_warband,
    read_warband,
    saved_as,
    saved_warbands,
    warband_folder,
    write_warband,
)

__all__ = [
    "BUDGETS",
    "DEFAULT_BUDGET",
    "Warband",
    "company_names",
    "is_warband",
    "points",
    "random_warband",
    "read_warband",
    "saved_as",
    "saved_warbands",
    "warband_folder",
    "write_warband",
]
