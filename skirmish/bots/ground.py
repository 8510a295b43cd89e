"""What the ground does for a figure: height, a chasm at its back, and its place in a line."""

from msgspec.structs import replace

from skirmish.board import Board, Cell
from skirmish.bots.prices import EDGE, Prices
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.attack import edge
from skirmish.rules.movement import drop_places
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.systems import melee_of

_PUSHED = 0.06  # the chance in a round that a figure which could be pushed to its death is


def edge_of_place(state: State, attacker: Figure, defender: Figure, prices: Prices) -> int:
    """The edge that their forms leave out, since it hangs on where they stand or on a move."""
    mine, theirs = prices.form(attacker), prices.form(defender)
    if state.board.is_flat and not (mine.edge_varies or theirs.edge_varies):
        return 0
    return total(edge(state, attacker, defender)) - mine.edge_dealt - theirs.edge_taken


def would_wade(state: State, figure: Figure, at: Cell) -> bool:
    """Whether the ground there would hinder its blows."""
    return state.board.terrain(at).unstable and Power.SURE_FOOTING not in figure.powers


def has_brinks(state: State) -> bool:
    """Whether anyone could be pushed to its death. Only a melee of called shots pushes."""
    return melee_of(state.scenario.rules).calls_shots and state.board.kept(_is_deadly)


def _is_deadly(board: Board) -> bool:
    return any(terrain.deadly for terrain in board.terrains)


def is_a_drop(state: State, victim: Figure, at: Cell) -> bool:
    """Of a place that it could be pushed to."""
    return state.board.cost(at, victim.base) is None


def is_on_the_brink(state: State, victim: Figure, foe: Figure) -> bool:
    return any(is_a_drop(state, victim, at) for at in drop_places(state, victim, foe))


def footing(
    state: State, me: Figure, at: Cell, foe: Figure, prices: Prices
) -> tuple[float, float, float]:
    """Against one foe from there: factors for its blows and for the foe's, and a sum for brinks."""
    there = standing_at(state, me, at)
    if at != me.at:
        there = replace(there, turn=replace(me.turn, moved=True))
    dealt = max(0.2, 1 + EDGE * edge_of_place(state, there, foe, prices))
    taken = max(0.2, 1 + EDGE * edge_of_place(state, foe, there, prices))
    brinks = 0.0
    if has_brinks(state) and gap(state, there, foe) <= 1:
        brinks += _PUSHED * prices.form(foe).worth * is_on_the_brink(state, foe, there)
        brinks -= _PUSHED * prices.form(me).worth * is_on_the_brink(state, there, foe)
    return dealt, taken, brinks
