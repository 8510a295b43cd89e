"""What each event sounds like, whom it is about, and where to look."""

from collections.abc import Sequence

from skirmish.board import Cell
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.references import FigureId
from skirmish.model.state import State

_SOUNDS: dict[type[e.Event], str] = {
    e.RoundBegan: "round",
    e.Aimed: "card",
    e.AimShown: "card",
    e.Landed: "swing",
    e.Missed: "swing",
    e.Blocked: "block",
    e.Wounded: "hit",
    e.Fell: "fall",
    e.Tripped: "fall",
    e.Dropped: "drop",
    e.Broken: "drop",
}
_SILENT_ROLLS = (Purpose.INITIATIVE, Purpose.HINDRANCE, Purpose.MISHAP, Purpose.STAUNCH)


def sound_of(event: e.Event) -> str | None:
    match event:
        case e.Rolled(purpose=purpose):
            return None if purpose in _SILENT_ROLLS else "dice"
        case e.Moved(gait=gait):
            return "dodge" if gait is e.Gait.DODGE else "step"
    return _SOUNDS.get(type(event))


def figure_of(event: e.Event) -> FigureId | None:
    match event:
        case e.Moved() | e.Declared() | e.Contested():
            return event.figure
        case e.Struck():
            return event.attacker
        case e.Landed():
            return event.defender
    return None


def fighters_in(exchange: Sequence[e.Event]) -> tuple[FigureId, FigureId] | None:
    """Who attacks whom in the latest blow or contest of these events."""
    for event in reversed(exchange):
        match event:
            case e.Struck():
                return event.attacker, event.defender
            case e.Contested():
                return event.figure, event.opponent
    return None


def cells_of(event: e.Event, state: State) -> tuple[Cell, ...]:
    """None for an event that there is no need to watch. `state` is the one after it."""
    match event:
        case e.Struck(attacker=attacker, defender=defender):
            return state.figures[attacker].cells + state.figures[defender].cells
        case e.Moved(path=path):
            return path[-1], path[0]
        case e.Rolled(purpose=Purpose.CONTEST, figure=str(name)) | e.Declared(figure=name):
            return state.figures[name].cells
    return ()
