"""The one gate that secrets pass: lower cards, a face-down aim, options and the dice to come.

`side` is who looks. None is an onlooker, who sees no side's secrets. Events say for themselves
what each side sees of them, in `Event.seen_by`.
"""

from msgspec.structs import replace

from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision
from skirmish.model.events import Entered, SideChanged
from skirmish.model.figure import Figure
from skirmish.model.record import Action, Record
from skirmish.model.references import FigureId
from skirmish.model.state import State, opening_state

Masks = dict[FigureId, tuple[Figure, Figure]]  # a figure, and the same as other sides see it


def state_seen_by(side: str | None, state: State, masks: Masks | None = None) -> State:
    """With the same `masks` each time, a figure that has not changed stays the same object."""
    figures, masks = state.figures.copy(), {} if masks is None else masks
    for name, figure in state.figures.items():
        if figure.side != side and len(figure.standing.cards) > 1:
            known = masks.get(name)
            if known is None or known[0] is not figure:
                masked = replace(figure, standing=figure.standing.best_card_only())
                known = masks[name] = figure, masked
            figures[name] = known[1]
    return replace(state, figures=figures)


def decision_seen_by(side: str | None, decision: Decision | None) -> Decision | None:
    """Everyone knows who is being asked what. Only that side has the options."""
    return decision if decision is None or decision.side == side else replace(decision, options=())


def record_seen_by(side: str | None, record: Record) -> Record:
    """A finished battle has no secrets left. Any other comes without its seed, and cannot go on."""
    if record.finished:
        return record
    entries = [event for event in record.events if isinstance(event, Entered | SideChanged)]
    state = apply_all(opening_state(record.scenario), entries)
    *actions, pending = (
        Action(tuple([event.seen_by(side, state) for event in action.events]), action.drawn)
        for action in (*record.actions, record.pending)
    )
    pledge = record.pledge and replace(record.pledge, secret=None)
    return replace(
        record, seed=0, reseeds={}, pledge=pledge, actions=tuple(actions), pending=pending
    )
