"""Where each figure of a party will stand when it has marched."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import dist

from skirmish.board import Board, Cell, Size
from skirmish.board.memo import Memo
from skirmish.bots.fields import FAR, DistanceField, ways_for
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

_MOST_TRIED = 600  # places for one figure
_DETOUR = 4  # with twice the straight distance, the longest way from a place to the goal
_BIG_FIELDS_KEPT = 64


def distances_to(board: Board, place: Cell, base: Size) -> DistanceField:
    """The move cost from anywhere until the base stands exactly there."""
    if len(board.grid.BASES[base]) == 1:
        return ways_for(board, base).to_zone((place,))
    return board.kept(_big_fields)[place, base]


def _big_fields(board: Board) -> Memo[tuple[Cell, Size], DistanceField]:
    def field(key: tuple[Cell, Size]) -> DistanceField:
        ways = ways_for(board, key[1])
        return DistanceField(ways, [ways.numbers[key[0]]], FAR // 2)

    return Memo(field, _BIG_FIELDS_KEPT)


def middle_of(board: Board, party: Sequence[Figure]) -> Cell:
    across, down = zip(*(board.grid.axial(figure.at) for figure in party), strict=True)
    return board.grid.cell((round(sum(across) / len(party)), round(sum(down) / len(party))))


def formation(
    state: State, party: Sequence[Figure], goal: Cell, reserved: Iterable[Cell] = ()
) -> dict[FigureId, Cell]:
    """The party as it stands, shifted so that its middle is at the goal.

    A figure whose place is blocked, `reserved` or behind a long wall gets the nearest that is not.
    One that cannot walk to the goal gets as near as it can. Empty if none can walk there.
    """
    board, grid = state.board, state.board.grid
    names = {figure.name for figure in party}
    taken = {cell for cell, name in state.occupied.items() if name not in names} | set(reserved)
    to_goal = {figure.base: ways_for(board, figure.base).to_zone((goal,)) for figure in party}
    arrives = {figure.name for figure in party if to_goal[figure.base](figure.at) < FAR}
    if not arrives:
        return {}
    (q, r), (goal_q, goal_r) = grid.axial(middle_of(board, party)), grid.axial(goal)
    wanted = {each.name: grid.shifted(each.at, ((goal_q - q, goal_r - r),))[0] for each in party}
    places: dict[FigureId, Cell] = {}

    def is_by_the_goal(figure: Figure, at: Cell) -> bool:
        longest = min(2 * grid.distance(at, goal) + _DETOUR, FAR - 1)
        return figure.name in arrives and to_goal[figure.base](at) <= longest

    def is_reachable(figure: Figure, at: Cell) -> bool:
        return distances_to(board, figure.at, figure.base)(at) < FAR

    def settle(figure: Figure, tried: int, suits: Callable[[Cell], bool]) -> None:
        for at in islice(_outwards(board, wanted[figure.name], goal), tried):
            cells = grid.footprint(at, figure.base)
            if taken.isdisjoint(cells) and board.cost(at, figure.base) and suits(at):
                places[figure.name] = at
                taken.update(cells)
                return

    biggest_first = sorted(party, key=lambda figure: -len(figure.cells))
    tries = (1, is_by_the_goal), (_MOST_TRIED, is_by_the_goal), (_MOST_TRIED, is_reachable)
    for tried, test in tries:
        for figure in biggest_first:
            if figure.name not in places:
                settle(figure, tried, partial(test, figure))
    return {figure.name: places.get(figure.name, figure.at) for figure in party}


def _outwards(board: Board, start: Cell, goal: Cell) -> Iterator[Cell]:
    """The board's cells, the nearest to `start` first, and of those the nearest to the goal."""
    start = min(max(start[0], 0), board.width - 1), min(max(start[1], 0), board.height - 1)
    seen, waiting = {start}, deque([start])
    while waiting:
        yield (cell := waiting.popleft())
        new = [at for at in board.grid.neighbours(cell) if at not in seen and board.contains(at)]
        seen.update(new)
        waiting += sorted(new, key=lambda at: (dist(at, start), dist(at, goal)))
