"""Which finished battles count towards the player's best results."""

from contextlib import suppress

from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.bests import OPPONENTS, Best, Standing, keep_if_best
from skirmish.files.scenario import load_scenario
from skirmish.model.events import Answered
from skirmish.model.figure import Fate
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.model.state import State


def is_played_through(start: Record, saved: Record | None) -> bool:
    """Whether a match begins at the beginning, or goes on from a save in the same seats."""
    if saved:
        return saved.scenario.sides == start.scenario.sides
    return not any(isinstance(event, Answered) for event in start.events)


def note_result(record: Record) -> None:
    """Of a built-in scenario as it is written. A result that cannot be kept is not an error."""
    path = catalogue.scenarios().get(record.scenario.name)
    if path is None or record.reseeds or record.pledge or record.scenario.stock:
        return
    with suppress(OSError, SkirmishError):
        if _is_as_written(record.scenario, load_scenario(path)) and (
            best := _best(Timeline(record).end)
        ):
            keep_if_best(path.stem, best)


def _is_as_written(played: Scenario, written: Scenario) -> bool:
    """But for the choice of computer players. The difficulty is that of the person's own side."""
    players = [side.player for side in played.sides]
    same_seats = [p == HUMAN for p in players] == [side.player == HUMAN for side in written.sides]
    return same_seats and written.seated(players) == played


def _best(end: State) -> Best | None:
    sides = end.scenario.sides
    ours = next(side for side in sides if side.player == HUMAN)
    theirs = [side.player for side in sides if side.team != ours.team]
    against = next((bot for bot in OPPONENTS if bot in theirs), None)
    if end.verdict is None or against is None or not set(theirs).issubset(OPPONENTS):
        return None
    winner = end.verdict.winner
    fallen = sum(f.side == ours.name and f.fate is Fate.OUT for f in end.figures.values())
    result: Standing = "drawn" if winner is None else "won" if winner == ours.team else "lost"
    return Best(result, against, fallen, end.round)
