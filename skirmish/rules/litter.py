"""Finding the dropped things near a cell, without looking at all that a big battle has dropped."""

from collections import defaultdict
from collections.abc import Sequence

from skirmish.board import Board, Cell
from skirmish.model.state import Lying, State

_FEW_THINGS = 24  # up to so many, looking at them all is quicker


class _Litter:
    """The things that lay on a board when it was last asked: their numbers, by row."""

    def __init__(self, board: Board) -> None:
        self._latest: tuple[Sequence[Lying], dict[int, list[int]]] = (), {}

    def by_row(self, ground: tuple[Lying, ...]) -> dict[int, list[int]]:
        known, rows = self._latest
        if known is not ground:
            rows = defaultdict(list)
            for number, thing in enumerate(ground):
                rows[thing.cell[1]].append(number)
            self._latest = ground, rows
        return rows


def things_around(state: State, cell: Cell, span: int) -> list[Lying]:
    """Those within so many columns and rows, in the order in which they fell."""
    things: Sequence[Lying] = state.ground
    left, right, top, bottom = cell[0] - span, cell[0] + span, cell[1] - span, cell[1] + span
    if len(things) > _FEW_THINGS:
        rows = state.board.kept(_Litter).by_row(state.ground)
        numbers = [number for row in range(top, bottom + 1) for number in rows.get(row, ())]
        things = [things[number] for number in sorted(numbers)]
    return [x for x in things if top <= x.cell[1] <= bottom and left <= x.cell[0] <= right]
