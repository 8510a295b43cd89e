"""Standing orders: the small questions that a human leaves to the computer."""

from msgspec import Struct

from skirmish.model.decisions import Decision, Kind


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
