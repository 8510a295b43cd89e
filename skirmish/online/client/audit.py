"""Holding a server's finished record against all that it promised and showed on the way."""

from collections.abc import Sequence
from hashlib import sha256

import msgspec

from skirmish.engine.verify import broken_pledge, first_discrepancy
from skirmish.engine.view import View
from skirmish.model.apply import apply
from skirmish.model.events import Event, Ranked, Rolled, SideChanged
from skirmish.model.record import Record
from skirmish.model.state import State, opening_state
from skirmish.online.client.joined import Promise, Sighting


def sighting_of(view: View) -> Sighting:
    """Up to the last die or deal, since nobody may take that back."""
    events = view.events
    count = max((n for n, e in enumerate(events, 1) if isinstance(e, Rolled | Ranked)), default=0)
    return Sighting(count, _digest(events[:count], view.state))


def dice_fault(record: Record, promise: Promise, view: View) -> str | None:
    """Why the battle cannot be called fair; None if it can. `view` is the player's last."""
    pledge, shown = record.pledge, view.state.scenario
    if pledge is None or record.reseeds:
        return "the record has dice that are not the promised ones"
    if pledge.commitment != promise.commitment:
        return "the record's commitment is not the one that the server gave at the start"
    if pledge.contributions != promise.contributions:
        return "the record's contributions are not those with which the battle began"
    if promise.own and pledge.contributions.get(view.side or "") != promise.own:
        return "the contribution that this machine made was left out"
    if fault := broken_pledge(record):
        return fault
    if record.scenario.seated([side.player for side in shown.sides]) != shown:
        return "the record's scenario is not the one that was played"
    if found := first_discrepancy(record):
        return f"action {found.action} is not what the rules and the promised dice give"
    events = record.events
    if not _shows(events, view) or any(
        _digest(events[: each.events], view.state) != each.digest for each in promise.sightings
    ):
        return "the record is not the battle that you were shown"
    return None


def verdict_on_the_dice(fault: str | None) -> str:
    if fault:
        return f"This battle does not pass the check of its dice: {fault}."
    return "The dice were fair: every die and card follows from the server's commitment."


def _digest(events: Sequence[Event], state: State) -> str:
    public = [event.seen_by(None, state) for event in events]
    return sha256(msgspec.json.encode(public, order="sorted")).hexdigest()


def _shows(events: Sequence[Event], view: View) -> bool:
    """Who may see an event can change with a figure's side, so any later casting will do."""
    if len(events) != view.event_count:
        return False
    state, castings = opening_state(view.state.scenario), []
    for index, event in enumerate(events):
        if isinstance(event, SideChanged):
            castings.append((index, state))
        state = apply(state, event)
    castings.append((len(events), state))
    return all(
        any(seen == event.seen_by(view.side, cast) for until, cast in castings if until > index)
        for index, (event, seen) in enumerate(zip(events, view.events, strict=True))
    )
