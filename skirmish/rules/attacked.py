"""What follows from being attacked, whatever came of the attack."""

from skirmish.model.references import FigureId
from skirmish.model.triggers import Cue
from skirmish.rules.cues import notice
from skirmish.rules.initiative.declared import pin
from skirmish.rules.referee import Referee


def after_attack_on(referee: Referee, name: FigureId) -> None:
    # A victim that has yet to act is slower than its attacker, so it may now only defend.
    if referee.state.scenario.rules.initiative == "declared" and name in referee.state.waiting:
        pin(referee, name)
    notice(referee, Cue.ATTACKED, name)
