"""A place that an objective sends a figure to."""

from typing import NamedTuple

from skirmish.board import Cell
from skirmish.bots.fields import Distance, DistanceField, ways_for
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Side
from skirmish.model.state import State

PULL = 0.2  # in blows, for each cell nearer to the enemy
ESCAPE = 12.0  # in blows

Aims = list[tuple[Side, Objective]]


class Post(NamedTuple):
    """A zone, a prize or a friend to make for."""

    field: Distance
    pull: float  # for each cell nearer
    prize: float  # for being in it
    goal: Goal = Goal.HOLD  # of the side whose zone it is
    slack: int = 0  # cells from it that are as good as none

    @property
    def is_exit(self) -> bool:
        """Whether it is the figure's own way out. An enemy's exit has no prize."""
        return self.goal is Goal.ESCAPE and self.prize > 0

    def worth(self, at: Cell, moved: bool) -> float:
        cells = max(0, self.field(at) - self.slack)
        if not (cells or moved) and self.is_exit:
            return -3 * self.pull  # a figure escapes only by moving, so it must not stand still
        return -self.pull * cells if cells else self.prize


def to_zone(state: State, figure: Figure, aim: Objective) -> DistanceField:
    return ways_for(state.board, figure.base).to_zone(state.scenario.zone_cells[aim.zone or ""])


def friends_of(state: State, figure: Figure) -> list[Figure]:
    return [f for f in state.on_board() if f.team == figure.team and f.name != figure.name]
