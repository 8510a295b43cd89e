"""Guided fights: which battles have a coach, and what it says. Window and terminal share it."""

from skirmish.lessons.coach import Remark, farewell, remark
from skirmish.lessons.course import Lesson, Spot, after, course, lesson_of, seed_for

__all__ = [
    "Lesson",
    "Remark",
    "Spot",
    "after",
    "course",
    "farewell",
    "lesson_of",
    "remark",
    "seed_for",
]
