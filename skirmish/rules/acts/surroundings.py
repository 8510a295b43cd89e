"""Acts on things that the figure touches: doors and prizes."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import field

from skirmish.board import Cell, Size
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.references import PrizeName
from skirmish.model.state import State
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.glance import Glance
from skirmish.rules.acts.handling import why_not_touch
from skirmish.rules.allowances import spend, why_not_manoeuvre
from skirmish.rules.prizes import deliver, wants_prizes
from skirmish.rules.referee import Referee


class SwingDoor(Act, frozen=True):
    """`cell` is the first of the door's cells, so that a wide door is offered once."""

    cell: Cell = field(name="cell")

    spends = e.Allowance.MANOEUVRE
    opens: ClassVar[bool]

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.board_has_doors

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        board = state.board
        if not board.has_doors:
            return ()
        doors = [
            at for at in board.rings[figure.cells, Size.MEDIUM, (0,)] if board.terrain(at).door
        ]
        return map(cls, sorted({board.door_at(at)[0] for at in doors}))

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        board, door = state.board, state.board.terrain(self.cell)
        if not door.door or (door.cost is None) != self.opens:
            return Refusal.NOTHING_TO_DO
        cells = board.door_at(self.cell)
        if (
            board.gap(figure.cells, cells) > 0
            or abs(board.height_of(figure.cells) - board.height_of(cells)) > 1
        ):
            return Refusal.OUT_OF_RANGE
        if any(cell in state.occupied for cell in cells):
            return Refusal.OCCUPIED
        return why_not_manoeuvre(state, figure)

    def resolve(self, referee: Referee, figure: Figure) -> None:
        board = referee.state.board
        spend(referee, figure.name, e.Allowance.MANOEUVRE)
        swung = board.terrain(self.cell).swung()
        referee.announce(e.DoorSwung(figure.name, board.door_at(self.cell), swung))


class OpenDoor(SwingDoor, frozen=True, tag="open-door"):
    label = "Open the door"
    hint = "Figures, blows and shots can then pass through."
    opens = True


class ShutDoor(SwingDoor, frozen=True, tag="shut-door"):
    label = "Shut the door"
    hint = "It is a wall until somebody opens it."
    opens = False


class TakePrize(Act, frozen=True, tag="take-prize"):
    prize: PrizeName = field(name="prize")

    label = "Take {prize}"
    hint = "Carry it to the zone. A bearer that falls drops it."
    spends = e.Allowance.MANOEUVRE

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.prizes_lie_about

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return map(cls, state.prizes)

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if self.prize not in state.prizes or not wants_prizes(state, figure):
            return Refusal.NOTHING_TO_DO
        refusal = why_not_touch(state, figure, (state.prizes[self.prize],))
        return refusal or why_not_manoeuvre(state, figure)

    def resolve(self, referee: Referee, figure: Figure) -> None:
        spend(referee, figure.name, e.Allowance.MANOEUVRE)
        referee.announce(e.PrizeTaken(figure.name, self.prize))
        deliver(referee, figure.name)
