"""A figure as a user's bot is told of it. The manual promises these names, unlike a state's."""

from collections.abc import Callable

from msgspec import Struct

from skirmish.board import Cell
from skirmish.model.figure import Figure, Nerve
from skirmish.model.state import State
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import exhaustion
from skirmish.rules.flanks import is_outnumbered
from skirmish.rules.reach import holders, is_inside_any

CONDITIONS: dict[str, Callable[[State, Figure], object]] = {
    "hurt": lambda _, figure: figure.hurt,
    "prone": lambda _, figure: figure.prone,
    "tangled": lambda _, figure: figure.tangled,
    "dazed": lambda _, figure: figure.dazed,
    "bleeding": lambda _, figure: figure.bleeding,
    "disabled": lambda _, figure: figure.disabled,
    "shaken": lambda _, figure: figure.shaken,
    "fleeing": lambda _, figure: figure.nerve is Nerve.FLEEING,
    "stuck": lambda _, figure: figure.stuck_in,
    "unloaded": lambda _, figure: figure.held and not figure.held.loaded,
    "exhausted": exhaustion,
    "at-bay": holders,
    "inside": is_inside_any,
    "outnumbered": is_outnumbered,
}


class SeenFigure(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    team: str
    cell: Cell
    cells: tuple[Cell, ...]
    health: int
    max_health: int
    score: int
    weapon: str | None
    strikes_at: tuple[int, ...]  # steps between the nearest cells of the two bases
    prizes: tuple[str, ...]
    conditions: frozenset[str]


def seen_figure(state: State, figure: Figure) -> SeenFigure:
    return SeenFigure(
        name=figure.name,
        side=figure.side,
        team=figure.team,
        cell=figure.at,
        cells=figure.cells,
        health=figure.health,
        max_health=figure.character.health,
        score=figure.standing.score,
        weapon=figure.held.name if figure.held else None,
        strikes_at=tuple([gap + 1 for gap in arms_of(state, figure).weapons_at]),
        prizes=figure.prizes,
        conditions=_conditions(state, figure),
    )


def _conditions(state: State, figure: Figure) -> frozenset[str]:
    statuses = [timed.status.name for timed in figure.statuses]
    return frozenset([name for name, has in CONDITIONS.items() if has(state, figure)] + statuses)
