"""Acts by which a figure sees to its own footing and gear."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import field

from skirmish.board import Cell
from skirmish.board.stencils import OVERHANG
from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.dice import D6, Purpose
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import Lying, State
from skirmish.model.weapons import Gear, Slot, Trait
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.glance import Glance
from skirmish.rules.allowances import spend, why_not_manoeuvre
from skirmish.rules.arms import arms_of
from skirmish.rules.litter import things_around
from skirmish.rules.referee import Referee

WORKS_FREE_ON = 5


class Handling(Act, frozen=True):
    """It comes to one event, which bots apply to see what the act is worth."""

    spends: ClassVar[e.Allowance | None] = e.Allowance.MANOEUVRE
    needs: ClassVar[int | None] = None  # on a d6, for an act that can fail

    def outcome(self, figure: Figure) -> e.Event:
        raise NotImplementedError

    def resolve(self, referee: Referee, figure: Figure) -> None:
        if self.spends:
            spend(referee, figure.name, self.spends)
        if not self.needs or referee.passes(D6, self.needs, Purpose.WORK_FREE, figure.name):
            referee.announce(self.outcome(figure))


class StandUp(Handling, frozen=True, tag="stand-up"):
    label = "Stand up"
    hint = "Get up, to move, dodge and fight freely again."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.hampered

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        return _manoeuvre_if(state, figure, figure.prone)

    def outcome(self, figure: Figure) -> e.Event:
        return e.StoodUp(figure.name)


class Untangle(Handling, frozen=True, tag="untangle"):
    label = "Work free"
    hint = f"It gets free on a d6 of {WORKS_FREE_ON} or more."
    needs = WORKS_FREE_ON

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.hampered

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        return _manoeuvre_if(state, figure, figure.tangled)

    def outcome(self, figure: Figure) -> e.Event:
        return e.Untangled(figure.name)


class PullFree(Handling, frozen=True, tag="pull-free"):
    label = "Pull the weapon free"
    hint = f"The weapon comes free on a d6 of {WORKS_FREE_ON} or more."
    needs = WORKS_FREE_ON

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.hampered

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        return _manoeuvre_if(state, figure, figure.stuck_in)

    def outcome(self, figure: Figure) -> e.Event:
        return e.Unstuck(figure.name)


class LetGo(Handling, frozen=True, tag="let-go"):
    label = "Let the weapon go"
    hint = "Leave it stuck in the enemy, to draw another. This costs nothing."
    spends = None

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.hampered

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        return None if figure.stuck_in else Refusal.NOTHING_TO_DO

    def outcome(self, figure: Figure) -> e.Event:
        return e.Lodged(figure.name)

    def is_rare(self, state: State, figure: Figure) -> bool:
        return not figure.stowed


class WrenchOut(Handling, frozen=True, tag="wrench-out"):
    """Anyone in contact may try for a weapon that was left in a victim, and so may the victim."""

    victim: FigureId = field(name="victim")
    gear: Gear = field(name="gear")

    label = "Wrench the {gear} out"
    hint = f"On a d6 of {WORKS_FREE_ON} or more, it comes out of {{victim}} and into the hand."
    needs = WORKS_FREE_ON

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_wrench

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        near = state.around(figure.at, OVERHANG + 1)
        return dict.fromkeys([cls(other.name, gear) for other in near for gear in other.lodged])

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        victim = state.figures.get(self.victim)
        if victim is None or victim.fate or self.gear not in victim.lodged:
            return Refusal.NOTHING_TO_DO
        refusal = why_not_touch(state, figure, victim.cells) or why_not_manoeuvre(state, figure)
        return refusal or _why_not_take_up(state, figure, self.gear)

    def outcome(self, figure: Figure) -> e.Event:
        return e.Wrenched(figure.name, self.victim, self.gear)

    def is_rare(self, state: State, figure: Figure) -> bool:
        return figure.held is not None


class ChangeGrip(Handling, frozen=True, tag="change-grip"):
    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.has_close_grip

    def wording(self, state: State, figure: Figure) -> tuple[str, str]:
        if figure.close_grip:
            return "Long grip", "Change the weapon's reach. Back to the full length."
        return "Close grip", "Change the weapon's reach. Shorten it to a sword's."

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if figure.stuck_in:
            return Refusal.WEAPON_STUCK
        return _manoeuvre_if(state, figure, arms_of(state, figure).has_close_grip)

    def outcome(self, figure: Figure) -> e.Event:
        return e.GripChanged(figure.name, close=not figure.close_grip)

    def is_rare(self, state: State, figure: Figure) -> bool:
        return True


class Ready(Handling, frozen=True, tag="ready"):
    gear: Gear = field(name="gear")

    label = "Draw the {gear}"
    hint = "Take it in hand, and stow the weapon held now."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.has_spare_weapon

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return map(cls, dict.fromkeys(figure.stowed))

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        stowed = self.gear in figure.stowed and self.gear != figure.held
        return _manoeuvre_if(state, figure, stowed) or _why_not_take_up(state, figure, self.gear)

    def outcome(self, figure: Figure) -> e.Event:
        return e.Readied(figure.name, self.gear)

    def is_rare(self, state: State, figure: Figure) -> bool:
        """An archer's sidearm is not."""
        return figure.held is not None and state.scenario.weapons[figure.held.name].strikes


class PickUp(Handling, frozen=True, tag="pick-up"):
    thing: Lying = field(name="thing")

    label = "Pick up the {thing}"
    hint = "Take it up from the ground."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.things_lie_about

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        board = state.board
        near = things_around(state, figure.cells[0], (OVERHANG + 1) * board.grid.SPREAD)
        touched = near and [thing for thing in near if board.gap(figure.cells, (thing.cell,)) <= 0]
        return map(cls, dict.fromkeys(touched)) if touched else ()

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if refusal := why_not_touch(state, figure, (self.thing.cell,)):
            return refusal
        refusal = _manoeuvre_if(state, figure, self.thing in state.ground)
        return refusal or _why_not_take_up(state, figure, self.thing.gear)

    def outcome(self, figure: Figure) -> e.Event:
        return e.PickedUp(figure.name, self.thing)

    def is_rare(self, state: State, figure: Figure) -> bool:
        return figure.held is not None


def _manoeuvre_if(state: State, figure: Figure, called_for: object) -> Refusal | None:
    return why_not_manoeuvre(state, figure) if called_for else Refusal.NOTHING_TO_DO


def why_not_touch(state: State, figure: Figure, cells: tuple[Cell, ...]) -> Refusal | None:
    gap = state.board.gap(figure.cells, cells)
    if gap > 0:
        return Refusal.OUT_OF_RANGE
    return Refusal.NO_LINE if gap == 0 and not state.board.open_lines[figure.cells, cells] else None


def _why_not_take_up(state: State, figure: Figure, gear: Gear) -> Refusal | None:
    one_armed = arms_of(state, figure).one_armed
    if gear.slot is Slot.SHIELD:
        if figure.shield:
            return Refusal.NOTHING_TO_DO
        return Refusal.ARM_DISABLED if one_armed else None
    if figure.stuck_in:
        return Refusal.WEAPON_STUCK
    two_handed = Trait.TWO_HANDED in state.scenario.weapons[gear.name].traits
    return Refusal.ARM_DISABLED if two_handed and one_armed else None
