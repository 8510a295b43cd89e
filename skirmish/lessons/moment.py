"""One question as the coach sees it: the facts that pick a step, and the names that fill it in."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist
from typing import TypeVar

from skirmish import words
from skirmish.board import Cell
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Kind
from skirmish.model.figure import Figure
from skirmish.model.ruleset import ratio
from skirmish.model.state import State
from skirmish.rules import movement
from skirmish.rules.acts import Act, CloseIn, Move, Strike, legal_acts
from skirmish.rules.attack import attacks
from skirmish.rules.damage import crt
from skirmish.rules.damage.blow import Blow
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.ranges import gap, standing_at
from skirmish.rules.reach import enemies_inside, engages, holders, holds_at_bay, why_not_strike

E = TypeVar("E", bound=e.Event)

_OWN_TURN = (Kind.ACT, Kind.INTENT, Kind.WHERE)


@dataclass
class Moment:
    """It needs no `Decision`, so that past questions can be rebuilt from the events alone."""

    kind: Kind
    figure: Figure
    secret: bool
    state: State
    past: Sequence[e.Event]

    def holds(self, fact: str) -> bool:
        """A fact is a kind of decision, an option such as `melee=d20`, or one of `FACTS`."""
        if fact.startswith("not "):
            return not self.holds(fact.removeprefix("not "))
        if fact in FACTS:
            return bool(FACTS[fact](self))
        option, is_rule, value = fact.partition("=")
        if is_rule:
            return bool(getattr(self.state.scenario.rules, option) == value)
        return self.kind is Kind(fact)

    def __getitem__(self, blank: str) -> object:
        """Lets `str.format_map` fill in a sentence."""
        return BLANKS[blank](self)

    def last(self, *kinds: type[E]) -> E | None:
        return next((event for event in reversed(self.past) if isinstance(event, kinds)), None)

    def can(self, act: type[Act]) -> bool:
        return any(isinstance(option, act) for option in self._acts)

    @cached_property
    def foe(self) -> Figure:
        """Whom the talk is about: the other in a blow or contest, or the enemy to go for."""
        state, figure = self.state, self.figure
        match None if self.kind in _OWN_TURN else self.last(e.Struck, e.Contested):
            case e.Struck(one, other) | e.Contested(one, other):
                return state.figures[other if one == figure.name else one]
        targets = [act.target for act in self._acts if isinstance(act, Strike | CloseIn)]
        if not targets and self.approach:
            return self.approach[1]
        foes = [state.figures[name] for name in targets] or state.enemies(figure)
        return min(foes, key=lambda foe: (gap(state, figure, foe), foe.health), default=figure)

    @cached_property
    def approach(self) -> tuple[Cell, Figure] | None:
        """The safest and nearest cell from which it could strike at its best, and whom."""
        state, figure = self.state, self.figure
        if not self.can(Move):
            return None
        foes, choices = state.enemies(figure), []
        for cell in movement.walk(state, figure).ends:
            there = standing_at(state, figure, cell)
            exposure = sum(engages(state, foe, there) for foe in foes)
            for foe in foes:
                if engages(state, there, foe) and not why_not_strike(state, there, foe):
                    cramped = gap(state, there, foe) == 0
                    choices.append((cramped, exposure, detour(figure, cell, foe), cell, foe.name))
        if not choices:
            return None
        *_, cell, name = min(choices)
        return cell, state.figures[name]

    @cached_property
    def _acts(self) -> Sequence[o.Option]:
        return legal_acts(self.state, self.figure) if self.kind is Kind.ACT else ()


def detour(figure: Figure, cell: Cell, foe: Figure) -> float:
    """Least for a cell on the straight way to the foe, which is the easiest to make sense of."""
    return dist(figure.at, cell) + dist(cell, foe.at)


def _face_down(moment: Moment) -> bool:
    aimed = moment.last(e.Aimed)
    return aimed.face_down if aimed and moment.kind is Kind.DEFENCE else moment.secret


def _pressing(moment: Moment) -> bool:
    step = moment.last(e.Moved, e.Aimed, e.Missed)
    return isinstance(step, e.Moved) and step.gait is e.Gait.PRESS


def _own_aims(moment: Moment) -> list[str]:
    aims = (event for event in moment.past if isinstance(event, e.Aimed))
    return [aim.zone for aim in aims if aim.zone and aim.attacker == moment.figure.name]


def _helpers(moment: Moment) -> int:
    return extra_attackers(moment.state, moment.figure, moment.foe)


def _lookup(moment: Moment) -> crt.Lookup:
    return crt.lookup(Blow(attacks(moment.state, moment.figure, moment.foe)[0]))


FACTS: dict[str, Callable[[Moment], object]] = {
    "first-round": lambda m: m.state.round == 1,
    "untouched": lambda m: not m.last(e.Moved) and not m.last(e.Struck),
    "moved": lambda m: m.figure.turn.moved,
    "someone-paid": lambda m: m.last(e.Discarded),
    "ahead": lambda m: m.figure.standing.score > m.foe.standing.score,
    "behind": lambda m: m.figure.standing.score < m.foe.standing.score,
    "can-strike": lambda m: m.can(Strike),
    "can-reach": lambda m: not m.can(Strike) and m.approach,
    "can-close-in": lambda m: m.can(CloseIn),
    "unarmed": lambda m: m.figure.held is None,
    "face-down": _face_down,
    "pressing": _pressing,
    "has-aimed": _own_aims,
    "at-bay": lambda m: holders(m.state, m.figure),
    "holds-at-bay": lambda m: holds_at_bay(m.state, m.figure, m.foe),
    "enemy-inside": lambda m: enemies_inside(m.state, m.figure),
    "alone": lambda m: _helpers(m) == 0,
    "one-helper": lambda m: _helpers(m) == 1,
    "two-helpers": lambda m: _helpers(m) == 2,
}

# A step's facts must vouch for its blanks: `column` needs `can-strike`, and `aim` a face-up aim.
BLANKS: dict[str, Callable[[Moment], object]] = {
    "figure": lambda m: m.figure.name,
    "foe": lambda m: m.foe.name,
    "score": lambda m: m.figure.standing.score,
    "foe_score": lambda m: m.foe.standing.score,
    "level": lambda m: m.figure.character.level,
    "foe_level": lambda m: m.foe.character.level,
    "payer": lambda m: (paid := m.last(e.Discarded)) and paid.figure,
    "paid": lambda m: (paid := m.last(e.Discarded)) and words.card(paid.card),
    "left": lambda m: (paid := m.last(e.Discarded)) and paid.score,
    "aim": lambda m: (aimed := m.last(e.Aimed)) and aimed.zone,
    "last_aim": lambda m: _own_aims(m)[-1],
    "start": lambda m: ratio(_lookup(m).start),
    "column": lambda m: ratio(_lookup(m).column),
}
