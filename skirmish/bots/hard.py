"""`hard`: tries what `normal` proposes in an imagined battle, and takes the best chance of winning.

Its budget is a count of proposals and of figures, never seconds, so its games repeat.
"""

from statistics import fmean

from skirmish.bots import exchanges, proposals
from skirmish.bots.bot import luck
from skirmish.bots.chances.figures import worth_of
from skirmish.bots.chances.network import Weights, shipped_weights
from skirmish.bots.normal import NormalBot, has_chosen_to_move
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import prices_for
from skirmish.bots.proposals import Proposal
from skirmish.bots.search import Answers, leads
from skirmish.bots.temperament import HARD
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Act, legal_acts
from skirmish.rules.systems import melee_of

_FIRST_LOOK = 0.3  # the weight that `normal`'s reckoning keeps beside the search
_DOUBT = 0.04  # in figures: what the search must gain to overrule `normal`


class HardBot(NormalBot):
    temperament = HARD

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
        found = self._for_a_turn(view, decision)
        moves = [each for each in found if each.answers[0] == MOVE]
        if not moves:  # a person has chosen to move, and asks for a hint
            return (super()._answer(view, decision),)
        return self._best(view, decision, moves, led_by_normal=moves[0] is found[0])[1:]

    def _for_a_turn(self, view: View, decision: Decision) -> list[Proposal]:
        state, prices = view.state, prices_for(view.state)
        me = state.figures[decision.figure]
        acts = decision.options if decision.kind is Kind.ACT else legal_acts(state, me)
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
        return [Proposal((usual,))]

    def _best(
        self, view: View, decision: Decision, found: list[Proposal], led_by_normal: bool = True
    ) -> Answers:
        if len(found) == 1:
            return found[0].answers
        state, prices = view.state, prices_for(view.state)
        tried, rng = [each.answers for each in found], luck(~self._seed, view)
        worths = leads(view, decision, tried, self._weights or shipped_weights(), rng)
        a_figure = fmean([worth_of(figure, prices) for figure in state.on_board()])
        for index, each in enumerate(found):
            worths[index] += _FIRST_LOOK * each.first_look / a_figure
        worths[0] += _DOUBT * led_by_normal
        return tried[worths.index(max(worths))]
