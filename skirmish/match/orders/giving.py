"""Orders as a player gives them: to several figures at once. Each raises RefusedError."""

from collections.abc import Collection

from skirmish import words
from skirmish.board import Cell
from skirmish.match.orders.formation import formation
from skirmish.match.orders.kinds import Assault, Delegate, FigureOrders, March, Wait
from skirmish.match.orders.marching import enemy_near
from skirmish.model.decisions import Decision, Kind, Refusal, RefusedError
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

TURNS = (Kind.ACT, Kind.INTENT)


def figures_of(state: State, side: str | None) -> list[FigureId]:
    return [figure.name for figure in state.on_board() if figure.side == side]


def hold_all(state: State, decision: Decision, standing: FigureOrders) -> FigureOrders:
    """For those of the asked side that have no order. An intent already declared is kept to."""
    if decision.kind not in TURNS:
        raise RefusedError("Answer this first: it is no figure's turn.")
    declaring = decision.kind is Kind.INTENT
    return {
        name: Wait(state.round)
        for name in figures_of(state, decision.side)
        if name in state.waiting and name not in standing
        if not (declaring and state.figures[name].turn.intent)
    }


def march(
    state: State, names: Collection[FigureId], goal: Cell, standing: FigureOrders
) -> FigureOrders:
    """They keep clear of the places that other figures are marching to."""
    party, board = _chosen(state, names), state.board
    if not board.contains(goal) or board.terrain(goal).cost is None:
        raise RefusedError(words.refusal(Refusal.IMPASSABLE), Refusal.IMPASSABLE)
    reserved = [
        cell
        for name, order in standing.items()
        if isinstance(order, March) and name not in names
        for cell in board.grid.footprint(order.place, state.figures[name].base)
    ]
    places = formation(state, party, goal, reserved)
    if not places:
        raise RefusedError("No way leads there.", Refusal.UNREACHABLE)
    if all(places[figure.name] == figure.at for figure in party):
        raise RefusedError("They are there already." if party[1:] else "It is there already.")
    wary = enemy_near(state, party) is None
    return {
        figure.name: March(places[figure.name], figure.at, party[0].name, goal, state.round, wary)
        for figure in party
    }


def attack(state: State, names: Collection[FigureId], target: FigureId) -> FigureOrders:
    party = _chosen(state, names)
    if not party[0].opposes(state.figures[target]):
        raise RefusedError(words.refusal(Refusal.NOT_AN_ENEMY), Refusal.NOT_AN_ENEMY)
    return {figure.name: Assault(target) for figure in party}


def delegate(state: State, names: Collection[FigureId]) -> FigureOrders:
    party = _chosen(state, names)
    whole_side = len(party) == len(figures_of(state, party[0].side))
    return {figure.name: Delegate(whole_side) for figure in party}


def _chosen(state: State, names: Collection[FigureId]) -> list[Figure]:
    party = [figure for figure in state.on_board() if figure.name in names]
    if not party:
        raise RefusedError("Select a figure first.")
    return party
