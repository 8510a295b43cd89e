"""What each event sounds like, whom it is about, how it is marked, and where to look."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.board import Cell
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.chances import Stake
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
        case e.Moved() | e.Declared():
            return event.figure
        case e.Opening():
            return event.parties[0]
        case e.Landed():
            return event.defender
    return None


def fighters_in(exchange: Sequence[e.Event]) -> tuple[FigureId, FigureId] | None:
    """Who attacks whom in the latest blow or contest of these events."""
    openings = [event.parties for event in exchange if isinstance(event, e.Opening)]
    return openings[-1] if openings else None


def with_blow(marks: Marks, exchange: Sequence[e.Event], state: State) -> Marks:
    """The marks, with those of the latest blow, contest or other act in these events."""
    opening = next((event for event in reversed(exchange) if isinstance(event, e.Opening)), None)
    if opening is None:
        return marks
    actor, other = (state.figures[name] for name in opening.parties)
    stake = Stake.EFFECT if actor.team == other.team else Stake.WOUND
    stakes = {other.name: Stake.CONTEST if isinstance(opening, e.Tried) else stake}
    on_foot = isinstance(opening, e.Struck)
    return replace(marks, blow=opening.parties, on_foot=on_foot, stakes=stakes)


def cells_of(event: e.Event, state: State) -> tuple[Cell, ...]:
    """None for an event that there is no need to watch. `state` is the one after it."""
    match event:
        case e.Opening():
            return tuple(cell for name in event.parties for cell in state.figures[name].cells)
        case e.Entered(placement):
            return state.figures[placement.name].cells
        case e.TerrainChanged(cells):
            return cells
        case e.Moved(path=path):
            return (path[-1],)
        case e.Declared(figure=name):
            return state.figures[name].cells
    return ()
