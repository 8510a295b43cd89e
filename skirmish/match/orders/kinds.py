"""What a figure can be ordered to do."""

from msgspec import Struct

from skirmish.board import Cell
from skirmish.model.references import FigureId


class Wait(Struct, frozen=True, tag="wait"):
    """Hold until this round ends."""

    round: int


class March(Struct, frozen=True, tag="march"):
    """Walk to a place. Figures that were ordered together are a party, and stop together."""

    place: Cell
    start: Cell
    party: FigureId  # its first figure, with `goal` and `round`, tells it from other parties
    goal: Cell  # where the middle of the party is going
    round: int
    wary: bool  # whether an enemy coming near stops it; not if one was near from the start

    def is_with(self, other: "March") -> bool:
        return (self.party, self.goal, self.round) == (other.party, other.goal, other.round)


class Assault(Struct, frozen=True, tag="assault"):
    """Go for one enemy until it has left the board."""

    target: FigureId


class Delegate(Struct, frozen=True, tag="delegate"):
    """Leave everything to the computer."""

    whole_side: bool = False  # whether figures that enter later are the computer's too


FigureOrder = Wait | March | Assault | Delegate
FigureOrders = dict[FigureId, FigureOrder]  # of one side; copy it before changing it
