"""What wounds, tiredness, statuses and bad ground do to a figure."""

from msgspec.structs import replace

from skirmish.model.body import LEGS
from skirmish.model.character import RANGES
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named, total
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.model.weapons import Slot
from skirmish.rules.arms import is_damaged
from skirmish.rules.traits import from_traits_and_statuses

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


def can_dodge(figure: Figure) -> bool:
    """Whether its body allows it. Cards and room are another matter."""
    return not figure.helpless and not any(leg in figure.disabled for leg in LEGS)


def exhaustion(state: State, figure: Figure) -> int:
    """In steps."""
    if state.scenario.rules.exhaustion == "off":
        return 0
    return min(MOST_EXHAUSTION, figure.fatigue // (figure.character.con // 3))


def fatigue_after_round(figure: Figure) -> int:
    if Power.NO_FATIGUE in figure.powers:
        return 0
    if figure.turn.exerted:
        return figure.fatigue + 1
    return figure.fatigue if figure.turn.was_attacked else max(0, figure.fatigue - 1)


def in_cover(state: State, figure: Figure) -> bool:
    return any(state.board.terrain(cell).cover for cell in figure.cells)


def hindrance(
    state: State, figure: Figure, using: Slot | None, of_attack: Modifiers = ()
) -> Modifiers:
    """In steps, for a figure that uses what is in this slot. `of_attack` is range and cover."""
    scenario, powers = state.scenario, figure.powers
    unstable = any(state.board.terrain(cell).unstable for cell in figure.cells)
    steps = of_attack + named(
        (Cause.HURT, figure.hurt),
        (Cause.DAMAGED_WEAPON, is_damaged(figure, using)),
        (Cause.DISABLED_ARM, figure.character.hand.weapon_arm in figure.disabled),
        (Cause.FOOTING, unstable and Power.SURE_FOOTING not in powers),
        (Cause.DARKNESS, scenario.darkness and Power.SEES_IN_THE_DARK not in powers),
        (Cause.SHAKEN, figure.shaken),
        (Cause.PRONE, 2 * figure.prone),
        (Cause.TANGLED, 2 * figure.tangled),
        (Cause.EXHAUSTED, exhaustion(state, figure) if scenario.rules.damage == "dice" else 0),
    )
    steps += from_traits_and_statuses(state, figure, lambda source: source.hindrance)
    excess = total(steps) - MOST_HINDRANCE
    return steps + named((Cause.LIMIT, -excess)) if excess > 0 else steps


def on_d20(steps: Modifiers) -> Modifiers:
    """Steps of hindrance as modifiers to a d20."""
    return tuple([replace(step, amount=step.amount * D20_PER_STEP) for step in steps])
