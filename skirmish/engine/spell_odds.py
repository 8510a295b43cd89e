"""What a spell that takes hold does besides damage at once: healing, and harm in later rounds."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from itertools import product

from skirmish.engine.branches import outcomes
from skirmish.model.effects import Give, Harm, Heal
from skirmish.model.figure import Figure
from skirmish.model.spells import Spell


def healing(spell: Spell, figure: Figure) -> dict[int, Fraction]:
    """The chance of each amount of health regained. It is empty for a spell that does not heal."""
    heals = [effect for effect in spell.effects if isinstance(effect, Heal)]
    return _total(heals, figure.character.health - figure.health) if heals else {}


def later_damage(spell: Spell) -> Fraction:
    """The mean harm that its statuses do, if they run their course."""
    return sum(
        (
            given.rounds * mean(_amounts(harm))
            for given in spell.effects
            if isinstance(given, Give)
            for harm in given.status.each_round
            if isinstance(harm, Harm)
        ),
        Fraction(0),
    )


def mean(spread: dict[int, Fraction]) -> Fraction:
    return sum((amount * chance for amount, chance in spread.items()), Fraction(0))


def _amounts(effect: Harm | Heal) -> dict[int, Fraction]:
    spread: dict[int, Fraction] = defaultdict(Fraction)
    for rolled, chance in (outcomes(effect.dice) if effect.dice else {0: Fraction(1)}).items():
        spread[max(0, rolled + effect.amount)] += chance
    return spread


def _total(heals: Iterable[Heal], most: int) -> dict[int, Fraction]:
    total = {0: Fraction(1)}
    for heal in heals:
        before, total = total, defaultdict(Fraction)
        for (so_far, p), (amount, q) in product(before.items(), _amounts(heal).items()):
            total[min(most, so_far + amount)] += p * q
    return dict(sorted(total.items()))
