"""A figure that has lost its nerve runs for the board's edge, and nobody is asked."""

from heapq import heappop, heappush

from skirmish.board import Cell
from skirmish.model import events as e
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts.handling import StandUp, Untangle
from skirmish.rules.condition import move_allowance
from skirmish.rules.falling import after_going
from skirmish.rules.movement import free_places
from skirmish.rules.moving import travel
from skirmish.rules.referee import Referee

_DETOUR = 6  # cells that it will go out of its way, for each one in contact with an enemy


def flee(referee: Referee, figure: Figure) -> None:
    """Its whole turn. Flight costs no card, and no enemy's reach stops it."""
    name = figure.name
    if figure.helpless:
        act = Untangle() if figure.tangled else StandUp()
        if not act.why_not(referee.state, figure):
            act.resolve(referee, figure)
        referee.announce(e.Finished(name))
        return
    way = referee.once(_way_out, figure)
    if way and (path := _first_leg(referee.state, figure, way)):
        referee.announce(e.Spent(name, e.Allowance.MOVE))
        travel(referee, name, path, e.Gait.FLIGHT)
    if way is None or _at_the_edge(referee.state, figure, referee.state.figures[name].at):
        referee.announce(e.Fled(name, cornered=way is None))
        after_going(referee, [name])
    else:
        referee.announce(e.Finished(name))


def _at_the_edge(state: State, figure: Figure, at: Cell) -> bool:
    board = state.board
    return any(
        column in (0, board.width - 1) or row in (0, board.height - 1)
        for column, row in board.grid.footprint(at, figure.base)
    )


def _way_out(state: State, figure: Figure) -> list[tuple[Cell, int]] | None:
    """Each step to a free place at the edge, with its cost. None if there is no way."""
    board = state.board
    foes = {cell for foe in state.enemies(figure) for cell in foe.cells}
    feared = {beside for cell in foes for beside in board.grid.neighbours(cell)}
    came_by: dict[Cell, tuple[Cell, int]] = {}
    best, frontier = {figure.at: 0}, [(0, figure.at)]
    while frontier:
        so_far, at = heappop(frontier)
        if so_far > best[at]:
            continue
        if _at_the_edge(state, figure, at) and (
            at == figure.at or any(free_places(state, figure, [at]))
        ):
            way = []
            while at != figure.at:
                way.append((at, came_by[at][1]))
                at = came_by[at][0]
            return way[::-1]
        for to, cost in board.exits[figure.base][at]:
            cells = board.grid.footprint(to, figure.base)
            through = so_far + cost + _DETOUR * (not feared.isdisjoint(cells))
            if foes.isdisjoint(cells) and through < best.get(to, through + 1):
                best[to], came_by[to] = through, (at, cost)
                heappush(frontier, (through, to))
    return None


def _first_leg(state: State, figure: Figure, way: list[tuple[Cell, int]]) -> tuple[Cell, ...]:
    """As much of the way as one move affords, ending on a free place."""
    left = move_allowance(figure)
    path: list[Cell] = []
    for at, cost in way:
        if (left := left - cost) < 0 and path:
            break
        path.append(at)
    while path and not any(free_places(state, figure, path[-1:])):
        path.pop()
    return tuple(path)
