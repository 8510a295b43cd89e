"""One question as the coach sees it: whom it is about, and what to advise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import TypeVar

from skirmish.board import Cell
from skirmish.lessons import from_afar
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Kind
from skirmish.model.figure import Figure, Nerve
from skirmish.model.state import State
from skirmish.rules import movement
from skirmish.rules.acts import (
    Act,
    Cast,
    CloseIn,
    Move,
    Shoot,
    Strike,
    legal_acts,
)
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import engages, why_not_strike

E = TypeVar("E", bound=e.Event)
A = TypeVar("A", bound=Act)

_OWN_TURN = (Kind.ACT, Kind.INTENT, Kind.WHERE)


@dataclass
class Moment:
    """It needs no `Decision`, so that past questions can be rebuilt from the events alone."""

    kind: Kind
    figure: Figure
    secret: bool
    state: State
    past: Sequence[e.Event]

    def last(self, *kinds: type[E]) -> E | None:
        return next((event for event in reversed(self.past) if isinstance(event, kinds)), None)

    def can(self, kind: type[A]) -> list[A]:
        """The acts of that kind that are open to the figure."""
        return [act for act in self._acts if isinstance(act, kind)]

    @cached_property
    def foe(self) -> Figure:
        """Whom the talk is about: the other in a blow or contest, or the enemy to go for."""
        state, figure = self.state, self.figure
        match None if self.kind in _OWN_TURN else self.last(e.Struck, e.Contested):
            case e.Struck(one, other) | e.Contested(one, other):
                return state.figures[other if one == figure.name else one]
        if (feat := self.shoot or self.cast) and figure.opposes(state.figures[feat.target]):
            return state.figures[feat.target]
        targets = [act.target for act in self._acts if isinstance(act, Strike | CloseIn)]
        if not targets and self.approach:
            return self.approach[1]
        foes = [state.figures[name] for name in targets] or state.enemies(figure)
        return min(
            foes,
            key=lambda foe: (foe.nerve is Nerve.FLEEING, gap(state, figure, foe), foe.health),
            default=figure,
        )

    @cached_property
    def approach(self) -> tuple[Cell, Figure] | None:
        """The safest and nearest cell from which it could strike at its best, and whom."""
        state, figure = self.state, self.figure
        if not self.can(Move) or self.keeps_back:
            return None
        foes, choices = state.enemies(figure), []
        for cell in movement.walk(state, figure).ends:
            there = standing_at(state, figure, cell)
            exposure = sum(engages(state, foe, there) for foe in foes)
            for foe in (foe for foe in foes if foe.nerve is not Nerve.FLEEING):
                if engages(state, there, foe) and not why_not_strike(state, there, foe):
                    cramped = gap(state, there, foe) == 0
                    choices.append((cramped, exposure, detour(figure, cell, foe), cell, foe.name))
        if not choices:
            return None
        *_, cell, name = min(choices)
        return cell, state.figures[name]

    @property
    def keeps_back(self) -> bool:
        """Whether it is an archer or a caster, whom the coach never sends into a melee."""
        return bool(from_afar.holds_a_bow(self.state, self.figure) or self.figure.character.spells)

    @cached_property
    def vantage(self) -> Cell | None:
        """A caster needs a card for the spell, as well as one for the move."""
        spent = self.figure.character.spells and len(self.figure.standing.cards) == 1
        return from_afar.vantage(self.state, self.figure) if self.can(Move) and not spent else None

    @property
    def destination(self) -> Cell | None:
        """Of an advised move."""
        return self.approach[0] if self.approach else self.vantage

    @cached_property
    def shoot(self) -> Shoot | None:
        """The shot to advise. Throwing a last weapon away is never that."""
        state, figure = self.state, self.figure
        shots = [shoot for shoot in self.can(Shoot) if not shoot.is_rare(state, figure)]
        return from_afar.best_shot(state, figure, shots)

    @cached_property
    def cast(self) -> Cast | None:
        """The spell to advise."""
        return from_afar.best_cast(self.state, self.figure, self.can(Cast))

    @cached_property
    def _acts(self) -> Sequence[o.Option]:
        return legal_acts(self.state, self.figure) if self.kind is Kind.ACT else ()


def detour(figure: Figure, cell: Cell, foe: Figure) -> float:
    """Least for a cell on the straight way to the foe, which is the easiest to make sense of."""
    return dist(figure.at, cell) + dist(cell, foe.at)
