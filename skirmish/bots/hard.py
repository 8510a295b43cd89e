"""`hard`: looks ahead from its best few choices before it makes one, and reads faint habits too.

Its budget is a count of choices, imagined battles and turns, never seconds, so its games repeat.
"""

from collections.abc import Sequence
from heapq import nlargest
from statistics import fmean

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots import reactions
from skirmish.bots.bot import luck
from skirmish.bots.exchanges import CurrentStrike
from skirmish.bots.goals import Posture
from skirmish.bots.lookahead import Lookahead
from skirmish.bots.normal import NormalBot
from skirmish.bots.plans import Plan, Planner
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import Prices
from skirmish.bots.reactions import DODGE
from skirmish.bots.roles import stands_off
from skirmish.bots.temperament import HARD, NORMAL
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.decisions import Decision
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import Hold, Move, Strike
from skirmish.rules.movement import dodge_places

_PLANS = 7
_PRESSES = 3
_DEALS = 3  # imagined battles for a dodge, which hangs on the attacker's hidden cards
_LAST_TO_ACT = 3  # with no more figures than this still to act, their turns are played out
_TURNS = 5
_WITHIN = 2.0  # in blows: a plan that looks worse than the best by more is not tried
_HOPELESS_DODGE = -0.6
_FIRST_LOOK = 0.3  # the weight that a choice's first appraisal keeps beside its lookahead
_LOOKED_INTO = Move | Strike | Hold


class HardBot(NormalBot):
    temperament = HARD

    def _think(self, view: View, positioning: Positioning, options: Sequence[o.Option]) -> Plan:
        afar = stands_off(view.state, positioning.figure, positioning.prices)
        if afar or positioning.goals.posture is not Posture.BOLD:
            # This figure relies on walls, range or the round limit, and a lookahead ignores them.
            plain = Positioning(view.state, positioning.figure, positioning.prices, NORMAL)
            return super()._think(view, plain, options)
        plans = Planner(positioning).plans(options)
        candidates = _shortlist(plans)
        # Under fire, a lookahead of one round would see no gain in coming nearer.
        shot_at = positioning.fire and positioning.fire.total and not plans[0].target
        if len(candidates) < 2 or shot_at:
            return plans[0]
        state, figure, turns = view.state, positioning.figure, 0
        lookahead = Lookahead(state, figure, positioning.prices)
        if len(lookahead.yet_to_act(state)) <= _LAST_TO_ACT:
            state, turns = view.imagine(luck(self._seed, view)).state, _TURNS

        def worth(plan: Plan) -> float:
            at = plan.cell or figure.at
            standing = positioning.standing(figure, [at], fighting=[at] if plan.target else ())[at]
            return lookahead.after_plan(state, plan, turns) + standing + _FIRST_LOOK * plan.value

        return max(candidates, key=worth)

    def _costly_defence(
        self, view: View, decision: Decision, strike: CurrentStrike, prices: Prices
    ) -> o.Option | None:
        # The lookahead assumes that a press lands, so it cannot judge a run of dodges.
        if reactions.outlasts(view.state, strike.defender, strike.attacker):
            return super()._costly_defence(view, decision, strike, prices)
        saved = reactions.savings(view.state, strike, decision, prices)
        if saved.get(DODGE, _HOPELESS_DODGE) > _HOPELESS_DODGE:
            positioning = Positioning(view.state, strike.defender, prices, self.temperament)
            foreseen = self._dodging(view, strike, positioning) + _FIRST_LOOK * saved[DODGE]
            saved[DODGE] = foreseen / (1 + _FIRST_LOOK) - self.temperament.dodge_margin
            saved[DODGE] -= reactions.ground_given(positioning, strike.attacker)
        return reactions.worth_making(saved)

    def _dodging(self, view: View, strike: CurrentStrike, positioning: Positioning) -> float:
        """What a dodge saves, counting the places and scores that it and a press leave behind."""
        state, me, attacker = view.state, strike.defender, strike.attacker
        lookahead, rng = Lookahead(state, me, positioning.prices), luck(~self._seed, view)
        to = reactions.dodge_cell(positioning, attacker, dodge_places(state, me, attacker))
        deals = [state]
        if len(attacker.standing.cards) > 1:
            deals = [_with_hand(state, attacker, view.imagine(rng).state) for _ in range(_DEALS)]
        dodging = fmean(lookahead.after_dodge(deal, attacker.name, to) for deal in deals)
        taken = reactions.threat_of(state, strike, positioning.prices).at(strike.aim is None)
        return dodging - (lookahead.outlook(state) - taken)

    def _press(self, positioning: Positioning, dodger: Figure) -> Cell | None:
        state, me = positioning.state, positioning.figure
        looks, lookahead = (
            reactions.presses(positioning, dodger),
            Lookahead(state, me, positioning.prices),
        )

        def worth(at: Cell | None) -> float:
            if at is None:
                return lookahead.outlook(state) + _FIRST_LOOK * looks[at]
            return lookahead.after_press(state, me.name, dodger.name, at) + _FIRST_LOOK * looks[at]

        return max(nlargest(_PRESSES, looks, key=looks.__getitem__), key=worth)


def _with_hand(state: State, figure: Figure, imagined: State) -> State:
    """Only this figure's cards are guessed. Odds serve better than a guess for the others'."""
    return replace(state, figures=state.figures | {figure.name: imagined.figures[figure.name]})


def _shortlist(plans: list[Plan]) -> list[Plan]:
    """The best moves, strikes and hold, without those that look just like a better one."""
    if not isinstance(plans[0].act, _LOOKED_INTO):
        return []
    if plans[0].target:  # a lookahead sees only one round, so putting a fight off would fool it
        plans = [plan for plan in plans if plan.target]
    unlike: dict[object, Plan] = {}
    for plan in plans:
        if isinstance(plan.act, _LOOKED_INTO) and plan.value > plans[0].value - _WITHIN:
            unlike.setdefault((plan.act, plan.target, round(plan.value, 2)), plan)
    staying = [plan for plan in unlike.values() if not plan.cell][:2]
    return (staying + [plan for plan in unlike.values() if plan.cell])[:_PLANS]
