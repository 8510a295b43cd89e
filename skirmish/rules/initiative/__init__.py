"""The initiative systems. Each gives every figure on the board its standing for the round."""

from collections.abc import Callable

from skirmish.model.ruleset import Initiative
from skirmish.rules.initiative import cards, declared, dex
from skirmish.rules.referee import Referee

SYSTEMS: dict[Initiative, Callable[[Referee], None]] = {
    "cards": cards.rank,
    "declared": declared.rank,
    "dex-fixed": dex.rank,
    "dex-d4": dex.rank,
    "dex-die": dex.rank,
    "dex-mixed": dex.rank,
}
