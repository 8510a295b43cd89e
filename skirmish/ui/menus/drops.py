"""Putting a figure down while deploying: where its base would go, and why it may not."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model.figure import Figure
from skirmish.model.state import State, opening_state
from skirmish.rules.ranges import standing_at


class Drop(NamedTuple):
    moved: tuple[Figure, ...]
    """The held figure where it would stand, and then any friend that it changes places with."""
    faults: dict[Cell, str]
    """The reason against each cell that a base may not take."""

    @property
    def refusal(self) -> str:
        return next(iter(self.faults.values()), "")

    def after(self, state: State) -> State:
        places = {figure.name: figure.at for figure in self.moved}
        figures = (replace(f, at=places.get(f.name, f.at)) for f in state.scenario.figures)
        return opening_state(replace(state.scenario, figures=tuple(figures)))


def drop_at(state: State, held: Figure, cell: Cell, area: frozenset[Cell]) -> Drop:
    """Putting `held` down at a cell. On a friend, the two change places."""
    other = state.figures.get(state.occupied.get(cell, ""))
    moved = [standing_at(state, held, cell)]
    if other and other.name != held.name and other.side == held.side:
        moved = [standing_at(state, held, other.at), standing_at(state, other, held.at)]
    lifted = {figure.name for figure in moved}
    taken = {at: name for at, name in state.occupied.items() if name not in lifted}
    faults: dict[Cell, str] = {}
    for figure in moved:
        whose = f"{figure.name}'s base"
        if len(figure.cells) > 1:
            whose += f" of {len(figure.cells)} cells"
        start = f"They cannot change places: {whose}" if len(moved) > 1 else whose
        for at, cause in _obstacles(state, figure, taken, area):
            faults.setdefault(at, f"{start} would {cause}.")
        taken |= dict.fromkeys(figure.cells, figure.name)
    return Drop(tuple(moved), faults)


def _obstacles(
    state: State, figure: Figure, taken: dict[Cell, str], area: frozenset[Cell]
) -> Iterator[tuple[Cell, str]]:
    """The most particular come first: a wall is outside the marked area too."""
    for cell in figure.cells:
        if not state.board.contains(cell):
            yield cell, "be off the board"
        elif (terrain := state.board.terrain(cell)).cost is None:
            yield cell, f"be on impassable ground ({terrain.name})"
        elif cell in taken:
            yield cell, f"overlap {taken[cell]}"
    for cell in figure.cells:
        if cell not in area:
            yield cell, "be outside the marked area"
