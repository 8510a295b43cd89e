"""How the figures stand towards each other, worked out only for those that are looked at."""

from functools import cached_property

import numpy as np

from skirmish.draw.geometry import Layout
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.condition import exhaustion
from skirmish.rules.flanks import is_outnumbered
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import engages, holders, is_inside_any


class Relations:
    """They outlast a state, until a figure moves, falls, or changes its weapon or side."""

    def __init__(self, state: State, layout: Layout, consult_rules: bool) -> None:
        self._state, self._layout, self._ruled = state, layout, consult_rules
        self._stances = _stances(state)
        self._predicaments: dict[FigureId, list[str]] = {}

    def hold_for(self, state: State) -> bool:
        return state.board is self._state.board and _stances(state) == self._stances

    def engagements(self, name: FigureId) -> list[tuple[FigureId, FigureId]]:
        """Those that this figure is in. The first of each pair engages the second."""
        state, figure = self._state, self._state.figures[name]
        foes = foes_near(state, figure) if self._ruled and figure.fate is None else []
        pairs = (pair for foe in foes for pair in ((foe, figure), (figure, foe)))
        return [(one.name, other.name) for one, other in pairs if engages(state, one, other)]

    def badges(self, state: State, figure: Figure, *, in_full: bool = True) -> list[str]:
        """The names of its badges, the most pressing first.

        Only `in_full` do they include those that most figures in a melee would wear.
        """
        if figure.fate is not None:
            return []
        ruled = self._ruled and in_full
        ailments = {
            "prone": figure.prone,
            "tangled": figure.tangled,
            "stuck": figure.stuck_in,
            "dazed": figure.dazed,
            "surprised": figure.turn.only_defends and not figure.turn.was_attacked,
            "bleeding": figure.bleeding,
            "lodged": figure.lodged,
            "unloaded": figure.held and not figure.held.loaded,
            "exhausted": ruled and exhaustion(state, figure),
            "hurt": figure.hurt,
        }
        predicament = self._predicament(figure) if ruled else []
        statuses = [timed.status.name for timed in figure.statuses]
        nerve = [figure.nerve.value] * figure.shaken
        return nerve + predicament + statuses + [name for name, ails in ailments.items() if ails]

    @cached_property
    def facings(self) -> dict[FigureId, float]:
        """Each figure turns to its nearest enemy. In degrees, clockwise from east."""
        figures = self._state.on_board()
        places = np.array([complex(*self._layout.middle(figure.cells)) for figure in figures])
        teams = np.array([figure.team for figure in figures])
        facings: dict[FigureId, float] = {}
        for team in set(teams):
            ours, theirs = np.flatnonzero(teams == team), places[teams != team]
            if len(theirs):
                spans = theirs[None, :] - places[ours, None]
                nearest = spans[np.arange(len(ours)), np.abs(spans).argmin(axis=1)]
                names = [figures[index].name for index in ours]
                facings.update(zip(names, np.angle(nearest, deg=True).tolist(), strict=True))
        return facings

    def _predicament(self, figure: Figure) -> list[str]:
        if figure.name not in self._predicaments:
            tests = {"at-bay": holders, "inside": is_inside_any, "outnumbered": is_outnumbered}
            self._predicaments[figure.name] = [
                name for name, test in tests.items() if test(self._state, figure)
            ]
        return self._predicaments[figure.name]


def _stances(state: State) -> list[tuple[object, ...]]:
    return [
        (f.cells, f.fate, f.bled_out, f.team, f.held, f.close_grip, f.stuck_in, f.prone, f.tangled)
        for f in state.figures.values()
    ]
