"""The round, and which action runs next."""

from collections.abc import Callable

from skirmish.model.events import MistCleared, RoundBegan, RoundEnded
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules import initiative
from skirmish.rules.allowances import lose_attack_if_dazed
from skirmish.rules.condition import fatigue_after_round
from skirmish.rules.cues import notice_round
from skirmish.rules.ending import end_battle
from skirmish.rules.follow_ups import follow_up
from skirmish.rules.initiative.declared import pin
from skirmish.rules.morale import next_alarm, raise_alarm, rally
from skirmish.rules.objectives import call_off_if_decided, count_holds, verdict
from skirmish.rules.opening import roll_distance, roll_surprise
from skirmish.rules.referee import Referee
from skirmish.rules.statuses import run_statuses, run_traits
from skirmish.rules.triggers import fire_due
from skirmish.rules.turn import take_turn


def next_action(state: State) -> Callable[[Referee], None] | None:
    """None once the battle is over."""
    if state.verdict:
        return None
    if state.agenda:
        return follow_up
    if state.due:
        return fire_due
    if next_alarm(state):
        return raise_alarm
    if state.waiting:
        return take_turn
    return end_round if state.round_open else begin_round


def begin_round(referee: Referee) -> None:
    scenario = referee.state.scenario
    surprised: tuple[FigureId, ...] = ()
    if referee.state.round == 0:
        if scenario.encounter_distance:
            roll_distance(referee)
        if scenario.surprise:
            surprised = roll_surprise(referee, scenario.surprise)
    referee.announce(RoundBegan(referee.state.round + 1))
    notice_round(referee)
    fire_due(referee)  # before the ranking, so that those who arrive now act in this round
    if referee.state.verdict:
        return
    initiative.SYSTEMS[scenario.rules.initiative].rank(referee)
    for name in surprised:
        pin(referee, name)
    for name in referee.state.waiting:
        lose_attack_if_dazed(referee, name)
    call_off_if_decided(referee)


def end_round(referee: Referee) -> None:
    fatigue = {
        figure.name: after
        for figure in referee.state.on_board()
        if (after := fatigue_after_round(figure)) != figure.fatigue
    }
    referee.announce(RoundEnded(fatigue))
    run_traits(referee)
    run_statuses(referee)
    fire_due(referee)
    if referee.state.verdict is None:
        if any(mist.last_round <= referee.state.round for mist in referee.state.mists):
            referee.announce(MistCleared())
        rally(referee)
        count_holds(referee)
        if reached := verdict(referee.state):
            end_battle(referee, reached)
