"""A march, step by step.

Every step brings a figure nearer to its place, so none goes to and fro. Friends walk through each
other, so a column is held up only by a row of them that is longer than a move. Then two change
places, and the one in front goes on.
"""

from collections.abc import Iterable
from math import dist

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.doors import door_ahead
from skirmish.bots.prices import spell_range
from skirmish.match.orders.formation import distances_to
from skirmish.match.orders.kinds import FigureOrders, March
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import OpenDoor
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.movement import walk
from skirmish.rules.objectives import at_exit
from skirmish.rules.ranges import foes_near, standing_at, why_out_of_reach
from skirmish.rules.reach import enemies_inside
from skirmish.rules.sight import is_engaged, why_out_of_sight

Party = dict[FigureId, March]


def party_of(orders: FigureOrders, march: March) -> Party:
    return {
        name: order
        for name, order in orders.items()
        if isinstance(order, March) and order.is_with(march)
    }


def enemy_near(state: State, figures: Iterable[Figure]) -> Figure | None:
    """The nearest that could move and strike one of these friends, as the crow flies, or that
    could shoot or cast at one from where it stands."""
    figures, gap = list(figures), state.board.gap
    near = {}
    for foe in state.enemies(figures[0]) if figures else ():
        cells = min(gap(foe.cells, figure.cells) for figure in figures)
        span = move_allowance(foe) + max(arms_of(state, foe).weapons_at, default=0)
        if cells <= span or has_under_fire(state, foe, figures):
            near[foe.name] = cells
    return state.figures[min(near, key=near.__getitem__)] if near else None


def has_under_fire(state: State, foe: Figure, figures: Iterable[Figure]) -> bool:
    missile = arms_of(state, foe).missile
    reach = max(missile.range if missile else 0, spell_range(state.scenario.spells, foe))
    seen = reach and any(not why_out_of_sight(state, foe, figure, reach) for figure in figures)
    return bool(seen) and not is_engaged(state, foe)


def enemy_in_range(state: State, figure: Figure) -> Figure | None:
    """One that it could strike, or be struck by, without a move."""
    for foe in foes_near(state, figure):
        if not (why_out_of_reach(state, figure, foe) and why_out_of_reach(state, foe, figure)):
            return foe
    return None


def next_step(state: State, figure: Figure, party: Party) -> Cell | None:
    """Where its next move should end, or None if no move brings it nearer to its place.

    It keeps to the pace of the party's slowest, unless it could then get nowhere.
    """
    place = party[figure.name].place
    if figure.at == place or figure.helpless or enemies_inside(state, figure):
        return None
    left, way = distances_to(state.board, place, figure.base), walk(state, figure)
    claimed, footprint = _declared_cells(state, figure), state.board.grid.footprint
    leaves = at_exit(state, standing_at(state, figure, place))
    nearer = [
        at
        for at in way.ends
        if left(at) < left(figure.at)
        and claimed.isdisjoint(footprint(at, figure.base))
        and (leaves or not at_exit(state, standing_at(state, figure, at)))
    ]
    pace, cost = min(state.figures[name].character.move for name in party), way.routes.cost
    return min(nearer, key=lambda at: (cost[at] > pace, left(at), dist(at, place)), default=None)


def door_to_open(state: State, figure: Figure, party: Party) -> OpenDoor | None:
    return door_ahead(
        state, figure, distances_to(state.board, party[figure.name].place, figure.base)
    )


def can_go_on(state: State, figure: Figure, party: Party) -> bool:
    return bool(next_step(state, figure, party) or door_to_open(state, figure, party))


def _declared_cells(state: State, figure: Figure) -> set[Cell]:
    """Those that its friends have declared a move to, and have yet to reach."""
    return {
        cell
        for friend in map(state.figures.__getitem__, state.waiting)
        if friend.team == figure.team and friend.name != figure.name
        if (intent := friend.turn.intent) and intent.cell
        for cell in state.board.grid.footprint(intent.cell, friend.base)
    }


def unjammed(state: State, party: Party) -> Party | None:
    """The party, with places exchanged if none could walk on otherwise. None if it is done."""
    figures = [state.figures[name] for name in party]
    while not any(can_go_on(state, figure, party) for figure in figures):
        changed = (exchanged(state, figure, party) for figure in figures)
        if (better := next(filter(None, changed), None)) is None:
            return None
        party = better
    return party


def exchanged(state: State, figure: Figure, party: Party) -> Party | None:
    """The party after the figure has changed places with another, if that shortens the longer way.

    The longest ways only ever get shorter, so exchanges come to an end.
    """

    def way(walker: Figure, owner: Figure) -> int:
        return distances_to(state.board, party[owner.name].place, walker.base)(walker.at)

    own = way(figure, figure)
    others = [state.figures[name] for name in party if name != figure.name] if own else []
    alike = [other for other in others if len(other.cells) == len(figure.cells)]
    longer = {other.name: max(way(figure, other), way(other, figure)) for other in alike}
    name = min(longer, key=longer.__getitem__, default=None)
    if name is None or longer[name] >= own:
        return None
    mine, theirs = party[figure.name], party[name]
    return party | {
        figure.name: replace(mine, place=theirs.place),
        name: replace(theirs, place=mine.place),
    }
