"""Moving a figure, and what that sets off."""

from collections.abc import Sequence

from skirmish.board import Cell
from skirmish.model.decisions import Kind
from skirmish.model.events import Escaped, Gait, Lodged, Moved
from skirmish.model.places import Places
from skirmish.model.references import FigureId
from skirmish.rules.cues import notice_entering
from skirmish.rules.movement import Walk
from skirmish.rules.objectives import at_exit, call_off_if_decided
from skirmish.rules.prizes import deliver, drop_prizes
from skirmish.rules.referee import Referee


def choose_place(
    referee: Referee,
    kind: Kind,
    chooser: FigureId,
    places: Sequence[Cell],
    other: FigureId | None = None,
) -> Cell:
    return referee.ask(kind, chooser, Places(places), other).cell


def choose_path(
    referee: Referee, kind: Kind, mover: FigureId, walk: Walk, other: FigureId | None = None
) -> tuple[Cell, ...]:
    return walk.routes.path_to(choose_place(referee, kind, mover, walk.ends, other))


def travel(referee: Referee, mover: FigureId, path: tuple[Cell, ...], gait: Gait) -> None:
    """If either figure moves, a stuck weapon stays in its victim. A move to an exit escapes."""
    state = referee.state
    start = state.figures[mover].at
    for figure in state.around(start, state.horizon):
        if figure.stuck_in and mover in (figure.name, figure.stuck_in) and figure.fate is None:
            referee.announce(Lodged(figure.name))
    referee.announce(Moved(mover, path, gait))
    if state.scenario.triggers:
        notice_entering(referee, mover, start, path)
    if not state.scenario.zones:
        return
    deliver(referee, mover)
    deliberate = gait is Gait.WALK or gait is Gait.BREAK_AWAY
    if deliberate and at_exit(referee.state, referee.state.figures[mover]):
        referee.announce(Escaped(mover))
        drop_prizes(referee, mover)
        call_off_if_decided(referee)
