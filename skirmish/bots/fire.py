"""The enemy's shots and spells, as a danger to one figure."""

from skirmish.board import Cell
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.sight import is_engaged, lines_of_sight, why_out_of_sight

_MOST_SHOOTERS = 6
_STEP = 0.8  # what is left of a shot after a step of hindrance


def shooters(state: State, figure: Figure, prices: Prices) -> list[Figure]:
    """The enemies that are free to shoot or cast."""
    foes = state.enemies(figure) if prices.any_fire else []
    return [foe for foe in foes if prices.form(foe).fire_range and not is_engaged(state, foe)]


def is_under_fire(state: State, figure: Figure, prices: Prices) -> bool:
    return any(
        not why_out_of_sight(state, foe, figure, prices.form(foe).fire_range)
        for foe in shooters(state, figure, prices)
    )


class Fire:
    """The nearest shooters that could reach the figure after its move, from where they stand."""

    def __init__(self, state: State, figure: Figure, prices: Prices) -> None:
        self._state, self._base, form = state, figure.base, prices.form(figure)
        gaps = [
            (state.board.gap(figure.cells, f.cells), f) for f in shooters(state, figure, prices)
        ]
        near = [
            foe
            for gap, foe in sorted(gaps, key=lambda pair: pair[0])
            if gap < prices.form(foe).fire_range + form.move
        ][:_MOST_SHOOTERS]
        self.shots: dict[FigureId, float] = {
            foe.name: prices.shots[prices.form(foe), form] for foe in near
        }
        """What each one's best shot at the figure would be worth."""
        self._forms = [(foe, prices.form(foe)) for foe in near]
        self.total = sum(self.shots.values())

    def share_at(self, at: Cell) -> float:
        """How much of the `total` could fall on it there."""
        state, board, falls = self._state, self._state.board, 0.0
        cells, covered = board.grid.footprint(at, self._base), board.terrain(at).cover
        for foe, form in self._forms:
            away = board.gap(foe.cells, cells) + 1
            if away <= form.fire_range and lines_of_sight(state, foe.cells, cells):
                steps = covered + (2 * away > form.fire_range) if form.kit.missile else 0
                falls += self.shots[foe.name] * _STEP**steps
        return falls / self.total if falls else 0.0
