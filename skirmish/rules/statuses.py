"""Timed statuses, as a round ends. What their numbers do is in `condition`."""

from skirmish.model.events import BlowEnded, StatusActed, StatusEnded
from skirmish.model.figure import Timed
from skirmish.model.references import FigureId
from skirmish.rules.effects import take_effects
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.referee import Referee


def run_statuses(referee: Referee) -> None:
    """Each status acts, and then ends if this was its last round."""
    for figure in referee.state.on_board():
        for timed in figure.statuses:
            if timed.status.each_round and _still_has(referee, figure.name, timed):
                referee.announce(StatusActed(figure.name, timed.status.name))
                take_effects(referee, timed.status.each_round, timed.by, figure.name)
                clear_up_everyone(referee)
                referee.announce(BlowEnded())
            if timed.last_round <= referee.state.round and _still_has(referee, figure.name, timed):
                referee.announce(StatusEnded(figure.name, timed.status.name))


def _still_has(referee: Referee, name: FigureId, timed: Timed) -> bool:
    """An earlier status may have lifted it, put the figure out, or ended the battle."""
    figure = referee.state.figures[name]
    return timed in figure.statuses and not (figure.fate or referee.state.verdict)
