"""Holding, moving and striking."""

from collections.abc import Iterable
from typing import Self

from msgspec import field

from skirmish.model.decisions import Kind, Refusal
from skirmish.model.events import Allowance, Finished, Gait
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.glance import Glance
from skirmish.rules.allowances import spend, why_not_attack, why_not_move
from skirmish.rules.movement import can_walk, walk
from skirmish.rules.moving import choose_path, travel
from skirmish.rules.ranges import foes_in_reach
from skirmish.rules.reach import enemies_inside, why_not_strike
from skirmish.rules.referee import Referee
from skirmish.rules.strikes import strike


class Hold(Act, frozen=True, tag="hold"):
    label = "Hold"
    hint = "Do nothing more this round, but defend."

    def resolve(self, referee: Referee, figure: Figure) -> None:
        referee.announce(Finished(figure.name))


class Move(Act, frozen=True, tag="move"):
    """A `where` decision follows."""

    label = "Move"
    hint = "Walk; coming within an enemy's reach ends the move."
    spends = Allowance.MOVE

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_move

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if refusal := why_not_move(state, figure):
            return refusal
        if enemies_inside(state, figure):
            return Refusal.ENEMY_INSIDE
        return None if can_walk(state, figure) else Refusal.NO_ROOM

    def resolve(self, referee: Referee, figure: Figure) -> None:
        path = choose_path(referee, Kind.WHERE, figure.name, referee.once(walk, figure))
        spend(referee, figure.name, Allowance.MOVE)
        travel(referee, figure.name, path, Gait.WALK)


class Strike(Act, frozen=True, tag="strike"):
    target: FigureId = field(name="target")

    label = "Strike {target}"
    hint = "Attack, which ends this figure's round."
    spends = Allowance.ATTACK

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_attack and now.foes_in_reach

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return [cls(foe.name) for foe in foes_in_reach(state, figure)]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if (foe := state.figures.get(self.target)) is None:
            return Refusal.NOT_AN_ENEMY
        return why_not_attack(state, figure, foe) or why_not_strike(state, figure, foe)

    def resolve(self, referee: Referee, figure: Figure) -> None:
        strike(referee, figure.name, self.target)


HOLD, MOVE = Hold(), Move()
