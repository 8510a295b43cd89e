"""Sight, for shots and spells. Walls, shut doors, mist and higher ground block it, both ways."""

from skirmish.board import Cell
from skirmish.board.grids import Footprint
from skirmish.board.lines import Line
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.per_state import per_state
from skirmish.rules.ranges import foes_in_reach
from skirmish.rules.reach import engages


def misted(state: State) -> frozenset[Cell]:
    return frozenset([cell for mist in state.mists for cell in mist.cells])


def lines_of_sight(state: State, one: Footprint, other: Footprint) -> tuple[Line, ...]:
    """Figures do not block these. Mist hides what is wholly in it, except from contact."""
    lines = state.board.sight_lines[one, other]
    if not (state.mists and lines) or state.board.gap(one, other) <= 0:
        return lines
    mist = misted(state)
    if mist.issuperset(one) or mist.issuperset(other):
        return ()
    return tuple([line for line in lines if mist.isdisjoint(line.passed)])


def cells_in_sight(state: State, origin: Footprint, radius: int) -> frozenset[Cell]:
    """Those within so many steps on which a one-cell figure could be seen."""
    cells = state.board.visible_from(origin, radius)
    if state.board.is_flat and not state.mists:
        return cells
    return frozenset([at for at in cells if at in origin or lines_of_sight(state, origin, (at,))])


def distance(state: State, figure: Figure, other: Figure) -> int:
    """In cells, as range is counted: 1 in contact, and 0 to itself."""
    return 0 if figure.name == other.name else state.board.gap(figure.cells, other.cells) + 1


def why_out_of_sight(state: State, figure: Figure, target: Figure, reach: int) -> Refusal | None:
    """For a shot or a spell that carries so many cells."""
    cells = distance(state, figure, target)
    if cells > reach:
        return Refusal.OUT_OF_RANGE
    seen = cells == 0 or lines_of_sight(state, figure.cells, target.cells)
    return None if seen else Refusal.NO_SIGHT


@per_state
def is_engaged(state: State, figure: Figure) -> bool:
    return any(engages(state, foe, figure) for foe in foes_in_reach(state, figure))


def figures_in_the_way(state: State, shooter: Figure, target: Figure) -> list[FigureId]:
    """On the clearest line. Of two that a line slips between, only the first counts."""
    taken, lines = state.occupied, lines_of_sight(state, shooter.cells, target.cells)
    if not lines or taken.keys().isdisjoint(lines[0].passed):
        return []

    def on(line: Line) -> list[FigureId]:
        squeezed = [one for one, other in line.gates if one in taken and other in taken]
        names = dict.fromkeys([taken[at] for at in (*line.crossed, *squeezed) if at in taken])
        return [name for name in names if name not in (shooter.name, target.name)]

    return min(map(on, lines), key=len)
