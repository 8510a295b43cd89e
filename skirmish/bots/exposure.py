"""The danger at a place from foes who could still close in. It makes bots hold doorways."""

from collections.abc import Sequence

from skirmish.board import Board, Cell, Size
from skirmish.board.grids import Footprint
from skirmish.board.memo import Memo
from skirmish.board.paths import routes
from skirmish.bots.goals import Goals, Posture
from skirmish.bots.prices import Prices
from skirmish.bots.threats import CHARGING_HAND, GANG, Threat
from skirmish.model.figure import Figure
from skirmish.model.state import State

_SWORDS_GAPS = (0, 1)
_WAY_ROUND = 8  # the move cost that a foe will pay to get round a figure
# Attackers block each other's lines, so n places to strike from hold only n ** _JOSTLING of them.
_JOSTLING = 0.6
_FRIENDS_ROOM = 0.6  # how many attackers a friend alongside keeps away
_REMEMBERED = 4096


class Exposure:
    """How much harm the foes could do to a figure at each place, given the room round it.

    A braced figure assumes that every foe will come, so walls help it and distance does not.
    Any other figure counts only the foes that could charge it.
    """

    def __init__(
        self, state: State, me: Figure, threats: Sequence[Threat], prices: Prices, goals: Goals
    ) -> None:
        self._state, self._me, self._braced = state, me, goals.posture is Posture.BRACED
        self._to_enemy = goals.to_quarry
        form = prices.form(me)
        # How much each foe would gain by charging this figure instead of its best other target.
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
        footprint = board.grid.footprint(at, self._me.base)
        coming = [
            keenness
            for keenness, threat in self._comers
            if self._braced or board.gaps[threat.foe.cells, footprint] <= threat.span
        ]
        room = self._room(at) if len(coming) > 1 else 1.0  # there is always room for one
        return sum(
            keenness * (1 + GANG * before) * max(0.0, min(1.0, room - before))
            for before, keenness in enumerate(coming)
        )

    def _room(self, at: Cell) -> float:
        """How many attackers could strike at it there. Friends alongside leave less room."""
        state, me = self._state, self._me
        board = state.board
        footprint = board.grid.footprint(at, me.base)
        approaches = board.kept(_Approaches)
        way_in = min(approaches.stands[footprint], key=self._to_enemy, default=None)
        reached = approaches.reached[footprint, way_in] if way_in else 0
        sides = [there for there, _ in board.exits[me.base][at] if there in state.occupied]
        neighbours = [state.figures[state.occupied[side]] for side in sides]
        friends = sum(other.team == me.team and other.name != me.name for other in neighbours)
        return max(1.0, float(reached**_JOSTLING) - _FRIENDS_ROOM * friends)


class _Approaches:
    """Where a figure could be attacked from on one board, whoever else is on it."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.stands: Memo[Footprint, list[Cell]] = Memo(self._stands, _REMEMBERED)
        self.reached: Memo[tuple[Footprint, Cell], int] = Memo(self._reached, _REMEMBERED)

    def _stands(self, footprint: Footprint) -> list[Cell]:
        """The cells from which a sword could strike a figure that stood there, walls permitting."""
        board = self._board
        bitboard = board.bitboards[footprint[0], Size.MEDIUM, _WAY_ROUND]
        seen = bitboard.sights[footprint, _SWORDS_GAPS].places
        return sorted(bitboard.places(seen & bitboard.fits))

    def _reached(self, key: tuple[Footprint, Cell]) -> int:
        """How many of the stands a foe could walk to from one of them, going round the figure."""
        footprint, way_in = key
        ways = routes(self._board, way_in, Size.MEDIUM, _WAY_ROUND, footprint)
        return len(ways.ends(~ways.bitboard.bits(self.stands[footprint])))
