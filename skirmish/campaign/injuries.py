"""What a lasting injury to each part does to a figure."""

from typing import NamedTuple

from msgspec.structs import replace

from skirmish.campaign.run import Member
from skirmish.model.body import LEGS, Part
from skirmish.model.character import RANGES, Character, WeaponSkill


class Injury(NamedTuple):
    name: str
    losses: dict[str, int]  # by the character's field

    @property
    def meaning(self) -> str:
        return ", ".join(f"−{amount} {field}" for field, amount in self.losses.items())

    def __str__(self) -> str:
        return f"{self.name} ({self.meaning})"


def injury(character: Character, part: Part) -> Injury:
    if part in LEGS:
        return Injury(f"a lame {part.replace('-', ' ')}", {"move": 1})
    if part is Part.TORSO:
        return Injury("cracked ribs", {"health": 2})
    if part is Part.HEAD:
        return Injury("a cracked skull", {"health": 1, "will": 3})
    if part is character.hand.weapon_arm:
        return Injury("a stiff weapon arm", {"skill": 1})
    return Injury("a weak shield arm", {"health": 1, "dex": 2})


def injuries_of(member: Member) -> list[Injury]:
    return [injury(member.character, part) for part in member.injuries]


def as_it_fights(member: Member) -> Character:
    """Its character, less its injuries. They take nothing below 1."""
    character = member.character
    for each in injuries_of(member):
        for field, amount in each.losses.items():
            had = getattr(character, field)
            left = max(had - amount, min(had, 1), RANGES[field][0])
            character = replace(character, **{field: left})
        if amount := each.losses.get("skill", 0):
            skills = (WeaponSkill(s.weapon, max(1, s.skill - amount)) for s in character.skills)
            character = replace(character, skills=tuple(skills))
    return replace(character, wounds=min(character.wounds, character.health - 1))
