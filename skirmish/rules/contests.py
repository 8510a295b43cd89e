"""Contests over reach: who rolls what, and the move that a win gives. See `acts/reach.py`."""

from typing import NamedTuple

from skirmish.model.decisions import Kind
from skirmish.model.dice import D20_AGAINST_D20, Purpose
from skirmish.model.events import Contest, Contested, Gait, Queued, Tried
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.references import FigureId
from skirmish.model.state import FollowUp, State, Task
from skirmish.model.weapons import Slot
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import hindrance, on_d20
from skirmish.rules.movement import breakout, way_inside
from skirmish.rules.moving import choose_path, travel
from skirmish.rules.reach import enemies_inside, holders
from skirmish.rules.referee import Referee

CLOSING_BONUS = 4
DECISIVE_MARGIN = 4


class Terms(NamedTuple):
    """Who rolls against the one who tries, and what each adds to a d20."""

    opponent: FigureId
    modifiers: Modifiers
    opposing: Modifiers

    def margin(self, rolled: int) -> int:
        return rolled + total(self.modifiers) - total(self.opposing)


def terms(state: State, figure: Figure, contest: Contest, target: FigureId | None = None) -> Terms:
    """A weapon's owner meets an attack on it. Otherwise the most skilled opponent rolls for all."""
    if contest is Contest.ATTACK_WEAPON and target:
        opponents = [state.figures[target]]
    else:
        opponents = (enemies_inside if contest is Contest.BREAK_AWAY else holders)(state, figure)
    opponent = max(opponents, key=lambda foe: (arms_of(state, foe).skill, foe.name == target))
    closing = named((Cause.CLOSING_IN, CLOSING_BONUS * (contest is Contest.CLOSE_IN)))
    return Terms(opponent.name, _ability(state, figure) + closing, _ability(state, opponent))


def _ability(state: State, figure: Figure) -> Modifiers:
    using = None if figure.stuck_in else Slot.WEAPON
    return named((Cause.SKILL, arms_of(state, figure).skill)) + on_d20(
        hindrance(state, figure, using)
    )


def roll_contest(
    referee: Referee, name: FigureId, contest: Contest, target: FigureId | None = None
) -> Contested:
    """It opens a blow, which the caller ends."""
    against = referee.once(terms, referee.state.figures[name], contest, target)
    referee.announce(Tried(name, against.opponent, contest))
    margin = against.margin(referee.roll(D20_AGAINST_D20, Purpose.CONTEST, name))
    outcome = Contested(
        name, against.opponent, contest, against.modifiers, against.opposing, margin
    )
    referee.announce(outcome)
    return outcome


def step_inside(referee: Referee, name: FigureId, longer: FigureId) -> None:
    """What a won close in gives."""
    figures = referee.state.figures
    way = referee.once(way_inside, figures[name], figures[longer])
    if way.ends:
        travel(referee, name, choose_path(referee, Kind.INSIDE, name, way, longer), Gait.CLOSE_IN)
        referee.announce(Queued((Task(FollowUp.STRIKE, name, longer),)))


def regain_distance(referee: Referee, name: FigureId, foe: FigureId | None = None) -> None:
    """What a won break away gives."""
    way = referee.once(breakout, referee.state.figures[name])
    if way.ends:
        travel(referee, name, choose_path(referee, Kind.WHERE, name, way, foe), Gait.BREAK_AWAY)
