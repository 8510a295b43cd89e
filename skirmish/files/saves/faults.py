"""Reasons to refuse a save. The reader adds the file's name and advice on what to do."""

from skirmish.files.typed.spelling import quoted


class DamageError(Exception):
    """Something in a save that the game cannot have written."""


class LimitError(Exception):
    """A save that is past one of the game's limits. The message names the limit."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise DamageError(fault)


def require_between(value: int, least: int, most: int, what: str) -> None:
    if not least <= value <= most:
        raise DamageError(f"{what} is {quoted(value)}, outside {least:,} to {most:,}")
