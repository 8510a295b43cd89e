"""A ruling by the person who referees a table. It is an action of its own, like a trigger."""

from skirmish.model.effects import End, Ruling
from skirmish.model.events import Ruled
from skirmish.model.state import Ending, Verdict
from skirmish.rules.effects import take_effects
from skirmish.rules.ending import end_battle
from skirmish.rules.falling import clear_up_everyone
from skirmish.rules.referee import Referee


def carry_out(referee: Referee, ruling: Ruling) -> None:
    """It lapses if its figure is not in the battle."""
    referee.announce(Ruled(ruling))
    if isinstance(ruling.effect, End):
        end_battle(referee, Verdict(ruling.effect.winner, Ending.RULING))
    elif ruling.figure is None or ruling.figure in referee.state.figures:
        take_effects(referee, [ruling.effect], None, ruling.figure)
    if not referee.state.verdict:
        clear_up_everyone(referee)
