"""A run of a campaign at one moment: all that its save holds. docs/campaigns.md has the format."""

from enum import StrEnum
from random import Random
from typing import Annotated, Self

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model.body import Part
from skirmish.model.character import Character
from skirmish.model.weapons import Gear, Weapon

FORMAT = 1

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    RETREATED = "retreated"


class Deed(Struct, frozen=True):
    """A line in the company's book."""

    battle: Count = field(name="battle")  # in or after which; 0 is before the first
    text: str = field(name="text")


class Member(Struct, frozen=True, kw_only=True):
    """One who serves in the company, or once did."""

    character: Character = field(name="character")  # as it would be without its injuries
    injuries: tuple[Part, ...] = field(name="injuries", default=())
    experience: Count = field(name="experience", default=0)  # towards its next level
    practice: dict[str, Count] = field(name="practice", default={})  # towards skill, by weapon
    offers: tuple[tuple[str, ...], ...] = field(name="offers", default=())  # traits to pick from
    battles: Count = field(name="battles", default=0)
    felled: Count = field(name="felled", default=0)
    deeds: tuple[Deed, ...] = field(name="deeds", default=())
    end: str = field(name="end", default="")  # empty while it serves

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def name(self) -> str:
        return self.character.name

    def changed(self, **fields: object) -> Self:
        """With these fields of its character changed."""
        return replace(self, character=replace(self.character, **fields))

    def noted(self, battle: int, text: str) -> Self:
        return replace(self, deeds=(*self.deeds, Deed(battle, text)))


class Captain(Struct, frozen=True):
    character: Character = field(name="character")
    band: str = field(name="band")
    escapes: Count = field(name="escapes", default=0)


class Boon(StrEnum):
    ARMS = "arms"
    DRILL = "drill"
    ARMOUR = "armour"
    TRAINING = "training"
    HEALER = "healer"
    RECRUIT = "recruit"


class Reward(Struct, frozen=True):
    kind: Boon = field(name="kind")
    what: str = field(name="what", default="")  # a weapon or a profile, if the kind needs one


class Contract(Struct, frozen=True, kw_only=True):
    seed: int = field(name="seed")  # of its map and its mission
    country: str = field(name="country")
    mission: str = field(name="mission")
    danger: Annotated[int, Meta(ge=1, le=3)] = field(name="danger")
    captain: Captain = field(name="captain")
    troops: tuple[Character, ...] = field(name="troops")  # the rest of the enemy
    reward: Reward | None = field(name="reward")  # None for the last battle

    @property
    def enemy(self) -> tuple[Character, ...]:
        return (self.captain.character, *self.troops)


class Engagement(Struct, frozen=True):
    """The battle under way: enough to start it again, on the same dice, if its file is lost."""

    contract: Contract | None = field(name="contract")  # None in a story
    fighters: tuple[str, ...] = field(name="fighters")  # ids
    cells: dict[str, Cell] = field(name="cells", default={})  # by id, where the player chose one


class Fought(Struct, frozen=True, kw_only=True):
    """A finished battle."""

    title: str = field(name="title")
    outcome: Outcome = field(name="outcome")
    rounds: Count = field(name="rounds")
    result: str = field(name="result")  # in a sentence
    enemy: str = field(name="enemy", default="")  # the captain's name
    news: tuple[str, ...] = field(name="news", default=())  # besides its figures' deeds


class Bookmark(Struct, frozen=True):
    """Where a run stands in a story."""

    source: str = field(name="source")  # a built-in story's name, or a digest of its path
    copy: str = field(name="copy")  # that file's copy in the run's folder; empty if built in
    chapter: str = field(name="chapter")  # the next to fight, or while `choosing`, the last
    choosing: bool = field(name="choosing", default=False)


class Run(Struct, frozen=True, kw_only=True):
    format: int = field(name="format", default=FORMAT)
    revision: Count = field(name="revision", default=0)  # of two copies, the greater is the later
    title: str = field(name="title")
    seed: int = field(name="seed")
    difficulty: str = field(name="difficulty")
    side: str = field(name="side")
    story: Bookmark | None = field(name="story", default=None)  # None in the generated campaign
    members: tuple[Member, ...] = field(name="members")  # all who ever served
    least: Count = field(name="least", default=0)  # raw recruits bring the company up to this
    baggage: tuple[Gear, ...] = field(name="baggage", default=())
    armoury: dict[str, Weapon] = field(name="armoury", default={})  # a story's own weapons
    lord: Captain | None = field(name="lord", default=None)  # who waits in the last battle
    at_large: tuple[Captain, ...] = field(name="at_large", default=())
    battles: tuple[Fought, ...] = field(name="battles", default=())
    route: tuple[Count, ...] = field(name="route", default=())  # which contract each battle was
    reward: Reward | None = field(name="reward", default=None)  # still to be given to someone
    evening: bool = field(name="evening", default=False)  # still to be spent
    contracts: tuple[Contract, ...] = field(name="contracts", default=())
    engagement: Engagement | None = field(name="engagement", default=None)
    end: Outcome | None = field(name="end", default=None)  # None until the run is over

    @property
    def serving(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if not member.end)

    @property
    def number(self) -> int:
        """That of the battle which is next, or under way."""
        return len(self.battles) + 1

    @property
    def defeats(self) -> int:
        return sum(fought.outcome is not Outcome.WON for fought in self.battles)

    def member(self, id: str) -> Member:
        return next(member for member in self.members if member.id == id)

    def with_members(self, *changed: Member) -> Self:
        """Each takes the place of the one with its id, or joins."""
        by_id = {member.id: member for member in (*self.members, *changed)}
        return replace(self, members=tuple(by_id.values()))

    def dice(self, *purpose: object) -> Random:
        """The same rolls whenever they are asked for this purpose, so loading rerolls nothing."""
        return Random(" ".join(map(str, (self.seed, self.number, *purpose))))
