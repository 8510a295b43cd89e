"""Habits that a scenario may give a computer's figure, for a watchful player to exploit."""

from enum import StrEnum


class Habit(StrEnum):
    AIMS_LOW = "aims-low"
    AIMS_BODY = "aims-body"
    AIMS_HIGH = "aims-high"
    AIMS_IN_TURN = "aims-in-turn"  # low, body, high, and round again
    GUARDS_LOW = "guards-low"
    GUARDS_BODY = "guards-body"
    GUARDS_HIGH = "guards-high"
    GUARDS_LAST_AIM = "guards-last-aim"  # where the last face-down blow at it was aimed
