"""`escort`: the ward makes for its zone, and its friends keep round it."""

from skirmish.bots.fields import FAR, ways_for
from skirmish.bots.posts import ESCAPE, PULL, Aims, Post, friends_of, to_zone
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal
from skirmish.model.state import State

_NEAR = 3  # cells
_SPARE_ROUNDS = 3
_NO_TIME_TO_LOSE = 5000  # a round without a move loses the battle, so no danger outweighs it


def is_escorted(figure: Figure, ours: Aims) -> bool:
    return any(aim.kind is Goal.ESCORT and aim.figure == figure.name for _, aim in ours)


def escort_post(state: State, figure: Figure, ours: Aims) -> Post | None:
    for _, aim in ours:
        ward = state.figures.get(aim.figure or "") if aim.kind is Goal.ESCORT else None
        if ward is None or ward.fate:
            continue
        if ward.name != figure.name:
            if post := keeping_near(state, figure, ward):
                return post
        elif (cells := (field := to_zone(state, figure, aim))(figure.at)) < FAR:
            # With time in hand and friends to clear the way, danger can outweigh a move.
            spare = state.scenario.rounds - state.round - cells / max(1, figure.character.move)
            careful = spare > _SPARE_ROUNDS and friends_of(state, figure)
            haste = 1.5 if careful else 6 if spare >= 0 else _NO_TIME_TO_LOSE
            return Post(field, PULL * haste, ESCAPE, Goal.ESCAPE)
    return None


def keeping_near(state: State, figure: Figure, friend: Figure) -> Post | None:
    field = ways_for(state.board, figure.base).to_figure(friend.cells, (0,), figure.at)
    return Post(field, 1.2 * PULL, 0, Goal.ESCORT, _NEAR) if field(figure.at) < FAR else None
