"""Standing orders: the small questions that a human leaves to the computer."""

from msgspec import Struct

from skirmish.bots.bluffs import Bluff
from skirmish.bots.exchanges import strike_in
from skirmish.bots.normal import NormalBot
from skirmish.bots.prices import prices_for
from skirmish.engine.view import View
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Option


class Orders(Struct, frozen=True, kw_only=True):
    """Each order that is on is answered as `normal` would. Defences get their best mix."""

    nudges: bool = False
    motions: bool = False
    presses: bool = False
    dodge_cells: bool = False
    defences: bool = False

    def cover(self, decision: Decision) -> bool:
        match decision.kind:
            case Kind.NUDGE:
                return self.nudges
            case Kind.MOTION | Kind.FREE_MOTION:
                return self.motions
            case Kind.PRESS:
                return self.presses
            case Kind.DODGE:
                return self.dodge_cells
            case Kind.DEFENCE | Kind.COUNTER_AIM:
                return self.defences
        return False


NO_ORDERS = Orders()


class Deputy(NormalBot):
    """Carries out standing orders. It never spends a human's attack on a dodge or a counter."""

    def choose(self, view: View, decision: Decision) -> Option:
        table = view.strike_table() if decision.kind is Kind.DEFENCE else None
        if table is None:
            return super().choose(view, decision)
        # Use the exact table that the screen shows. The matchups hold a rounded one.
        strike = strike_in(view, prices_for(view.state))
        bluff = Bluff(table, strike.attacker.health, strike.defender.health)
        return self._guard(view, decision, strike._replace(bluff=bluff))
