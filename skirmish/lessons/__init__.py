"""Guided fights: which battles have a coach, and what it says. Window and terminal share it."""

from skirmish.lessons.coach import Remark, farewell, remark
from skirmish.lessons.course import (
    Lesson,
    ScreenPart,
    after,
    course,
    lesson_of,
    orders_for,
    seed_for,
)
from skirmish.lessons.progress import finished, note_if_finished

__all__ = [
    "Lesson",
    "Remark",
    "ScreenPart",
    "after",
    "course",
    "farewell",
    "finished",
    "lesson_of",
    "note_if_finished",
    "orders_for",
    "remark",
    "seed_for",
]
