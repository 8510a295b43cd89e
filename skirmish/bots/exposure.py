"""The danger from foes who have yet to come. It is what makes a doorway worth holding."""

from collections.abc import Sequence

from skirmish.board import Cell
from skirmish.bots.errands import Posture
from skirmish.bots.prices import Prices
from skirmish.bots.threats import CHARGING_HAND, GANG, Threat
from skirmish.model.figure import Figure
from skirmish.model.state import State

_FRONTAGE = 0.6  # attackers for each open side of a place: some sides face away from the enemy


class Exposure:
    """A braced figure takes it that all of them will come, so it looks for walls and not for
    distance. Others count only the foes within a charge."""

    def __init__(
        self, state: State, me: Figure, threats: Sequence[Threat], prices: Prices, posture: Posture
    ) -> None:
        self._state, self._me, self._braced = state, me, posture is Posture.BRACED
        form = prices.form(me)
        # How much sooner each foe would charge this figure than do what else it could.
        keen = [
            (prices.best[t.form, form].at(CHARGING_HAND) - t.company.target_later, t)
            for t in threats
            if self._braced or t.gap <= t.span + form.move
        ]
        self._comers = sorted([pair for pair in keen if pair[0] > 0], key=lambda pair: -pair[0])

    def at(self, at: Cell) -> float:
        if not self._comers:
            return 0.0
        board = self._state.scenario.board
        footprint, room = board.grid.footprint(at, self._me.base), self._room(at)
        coming = [
            keenness
            for keenness, threat in self._comers
            if self._braced or board.gaps[threat.foe.cells, footprint] <= threat.span
        ]
        return sum(
            keenness * (1 + GANG * before) * max(0.0, min(1.0, room - before))
            for before, keenness in enumerate(coming)
        )

    def _room(self, at: Cell) -> float:
        """For how many attackers. A friend shuts a side as a wall does."""
        state, me = self._state, self._me
        sides = [there for there, _ in state.scenario.board.exits[me.base][at]]
        neighbours = [state.figures[state.occupied[s]] for s in sides if s in state.occupied]
        shut = sum(other.team == me.team and other.name != me.name for other in neighbours)
        return max(1.0, _FRONTAGE * (len(sides) - shut))
