"""What traits and statuses do as a round ends. What their numbers do is in `traits`."""

from collections.abc import Iterable

from skirmish.model.effects import Effect
from skirmish.model.events import BlowEnded, StatusActed, StatusEnded
from skirmish.model.figure import Timed
from skirmish.model.references import FigureId
from skirmish.rules.effects import take_effects, would_change
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.referee import Referee
from skirmish.rules.traits import traits_in_force


def run_traits(referee: Referee) -> None:
    """Before the statuses, so that one in its last round still counts for `when` and `unless`."""
    for name in [figure.name for figure in referee.state.on_board() if figure.traits]:
        for trait in traits_in_force(referee.state, referee.state.figures[name]):
            figure = referee.state.figures[name]
            over = figure.fate or referee.state.verdict
            if not over and any(would_change(effect, figure) for effect in trait.each_round):
                _act(referee, name, trait.name, trait.each_round, None)


def _act(
    referee: Referee, name: FigureId, cause: str, effects: Iterable[Effect], by: FigureId | None
) -> None:
    referee.announce(StatusActed(name, cause))
    take_effects(referee, effects, by, name)
    clear_up_everyone(referee)
    referee.announce(BlowEnded())


def run_statuses(referee: Referee) -> None:
    """Each status acts, and then ends if this was its last round."""
    for figure in referee.state.on_board():
        for timed in figure.statuses:
            if timed.status.each_round and _still_has(referee, figure.name, timed):
                _act(referee, figure.name, timed.status.name, timed.status.each_round, timed.by)
            if timed.last_round <= referee.state.round and _still_has(referee, figure.name, timed):
                referee.announce(StatusEnded(figure.name, timed.status.name))


def _still_has(referee: Referee, name: FigureId, timed: Timed) -> bool:
    """An earlier status may have lifted it, put the figure out, or ended the battle."""
    figure = referee.state.figures[name]
    return timed in figure.statuses and not (figure.fate or referee.state.verdict)
