"""`fetch`: who goes for which prize, carrying it home, and guarding prizes against the enemy."""

from skirmish.board import Cell, Size
from skirmish.bots.fields import FAR, DistanceField, ways_for
from skirmish.bots.fire import is_under_fire
from skirmish.bots.posts import ESCAPE, PULL, Aims, Post, friends_of, to_zone
from skirmish.bots.prices import Prices
from skirmish.model.figure import Figure
from skirmish.model.objectives import Goal
from skirmish.model.state import State
from skirmish.rules.objectives import progress

TAKING = 6.0  # in blows

_AT_THE_PRIZE = 2.0
_BEARERS_ESCORT = 3  # cells
_KEEPERS_ROUND = 2  # cells from its prize


def fetch_post(state: State, figure: Figure, ours: Aims) -> Post | None:
    """A bearer goes home, the nearest go for the prizes still needed, and the rest fight."""
    fetches = [(side, aim) for side, aim in ours if aim.kind is Goal.FETCH]
    if not fetches:
        return None
    homes = [to_zone(state, figure, aim) for _, aim in fetches]
    home = min(homes, key=lambda field: field(figure.at))
    if figure.prizes:
        return Post(home, 4 * PULL, ESCAPE, Goal.FETCH) if home(figure.at) < FAR else None
    team = [figure, *friends_of(state, figure)]
    short = min(needed - done for done, needed in (progress(state, *each) for each in fetches))
    wanted = short - sum(len(friend.prizes) for friend in team)
    if cell := _allotted(state, [f for f in team if not f.prizes], wanted).get(figure.name):
        return Post(_to_prize(state, figure, cell), 3 * PULL, _AT_THE_PRIZE, Goal.FETCH)
    ways = ways_for(state.board, figure.base)
    bearers = [ways.to_figure(f.cells, (0,), figure.at) for f in team if f.prizes]
    field = min(bearers, key=lambda field: field(figure.at), default=None)
    if field is None or field(figure.at) >= FAR:
        return None
    return Post(field, 1.2 * PULL, 0, Goal.FETCH, _BEARERS_ESCORT)


def prize_to_guard(state: State, figure: Figure, theirs: Aims, prices: Prices) -> Post | None:
    """The nearest figure keeps each prize, until one is taken or it is shot at."""
    if not (state.prizes and any(aim.kind is Goal.FETCH for _, aim in theirs)):
        return None
    if any(foe.prizes for foe in state.enemies(figure)) or is_under_fire(state, figure, prices):
        return None
    team = [figure, *friends_of(state, figure)]
    cell = _allotted(state, team, (len(team) + 1) // 2).get(figure.name)
    return cell and Post(_to_prize(state, figure, cell), 2 * PULL, 0, Goal.FETCH, _KEEPERS_ROUND)


def _to_prize(state: State, figure: Figure, cell: Cell) -> DistanceField:
    board = state.board
    touching = board.places_in_view((cell,), Size.MEDIUM, (-1, 0))
    return ways_for(board, figure.base).to_zone(touching)


def _allotted(state: State, figures: list[Figure], count: int) -> dict[str, Cell]:
    """So many prizes, each to the figure that has the shortest way to it."""
    ways = sorted(
        (_to_prize(state, figure, cell)(figure.at), figure.name, prize)
        for figure in figures
        if not figure.shaken
        for prize, cell in state.prizes.items()
    )
    allotted: dict[str, str] = {}
    for cells, name, prize in ways:
        free = name not in allotted and prize not in allotted.values()
        if free and cells < FAR and len(allotted) < count:
            allotted[name] = prize
    return {name: state.prizes[prize] for name, prize in allotted.items()}
