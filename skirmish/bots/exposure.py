"""The danger from foes who have yet to come. It is what makes a doorway worth holding."""

from collections.abc import Sequence
from functools import lru_cache

from skirmish.board import Board, Cell, Size
from skirmish.board.paths import routes
from skirmish.bots.goals import Goals, Posture
from skirmish.bots.prices import Prices
from skirmish.bots.threats import CHARGING_HAND, GANG, Threat
from skirmish.model.figure import Figure
from skirmish.model.state import State

_SWORDS_GAPS = (0, 1)
_WAY_ROUND = 8  # the move cost that a foe will pay to get round a figure
_JOSTLING = 0.6  # attackers block each other's lines: 2 stands hold 1.5 of them, and 24 under 7
_FRIENDS_ROOM = 0.6


class Exposure:
    """A braced figure takes it that all of them will come, so it looks for walls and not for
    distance. Others count only the foes within a charge."""

    def __init__(
        self, state: State, me: Figure, threats: Sequence[Threat], prices: Prices, goals: Goals
    ) -> None:
        self._state, self._me, self._braced = state, me, goals.posture is Posture.BRACED
        self._to_enemy = goals.to_quarry
        form = prices.form(me)
        # How much sooner each foe would charge this figure than do what else it could.
        keen = [
            (prices.best[t.form, form].at(CHARGING_HAND) - t.dealings.target_later, t)
            for t in threats
            if self._braced or t.gap <= t.span + form.move
        ]
        self._comers = sorted([pair for pair in keen if pair[0] > 0], key=lambda pair: -pair[0])

    def at(self, at: Cell) -> float:
        if not self._comers:
            return 0.0
        board = self._state.board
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
        """For how many attackers. A friend alongside takes up some of it."""
        state, me = self._state, self._me
        board = state.board
        footprint = board.grid.footprint(at, me.base)
        stands = _stands(board, footprint)
        way_in = min(stands, key=self._to_enemy, default=None)
        reached = _reached(board, footprint, way_in) if way_in else 0
        sides = [there for there, _ in board.exits[me.base][at] if there in state.occupied]
        neighbours = [state.figures[state.occupied[side]] for side in sides]
        friends = sum(other.team == me.team and other.name != me.name for other in neighbours)
        return max(1.0, float(reached**_JOSTLING) - _FRIENDS_ROOM * friends)


@lru_cache(maxsize=4096)
def _stands(board: Board, footprint: tuple[Cell, ...]) -> list[Cell]:
    """The cells from which a sword could strike a figure that stood there, walls permitting."""
    ring = sorted(board.rings[footprint, Size.MEDIUM, _SWORDS_GAPS])
    open_ = [at for at in ring if board.cost(at, Size.MEDIUM) is not None]
    return [at for at in open_ if board.open_lines[(at,), footprint]]


@lru_cache(maxsize=4096)
def _reached(board: Board, footprint: tuple[Cell, ...], way_in: Cell) -> int:
    """How many of the stands a foe could get to from one of them, with the figure in its way."""
    ways = routes(board, way_in, Size.MEDIUM, _WAY_ROUND, footprint)
    return sum(at in ways.cost for at in _stands(board, footprint))
