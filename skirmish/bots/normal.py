"""`normal`: takes the choice that looks best now, and plays the zone bluff at its equilibrium."""

from skirmish.board import Cell
from skirmish.bots import exchanges, reactions
from skirmish.bots.bot import luck
from skirmish.bots.footwork import Footwork
from skirmish.bots.plans import Plan, Planner, best_place, having_paid
from skirmish.bots.prices import Prices, prices_for
from skirmish.bots.style import NORMAL, Style
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Answered
from skirmish.model.state import State
from skirmish.rules.legality import HOLD, MOVE, acts


class NormalBot:
    style: Style = NORMAL

    def __init__(self, seed: int) -> None:
        self._seed = seed
        # A move is two questions. The plan for the first spares working it out for the second.
        self._planned: tuple[State, Plan] | None = None

    def choose(self, view: View, decision: Decision) -> o.Option:
        prices = prices_for(view.state.scenario)
        match decision.kind:
            case Kind.ACT:
                return self._act(view, decision, prices)
            case Kind.INTENT:
                return self._intent(view.state, decision, prices)
            case Kind.WHERE | Kind.INSIDE:
                return o.Go(self._where(view, decision, prices))
            case Kind.FOLLOW_UP:
                return self._follow_up(view.state, decision, prices)
            case Kind.MOTION | Kind.FREE_MOTION:
                return exchanges.motion(view, decision, prices)
            case Kind.AIM | Kind.COUNTER_AIM:
                return self._aim(view, decision, prices)
            case Kind.DEFENCE:
                return self._defence(view, decision, prices)
            case Kind.NUDGE | Kind.EFFECT:
                return exchanges.by_odds(view, decision)
            case Kind.DODGE | Kind.PRESS | Kind.PUSH:
                return self._step(view.state, decision, prices)

    def _footwork(self, state: State, decision: Decision, prices: Prices) -> Footwork:
        return Footwork(state, state.figures[decision.figure], prices, self.style)

    def _plan(self, view: View, decision: Decision, prices: Prices) -> Plan:
        """For the turn of the decision's figure. It hangs on the state alone."""
        footwork = self._footwork(view.state, decision, prices)
        options = decision.options
        if decision.kind is not Kind.ACT:
            options = acts(view.state, footwork.figure)
        return Planner(footwork).plans(options)[0]

    def _act(self, view: View, decision: Decision, prices: Prices) -> o.Option:
        plan = self._plan(view, decision, prices)
        self._planned = view.state, plan
        return plan.act

    def _where(self, view: View, decision: Decision, prices: Prices) -> Cell:
        state, places = view.state, _places(decision)
        footwork_me = state.figures[decision.figure]
        asked = [event for event in view.action if isinstance(event, Answered)]
        if asked and asked[-1].kind is Kind.ACT and asked[-1].option == MOVE:
            known = self._planned and self._planned[0] == state and self._planned[1]
            plan = known or self._plan(view, decision, prices)
            if plan.act == MOVE and plan.cell:
                return plan.cell
            footwork_me = having_paid(state, footwork_me)
        return best_place(self._footwork(state, decision, prices).appraise(footwork_me, places))

    def _intent(self, state: State, decision: Decision, prices: Prices) -> o.Option:
        """A target allows any move and manoeuvre, so it is never worse than the other intents."""
        footwork = self._footwork(state, decision, prices)
        plans = Planner(footwork).plans(acts(state, footwork.figure))
        quarry = footwork.errand.quarry
        if quarry is None:
            return MOVE if plans[0].act == MOVE else HOLD
        return o.Target(next((plan.target for plan in plans if plan.target), quarry.name))

    def _follow_up(self, state: State, decision: Decision, prices: Prices) -> o.Option:
        """Declining would only let the foe strike first."""
        return next(option for option in decision.options if isinstance(option, o.Strike))

    def _aim(self, view: View, decision: Decision, prices: Prices) -> o.Option:
        strike = exchanges.strike_in(view, prices)
        if decision.kind is Kind.COUNTER_AIM:
            return exchanges.by_odds(view, decision)
        return exchanges.aim(strike, decision, luck(self._seed, view))

    def _defence(self, view: View, decision: Decision, prices: Prices) -> o.Option:
        strike = exchanges.strike_in(view, prices)
        if view.state.scenario.rules.melee == "cards":
            costly = reactions.costly_defence(view.state, strike, decision, prices, self.style)
            if costly:
                return costly
        return exchanges.free_defence(strike, decision, luck(self._seed, view))

    def _step(self, state: State, decision: Decision, prices: Prices) -> o.Option:
        footwork, places = self._footwork(state, decision, prices), _places(decision)
        me, other = footwork.figure, state.figures[decision.other or ""]
        if decision.kind is Kind.DODGE:
            return o.Go(reactions.dodge_cell(footwork, other, places))
        if decision.kind is Kind.PRESS:
            cell = reactions.press_cell(footwork, other, places)
            return o.Go(cell) if cell else o.Decline()

        def after_push(at: Cell) -> float:
            after = Footwork(placed(state, {other.name: at}), me, prices, self.style)
            return after.appraise(me, [me.at], victims=())[me.at].value

        return o.Go(max(places, key=after_push))


def _places(decision: Decision) -> list[Cell]:
    return [option.cell for option in decision.options if isinstance(option, o.Go)]
