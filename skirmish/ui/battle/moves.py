"""The places that a question offers, and the choice of going to each."""

from collections.abc import Sequence

from skirmish import words
from skirmish.board import Cell
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules import legality, movement
from skirmish.rules.acts import Move
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_within
from skirmish.rules.reach import why_not_strike
from skirmish.ui.battle import previews
from skirmish.ui.battle.choice import Choice

TURNS = (Kind.ACT, Kind.INTENT)


class Moves:
    def __init__(self, state: State, decision: Decision) -> None:
        self.state, self._decision = state, decision
        pushed = decision.other if decision.kind is Kind.PUSH else None
        self.mover = state.figures[pushed or decision.figure]
        self.walk = self._way()
        going = [option.cell for option in decision.options if isinstance(option, o.Go)]
        self.places = frozenset(going or (self.walk.ends if self.walk else ()))
        self.foes: Sequence[Figure] = foes_within(state, self.mover, move_allowance(self.mover))
        """Those that a move might bring it into touch with."""
        engaged = movement.Engaged(state, self.mover, self.foes)
        self.stops = frozenset(filter(engaged.__contains__, self.places))
        self._choices: dict[Cell, Choice] = {}

    def to(self, at: Cell) -> Choice:
        """The same one each time, so that its odds are worked out once."""
        if at not in self._choices:
            self._choices[at] = self.fresh(at)
        return self._choices[at]

    def fresh(self, at: Cell) -> Choice:
        """One that the caller may add to."""
        state, decision, go = self.state, self._decision, o.Go(at)
        kind, walks = decision.kind, decision.kind in TURNS
        if kind is Kind.PUSH and state.board.cost(at, self.mover.base) is None:
            drop = words.explain(go, decision, state)
            return Choice((go,), "Over the edge", drop, ("fells 100%",), touches=(at,))
        pays = legality.costs_a_card(kind, Move() if walks else go)
        arrival = previews.arrival(state, self.mover, at, pays, walks)
        label = "Move" if walks else words.going(kind, state.scenario, self.mover.at, at)
        choice = Choice((Move(), go) if walks else (go,), label, arrival=arrival)
        choice.path = (self.mover.at, *(self.walk.routes.path_to(at) if self.walk else (at,)))
        if kind is Kind.PRESS and (foe := decision.other):
            in_range = not why_not_strike(arrival.state, arrival.figure, state.figures[foe])
            choice.may_strike = (foe,) * in_range
        elif kind is Kind.INSIDE:  # the blow that follows is at that enemy alone
            choice.may_strike = tuple(x for x in arrival.targets() if x == decision.other)
        elif kind is Kind.ACT:
            choice.may_strike = tuple(arrival.targets())
            choice.may_shoot = tuple(arrival.shots())
        intent = kind is Kind.INTENT
        choice.explanation = "Go here in turn, and attack nobody." if intent else "Move here."
        choice.foresee = choice.first_attack
        return choice

    def _way(self) -> movement.Walk | None:
        state, figure, decision = self.state, self.mover, self._decision
        if decision.kind is Kind.INSIDE and decision.other:
            return movement.way_inside(state, figure, state.figures[decision.other])
        if decision.kind is Kind.WHERE:
            return movement.breakout(state, figure)  # with nobody inside, it is a plain walk
        return movement.walk(state, figure) if Move() in decision.options else None
