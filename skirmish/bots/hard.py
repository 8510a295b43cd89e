"""`hard`: tries what `normal` proposes in an imagined battle, and takes the best chance of winning.

Its budget is a count of proposals and of figures, never seconds, so its games repeat.
"""

from heapq import nlargest
from statistics import fmean

from skirmish.bots import exchanges, proposals
from skirmish.bots.bot import luck
from skirmish.bots.chances.figures import worth_of
from skirmish.bots.chances.network import Weights, shipped_weights
from skirmish.bots.normal import NormalBot, has_chosen_to_move
from skirmish.bots.playouts import Playouts
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import Prices, prices_for
from skirmish.bots.proposals import Proposal
from skirmish.bots.search import Answers, leads
from skirmish.bots.temperament import HARD
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.options import Option
from skirmish.model.state import State
from skirmish.rules.acts import MOVE, Act, legal_acts
from skirmish.rules.ranges import gap
from skirmish.rules.systems import melee_of

# Amounts are in figures.
_RECKONING = 0.3  # the weight that `normal`'s reckoning keeps beside the first look,
_DOUBT = 0.04  # and what the first look must gain to overrule `normal`
_CONTENDERS = 4
_IN_CONTENTION = 0.15  # how far behind the best a choice may be at first look,
_STILL_IN = 0.08  # and after a playout
_PLAYED = 0.8  # the weight of the playouts
_MOST_FIGURES = 24  # in a bigger battle a playout would seldom come back to the same fight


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
        state, prices = view.state, prices_for(view.state)
        me, weights = state.figures[decision.figure], self._weights or shipped_weights()
        tried, rng = [each.answers for each in found], luck(~self._seed, view)
        seen = leads(view, decision, tried, weights, rng)
        a_figure = fmean([worth_of(figure, prices) for figure in state.on_board()])
        at_first = [
            lead + _RECKONING * each.first_look / a_figure + _DOUBT * (each is found[0])
            for lead, each in zip(seen, found, strict=True)
        ]
        worths = dict(enumerate(at_first))
        left = _leading(worths, _CONTENDERS, _IN_CONTENTION)
        if 0 not in left:
            left = [*left[: _CONTENDERS - 1], 0]
        playouts, played = Playouts(me.team, weights), dict.fromkeys(left, 0.0)
        for count in range(1, 1 + self.playouts * _is_worth_playing_on(state, me, prices)):
            if len(left) > 1:
                battle = view.imagine(rng)
                for index in left:
                    played[index] += playouts.lead(battle, tried[index], seen[index]) - seen[index]
                worths = {i: at_first[i] + _PLAYED * played[i] / count for i in left}
                left = _leading(worths, 2, _STILL_IN)
        return tried[left[0]]


def _leading(worths: dict[int, float], most: int, margin: float) -> list[int]:
    ranked = nlargest(most, worths, key=worths.__getitem__)
    return [index for index in ranked if worths[index] > worths[ranked[0]] - margin]


def _is_worth_playing_on(state: State, me: Figure, prices: Prices) -> bool:
    """Not in a big battle, nor while the figure is too far off to fight this round."""
    mine = prices.form(me)
    return len(state.on_board()) <= _MOST_FIGURES and any(
        gap(state, me, foe) <= mine.move + prices.form(foe).move + 2 for foe in state.enemies(me)
    )
