"""`normal`: takes the choice that looks best now, bluffs soundly, and punishes strong habits."""

from collections.abc import Sequence

from skirmish.board import Cell
from skirmish.bots import exchanges, habits, reactions, reading
from skirmish.bots.bot import luck
from skirmish.bots.exchanges import CurrentStrike
from skirmish.bots.fire import is_under_fire, shooters
from skirmish.bots.ground import is_a_drop
from skirmish.bots.leading import good_trade
from skirmish.bots.plans import Plan, Planner, best_places, obvious_plan
from skirmish.bots.positioning import Positioning
from skirmish.bots.prices import Prices, prices_for
from skirmish.bots.temperament import NORMAL
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import Answered
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.acts import HOLD, MOVE, Strike, legal_acts
from skirmish.rules.hands import having_paid
from skirmish.rules.systems import melee_of

_COUNTER_MARGIN = 0.2  # how much a counter must save, as a share of the blow that it lets in


class NormalBot:
    temperament = NORMAL
    follows_habits = True  # those of its figures. One that answers for a person does not

    def __init__(self, seed: int) -> None:
        self._seed = seed
        # A move is two questions. The plan for the first spares working it out for the second.
        self._planned: tuple[State, Plan] | None = None

    def choose(self, view: View, decision: Decision) -> o.Option:
        chosen = self._answer(view, decision)
        habit = view.state.figures[decision.figure].character.habit
        if habit and self.follows_habits:
            return habits.by_habit(view, decision, habit, chosen, luck(self._seed + 1, view))
        return chosen

    def _answer(self, view: View, decision: Decision) -> o.Option:
        state, prices = view.state, prices_for(view.state)
        figure = state.figures[decision.figure]
        match decision.kind:
            case Kind.ACT:
                self._planned = state, self._plan(view, figure, decision.options, prices)
                return self._planned[1].act
            case Kind.INTENT:
                return _intent(Positioning(state, figure, prices, self.temperament))
            case Kind.WHERE | Kind.INSIDE:
                return o.Go(self._where(view, decision, prices))
            case Kind.FOLLOW_UP:  # declining would only let the foe strike first
                return Strike(decision.other or "")
            case Kind.MOTION | Kind.FREE_MOTION:
                return exchanges.motion(view, decision, prices)
            case Kind.AIM:
                return self._aim(view, decision, exchanges.strike_in(view, prices))
            case Kind.DEFENCE:
                return self._defence(view, decision, prices)
            case Kind.NUDGE:
                return exchanges.nudge(view, decision, prices)
            case Kind.COUNTER_AIM | Kind.EFFECT:
                return exchanges.by_odds(view, decision)
            case Kind.DODGE | Kind.PRESS | Kind.PUSH:
                return self._step(Positioning(state, figure, prices, self.temperament), decision)

    def _plan(
        self, view: View, figure: Figure, options: Sequence[o.Option], prices: Prices
    ) -> Plan:
        if Power.LEADS in figure.powers and (
            trade := good_trade(view.state, figure, options, prices)
        ):
            return Plan(0, trade)
        obvious = obvious_plan(view.state, figure, options, prices)
        if obvious:
            return obvious
        state, temperament = view.state, self.temperament
        plan = Planner(Positioning(state, figure, prices, temperament)).plans(options)[0]
        if plan.act == HOLD and MOVE in options and is_under_fire(state, figure, prices):
            # It may be queueing behind friends. Going for a shooter is better than being shot.
            hunting = Positioning(
                state, figure, prices, temperament, shooters(state, figure, prices)
            )
            return Planner(hunting).plans(options)[0]
        return plan

    def _where(self, view: View, decision: Decision, prices: Prices) -> Cell:
        state, me = view.state, view.state.figures[decision.figure]
        if has_chosen_to_move(view):
            if self._planned and self._planned[0] == state:
                plan = self._planned[1]
            else:
                plan = self._plan(view, me, legal_acts(state, me), prices)
            if plan.act == MOVE and plan.cell:
                return plan.cell
            me = having_paid(me)  # a human has chosen to move, and asks for a hint
        positioning = Positioning(state, state.figures[me.name], prices, self.temperament)
        return best_places(positioning.appraise(me, places_offered(decision)), me.at)[0]

    def _aim(self, view: View, decision: Decision, strike: CurrentStrike) -> o.Option:
        if decision.secret:
            aim = self._punishment(view, decision, strike)
            return aim or strike.bluff.hidden_aim(luck(self._seed, view))
        return strike.bluff.open_aim()

    def _defence(self, view: View, decision: Decision, prices: Prices) -> o.Option:
        if not melee_of(view.state.scenario.rules).hides_aims:
            return exchanges.by_odds(view, decision)  # who can riposte hangs on the whole board
        strike = exchanges.strike_in(view, prices)
        saved = self._savings(view, decision, strike, prices)
        return reactions.worth_making(saved) or self._free_defence(view, decision, strike)

    def _free_defence(self, view: View, decision: Decision, strike: CurrentStrike) -> o.Option:
        return self._punishment(view, decision, strike) or self._guard(view, decision, strike)

    def _punishment(self, view: View, decision: Decision, strike: CurrentStrike) -> o.Option | None:
        return reading.punishment(view, decision, strike.bluff, self.temperament, ~self._seed)

    def _savings(
        self, view: View, decision: Decision, strike: CurrentStrike, prices: Prices
    ) -> dict[o.Option, float]:
        """What a dodge and a counter would each gain over a block."""
        saved = reactions.savings(view.state, strike, decision, prices)
        if reactions.COUNTER in saved:
            taken = reactions.threat_of(view.state, strike, prices).undefended
            saved[reactions.COUNTER] -= _COUNTER_MARGIN * taken
        if reactions.DODGE in saved:
            saved[reactions.DODGE] += reactions.most_that_a_dodge_adds(view.state, strike, prices)
            saved[reactions.DODGE] -= self.temperament.dodge_margin
            if saved[reactions.DODGE] > 0:  # only then is the board worth a closer look
                positioning = Positioning(view.state, strike.defender, prices, self.temperament)
                saved[reactions.DODGE] -= reactions.cost_of_dodging(positioning, strike)
        return saved

    def _guard(self, view: View, decision: Decision, strike: CurrentStrike) -> o.Option:
        if strike.aim is None:
            return strike.bluff.blind_guard(luck(self._seed, view))
        return strike.bluff.best_reply(strike.aim, decision.options)

    def _step(self, positioning: Positioning, decision: Decision) -> o.Option:
        state, me = positioning.state, positioning.figure
        other = state.figures[decision.other or ""]
        if decision.kind is Kind.DODGE:
            return o.Go(reactions.dodge_cell(positioning, other, places_offered(decision)))
        if decision.kind is Kind.PRESS:
            cell = self._press(positioning, other)
            return o.Go(cell) if cell else o.Decline()

        if drops := [at for at in places_offered(decision) if is_a_drop(state, other, at)]:
            return o.Go(drops[0])

        def after_push(at: Cell) -> float:
            after = Positioning(
                placed(state, {other.name: at}), me, positioning.prices, self.temperament
            )
            return after.appraise(me, [me.at])[me.at].value

        return o.Go(max(places_offered(decision), key=after_push))

    def _press(self, positioning: Positioning, dodger: Figure) -> Cell | None:
        worths = reactions.presses(positioning, dodger)
        return max(worths, key=worths.__getitem__)


def has_chosen_to_move(view: View) -> bool:
    answers = [event for event in view.action if isinstance(event, Answered)]
    return bool(answers) and answers[-1].kind is Kind.ACT and answers[-1].option == MOVE


def _intent(positioning: Positioning) -> o.Option:
    """A target allows any move and manoeuvre, so it is never worse than the other intents."""
    plans = Planner(positioning).plans(legal_acts(positioning.state, positioning.figure))
    if (quarry := positioning.goals.quarry) is None:
        return MOVE if plans[0].act == MOVE else HOLD
    return o.Target(next((plan.target for plan in plans if plan.target), quarry.name))


def places_offered(decision: Decision) -> list[Cell]:
    return [option.cell for option in decision.options if isinstance(option, o.Go)]
