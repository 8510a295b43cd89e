"""What figures have revealed of their hidden choices. It is all public once a blow is over."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from msgspec import Struct

from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Aim, Defend
from skirmish.model.references import FigureId


class Reveal(Struct, frozen=True, gc=False):
    """A face-down aim that has been turned over, and the defence that was chosen against it."""

    attacker: FigureId
    defender: FigureId
    aim: Aim
    defence: Defend


class Tells(NamedTuple):
    """An opponent's past answers to the choice that is now to be guessed, oldest first."""

    figure: FigureId
    side: str
    kind: Kind  # its aims, or its defences
    of_figure: tuple[Aim | Defend, ...]
    of_side: tuple[Aim | Defend, ...]  # the figure's among them


def reveals(events: Sequence[e.Event]) -> list[Reveal]:
    """An aim that still lies face down is not among them, even in its own side's events."""
    found, defended = [], None
    for event in compress(events, map(_TELLING.__contains__, map(type, events))):
        if isinstance(event, e.Defended):
            defended = event
        elif isinstance(event, e.AimShown) and defended:
            choices = Aim(event.zone), Defend(defended.defence)
            found.append(Reveal(event.attacker, defended.defender, *choices))
    return found


_TELLING = frozenset((e.Defended, e.AimShown))


def is_a_guess(view: View, decision: Decision) -> bool:
    """Whether it asks for a face-down aim, or for a defence against one."""
    if decision.kind is Kind.DEFENCE:
        return any(isinstance(event, e.Aimed) and event.face_down for event in view.action)
    return decision.kind is Kind.AIM and decision.secret


def tells_at(view: View, decision: Decision, since: int = 0) -> Tells | None:
    """None unless the decision is a guess. The first `since` events are passed over."""
    if decision.other is None or not is_a_guess(view, decision):
        return None
    figures, shown = view.state.figures, reveals(view.events_since(since))
    opponent, aiming = figures[decision.other], decision.kind is Kind.AIM
    chosen = [(x.defender, x.defence) if aiming else (x.attacker, x.aim) for x in shown]
    return Tells(
        figure=opponent.name,
        side=opponent.side,
        kind=Kind.DEFENCE if aiming else Kind.AIM,
        of_figure=tuple(option for name, option in chosen if name == opponent.name),
        of_side=tuple(option for name, option in chosen if figures[name].side == opponent.side),
    )
