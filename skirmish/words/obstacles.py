"""The true reason why a figure cannot strike an enemy in its turn, with or without a move."""

from collections.abc import Iterable

from skirmish.board import Cell
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Strike
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.movement import walk
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import why_not_strike
from skirmish.words.grammar import listed
from skirmish.words.refusals import refusal

_MOST_NAMED = 2


def why_no_strike(state: State, figure: Figure, foe: Figure) -> str:
    reason = Strike(foe.name).why_not(state, figure) or Refusal.NOT_OFFERED
    if reason is Refusal.NO_LINE:
        return f"{_in_the_way(state, [figure], foe)} in the way."
    if reason is not Refusal.OUT_OF_RANGE or MOVE.why_not(state, figure):
        return refusal(reason)
    in_range = _in_range(state, figure, foe, walk(state, figure).ends)
    if any(why_not_strike(state, there, foe) is not Refusal.NO_LINE for there in in_range):
        return f"{foe.name} is out of range from here. Move first."
    if in_range:
        blocking = _in_the_way(state, in_range, foe, "a wall")
        return f"A move would bring {foe.name} into range, but {blocking} in the way."
    unhindered = state.board.open_routes[figure.at, figure.base, move_allowance(figure)].ends()
    if _in_range(state, figure, foe, unhindered):
        return f"Other figures bar the way to {foe.name}, or stop the move short."
    return f"{foe.name} is out of range, even after a move. Step closer first."


def _in_range(state: State, figure: Figure, foe: Figure, places: Iterable[Cell]) -> list[Figure]:
    gaps = arms_of(state, figure).weapons_at
    theres = (standing_at(state, figure, at) for at in places)
    return [there for there in theres if gap(state, there, foe) in gaps]


def _in_the_way(state: State, theres: list[Figure], foe: Figure, wall: str = "A wall") -> str:
    """Whoever stands on the lines that no wall blocks, with "is" or "are"."""
    lines = [line for there in theres for line in state.board.open_lines[there.cells, foe.cells]]
    cells = [cell for line in lines for cell in line.crossed if cell in state.occupied]
    cells = cells or [cell for line in lines for cell in line.grazed if cell in state.occupied]
    names = dict.fromkeys(state.occupied[cell] for cell in cells)
    others = [name for name in names if name not in (theres[0].name, foe.name)]
    if len(others) > _MOST_NAMED:
        return f"{others[0]} and {len(others) - 1} more are"
    return f"{listed(others) or wall} {'are' if len(others) > 1 else 'is'}"
