"""What wounds, tiredness, statuses and bad ground do to a figure."""

from collections.abc import Callable

from msgspec.structs import replace

from skirmish.model.body import LEGS
from skirmish.model.character import RANGES
from skirmish.model.effects import Status
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifier, Modifiers, named, total
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.rules.arms import is_damaged

MOST_HINDRANCE = 9
MOST_EXHAUSTION = 3
D20_PER_STEP = -2


def move_allowance(figure: Figure) -> int:
    """Each disabled leg halves it, and statuses then add to it or take away."""
    if not (figure.disabled or figure.statuses):
        return figure.character.move
    cells = figure.character.move >> sum(leg in figure.disabled for leg in LEGS)
    least, most = RANGES["move"]
    return max(least, min(most, cells + sum(timed.status.move for timed in figure.statuses)))


def from_statuses(figure: Figure, number: Callable[[Status], int]) -> Modifiers:
    """A modifier for each of its statuses in which that number is not 0."""
    if not figure.statuses:
        return ()
    statuses = [timed.status for timed in figure.statuses]
    return tuple(Modifier(Cause.STATUS, number(s), s.name) for s in statuses if number(s))


def can_dodge(figure: Figure) -> bool:
    """Whether its body allows it. Cards and room are another matter."""
    return not figure.helpless and not any(leg in figure.disabled for leg in LEGS)


def exhaustion(state: State, figure: Figure) -> int:
    """In steps."""
    if state.scenario.rules.exhaustion == "off":
        return 0
    return min(MOST_EXHAUSTION, figure.fatigue // (figure.character.con // 3))


def fatigue_after_round(figure: Figure) -> int:
    if figure.turn.exerted:
        return figure.fatigue + 1
    return figure.fatigue if figure.turn.was_attacked else max(0, figure.fatigue - 1)


def in_cover(state: State, figure: Figure) -> bool:
    return any(state.board.terrain(cell).cover for cell in figure.cells)


def hindrance(
    state: State, figure: Figure, using: Slot | None, of_attack: Modifiers = ()
) -> Modifiers:
    """In steps, for a figure that uses what is in this slot. `of_attack` is range and cover."""
    scenario = state.scenario
    steps = of_attack + named(
        (Cause.HURT, figure.hurt),
        (Cause.DAMAGED_WEAPON, is_damaged(figure, using)),
        (Cause.DISABLED_ARM, figure.character.hand.weapon_arm in figure.disabled),
        (Cause.FOOTING, any(state.board.terrain(cell).unstable for cell in figure.cells)),
        (Cause.DARKNESS, scenario.darkness),
        (Cause.PRONE, 2 * figure.prone),
        (Cause.TANGLED, 2 * figure.tangled),
        (Cause.EXHAUSTED, exhaustion(state, figure) if scenario.rules.damage == "dice" else 0),
    )
    steps += from_statuses(figure, lambda status: status.hindrance)
    return steps + named((Cause.LIMIT, min(0, MOST_HINDRANCE - total(steps))))


def on_d20(steps: Modifiers) -> Modifiers:
    """Steps of hindrance as modifiers to a d20."""
    return tuple([replace(step, amount=step.amount * D20_PER_STEP) for step in steps])
