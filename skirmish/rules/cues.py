"""Noticing what sets a scenario's triggers off. They fire between actions: see `triggers`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from skirmish.board import Cell
from skirmish.model.effects import Say, SetFlag
from skirmish.model.events import FlagSet, Said, SetOff
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import Due, State
from skirmish.model.triggers import Cue, Trigger, When, Whom
from skirmish.rules.objectives import in_zone
from skirmish.rules.referee import Referee


def fits(state: State, whom: Whom, figure: Figure) -> bool:
    return _is_named(whom, figure) and (whom.zone is None or in_zone(state, figure, whom.zone))


def _is_named(whom: Whom, figure: Figure) -> bool:
    return whom.figure in (None, figure.name) and whom.side in (None, figure.side)


def may_fire(state: State, index: int) -> bool:
    trigger = state.scenario.triggers[index]
    flags_allow = state.flags.issuperset(trigger.needs) and state.flags.isdisjoint(trigger.unless)
    return flags_allow and (trigger.repeat or index not in state.fired)


def _waiting_for(state: State, cue: Cue) -> Iterator[tuple[int, Trigger]]:
    for index, trigger in enumerate(state.scenario.triggers):
        if trigger.when.cue is cue and (trigger.repeat or index not in state.fired):
            yield index, trigger


def notice(referee: Referee, cue: Cue, name: FigureId) -> None:
    """That this figure is out, or has been attacked."""
    state = referee.state
    for index, trigger in _waiting_for(state, cue):
        if fits(state, trigger.when.whom, state.figures[name]):
            referee.announce(SetOff(Due(index, name)))


def notice_entering(
    referee: Referee, name: FigureId, start: Cell | None, path: Sequence[Cell]
) -> None:
    """`start` is None for a figure that has just arrived."""
    state, figure = referee.state, referee.state.figures[name]
    for index, trigger in _waiting_for(state, Cue.ENTERS):
        whom, footprint = trigger.when.whom, state.board.grid.footprint
        zone = state.scenario.zone_cells[whom.zone or ""]
        bases = [footprint(at, figure.base) if at else () for at in (start, *path)]
        inside = [not zone.isdisjoint(cells) for cells in bases]
        if _is_named(whom, figure) and (False, True) in pairwise(inside):
            referee.announce(SetOff(Due(index, name)))


def notice_round(referee: Referee) -> None:
    """That it has begun."""
    state = referee.state
    starting = list(_waiting_for(state, Cue.START)) if state.round == 1 else []
    for index, trigger in starting + list(_waiting_for(state, Cue.ROUND)):
        if trigger.when.cue is Cue.START or _is_its_round(trigger, state.round):
            referee.announce(SetOff(Due(index)))


def _is_its_round(trigger: Trigger, now: int) -> bool:
    return now >= trigger.when.round if trigger.repeat else now == trigger.when.round


def last_words(referee: Referee) -> None:
    """Once the battle is over, nothing on the board can change."""
    for index, trigger in _waiting_for(referee.state, Cue.END):
        if _has_won(referee.state, trigger.when) and may_fire(referee.state, index):
            for step in trigger.steps:
                speaker = step.on.figure if step.on else None
                if isinstance(step.effect, SetFlag):
                    referee.announce(FlagSet(step.effect.flag, step.effect.on))
                elif isinstance(step.effect, Say) and _can_speak(referee.state, speaker):
                    referee.announce(Said(speaker, step.effect.text))


def _has_won(state: State, when: When) -> bool:
    winner = state.verdict.winner if state.verdict else None
    return when.whom.side is None or state.side(when.whom.side).team == winner


def _can_speak(state: State, name: str | None) -> bool:
    return name is None or (name in state.figures and not state.figures[name].beaten)
