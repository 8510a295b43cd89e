"""New members, and their names."""

from itertools import count

from msgspec.structs import replace

from skirmish.campaign.lore import lore
from skirmish.campaign.run import Member, Run
from skirmish.files import catalogue

MOST_MEMBERS = 8


def recruit(run: Run, profile: str) -> Member:
    """One who could join next, with a name that nobody in the book has had."""
    taken = {member.name for member in run.members}
    names = run.dice("name", len(run.members), profile).sample(lore().names, len(lore().names))
    numbered = (f"{name} {number}" for number in count(2) for name in names)
    name = next((n for n in names if n not in taken), None) or next(
        n for n in numbered if n not in taken
    )
    character = catalogue.profiles()[profile]
    return Member(character=replace(character, id=f"member-{len(run.members) + 1}", name=name))


def enlisted(run: Run, profile: str, how: str) -> Run:
    return run.with_members(recruit(run, profile).noted(len(run.battles), how))


def filled_out(run: Run) -> Run:
    """Raw recruits are free, and bring the company back to the number that it began with."""
    while len(run.serving) < run.least:
        profile = run.dice("raw", len(run.members)).choice(lore().raw)
        run = enlisted(run, profile, "Joined as a raw recruit.")
    return run


def has_room(run: Run) -> bool:
    return len(run.serving) < MOST_MEMBERS
