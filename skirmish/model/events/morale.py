"""Morale, and what leaders do."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from skirmish.model.events.base import Event, Public
from skirmish.model.events.round import standings_seen_by
from skirmish.model.figure import Nerve, Standing
from skirmish.model.modifiers import Modifiers
from skirmish.model.references import FigureId, SideName
from skirmish.model.state import Alarm, State


class Alarmed(Public, frozen=True, tag="alarmed"):
    """Tests of morale follow."""

    alarm: Alarm = field(name="alarm")
    side: SideName = field(name="side")
    figure: FigureId | None = field(name="figure", default=None)  # the leader, or the frightened
    foe: FigureId | None = field(name="foe", default=None)  # the fearsome one


class NerveTested(Public, frozen=True, tag="nerve-tested"):
    figure: FigureId = field(name="figure")
    modifiers: Modifiers = field(name="modifiers")
    needs: int = field(name="needs")  # the total
    passed: bool = field(name="passed")


class NerveChanged(Public, frozen=True, tag="nerve-changed"):
    figure: FigureId = field(name="figure")
    nerve: Nerve = field(name="nerve")


class Fled(Public, frozen=True, tag="fled"):
    """It is gone: over the board's edge or, if it is `cornered`, by giving itself up."""

    figure: FigureId = field(name="figure")
    cornered: bool = field(name="cornered", default=False)


class Traded(Event, frozen=True, tag="traded"):
    """A leader and a friend swap their best cards, or their scores."""

    figure: FigureId = field(name="figure")
    friend: FigureId = field(name="friend")
    standings: dict[FigureId, Standing] = field(name="standings")

    def seen_by(self, side: str | None, state: State) -> Self:
        return replace(self, standings=standings_seen_by(side, state, self.standings))

    @property
    def reveals(self) -> FigureId:
        return self.figure
