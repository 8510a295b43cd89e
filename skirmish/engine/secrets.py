"""The one gate that secrets pass: lower cards, and an aim that lies face down.

`side` is who looks. None is an onlooker, who sees no side's secrets.
"""

from msgspec.structs import replace

from skirmish.model.cards import HIDDEN
from skirmish.model.events import Aimed, Answered, Event, Ranked
from skirmish.model.figure import Standing
from skirmish.model.state import State


def _best_card_only(standing: Standing) -> Standing:
    cards = standing.cards
    return replace(standing, cards=cards[:1] + (HIDDEN,) * (len(cards) - 1))


def state_seen_by(side: str | None, state: State) -> State:
    figures = state.figures.copy()
    for name, figure in state.figures.items():
        if len(figure.standing.cards) > 1 and figure.sheet.side != side:
            figures[name] = replace(figure, standing=_best_card_only(figure.standing))
    return replace(state, figures=figures)


def event_seen_by(side: str | None, event: Event, state: State) -> Event:
    """`state` may be from any moment of the battle: it only tells who is on which side."""
    if isinstance(event, Answered):
        if event.secret and event.side != side:
            return replace(event, option=None, narration="")
    elif isinstance(event, Aimed):
        if event.face_down and state.figures[event.attacker].side != side:
            return replace(event, zone=None)
    elif isinstance(event, Ranked):
        return Ranked(
            {
                name: standing if state.figures[name].side == side else _best_card_only(standing)
                for name, standing in event.standings.items()
            }
        )
    return event
