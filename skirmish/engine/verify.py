"""Running today's rules over a record's answers, to see whether the same battle comes out."""

from itertools import zip_longest
from typing import NamedTuple

from skirmish.engine.fair import FairStream, commitment_to
from skirmish.engine.live import LiveReferee
from skirmish.engine.stream import Stream
from skirmish.engine.tabletop.referee import TableReferee, rule_of
from skirmish.model.events import Conceded, Event, Ruled
from skirmish.model.record import Action, Record, Typed
from skirmish.model.state import opening_state
from skirmish.rules.round import next_action


class Discrepancy(NamedTuple):
    """Where a record and the rules first part. With neither event, the count of rolls is off."""

    action: int  # counting from 1
    round: int
    recorded: Event | None  # None where the record stops short
    expected: Event | None  # None where the rules give nothing more


def broken_pledge(record: Record) -> str | None:
    """Why a server's dice cannot be traced to its commitment. None if they can, or are local."""
    pledge = record.pledge
    if pledge is None:
        return None
    if pledge.secret is None:
        return "the server's secret is missing, and only a finished battle has it"
    if commitment_to(pledge.secret) != pledge.commitment:
        return "the secret is not the one to which the server committed"
    if record.seed != _first_stream(record).seed:
        return "the seed does not follow from the secret and the players' contributions"
    return None


def _first_stream(record: Record) -> Stream:
    if record.pledge and record.pledge.secret:
        return FairStream(record.pledge.secret, record.pledge.contributions)
    return Stream(record.seed)


def _is_at_a_table(record: Record, index: int, action: Action) -> bool:
    """Whether a referee had a hand in it. None can have while a server's dice are in use."""
    on_own_dice = not record.pledge or any(start <= index for start in record.reseeds)
    waits = index == len(record.actions) and record.scenario.is_refereed
    is_marked = action.typed or any(isinstance(event, Ruled) for event in action.events)
    return bool(record.scenario.stock and on_own_dice and (waits or is_marked))


def first_discrepancy(record: Record) -> Discrepancy | None:
    """It takes a pledge's secret on trust, so ask `broken_pledge` first."""
    state, stream = opening_state(record.scenario), _first_stream(record)
    for index, action in enumerate((*record.actions, record.pending)):
        if index in record.reseeds:
            stream = Stream(record.reseeds[index], stream.drawn)
        if action.drawn != stream.drawn:
            return Discrepancy(index + 1, state.round, None, None)
        expected: list[Event] = []
        complete = False
        typed: list[Typed] = []
        if _is_at_a_table(record, index, action) and (rule := rule_of(state, action)):
            table = TableReferee(rule, state, stream)
            table.follow(action)
            expected, typed, state, complete = table.events, table.typed, table.state, table.is_done
        elif rule := next_action(state):
            referee = LiveReferee(rule, state, stream)
            conceded = [event for event in action.events if isinstance(event, Conceded)]
            if not (conceded and conceded[0] is action.events[0]):
                referee.retrace(action.events)
            if conceded:
                referee = referee.conceding(conceded[0].side)
            expected, state, complete = referee.events, referee.state, referee.decision is None
        for pair in zip_longest(action.events, expected):
            if pair[0] != pair[1]:
                return Discrepancy(index + 1, state.round, *pair)
        if tuple(typed) != action.typed:
            return Discrepancy(index + 1, state.round, None, None)
        if complete != (index < len(record.actions)):
            last = action.events[-1] if action.events else None
            return Discrepancy(index + 1, state.round, last, None)
    return None
