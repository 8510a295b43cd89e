"""Habits that a scenario may give a computer's figure, for a watchful player to exploit."""

from enum import StrEnum


class Habit(StrEnum):
    AIMS_LOW = "aims-low"
    AIMS_BODY = "aims-body"
    AIMS_HIGH = "aims-high"
    GUARDS_LOW = "guards-low"
    GUARDS_BODY = "guards-body"
    GUARDS_HIGH = "guards-high"
