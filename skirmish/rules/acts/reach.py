"""The three acts that contest a longer reach: close in, attack the weapon, and break away."""

from collections.abc import Iterable
from typing import Self

from msgspec import field

from skirmish.model.decisions import Refusal
from skirmish.model.events import Allowance, BlowEnded, Contest, Dropped, Spent
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.rules.acts.act import Act
from skirmish.rules.acts.glance import Glance
from skirmish.rules.allowances import (
    spend,
    spend_attack,
    why_not_attack,
    why_not_manoeuvre,
    why_not_move,
    why_rooted,
)
from skirmish.rules.arms import is_damaged
from skirmish.rules.attack import wear
from skirmish.rules.attacked import after_attack_on
from skirmish.rules.contests import (
    CLOSING_BONUS,
    DECISIVE_MARGIN,
    regain_distance,
    roll_contest,
    step_inside,
)
from skirmish.rules.movement import can_break_out, can_get_inside
from skirmish.rules.reach import enemies_inside, holders, holds_at_bay
from skirmish.rules.referee import Referee
from skirmish.rules.strikes import free_blow


class CloseIn(Act, frozen=True, tag="close-in"):
    target: FigureId = field(name="target")

    label = "Close in on {target}"
    hint = f"A contest at +{CLOSING_BONUS} to get inside; losing by {DECISIVE_MARGIN} costs a blow."
    spends, contest = Allowance.MANOEUVRE, Contest.CLOSE_IN

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.foes_in_reach

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return [cls(holder.name) for holder in holders(state, figure)]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        foe = state.figures.get(self.target)
        if foe is None or not figure.opposes(foe):
            return Refusal.NOT_AN_ENEMY
        if not holds_at_bay(state, foe, figure):
            return Refusal.NOT_AT_BAY
        if refusal := why_not_manoeuvre(state, figure) or why_rooted(figure):
            return refusal
        if figure.shaken:
            return Refusal.SHAKEN
        return None if can_get_inside(state, figure, foe) else Refusal.NO_ROOM

    def resolve(self, referee: Referee, figure: Figure) -> None:
        if _gets_past(referee, figure.name, Contest.CLOSE_IN, self.target):
            step_inside(referee, figure.name, self.target)


class AttackWeapon(Act, frozen=True, tag="attack-weapon"):
    target: FigureId = field(name="target")

    label = "Attack {target}'s {their_weapon}"
    hint = f"A contest: win to damage the weapon, or by {DECISIVE_MARGIN} to knock it down."
    spends, contest = Allowance.ATTACK, Contest.ATTACK_WEAPON

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_attack and now.foes_in_reach

    @classmethod
    def candidates(cls, state: State, figure: Figure) -> Iterable[Self]:
        return [cls(holder.name) for holder in holders(state, figure)]

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if (foe := state.figures.get(self.target)) is None:
            return Refusal.NOT_AN_ENEMY
        if refusal := why_not_attack(state, figure, foe):
            return refusal
        if not holds_at_bay(state, foe, figure):
            return Refusal.NOT_AT_BAY
        return None if foe.held and not foe.stuck_in else Refusal.NOTHING_TO_DO

    def resolve(self, referee: Referee, figure: Figure) -> None:
        holder = self.target
        spend_attack(referee, figure.name, holder)
        margin = roll_contest(referee, figure.name, Contest.ATTACK_WEAPON, holder).margin
        if margin >= DECISIVE_MARGIN:
            referee.announce(Dropped(holder, Slot.WEAPON))
        elif margin > 0:
            damaged = is_damaged(referee.state.figures[holder], Slot.WEAPON)
            referee.announce(wear(holder, Slot.WEAPON, damaged))
        after_attack_on(referee, holder)
        referee.announce(BlowEnded())


class BreakAway(Act, frozen=True, tag="break-away"):
    label = "Break away"
    hint = f"A contest to get clear; losing by {DECISIVE_MARGIN} costs a blow."
    spends, contest = Allowance.MANOEUVRE, Contest.BREAK_AWAY

    @classmethod
    def arises(cls, now: Glance) -> bool:
        return now.may_manoeuvre and now.may_move and now.foes_in_reach

    def why_not(self, state: State, figure: Figure) -> Refusal | None:
        if not enemies_inside(state, figure):
            return Refusal.NOBODY_INSIDE
        if refusal := why_not_manoeuvre(state, figure) or why_not_move(state, figure):
            return refusal
        return None if can_break_out(state, figure) else Refusal.NO_ROOM

    def resolve(self, referee: Referee, figure: Figure) -> None:
        if _gets_past(referee, figure.name, Contest.BREAK_AWAY, None):
            referee.announce(Spent(figure.name, Allowance.MOVE))
            regain_distance(referee, figure.name)


def _gets_past(referee: Referee, name: FigureId, contest: Contest, target: FigureId | None) -> bool:
    """Try a manoeuvre past an enemy's weapon. A bad loss gives that enemy a free blow."""
    spend(referee, name, Allowance.MANOEUVRE)
    outcome = roll_contest(referee, name, contest, target)
    referee.announce(BlowEnded())
    if outcome.margin <= -DECISIVE_MARGIN:
        free_blow(referee, outcome.opponent, name)
    return outcome.margin > 0
