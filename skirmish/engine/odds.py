"""How a blow may end, for each figure that it may touch."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import force_setattr

from skirmish.engine.matrix_game import Number
from skirmish.model.references import FigureId

Spread = dict[int, Number]  # the chance of each amount, without the impossible ones

_NOISE = 1e-12  # floats may differ by this much through the order of their sums alone


class Toll(Struct, frozen=True, gc=False):
    """What one figure may suffer. Damage is health lost, so it stops at what the figure has."""

    lands: Number  # the chance that a blow lands on it, or that an effect takes hold of it
    damage: Spread
    health: int = 0  # what it has to lose

    @property
    def falls(self) -> Number:
        """The chance that it is put out."""
        return self.damage.get(self.health, 0) if self.health else 0

    @property
    def wounds(self) -> Number:
        """The chance of any damage."""
        return 1 - self.damage.get(0, 0)

    @property
    def mean_damage(self) -> Number:
        return sum([amount * chance for amount, chance in self.damage.items()])


UNTOUCHED = Toll(0, {0: 1})


class Odds(Struct, frozen=True, gc=False):
    """How a blow may end for each figure. The short names are for the `defender`."""

    attacker: FigureId
    defender: FigureId
    tolls: dict[FigureId, Toll]  # only for those that it may touch
    balance: Number = 0  # what the attacker wants high and the defender low; follows from the tolls

    def __post_init__(self) -> None:
        balance: Number = 0
        for name, toll in self.tolls.items():
            if sign := (name == self.defender) - (name == self.attacker):
                for amount, chance in toll.damage.items():
                    balance += sign * amount * chance
        force_setattr(self, "balance", balance)

    def of(self, name: FigureId) -> Toll:
        return self.tolls.get(name, UNTOUCHED)

    def between(self, attacker: FigureId, defender: FigureId) -> "Odds":
        """The odds of a strike, which are cached under stand-in names, under the real ones."""
        names = {self.attacker: attacker, self.defender: defender}
        return Odds(attacker, defender, {names[name]: toll for name, toll in self.tolls.items()})

    @property
    def lands(self) -> Number:
        return self.of(self.defender).lands

    @property
    def damage(self) -> Spread:
        return self.of(self.defender).damage

    @property
    def wounds(self) -> Number:
        return self.of(self.defender).wounds

    @property
    def falls(self) -> Number:
        return self.of(self.defender).falls

    @property
    def mean_damage(self) -> Number:
        return self.of(self.defender).mean_damage

    @property
    def backlash(self) -> Spread:
        """The attacker's own damage, as from a counter or a riposte."""
        return self.of(self.attacker).damage

    @property
    def mean_backlash(self) -> Number:
        return self.of(self.attacker).mean_damage


class Stakes(Struct, frozen=True, cache_hash=True, dict=True):
    """Whose odds these are, and the health of every figure that could be touched."""

    attacker: FigureId
    defender: FigureId
    healths: tuple[tuple[FigureId, int], ...]
    exact: bool  # fractions, or floats

    @cached_property
    def health(self) -> dict[FigureId, int]:
        return dict(self.healths)

    @property
    def certain(self) -> Number:
        return Fraction(1) if self.exact else 1.0


def mix(branches: Iterable[tuple[Number, Odds]]) -> Odds:
    """The odds of taking each branch with its chance. The chances add up to 1."""
    # Many branches end in one cached stage, so their chances are added up before any multiplying.
    chances: dict[int, Number] = {}
    ends: list[Odds] = []
    for chance, odds in branches:
        if (key := id(odds)) in chances:
            chances[key] += chance
        elif chance:
            chances[key] = chance
            ends.append(odds)
    if len(ends) == 1:
        return ends[0]
    tolls = {}
    for name in {name: None for odds in ends for name in odds.tolls}:
        lands: Number = 0
        health = 0
        damage: Spread = {}
        for chance, odds in zip(chances.values(), ends, strict=True):
            toll = odds.tolls.get(name, UNTOUCHED)
            lands += chance * toll.lands
            health = health or toll.health
            for amount, share in toll.damage.items():
                damage[amount] = damage.get(amount, 0) + chance * share
        tolls[name] = Toll(lands, dict(sorted(damage.items())), health)
    return Odds(ends[0].attacker, ends[0].defender, tolls)


def rounded(number: Number) -> float:
    """For comparing: floats that differ only by the order of their sums come out equal."""
    return round(float(number), 12)


def best_for(figure: FigureId, choices: Sequence[Odds]) -> Odds:
    """The choice that serves its side's mean damage. A block wins among equals."""
    best = choices[0]
    sign = 1 if figure == best.attacker else -1
    for choice in choices:
        if choice is not best:
            gain = sign * (choice.balance - best.balance)
            if gain > _NOISE or (gain > -_NOISE and choice.lands < best.lands - _NOISE):
                best = choice
    return best
