"""Finding room, a name and an id for a figure that is put on the board in mid-battle."""

from collections.abc import Container
from itertools import count

from msgspec.structs import replace

from skirmish.board import Cell, Size
from skirmish.errors import SkirmishError
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Placement
from skirmish.model.references import FigureId
from skirmish.model.state import State


def admitted(state: State, wanted: Placement) -> Placement | None:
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
    at = nearest_room(state, wanted.at, wanted.base) if len(figures) < MAX_FIGURES else None
    if at is None:
        return None
    ids = {figure.character.id for figure in figures.values()}
    name = _unused(character.name or "Fighter", " ", figures)
    own_id = _unused(character.id or wanted.side, "-", ids | {wanted.side})
    return Placement(replace(character, id=own_id, name=name), wanted.side, at)


def nearest_room(state: State, to: Cell, base: Size, mover: FigureId | None = None) -> Cell | None:
    """The free place nearest to a cell, as the crow flies. A `mover` is not in its own way."""
    board, ring, seen = state.board, [to], {to}
    while ring:
        for at in ring:
            in_the_way = {state.occupied.get(cell) for cell in board.grid.footprint(at, base)}
            if in_the_way <= {None, mover} and board.cost(at, base) is not None:
                return at
        beyond = dict.fromkeys(cell for at in ring for cell in board.grid.neighbours(at))
        ring = [cell for cell in beyond if cell not in seen and board.contains(cell)]
        seen.update(ring)
    return None


def _unused(stem: str, separator: str, taken: Container[str]) -> str:
    numbered = (f"{stem}{separator}{number}" for number in count(2))
    return stem if stem not in taken else next(name for name in numbered if name not in taken)
