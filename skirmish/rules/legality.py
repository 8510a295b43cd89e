"""The one check of what a figure may do in its turn, for mouse, bot and replay alike."""

from collections.abc import Callable
from typing import Any

from skirmish.board import Cell, Size
from skirmish.model import options as o
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import Gear, Slot, Trait
from skirmish.rules.allowances import why_not_attack, why_not_manoeuvre, why_not_move, why_rooted
from skirmish.rules.arms import arms_of
from skirmish.rules.movement import can_break_out, can_get_inside, can_walk, free_places
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import enemies_inside, holders, holds_at_bay, why_not_strike

HOLD, MOVE, CHANGE_GRIP = o.Hold(), o.Move(), o.ChangeGrip()


def why_not(state: State, figure: Figure, act: o.Act) -> Refusal | None:
    """Why the figure could not do this if it were its turn; None if it could."""
    return _CHECKS[type(act)](state, figure, act)


def acts(state: State, figure: Figure) -> tuple[o.Act, ...]:
    """All that it may do. Holding is always among them, and comes last."""
    thinkable = _thinkable(state, figure)
    return (*[act for act in thinkable if not _CHECKS[type(act)](state, figure, act)], HOLD)


def why_not_stand_at(state: State, figure: Figure, at: Cell) -> Refusal:
    """Why a place is not among those offered."""
    if state.board.cost(at, figure.base) is None:
        return Refusal.IMPASSABLE
    return Refusal.UNREACHABLE if any(free_places(state, figure, [at])) else Refusal.OCCUPIED


def _thinkable(state: State, figure: Figure) -> list[o.Act]:
    """Every legal act but holding, among few enough others to check them all."""
    foes = foes_near(state, figure)
    acts: list[o.Act] = [*[o.Strike(foe.name) for foe in foes], MOVE] if foes else [MOVE]
    for holder in holders(state, figure) if foes else ():
        acts += o.CloseIn(holder.name), o.AttackWeapon(holder.name)
    if figure.stuck_in:
        acts += o.PullFree(), o.LetGo()
    if why_not_manoeuvre(state, figure):
        return acts
    if foes:
        acts.append(o.BreakAway())
    if figure.helpless:
        acts += o.StandUp(), o.Untangle()
    if arms_of(state, figure).has_close_grip:
        acts.append(CHANGE_GRIP)
    if figure.stowed:
        acts += map(o.Ready, dict.fromkeys(figure.stowed))
    if state.ground:
        in_contact = state.board.rings[figure.cells, Size.MEDIUM, (-1, 0)]
        acts += map(o.PickUp, dict.fromkeys([t for t in state.ground if t.cell in in_contact]))
    return acts


def _move(state: State, figure: Figure, act: o.Move) -> Refusal | None:
    if refusal := why_not_move(state, figure):
        return refusal
    if foes_near(state, figure) and enemies_inside(state, figure):
        return Refusal.ENEMY_INSIDE
    return None if can_walk(state, figure) else Refusal.NO_ROOM


def _strike(state: State, figure: Figure, act: o.Strike) -> Refusal | None:
    if (foe := state.figures.get(act.target)) is None:
        return Refusal.NOT_AN_ENEMY
    return why_not_attack(state, figure, foe) or why_not_strike(state, figure, foe)


def _attack_weapon(state: State, figure: Figure, act: o.AttackWeapon) -> Refusal | None:
    if (foe := state.figures.get(act.target)) is None:
        return Refusal.NOT_AN_ENEMY
    if refusal := why_not_attack(state, figure, foe):
        return refusal
    if not holds_at_bay(state, foe, figure):
        return Refusal.NOT_AT_BAY
    return None if foe.held and not foe.stuck_in else Refusal.NOTHING_TO_DO


def _close_in(state: State, figure: Figure, act: o.CloseIn) -> Refusal | None:
    foe = state.figures.get(act.target)
    if foe is None or not figure.opposes(foe):
        return Refusal.NOT_AN_ENEMY
    if not holds_at_bay(state, foe, figure):
        return Refusal.NOT_AT_BAY
    if refusal := why_not_manoeuvre(state, figure) or why_rooted(figure):
        return refusal
    return None if can_get_inside(state, figure, foe) else Refusal.NO_ROOM


def _break_away(state: State, figure: Figure, act: o.BreakAway) -> Refusal | None:
    if not enemies_inside(state, figure):
        return Refusal.NOBODY_INSIDE
    if refusal := why_not_manoeuvre(state, figure) or why_not_move(state, figure):
        return refusal
    return None if can_break_out(state, figure) else Refusal.NO_ROOM


def _manoeuvre_if(state: State, figure: Figure, called_for: object) -> Refusal | None:
    return why_not_manoeuvre(state, figure) if called_for else Refusal.NOTHING_TO_DO


def _why_not_take_up(state: State, figure: Figure, gear: Gear) -> Refusal | None:
    if gear.slot is Slot.SHIELD:
        if figure.shield:
            return Refusal.NOTHING_TO_DO
        return Refusal.ARM_DISABLED if arms_of(state, figure).one_armed else None
    if figure.stuck_in:
        return Refusal.WEAPON_STUCK
    two_handed = Trait.TWO_HANDED in state.scenario.weapons[gear.name].traits
    return Refusal.ARM_DISABLED if two_handed and arms_of(state, figure).one_armed else None


def _ready(state: State, figure: Figure, act: o.Ready) -> Refusal | None:
    stowed = act.gear in figure.stowed and act.gear != figure.held
    return _manoeuvre_if(state, figure, stowed) or _why_not_take_up(state, figure, act.gear)


def _change_grip(state: State, figure: Figure, act: o.ChangeGrip) -> Refusal | None:
    if figure.stuck_in:
        return Refusal.WEAPON_STUCK
    return _manoeuvre_if(state, figure, arms_of(state, figure).has_close_grip)


def _pick_up(state: State, figure: Figure, act: o.PickUp) -> Refusal | None:
    board, there = state.board, (act.thing.cell,)
    gap = board.gap(figure.cells, there)
    if gap > 0:
        return Refusal.OUT_OF_RANGE
    if gap == 0 and not board.open_lines[figure.cells, there]:
        return Refusal.NO_LINE
    refusal = _manoeuvre_if(state, figure, act.thing in state.ground)
    return refusal or _why_not_take_up(state, figure, act.thing.gear)


_CHECKS: dict[type, Callable[[State, Figure, Any], Refusal | None]] = {
    o.Hold: lambda state, figure, act: None,
    o.Move: _move,
    o.Strike: _strike,
    o.AttackWeapon: _attack_weapon,
    o.CloseIn: _close_in,
    o.BreakAway: _break_away,
    o.StandUp: lambda state, figure, act: _manoeuvre_if(state, figure, figure.prone),
    o.Ready: _ready,
    o.ChangeGrip: _change_grip,
    o.PickUp: _pick_up,
    o.PullFree: lambda state, figure, act: _manoeuvre_if(state, figure, figure.stuck_in),
    o.Untangle: lambda state, figure, act: _manoeuvre_if(state, figure, figure.tangled),
    o.LetGo: lambda state, figure, act: None if figure.stuck_in else Refusal.NOTHING_TO_DO,
}
