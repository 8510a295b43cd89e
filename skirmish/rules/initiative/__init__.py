"""The initiative systems. Each gives every figure on the board its standing for the round."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish.model.ruleset import Initiative
from skirmish.rules.initiative import cards, declared, dex
from skirmish.rules.referee import Referee


class InitiativeSystem(NamedTuple):
    rank: Callable[[Referee], None]
    title: str
    summary: str
    deals_cards: bool = False  # secret ones, and moving costs the best
    declares_intents: bool = False  # and an attack leaves a slower figure only its defence


SYSTEMS: dict[Initiative, InitiativeSystem] = {
    "cards": InitiativeSystem(
        cards.rank, "Cards", "The best card acts first, and moving spends it.", deals_cards=True
    ),
    "declared": InitiativeSystem(
        declared.rank,
        "Declared",
        "The slow announce their plans; the quick act on them.",
        declares_intents=True,
    ),
    "dex-fixed": InitiativeSystem(dex.rank, "Dex rank", "The nimblest always acts first."),
    "dex-d4": InitiativeSystem(dex.rank, "Dex rank + d4", "The nimblest usually acts first."),
    "dex-die": InitiativeSystem(dex.rank, "Dex die", "The nimbler a figure, the bigger its die."),
    "dex-mixed": InitiativeSystem(
        dex.rank, "Dex, by heroes", "The more heroes in a fight, the more luck."
    ),
}
