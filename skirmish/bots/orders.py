"""Standing orders: the small questions that a human leaves to the computer."""

from collections.abc import Sequence

from msgspec import Struct

from skirmish.bots import reactions
from skirmish.bots.bluffs import Bluff
from skirmish.bots.exchanges import CurrentStrike, strike_in
from skirmish.bots.leading import good_trade
from skirmish.bots.normal import NormalBot
from skirmish.bots.plans import best_of
from skirmish.bots.prices import prices_for
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.events import EffectPicked, Opposed
from skirmish.model.figure import Figure
from skirmish.model.options import CombatEffect, Option, Pick
from skirmish.model.state import State
from skirmish.rules.acts import HOLD, ChangeGrip, Ready, Shoot, Strike, Trade
from skirmish.rules.ranges import foes_near
from skirmish.rules.systems import melee_of

_TEMPTING_COUNTER = -0.25  # in blows, against a block: a player is asked about any that is better


class Orders(Struct, frozen=True, kw_only=True):
    """Each that is on is answered as `normal` would, but motions and defences by exact odds."""

    open_aims: bool = False  # those that lie face up
    open_defences: bool = False  # against those, where one guard is plainly the best
    foregone: bool = False  # answers that come to the same, and turns with nothing left to do
    nudges: bool = False
    motions: bool = False
    presses: bool = False
    dodge_cells: bool = False
    defences: bool = False

    def cover(self, view: View, decision: Decision) -> bool:
        """Whether the computer answers this for the player whose view it is."""
        match decision.kind:
            case Kind.ACT:
                return self.foregone and _is_spent(view.state, decision)
            case Kind.AIM:
                bluffs = melee_of(view.state.scenario.rules).hides_aims
                return self.open_aims and bluffs and not decision.secret
            case Kind.COUNTER_AIM:
                return self.open_aims or self.defences
            case Kind.DEFENCE:
                return self.defences or (self.open_defences and _is_plain_defence(view, decision))
            case Kind.FOLLOW_UP:
                return self.foregone and _has_one_target(view.state, decision)
            case Kind.EFFECT:
                return self.foregone and _picks_come_to_the_same(view, decision)
            case Kind.NUDGE:
                return self.nudges
            case Kind.MOTION | Kind.FREE_MOTION:
                return self.motions
            case Kind.PRESS:
                return self.presses
            case Kind.DODGE:
                return self.dodge_cells
        return False


NO_ORDERS = Orders()


class Deputy(NormalBot):
    """Carries out standing orders. It never spends a human's attack on a dodge or a counter."""

    follows_habits = False

    def choose(self, view: View, decision: Decision) -> Option:
        if decision.kind is Kind.ACT:
            return HOLD
        if decision.kind in (Kind.MOTION, Kind.FREE_MOTION):
            # The blow whose odds the player was shown. `normal` goes by estimates, which are far
            # cheaper, and weighs a kill and a stuck point as well as the damage.
            prospects = view.prospects()
            return max(prospects, key=lambda use: prospects[use].balance)
        table = view.strike_table() if decision.kind is Kind.DEFENCE else None
        if table is None:
            return super().choose(view, decision)
        # Use the exact table that the screen shows. The matchups hold a rounded one.
        strike = strike_in(view, prices_for(view.state))
        bluff = Bluff(table, strike.attacker.health, strike.defender.health)
        return self._guard(view, decision, strike._replace(bluff=bluff))

    def is_tempted(self, view: View, decision: Decision, strike: CurrentStrike) -> bool:
        """Whether `normal` would dodge here, or a counter comes near to a block."""
        prices = prices_for(view.state)
        counter = reactions.savings(view.state, strike, decision, prices).get(reactions.COUNTER)
        if counter is not None and counter > _TEMPTING_COUNTER:
            return True
        return bool(reactions.worth_making(self._savings(view, decision, strike, prices)))


def _is_spent(state: State, decision: Decision) -> bool:
    """Whether the figure has nothing left to do, apart from throws and trades that gain nothing.

    One that has moved and has no enemy near could still change its weapon or grip, but it may do
    that before it moves.
    """
    figure = state.figures[decision.figure]
    asides = [option for option in decision.options if isinstance(option, Shoot | Trade)]
    others = [option for option in decision.options if option != HOLD and option not in asides]
    if others:
        if not all(isinstance(option, ChangeGrip | Ready) for option in others):
            return False
        if not (figure.turn.moved and figure.held) or foes_near(state, figure):
            return False
    return not asides or _are_pointless(state, figure, asides)


def _are_pointless(state: State, figure: Figure, acts: Sequence[Shoot | Trade]) -> bool:
    """A shot never is, however poor, unless it leaves the figure without that weapon."""
    prices, throws = prices_for(state), [act for act in acts if isinstance(act, Shoot)]
    if throws and (prices.form(figure).shoots or best_of(state, figure, throws, prices) != HOLD):
        return False
    return good_trade(state, figure, acts, prices) is None


def _has_one_target(state: State, decision: Decision) -> bool:
    """Having closed in, a figure could gain by waiting only if it might strike somebody else."""
    figure = state.figures[decision.figure]
    others = [foe for foe in foes_near(state, figure) if foe.name != decision.other]
    return all(Strike(foe.name).why_not(state, figure) for foe in others)


def _is_plain_defence(view: View, decision: Decision) -> bool:
    """Whether the aim is face up, nothing else tempts, and the best guard is the safest."""
    state = view.state
    if not melee_of(state.scenario.rules).hides_aims:
        return False
    under_way = view.strike_under_way()
    if under_way is None or under_way.aim is None:
        return False
    deputy, strike = Deputy(0), strike_in(view, prices_for(state))
    if deputy.is_tempted(view, decision, strike):
        return False
    guard = strike.bluff.best_reply(under_way.aim, decision.options)
    if not under_way._replace(defence=guard).odds().falls:
        return True
    falls = {each: under_way._replace(defence=each).odds().falls for each in decision.options}
    return falls[deputy.choose(view, decision)] == min(falls.values())


def _picks_come_to_the_same(view: View, decision: Decision) -> bool:
    """Whether every effect on offer will be picked anyway, or the foe is sure to be put out."""
    left = 0
    for event in view.action:
        left = (
            event.earned if isinstance(event, Opposed) else left - isinstance(event, EffectPicked)
        )
    if left >= len(decision.options) and Pick(CombatEffect.HEAVY_BLOW) not in decision.options:
        return True
    foe = view.state.figures[decision.other or decision.figure]
    return any(list(odds.of(foe.name).damage) == [foe.health] for odds in view.prospects().values())
