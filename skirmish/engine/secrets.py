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


def state_seen_by(side: str | None, state: State) -> State:
    return Censor(side).seen(state)


class Censor:
    """Hides the secrets of one state after another from a side.

    What has not changed stays the same object, so all that is cached for it still serves.
    """

    def __init__(self, side: str | None) -> None:
        self._side = side
        self._figures: dict[FigureId, tuple[Figure, Figure]] = {}
        self._states: tuple[tuple[State, State], ...] = ()  # a view needs two

    def seen(self, state: State) -> State:
        for real, seen in self._states:
            if real is state:
                return seen
        figures = state.figures.copy()
        for name, figure in state.figures.items():
            if figure.side != self._side and len(figure.standing.cards) > 1:
                known = self._figures.get(name)
                if known is None or known[0] is not figure:
                    hidden = replace(figure, standing=figure.standing.best_card_only())
                    known = self._figures[name] = figure, hidden
                figures[name] = known[1]
        seen = replace(state, figures=figures)
        self._states = (*self._states[-1:], (state, seen))
        return seen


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
