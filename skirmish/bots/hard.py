"""`hard`: tries what `normal` proposes in an imagined battle, and takes the best chance of winning.

Its budget is counted in proposals, figures and steps, never in seconds, so its games repeat.
"""

from skirmish.bots import exchanges, proposals
from skirmish.bots.bot import luck
from skirmish.bots.chances.network import Weights, shipped_weights
from skirmish.bots.normal import NormalBot, has_chosen_to_move
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import prices_for
from skirmish.bots.proposals import Proposal
from skirmish.bots.search import Answers
from skirmish.bots.temperament import HARD
from skirmish.bots.weighing import best_proposal
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Act, legal_acts
from skirmish.rules.systems import melee_of


class HardBot(NormalBot):
    temperament = HARD
    playouts = 2  # at most, for each choice

    def __init__(self, seed: int, weights: Weights | None = None) -> None:
        super().__init__(seed)
        self._weights = weights
        self._moving: tuple[State, Option] | None = None  # spares a move's second question a search

    def answers(self, view: View, decision: Decision) -> Answers:
        """Its answer, and then where it would go if that is a move or a dodge."""
        if decision.kind is Kind.WHERE and has_chosen_to_move(view):
            return self._where_to(view, decision)
        return self._best(view, decision, self._proposals(view, decision))

    def _answer(self, view: View, decision: Decision) -> Option:
        if decision.kind is Kind.WHERE and self._moving and self._moving[0] == view.state:
            return self._moving[1]
        first, *rest = self.answers(view, decision)
        self._moving = (view.state, rest[0]) if first == MOVE and rest else None
        return first

    def _where_to(self, view: View, decision: Decision) -> Answers:
        """The same place as it had in mind when it chose to move."""
        before, me = view.at_action_start(), view.state.figures[decision.figure]
        turn = Decision(Kind.ACT, me.side, me.name, legal_acts(view.state, me))
        found = self._for_a_turn(before, turn)
        if (best := self._best(before, turn, found))[0] == MOVE:
            return best[1:]
        # A person has chosen to move, and asks for a hint.
        moves = [each for each in found if each.answers[0] == MOVE]
        return self._best(before, turn, moves)[1:] if moves else (super()._answer(view, decision),)

    def _for_a_turn(self, view: View, decision: Decision) -> list[Proposal]:
        state, prices = view.state, prices_for(view.state)
        me, acts = state.figures[decision.figure], decision.options
        usual = self._plan(view, me, acts, prices)
        if me.turn.moved and not any(isinstance(act, Act) and act.target for act in acts):
            return [Proposal(proposals.answers_of(usual))]
        return proposals.for_a_turn(state, me, acts, usual, self.temperament)

    def _proposals(self, view: View, decision: Decision) -> list[Proposal]:
        if decision.kind is Kind.ACT:
            return self._for_a_turn(view, decision)
        state, prices = view.state, prices_for(view.state)
        if decision.kind is Kind.DEFENCE and melee_of(state.scenario.rules).hides_aims:
            strike = exchanges.strike_in(view, prices)
            guard = self._free_defence(view, decision, strike)
            saved = self._savings(view, decision, strike, prices)
            return proposals.for_a_defence(state, decision, guard, saved)
        usual = super()._answer(view, decision)
        if decision.kind is Kind.INTENT:
            return proposals.for_an_intent(state, decision, usual)
        if decision.kind in (Kind.DODGE, Kind.PRESS, Kind.INSIDE):
            positioning = Positioning(state, state.figures[decision.figure], prices, HARD)
            return proposals.for_a_step(positioning, decision, usual)
        if decision.kind is Kind.EFFECT:
            return proposals.for_an_effect(decision, usual)
        return [Proposal((usual,))]

    def _best(self, view: View, decision: Decision, found: list[Proposal]) -> Answers:
        if len(found) == 1:
            return found[0].answers
        weights, rng = self._weights or shipped_weights(), luck(~self._seed, view)
        return best_proposal(view, decision, found, weights, rng, self.playouts)
