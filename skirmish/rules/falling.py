"""Figures leaving the board, and clearing up after them."""

from collections.abc import Collection

from skirmish.model.events import Dislodged, Fell, Unstuck
from skirmish.model.references import FigureId
from skirmish.model.triggers import Cue
from skirmish.rules.allowances import lose_attack_if_dazed
from skirmish.rules.cues import notice
from skirmish.rules.objectives import call_off_if_decided
from skirmish.rules.prizes import drop_prizes
from skirmish.rules.referee import Referee


def clear_up(referee: Referee, *names: FigureId) -> None:
    """After a blow. These figures fall only now, so that blows which land at once all count."""
    fallen = [name for name in names if referee.state.figures[name].health == 0]
    for name in names:
        if name in fallen:
            referee.announce(Fell(name))
        else:
            lose_attack_if_dazed(referee, name)
    if fallen:
        after_going(referee, fallen)


def clear_up_everyone(referee: Referee) -> None:
    """After effects, which may have harmed anybody."""
    clear_up(referee, *[figure.name for figure in referee.state.on_board() if figure.health == 0])


def after_going(referee: Referee, gone: Collection[FigureId]) -> None:
    """What they bore and what was stuck in them is left, and the fight may be over."""
    for name in gone:
        drop_prizes(referee, name)
        if referee.state.figures[name].beaten:
            notice(referee, Cue.OUT, name)
        for gear in referee.state.figures[name].lodged:
            referee.announce(Dislodged(name, gear))
    for figure in referee.state.on_board():
        if figure.stuck_in in gone:
            referee.announce(Unstuck(figure.name))
    call_off_if_decided(referee)
