"""Handfuls of dice, how they are read, and why they are rolled."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct, field


class Reading(StrEnum):
    SUM = "sum"
    LOWEST = "lowest"
    MIDDLE = "middle"
    HIGHEST = "highest"
    MARGIN = "margin"  # the first die less the second


class Dice(Struct, frozen=True, cache_hash=True):
    count: int = field(name="count")
    sides: int = field(name="sides")
    reading: Reading = field(name="reading", default=Reading.SUM)

    def read(self, faces: Sequence[int]) -> int:
        match self.reading:
            case Reading.SUM:
                return sum(faces)
            case Reading.LOWEST:
                return min(faces)
            case Reading.MIDDLE:
                return sorted(faces)[len(faces) // 2]
            case Reading.HIGHEST:
                return max(faces)
            case Reading.MARGIN:
                return faces[0] - faces[1]


D4, D6, D8, D10, D12, D20 = (Dice(1, sides) for sides in (4, 6, 8, 10, 12, 20))
TWO_D6 = Dice(2, 6)
D20_AGAINST_D20 = Dice(2, 20, Reading.MARGIN)


class Purpose(StrEnum):
    DISTANCE = "distance"
    SURPRISE = "surprise"
    INITIATIVE = "initiative"
    CONTEST = "contest"
    HINDRANCE = "hindrance"
    AIM = "aim"
    GUARD = "guard"
    MISHAP = "mishap"
    WILL = "will"
    OPPOSED = "opposed"
    ATTACK = "attack"
    DAMAGE = "damage"
    LONG_SHOT = "long-shot"  # the second die of an S* result
    IMPALE = "impale"
    POISON_SAVE = "poison-save"
    POISON = "poison"
    WORK_FREE = "work-free"
    ACT = "act"  # whether an act that is made of effects comes off
    EFFECT = "effect"  # how much it harms or heals
    SHOT = "shot"
    PART = "part"  # where a shot hits
    SPELL = "spell"
    MORALE = "morale"
    STAUNCH = "staunch"
    BLEED = "bleed"
