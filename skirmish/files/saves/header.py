"""The names of the files in a save's zip, and the header that summarises the battle."""

from typing import Self

from msgspec import Struct, field

from skirmish.model.events import Ended, RoundBegan
from skirmish.model.record import Record

FORMAT = 3
SUFFIX = ".skirmish"
ID_DIGITS = 32

HEADER = "header.json"
SCENARIO = "scenario.json"
BATTLE = "battle.json"
ART = "art.json"
IMAGE_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}


def image_member(index: int, suffix: str) -> str:
    return f"art/{index}{suffix}"


class Header(Struct, frozen=True, kw_only=True):
    """What a list of saves shows. Loading a battle needs only `format` and `release` from it."""

    format: int = field(name="format", default=FORMAT)
    release: str = field(name="release")
    id: str = field(name="id", default="")  # the same in every save of one battle
    title: str = field(name="title")
    players: dict[str, str] = field(name="players")  # by side
    actions: int = field(name="actions")
    round: int = field(name="round")
    finished: bool = field(name="finished")
    winner: str | None = field(name="winner")

    @classmethod
    def of(cls, record: Record, battle_id: str = "") -> Self:
        round_number, result = 0, None
        for action in reversed((*record.actions, record.pending)):
            for event in action.events:
                if isinstance(event, Ended):
                    result = event.verdict
                elif isinstance(event, RoundBegan):
                    round_number = event.round
            if round_number:
                break
        if record.scenario.stock and not record.finished:
            result = None  # the dice for the bleeding are still to be typed
        return cls(
            release=record.release,
            id=battle_id,
            title=record.scenario.title,
            players={side.name: side.player for side in record.scenario.sides},
            actions=len(record.actions),
            round=round_number,
            finished=result is not None,
            winner=result.winner if result else None,
        )
