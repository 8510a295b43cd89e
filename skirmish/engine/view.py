"""What one side knows."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import chain
from random import Random
from types import MappingProxyType
from typing import Protocol, Self

from skirmish.board import Cell
from skirmish.engine.imagine import ImaginedStream, guess_answers, guess_hands, with_hands
from skirmish.engine.odds import Odds
from skirmish.engine.prospects import StrikeUnderWay, prospects, strike_under_way
from skirmish.engine.seen_figures import SeenFigure, seen_figure
from skirmish.engine.stream import Stream
from skirmish.engine.tables import StrikeTable, best_strike_table, feat_odds
from skirmish.model.decisions import Decision
from skirmish.model.events import Event, Rolled
from skirmish.model.objectives import Objective
from skirmish.model.options import Option
from skirmish.model.record import Action
from skirmish.model.state import State
from skirmish.rules.acts import Feat, Strike


class Chance(Protocol):
    """Python's and numpy's generators both serve."""

    def random(self) -> float: ...


class Imagined(Protocol):
    """A `Battle`. That class makes views, so this module cannot name it."""

    state: State
    decision: Decision | None

    @property
    def events(self) -> tuple[Event, ...]: ...

    @property
    def actions(self) -> Sequence[Action]: ...

    def answer(self, option: Option) -> None: ...

    def view(self, side: str | None) -> "View": ...

    def fork(self) -> Self: ...


class View:
    """A battle at one moment, without the other sides' secrets or the dice to come."""

    def __init__(
        self,
        side: str | None,
        state: State,
        decision: Decision | None,
        history: list[Event],
        action_start: State,
        action: tuple[Event, ...],
        start_battle: Callable[[State, Stream, Sequence[Event]], Imagined],
    ) -> None:
        self.side = side
        self.state = state
        self.decision = decision
        self.action = action  # the events of the action under way
        self._action_start, self._start_battle = action_start, start_battle
        # The list is shared and still growing, so only its first `_known` events are this view's.
        self._history, self._known = history, len(history)

    @property
    def events(self) -> tuple[Event, ...]:
        return self.events_since(0)

    @property
    def event_count(self) -> int:
        return self._known + len(self.action)

    def events_since(self, count: int) -> tuple[Event, ...]:
        """All but the first `count` events, at a cost that does not grow with those."""
        return (*self._history[count : self._known], *self.action[max(0, count - self._known) :])

    @property
    def round(self) -> int:
        return self.state.round

    @property
    def team(self) -> str | None:
        return self.state.side(self.side).team if self.side else None

    @cached_property
    def figures(self) -> Mapping[str, SeenFigure]:
        """Those on the board, by name."""
        return {figure.name: seen_figure(self.state, figure) for figure in self.state.on_board()}

    @property
    def zones(self) -> Mapping[str, tuple[Cell, ...]]:
        return MappingProxyType(self.state.scenario.zones)

    @property
    def prizes(self) -> Mapping[str, Cell]:
        """Those that lie on the board."""
        return MappingProxyType(self.state.prizes)

    @property
    def objectives(self) -> Mapping[str, tuple[Objective, ...]]:
        """By side."""
        return {side.name: side.objectives for side in self.state.sides}

    def terrain(self, cell: Cell) -> str:
        return self.state.board.terrain(cell).name

    def cost(self, cell: Cell) -> int | None:
        """Of a step there. None where nothing can stand."""
        return self.state.board.terrain(cell).cost

    def neighbours(self, cell: Cell) -> list[Cell]:
        board = self.state.board
        return [each for each in board.grid.neighbours(cell) if board.contains(each)]

    def distance(self, one: Cell, other: Cell) -> int:
        """In steps, as if the ground were open."""
        return self.state.board.grid.distance(one, other)

    @property
    def aim(self) -> str | None:
        """Of the strike under way, if this side may see it."""
        strike = self.strike_under_way()
        return strike.aim.choice if strike and strike.aim else None

    def odds(self, option: Option) -> Odds | None:
        """Of a strike, shot or spell that is on offer, or of a choice within a blow."""
        if self.decision is None or option not in self.decision.options:
            return None
        figure = self.decision.figure
        if isinstance(option, Strike):
            table = best_strike_table(self.state, figure, option.target)
            return table.overall.between(figure, option.target)
        if isinstance(option, Feat):
            return feat_odds(self.state, figure, option)
        return self.prospects().get(option)

    def asked(self, decision: Decision) -> "View":
        """With a side's options but not its secrets, for a screen that two players share."""
        twin = copy(self)
        twin.decision = decision
        return twin

    def at_action_start(self) -> "View":
        """As it was before the action under way, with no decision."""
        start, history = self._action_start, self._history[: self._known]
        return View(self.side, start, None, history, start, (), self._start_battle)

    def strike_under_way(self) -> StrikeUnderWay | None:
        return strike_under_way(self._action_start, self.action)

    def strike_table(self, exact: bool = False) -> StrikeTable | None:
        """The aims and defences of the strike under way, from the rolls made so far."""
        strike = self.strike_under_way()
        return strike.table(exact) if strike else None

    def prospects(self, exact: bool = False) -> dict[Option, Odds]:
        """The odds of each option of a decision within a blow. Other decisions have none."""
        if self.decision is None or not self.decision.options:
            return {}
        return prospects(self.state, self.decision, self._action_start, self.action, exact)

    def imagine(self, rng: Chance) -> Imagined:
        """A battle that looks just like this one, with the secrets and the dice drawn afresh."""
        own = Random(rng.random())
        past = map(self._history.__getitem__, reversed(range(self._known)))
        hands = guess_hands(self.state, chain(reversed(self.action), past), own)
        start = with_hands(self._action_start, self.state, hands, self.action)
        faces = [face for event in self.action if isinstance(event, Rolled) for face in event.faces]
        stream = ImaginedStream(own.getrandbits(63), faces)
        return self._start_battle(start, stream, guess_answers(self.action, own))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self._all() == other._all()

    def __repr__(self) -> str:
        return f"<View of {self.side}: round {self.state.round}, {self.event_count} events>"

    def _all(self) -> tuple[object, ...]:
        return self.side, self.state, self.decision, self._action_start, self.events
