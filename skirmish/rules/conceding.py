"""A side gives up."""

from collections.abc import Sequence

from skirmish.model.events import BlowEnded, Conceded, Event, Left, Opening
from skirmish.model.state import Ending, State, Verdict
from skirmish.rules.ending import end_battle
from skirmish.rules.falling import after_going, clear_up_everyone
from skirmish.rules.referee import Referee


def teams_without(state: State, side: str) -> list[str]:
    """Those that would still be in the battle."""
    others = (figure for figure in state.counted() if figure.side != side)
    return list(dict.fromkeys(figure.team for figure in others if not figure.beaten))


def concede(referee: Referee, side: str, cut_short: Sequence[Event]) -> None:
    """The last team left wins. If there are several, this side's figures leave them to it.

    `cut_short` holds the events of any action that was under way.
    """
    referee.announce(Conceded(side))
    marks = [event for event in cut_short if isinstance(event, Opening | BlowEnded)]
    if marks and isinstance(marks[-1], Opening):
        clear_up_everyone(referee)
        referee.announce(BlowEnded())
    teams = teams_without(referee.state, side)
    if len(teams) <= 1:
        end_battle(referee, Verdict(teams[0] if teams else None, Ending.CONCEDED))
        return
    leaving = [figure.name for figure in referee.state.on_board() if figure.side == side]
    for name in leaving:
        referee.announce(Left(name))
    after_going(referee, leaving)
