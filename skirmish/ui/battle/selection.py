"""The figures that a player has selected for an order."""

from collections.abc import Iterable

from skirmish.match.orders import FigureOrders
from skirmish.match.orders.giving import figures_of
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.arms import arms_of


class Selection:
    """It opens with those that have no order, or with all if all have one.

    The player's first pick replaces that. Later picks add a figure or leave it out.
    """

    def __init__(self, state: State, side: str, orders: FigureOrders) -> None:
        self._state, self.own = state, frozenset(figures_of(state, side))
        self.names = self.own - orders.keys() or self.own
        self.picked = False

    def pick(self, name: FigureId) -> None:
        self.only(self.names ^ {name} if self.picked else {name})

    def only(self, names: Iterable[FigureId]) -> None:
        self.names, self.picked = self.own.intersection(names), True

    def all(self) -> None:
        self.only(self.own)

    @property
    def kept(self) -> frozenset[FigureId]:
        """Those that a box adds to. With all selected there is none to add, so it starts anew."""
        return self.names if self.picked and self.names != self.own else frozenset()

    @property
    def alike(self) -> frozenset[FigureId]:
        """All who have the same weapon in hand as one of the selected, and the same base."""
        kinds = {self._kind(name) for name in self.names}
        return frozenset(name for name in self.own if self._kind(name) in kinds)

    def effect_of_picking(self, name: FigureId) -> str:
        if not self.picked:
            return f"Select only {name}."
        return f"Leave out {name}." if name in self.names else f"Add {name}."

    def _kind(self, name: FigureId) -> object:
        figure = self._state.figures[name]
        return arms_of(self._state, figure).in_hand.name, figure.base
