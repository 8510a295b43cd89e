"""What one click or key does: an answer, or a few in a row, such as a move and then a strike."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.lessons import ScreenPart, lesson_of
from skirmish.model.options import Option
from skirmish.model.references import FigureId, SpellName
from skirmish.rules.acts import Shoot
from skirmish.rules.systems import melee_of
from skirmish.ui.battle import feats, forecast
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.battle.previews import Arrival, some_of
from skirmish.ui.canvas import ControlId


class Matter(NamedTuple):
    """What a turn can be narrowed to. With nothing set, it is the list of spells."""

    spell: SpellName | None = None
    target: FigureId | None = None
    trade: bool = False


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
    may_shoot: tuple[FigureId, ...] = ()
    touches: tuple[Cell, ...] = ()
    """The cells of its door or its prize."""
    leads_to: Matter | None = None
    """For one that has no answers, and narrows the question."""
    refusal: str = ""

    @property
    def id(self) -> ControlId:
        """Of its button. It includes the target, since one move may approach two enemies."""
        return ("answer", self.leads_to or self.answers, self.target)

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines under the label on its button."""
        if self.forecast is None:
            return self.brief
        chance, damage = self.forecast.lines
        return (
            f"{chance} or so" if self.strikes and self.arrival and self.arrival.blind else chance,
            damage,
        )

    @cached_property
    def forecast(self) -> Forecast | None:
        return self.foresee()

    @property
    def foreseen(self) -> bool:
        """Whether its odds have been worked out already."""
        return "forecast" in vars(self)

    def first_attack(self) -> Forecast | None:
        return next(iter(self.attacks.values()), None)

    @cached_property
    def attacks(self) -> dict[FigureId, Forecast]:
        """The strikes and the shots that it could make on arriving."""
        if self.arrival is None:
            return {}
        state, figure = self.arrival.state, self.arrival.figure
        foes = [foe for foe in self.may_shoot if foe not in self.strikes]
        return self.strikes | {foe: feats.of_shot(state, figure, Shoot(foe)) for foe in foes}

    @cached_property
    def strikes(self) -> dict[FigureId, Forecast]:
        if self.arrival is None:
            return {}
        state, name = self.arrival.state, self.arrival.figure.name
        return {foe: forecast.of_strike(state, name, foe) for foe in self.may_strike}

    @cached_property
    def note(self) -> str:
        arrival, sentences = self.arrival, [self.explanation]
        if self.target and self.forecast and self.forecast.friends:
            sentences.append(f"It may hit your own {some_of(list(self.forecast.friends))}.")
        if arrival:
            sentences += [*self._price(arrival), *(arrival.remarks() if self.path else ())]
        return " ".join(filter(None, sentences))

    def _price(self, arrival: Arrival) -> list[str]:
        cost, ahead = arrival.cost(), arrival.overtakers()
        if not cost:
            return []
        if arrival.blind:
            return [f"{cost}.", "The odds take it for a 1: peek to be exact." * bool(self.strikes)]
        scenario = arrival.state.scenario
        untaught = (lesson := lesson_of(scenario)) and ScreenPart.BLUFF in lesson.hides
        if self.strikes and melee_of(scenario.rules).hides_aims and not untaught:
            foe, blow = next(iter(self.strikes.items()))
            which = "the blow" if len(self.strikes) == 1 else f"a blow at {foe}"
            cost += f", so {which} is face {'down' if blow.face_down else 'up'}"
        deed = "strike" if self.may_strike else "shoot" if self.may_shoot else "do it"
        wait = f"{some_of(ahead)} will act before it can {deed}."
        return [f"{cost}.", wait * bool(ahead and (self.attacks or self.touches))]
