"""Which of a figure's traits count just now, and what they and its statuses add up to."""

from collections.abc import Callable

from skirmish.board.stencils import OVERHANG
from skirmish.model.effects import Status
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifier, Modifiers
from skirmish.model.state import State
from skirmish.model.traits import Circumstance, FigureTrait
from skirmish.model.weapons import ShieldSize
from skirmish.rules.arms import arms_of


def traits_in_force(state: State, figure: Figure) -> list[FigureTrait]:
    return [
        trait
        for trait in figure.traits
        if (not trait.when or _is(state, figure, trait, trait.when))
        and not (trait.unless and _is(state, figure, trait, trait.unless))
    ]


def from_traits_and_statuses(
    state: State, figure: Figure, number: Callable[[Status | FigureTrait], int]
) -> Modifiers:
    """A modifier, under its name, for each one in which that number is not 0."""
    if not (figure.statuses or figure.traits):
        return ()
    sources: list[Status | FigureTrait] = [*traits_in_force(state, figure)]
    sources += [timed.status for timed in figure.statuses]
    return tuple([Modifier(Cause.STATUS, number(s), s.name) for s in sources if number(s)])


def _is(state: State, figure: Figure, trait: FigureTrait, circumstance: str) -> bool:
    match circumstance:
        case Circumstance.HURT:
            return figure.hurt
        case Circumstance.BLEEDING:
            return figure.bleeding
        case Circumstance.PRONE:
            return figure.prone
        case Circumstance.SHAKEN:
            return figure.shaken
        case Circumstance.MOVED:
            return figure.turn.moved
        case Circumstance.IN_LINE:
            return _in_line(state, figure, trait)
    return any(timed.status.name == circumstance for timed in figure.statuses)


def _in_line(state: State, figure: Figure, trait: FigureTrait) -> bool:
    def bears_a_shield(one: Figure) -> bool:
        return arms_of(state, one).shield is not ShieldSize.NONE and not one.helpless

    return bears_a_shield(figure) and any(
        friend.team == figure.team
        and friend.name != figure.name
        and trait in friend.traits
        and state.board.gaps[figure.cells, friend.cells] == 0
        and bears_a_shield(friend)
        for friend in state.around(figure.at, OVERHANG + 1)
        if friend.fate is None
    )
