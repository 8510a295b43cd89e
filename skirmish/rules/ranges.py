"""Strike range: gaps, bands and lines.

These take figures, not names, so that a figure can be tried out elsewhere with `standing_at`.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from skirmish.board import Band, Cell, Size
from skirmish.board.bases import bands_at
from skirmish.board.lines import Line
from skirmish.model.crowd import numbers_in
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import FREE, Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.per_state import per_state

_FEW_BIG = 4  # so many big figures are quicker to measure to than to look for
_USUALLY_WITHIN = 16  # steps; a big battle is searched this far first for a nearest enemy


def standing_at(state: State, figure: Figure, at: Cell) -> Figure:
    """The figure as it would be there. The cells that it has left block none of its own lines."""
    on_one_cell = len(figure.cells) == 1
    return replace(
        figure, cells=(at,) if on_one_cell else state.board.grid.footprint(at, figure.base)
    )


def gap(state: State, figure: Figure, other: Figure) -> int:
    return state.board.gaps[figure.cells, other.cells]


@per_state
def foes_near(state: State, figure: Figure) -> list[Figure]:
    """Every enemy that it could touch or be touched by, and perhaps a few more."""
    return foes_within(state, figure, 0)


def foes_within(state: State, figure: Figure, steps: int) -> list[Figure]:
    """Every enemy that would be near after so many steps, and perhaps a few more."""
    return foes_around(state, figure, state.horizon + steps)


def foes_around(state: State, figure: Figure, steps: int) -> list[Figure]:
    """Every enemy whose first cell is within so many steps of its own, and perhaps a few more."""
    crowd = state.crowd
    near = crowd.within(figure.cells[0], steps * state.board.grid.SPREAD)
    return state.members(near & ~crowd.teams.get(figure.team, 0))


@per_state
def foes_in_reach(state: State, figure: Figure) -> list[Figure]:
    """As `foes_near`, but only with the weapons that each has in hand now."""
    return foes_in_reach_after(state, figure, 0)


def foes_in_reach_after(state: State, figure: Figure, steps: int) -> list[Figure]:
    """As `foes_within`, but only with the weapons that each has in hand now."""
    own, grid, crowd, at = arms_of(state, figure), state.board.grid, state.crowd, figure.cells[0]
    near, big = crowd.within(at, (own.watch + steps) * grid.SPREAD), crowd.big
    if big.bit_count() > _FEW_BIG:
        big &= crowd.within(at, (state.horizon + steps) * grid.SPREAD)
    figures, names, distance, foes = state.figures, crowd.names, grid.distance, []
    for number in numbers_in((near | big) & ~crowd.teams.get(figure.team, 0)):
        foe = figures[names[number]]
        apart = distance(at, foe.cells[0]) - steps
        if apart > own.span:
            theirs = arms_of(state, foe)
            if apart > own.span + theirs.overhang and apart > theirs.span + own.overhang:
                continue
        foes.append(foe)
    return foes


def nearest_foes(state: State, figure: Figure) -> list[Figure]:
    near = nearest_of(state, figure, foes_within(state, figure, _USUALLY_WITHIN))
    if near and gap(state, figure, near[0]) <= _USUALLY_WITHIN:
        return near
    return nearest_of(state, figure, state.enemies(figure))


def nearest_of(state: State, figure: Figure, foes: Iterable[Figure]) -> list[Figure]:
    measure = state.board.gap  # far-off pairs are not worth remembering
    gaps = [(measure(figure.cells, foe.cells), foe) for foe in foes]
    least = min((cells for cells, _ in gaps), default=0)
    return [foe for cells, foe in gaps if cells == least]


@lru_cache(maxsize=4096)
def band_for(weapon: Weapon, base: Size, gap: int) -> Band | None:
    """The band of a gap, or None past XR. Of a small figure's two, the better for the weapon."""

    def awkwardness(band: Band) -> tuple[bool, bool, int, int]:
        penalty = weapon.penalty(band)
        costs = penalty or FREE
        return (penalty is None, band is not weapon.ideal, costs.steps, costs.initiative)

    return min(bands_at(base, gap), key=awkwardness, default=None)


def has_line(state: State, figure: Figure, target: Figure) -> bool:
    """Whether the figure has a clear line. Only a second-rank weapon makes that one-sided."""
    lines = state.board.open_lines[figure.cells, target.cells]
    for line in lines:
        if state.occupied.keys().isdisjoint(line.passed) or _gets_by(state, figure, target, line):
            return True
    return bool(lines) and gap(state, figure, target) == 0


def _gets_by(state: State, figure: Figure, target: Figure, line: Line) -> bool:
    """Whether no figure stands on the line, and no two close a gate on it."""
    taken = state.occupied
    for cell in line.crossed:
        if cell in taken and _is_in_the_way(state, figure, target, taken[cell]):
            return False
    for one, other in line.gates:
        if (
            one in taken
            and other in taken
            and _is_in_the_way(state, figure, target, taken[one])
            and _is_in_the_way(state, figure, target, taken[other])
        ):
            return False
    return True


def _is_in_the_way(state: State, figure: Figure, target: Figure, name: FigureId) -> bool:
    if name == figure.name or name == target.name:
        return False
    return state.figures[name].team != figure.team or not arms_of(state, figure).second_rank


def weapons_in_range(state: State, figure: Figure, target: Figure) -> list[Weapon]:
    return arms_of(state, figure).weapons_at.get(gap(state, figure, target), [])


def why_out_of_reach(state: State, figure: Figure, target: Figure) -> Refusal | None:
    if gap(state, figure, target) not in arms_of(state, figure).weapons_at:
        return Refusal.OUT_OF_RANGE
    return None if has_line(state, figure, target) else Refusal.NO_LINE
