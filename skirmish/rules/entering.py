"""Finding room, a name and an id for a figure that is put on the board in mid-battle."""

import re
from collections.abc import Callable, Container, Iterator
from functools import partial
from itertools import chain, count

from msgspec.structs import replace

from skirmish.board import Board, Cell, Size
from skirmish.errors import SkirmishError
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Placement
from skirmish.model.references import FigureId
from skirmish.model.state import State


def admitted(state: State, wanted: Placement, zone: str | None = None) -> Placement | None:
    """As it can enter. None if the battle is full, or the board has no room for it."""
    character, figures = wanted.character, state.figures
    if unknown := [name for name in character.weapons if name not in state.scenario.weapons]:
        raise SkirmishError(
            f"{character.name} cannot enter with the {unknown[0]}: the scenario has no such "
            "weapon. Add it to the scenario's weapons."
        )
    if not 0 <= character.wounds < character.health:
        raise SkirmishError(
            f"{character.name} cannot enter with {character.wounds} wounds. Give it fewer than "
            f"its health, which is {character.health}."
        )
    at = nearest_room(state, wanted.at, wanted.base, zone) if len(figures) < MAX_FIGURES else None
    if at is None:
        return None
    ids = {figure.character.id for figure in figures.values()}
    name = _unused(character.name or "Fighter", " ", figures)
    own_id = _unused(character.id or wanted.side, "-", ids | {wanted.side})
    return Placement(replace(character, id=own_id, name=name), wanted.side, at)


def nearest_room(
    state: State, to: Cell, base: Size, zone: str | None = None, mover: FigureId | None = None
) -> Cell | None:
    """The free place nearest to a cell. A `mover` is not in its own way.

    Places in the zone come first, then those that could be walked to, and then any at all.
    """
    board = state.board
    within = (
        sorted(state.scenario.zones[zone], key=partial(board.grid.distance, to)) if zone else ()
    )
    on_foot = _outwards(board, to, lambda cell: board.terrain(cell).cost is not None)
    for at in chain(within, on_foot, _outwards(board, to, board.contains)):
        in_the_way = {state.occupied.get(cell) for cell in board.grid.footprint(at, base)}
        if in_the_way <= {None, mover} and board.cost(at, base) is not None:
            return at
    return None


def _outwards(board: Board, start: Cell, allowed: Callable[[Cell], bool]) -> Iterator[Cell]:
    ring, seen = [start], {start}
    while ring:
        yield from ring
        beyond = dict.fromkeys(cell for at in ring for cell in board.grid.neighbours(at))
        ring = [cell for cell in beyond if cell not in seen and allowed(cell)]
        seen.update(ring)


def _unused(stem: str, separator: str, taken: Container[str]) -> str:
    """Any number at its end gives way to the first free one: Orc 3 may become Orc 4."""
    plain = re.sub(rf"{separator}\d+$", "", stem)
    numbered = (f"{plain}{separator}{number}" for number in count(2))
    return stem if stem not in taken else next(name for name in numbered if name not in taken)
