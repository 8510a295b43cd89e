"""The round, and the end of the battle."""

from enum import StrEnum
from typing import Self

from msgspec import field
from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model.cards import Card
from skirmish.model.events.base import Event, Public
from skirmish.model.figure import Intent, Rank, Standing
from skirmish.model.modifiers import Modifiers
from skirmish.model.references import FigureId, SideName, ZoneName
from skirmish.model.state import State, Task, Verdict


class Deployed(Public, frozen=True, tag="deployed"):
    distance: int = field(name="distance")
    places: dict[FigureId, Cell] = field(name="places")


class Ambushed(Public, frozen=True, tag="ambushed"):
    side: SideName = field(name="side")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")
    surprised: tuple[FigureId, ...] = field(name="surprised")  # none when the ambush fails


class RoundBegan(Public, frozen=True, tag="round-began"):
    round: int = field(name="round")


class Ranked(Event, frozen=True, tag="ranked"):
    standings: dict[FigureId, Standing] = field(name="standings")

    def seen_by(self, side: str | None, state: State) -> Self:
        return replace(self, standings=standings_seen_by(side, state, self.standings))


def standings_seen_by(
    side: str | None, state: State, standings: dict[FigureId, Standing]
) -> dict[FigureId, Standing]:
    return {
        name: standing if state.is_on(side, name) else standing.best_card_only()
        for name, standing in standings.items()
    }


class Declared(Public, frozen=True, tag="declared"):
    figure: FigureId = field(name="figure")
    intent: Intent = field(name="intent")


class Discarded(Public, frozen=True, tag="discarded"):
    figure: FigureId = field(name="figure")
    card: Card = field(name="card")
    score: int = field(name="score")
    place: Rank = field(name="place")
    bared: Card | None = field(
        name="bared"
    )  # the next card, which is now face up; None if the hand is empty

    @property
    def reveals(self) -> FigureId | None:
        return None if self.bared is None else self.figure


class TokenSpent(Public, frozen=True, tag="token-spent"):
    figure: FigureId = field(name="figure")


class Allowance(StrEnum):
    MOVE = "move"
    MANOEUVRE = "manoeuvre"
    ATTACK = "attack"


class Spent(Public, frozen=True, tag="spent"):
    figure: FigureId = field(name="figure")
    allowance: Allowance = field(name="allowance")


class Finished(Public, frozen=True, tag="finished"):
    """The figure's round has ended."""

    figure: FigureId = field(name="figure")


class Pinned(Public, frozen=True, tag="pinned"):
    """The figure may only defend for the rest of the round."""

    figure: FigureId = field(name="figure")


class Spared(Public, frozen=True, tag="spared"):
    """The figure gives up attacking this foe for the rest of the round."""

    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")


class AttackLost(Public, frozen=True, tag="attack-lost"):
    """A dazed figure pays the attack that it owes."""

    figure: FigureId = field(name="figure")


class Queued(Public, frozen=True, tag="queued"):
    tasks: tuple[Task, ...] = field(name="tasks")


class TaskTaken(Public, frozen=True, tag="task-taken"):
    pass


class RoundEnded(Public, frozen=True, tag="round-ended"):
    fatigue: dict[FigureId, int] = field(name="fatigue")  # the new values, where they changed


class ZoneHeld(Public, frozen=True, tag="zone-held"):
    side: SideName = field(name="side")
    zone: ZoneName = field(name="zone")
    rounds: int = field(name="rounds")  # 0 when the hold is broken


class Conceded(Public, frozen=True, tag="conceded"):
    """It cuts short any action that was under way."""

    side: SideName = field(name="side")


class Ended(Public, frozen=True, tag="ended"):
    verdict: Verdict = field(name="result")


class Bled(Public, frozen=True, tag="bled"):
    """After the battle. No damage means that the bleeding stopped."""

    figure: FigureId = field(name="figure")
    damage: int = field(name="damage")
    health_left: int = field(name="health_left")
