"""Before the first round: encounter distance and surprise."""

from collections.abc import Collection

from skirmish.board import Board, Cell, Size
from skirmish.board.paths import routes
from skirmish.model.dice import D20_AGAINST_D20, TWO_D6, Purpose
from skirmish.model.events import Ambushed, Deployed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, named, total
from skirmish.model.references import FigureId
from skirmish.model.scenario import Ambush
from skirmish.model.state import State
from skirmish.rules.referee import Referee

DISTANCE_BONUS = 4
_FARTHEST_MARCH = 100  # in move cost from the first figure; it bounds the search on a huge map


def roll_surprise(referee: Referee, ambush: Ambush) -> tuple[FigureId, ...]:
    """The figures that are surprised: all the ambushers' enemies, or none."""
    team = referee.state.scenario.side(ambush.by).team
    ambushers = [figure.character for figure in referee.state.on_board() if figure.team == team]
    victims = [figure.character for figure in referee.state.on_board() if figure.team != team]
    hiding = named((Cause.STEALTH, min(character.stealth for character in ambushers)))
    watching = named(
        (Cause.PERCEPTION, max(character.perception for character in victims)),
        (Cause.DISTRACTION, -ambush.distraction),
    )
    margin = referee.roll(D20_AGAINST_D20, Purpose.SURPRISE, None) + total(hiding) - total(watching)
    surprised = tuple(character.name for character in victims) if margin > 0 else ()
    referee.announce(Ambushed(ambush.by, hiding, watching, margin, surprised))
    return surprised


def roll_distance(referee: Referee) -> None:
    """The first side's team stays put. On a board too small for the roll, the gap is its most."""
    rolled = referee.roll(TWO_D6, Purpose.DISTANCE, None) + DISTANCE_BONUS
    state = referee.state
    staying = [f for f in state.on_board() if f.team == state.scenario.teams[0]]
    ground = routes(state.board, staying[0].at, Size.MEDIUM, _FARTHEST_MARCH).cost
    for distance in range(rolled, 0, -1):
        if places := _drawn_up(state, staying, ground, distance):
            referee.announce(Deployed(distance, places))
            return


def _drawn_up(
    state: State, staying: list[Figure], ground: Collection[Cell], distance: int
) -> dict[FigureId, Cell] | None:
    """Places for each other team: in a group, that far from the teams before it, near its start."""
    board, places = state.board, {}
    enemy_cells = {cell for figure in staying for cell in figure.cells}
    for team in state.scenario.teams[1:]:
        figures = [figure for figure in state.on_board() if figure.team == team]
        barred, front = _surroundings(board, enemy_cells, distance)
        posts = [cell for cell in ground if cell in front]
        if not posts:
            return None
        post = _by_nearness(posts, figures[0].at)[0]
        nearest_first = _by_nearness([cell for cell in ground if cell not in barred], post)
        for figure in figures:
            at = _first_fit(board, figure.base, nearest_first, barred)
            if at is None:
                return None
            places[figure.name] = at
            barred.update(board.grid.footprint(at, figure.base))
            enemy_cells.update(board.grid.footprint(at, figure.base))
    return places


def _surroundings(board: Board, cells: set[Cell], gap: int) -> tuple[set[Cell], set[Cell]]:
    """The cells that are less than `gap` from these, and those that are just that far."""
    nearer: set[Cell] = set()
    front = cells
    for _ in range(gap + 1):
        nearer |= front
        front = {beyond for cell in front for beyond in board.grid.neighbours(cell)} - nearer
    return nearer, front


def _by_nearness(cells: list[Cell], to: Cell) -> list[Cell]:
    return sorted(cells, key=lambda cell: (cell[0] - to[0]) ** 2 + (cell[1] - to[1]) ** 2)


def _first_fit(board: Board, base: Size, places: list[Cell], barred: set[Cell]) -> Cell | None:
    for at in places:
        if barred.isdisjoint(board.grid.footprint(at, base)) and board.cost(at, base) is not None:
            return at
    return None
