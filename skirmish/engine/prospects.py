"""The odds of each answer to a question that is asked in the middle of a blow."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.engine.exploring import explore
from skirmish.engine.odds import Odds, Stakes
from skirmish.engine.tables import (
    StrikeTable,
    anonymous,
    free_blow_odds,
    stakes_between,
    strike_table,
    table_of,
)
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision, Kind
from skirmish.model.options import Aim, Call, Defend, Option, Use
from skirmish.model.state import State
from skirmish.rules.melee import bout_between
from skirmish.rules.melee.bout import Bout


class StrikeUnderWay(NamedTuple):
    bout: Bout
    stakes: Stakes
    aim: Aim | Call | None  # where it is known
    defence: Option | None
    past: tuple[Hashable, ...]  # the other answers and the rolls so far

    def table(self, exact: bool) -> StrikeTable:
        """The table from the rolls so far. Rolls after the defence was chosen are ignored."""
        return table_of(
            self.bout, replace(self.stakes, exact=exact), () if self.defence else self.past
        )

    def odds(self) -> Odds:
        """From here on, with both sides at their best."""
        fixed = {Kind.AIM: self.aim, Kind.DEFENCE: self.defence}
        return explore(self.stakes, self.bout.resolve, (), fixed, self.past)

    def after(self, option: Option, exact: bool) -> Odds:
        stakes = replace(self.stakes, exact=exact)
        return self._replace(stakes=stakes, past=(*self.past, option)).odds()


def strike_under_way(start: State, action: Sequence[e.Event]) -> StrikeUnderWay | None:
    """The strike among an action's events, as far as those tell. `start` is the state before."""
    for index, event in enumerate(action):
        if isinstance(event, e.Struck) and event.occasion is e.Occasion.STRIKE:
            return _gather(apply_all(start, action[:index]), event, action[index:])
    return None


def _gather(state: State, struck: e.Struck, since: Sequence[e.Event]) -> StrikeUnderWay:
    aim: Aim | Call | None = None
    defence: Option | None = None
    past: list[Hashable] = []
    for event in since:
        match event:
            case e.Aimed(zone=zone) | e.AimShown(zone=zone) if zone and not aim:
                aim = Aim(zone)
            case e.Called(part=part):
                aim = Call(part)
            case e.Answered(kind=Kind.DEFENCE):
                defence = event.option
            case e.Defended() if not defence:  # the only one open, so it was not asked for
                defence = Defend(event.defence)
            case e.Answered() if event.kind is not Kind.AIM:
                past.append(event.option)
            case e.Rolled(outcome=outcome, needs=needs):
                past.append(outcome if needs is None else outcome >= needs)
    pair = state.figures[struck.attacker], state.figures[struck.defender]
    bout = anonymous(bout_between(state, *pair, Use(struck.weapon, struck.motion)), struck.attacker)
    return StrikeUnderWay(bout, stakes_between(*pair, exact=False), aim, defence, tuple(past))


def prospects(
    state: State, decision: Decision, start: State, action: Sequence[e.Event], exact: bool
) -> dict[Option, Odds]:
    """Always as the first attacker's odds: what a counter or a riposte does is `backlash`."""
    strike = strike_under_way(start, action)

    def odds(option: Option) -> Odds | None:
        match option:
            case Aim() | Call() if strike and decision.kind is Kind.AIM:
                return strike.table(exact).odds_of_aim(option)
            case Defend() if strike:
                return strike.table(exact).odds_of_defence(option, strike.aim)
            case _ if strike:
                return strike.after(option, exact)
            case Use() if decision.other and decision.kind is Kind.MOTION:
                return strike_table(state, decision.figure, decision.other, option, exact).overall
            case Use() if decision.other:
                return free_blow_odds(state, decision.figure, decision.other, option, exact)
        return None

    struck = next((event for event in action if isinstance(event, e.Struck)), None)
    pair = struck.parties if struck else (decision.figure, decision.other or "")
    return {option: found.between(*pair) for option in decision.options if (found := odds(option))}
