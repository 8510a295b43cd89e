"""What one click or key does: an answer, or a few in a row, such as a move and then a strike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from skirmish.board import Cell
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.rules.systems import melee_of
from skirmish.ui.battle import forecast
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.battle.previews import Arrival, some_of
from skirmish.ui.canvas import ControlId


@dataclass(eq=False)
class Choice:
    """Its odds and its note are worked out lazily, when it is first previewed."""

    answers: tuple[Option, ...]
    label: str
    explanation: str = ""
    brief: tuple[str, ...] = ()
    """What its button says, where there are no odds to give."""
    target: FigureId | None = None
    foresee: Callable[[], Forecast | None] = lambda: None
    arrival: Arrival | None = None
    path: tuple[Cell, ...] = ()
    """The cells of a move, starting with the one where the figure stands."""
    may_strike: tuple[FigureId, ...] = ()
    """Whom it could strike on arriving."""

    @property
    def id(self) -> ControlId:
        """Of its button. It includes the target, since one move may approach two enemies."""
        return ("answer", self.answers, self.target)

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines under the label on its button."""
        if self.forecast is None:
            return self.brief
        chance, damage = self.forecast.lines
        return f"{chance} or so" if self.arrival and self.arrival.blind else chance, damage

    @cached_property
    def forecast(self) -> Forecast | None:
        return self.foresee()

    @cached_property
    def strikes(self) -> dict[FigureId, Forecast]:
        if self.arrival is None:
            return {}
        state, name = self.arrival.state, self.arrival.figure.name
        return {foe: forecast.of_strike(state, name, foe) for foe in self.may_strike}

    @cached_property
    def note(self) -> str:
        if self.arrival is None:
            return self.explanation
        return " ".join(
            filter(None, [self.explanation, *self._price(self.arrival), *self.arrival.remarks()])
        )

    def _price(self, arrival: Arrival) -> list[str]:
        cost, ahead = arrival.cost(), arrival.overtakers()
        if not cost:
            return []
        if arrival.blind:
            return [f"{cost}.", "The odds take it for a 1: peek to be exact." * bool(self.strikes)]
        if self.strikes and melee_of(arrival.state.scenario.rules).hides_aims:
            foe, blow = next(iter(self.strikes.items()))
            which = "the blow" if len(self.strikes) == 1 else f"a blow at {foe}"
            cost += f", so {which} is face {'down' if blow.face_down else 'up'}"
        wait = f"{some_of(ahead)} will act before it can strike."
        return [f"{cost}.", wait * bool(ahead and self.strikes)]
