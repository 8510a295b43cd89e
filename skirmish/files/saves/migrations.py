"""Bringing a save of an earlier format up to today's, in memory.

To change the format: raise `FORMAT`, add a step here from the one before, and add fixtures of the
new format beside the old ones. Steps work on members as JSON text, never on the model's classes,
so that they go on working when those change.
"""

from collections.abc import Callable, Mapping

from skirmish.files.saves.header import FORMAT

Members = Mapping[str, bytes]

# `STEPS[n]` turns the members of format n into those of format n + 1.
STEPS: dict[int, Callable[[Members], Members]] = {}


def migrated(members: Members, written_as: int) -> Members:
    for number in range(written_as, FORMAT):
        members = STEPS[number](members)
    return members
