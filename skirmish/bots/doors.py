"""When to open a door, and when to shut one.

A door is opened only to go through it, and shut only by a figure that wants to go nowhere, so no
side undoes its own work.
"""

from collections.abc import Callable

from skirmish.board import Cell
from skirmish.bots.goals import Goals, Posture
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import OpenDoor, SwingDoor
from skirmish.rules.movement import free_places

_OPENING = 0.5  # in blows
_SHUTTING = 0.8
_NOT_THIS_ROUND = (Refusal.NO_CARD, Refusal.ALREADY_MANOEUVRED, Refusal.ONLY_DEFENDS)


def swing_worth(state: State, figure: Figure, goals: Goals, act: SwingDoor) -> float:
    cells = state.board.door_at(act.cell)
    if act.opens:
        return _OPENING * _bars_its_way(state, figure, goals.headway, cells)
    return _SHUTTING * _keeps_the_enemy_out(state, figure, goals, cells)


def door_ahead(state: State, figure: Figure, left: Callable[[Cell], int]) -> OpenDoor | None:
    """The one that it must open, now or next round, to shorten the way that is `left`."""
    for act in OpenDoor.candidates(state, figure):
        able = act.why_not(state, figure) in (None, *_NOT_THIS_ROUND)
        if able and _bars_its_way(
            state, figure, lambda at: -left(at), state.board.door_at(act.cell)
        ):
            return act
    return None


def _bars_its_way(
    state: State, figure: Figure, headway: Callable[[Cell], float], cells: tuple[Cell, ...]
) -> bool:
    """Whether a step that the door prevents is better than any that the figure has now."""
    board, base = state.board, figure.base
    steps = [at for at, _ in board.exits[base][figure.at]]
    opened = board.with_doors_open
    through = [
        at
        for at, _ in opened.exits[base][figure.at]
        if at not in steps and board.gap(board.grid.footprint(at, base), cells) < 0
    ]
    as_it_is = max(map(headway, [figure.at, *free_places(state, figure, steps)]))
    return any(headway(at) > as_it_is for at in through)


def _keeps_the_enemy_out(
    state: State, figure: Figure, goals: Goals, cells: tuple[Cell, ...]
) -> bool:
    """An enemy at the door would only open it again."""
    if goals.posture is not Posture.SHY or goals.post or goals.quarry is None:
        return False
    if any(state.board.gap(foe.cells, cells) <= 0 for foe in state.enemies(figure)):
        return False
    door = min(map(goals.to_quarry, cells))
    team = [other for other in state.on_board() if other.team == figure.team]
    return all(goals.to_quarry(friend.at) > door for friend in team)
