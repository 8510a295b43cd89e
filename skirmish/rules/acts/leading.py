"""A leader's trade."""

from collections.abc import Iterable
from typing import Self

from msgspec import field
from msgspec.structs import replace

from skirmish.board.stencils import OVERHANG
from skirmish.model.decisions import Refusal
from skirmish.model.events import Traded
from skirmish.model.figure import Figure, Standing
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.glance import Glance
from skirmish.rules.hands import was_dealt_cards, with_cards
from skirmish.rules.morale import LEADERS_REACH
from skirmish.rules.referee import Referee
from skirmish.rules.sight import distance


class Trade(Act, frozen=True, tag="trade"):
    """With a figure of its own side, since an ally's cards are a secret from it."""

    target: FigureId = field(name="target")

    label = "Trade with {target}"
    hint = "Swap best cards, or scores, once a round. This costs nothing."

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_trade

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        if Power.LEADS not in figure.powers:
            return ()
        near = state.around(figure.at, LEADERS_REACH + OVERHANG)
        return [cls(x.name) for x in near if x.side == figure.side and x.fate is None]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        friend = state.figures.get(self.target)
        if Power.LEADS not in figure.powers:
            return Refusal.NOT_OFFERED
        if friend is None or friend.fate or friend.side != figure.side:
            return Refusal.NOT_A_FRIEND
        if figure.turn.traded:
            return Refusal.ALREADY_TRADED
        if distance(state, figure, friend) > LEADERS_REACH:
            return Refusal.OUT_OF_RANGE
        if was_dealt_cards(state, figure) and not (figure.standing.cards and friend.standing.cards):
            return Refusal.NO_CARD
        differs = friend.standing.place and friend.standing.score != figure.standing.score
        return None if differs else Refusal.NOTHING_TO_DO

    def outcome(self, state: State, figure: Figure) -> Traded:
        friend = state.figures[self.target]
        mine, theirs = figure.standing, friend.standing
        standings = {figure.name: _given(mine, theirs), friend.name: _given(theirs, mine)}
        return Traded(figure.name, friend.name, standings)

    def resolve(self, referee: Referee, figure: Figure) -> None:
        referee.announce(self.outcome(referee.state, figure))

    def is_rare(self, state: State, figure: Figure) -> bool:
        return True


def _given(own: Standing, other: Standing) -> Standing:
    """With the other's best card or score in place of its own."""
    if own.cards:
        return with_cards(own, tuple(sorted((other.cards[0], *own.cards[1:]), reverse=True)))
    place = (own.place[0] - own.score + other.score, *own.place[1:])
    return replace(own, score=other.score, place=place, modifiers=other.modifiers)
