"""The referee that follows every branch of a rule, so that odds can never disagree with play."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import Any, NamedTuple

from msgspec import Struct

from skirmish.engine.branches import Fork, Leaf, Throw, Tree, Walker, tree_of
from skirmish.engine.matrix_game import Number
from skirmish.model.decisions import Kind
from skirmish.model.events import Event, Landed, Wounded
from skirmish.model.options import Option
from skirmish.model.references import FigureId

Spread = dict[int, Number]  # the chance of each amount, without the impossible ones
Stage = Callable[..., None]


class Odds(Struct, frozen=True, dict=True):
    """How a blow may end. Damage is health lost, so it stops at what a figure has."""

    lands: Number  # not missed, blocked or dodged
    damage: Spread
    backlash: Spread  # to the attacker, from a counter or a riposte

    @property
    def wounds(self) -> Number:
        """The chance of any damage."""
        return 1 - self.damage.get(0, 0)

    @property
    def mean_damage(self) -> Number:
        return _mean(self.damage)

    @property
    def mean_backlash(self) -> Number:
        return _mean(self.backlash)

    @cached_property
    def balance(self) -> Number:
        """What the attacker wants high and the defender wants low."""
        return self.mean_damage - self.mean_backlash


class Stakes(NamedTuple):
    """Whose odds these are, and the health that each has to lose."""

    defender: FigureId
    attacker_health: int
    defender_health: int
    exact: bool  # fractions, or floats

    @property
    def certain(self) -> Number:
        return Fraction(1) if self.exact else 1.0


def mix(branches: Iterable[tuple[Number, Odds]]) -> Odds:
    """The odds of taking each branch with its chance. The chances add up to 1."""
    # Many branches end in one cached stage, so their chances are added up before any multiplying.
    merged: dict[int, tuple[Number, Odds]] = {}
    for chance, odds in branches:
        if chance:
            before = merged.get(id(odds))
            merged[id(odds)] = (before[0] + chance if before else chance, odds)
    if len(merged) == 1:
        return next(iter(merged.values()))[1]
    lands: Number = 0
    damage: Spread = defaultdict(int)
    backlash: Spread = defaultdict(int)
    for chance, odds in merged.values():
        lands += chance * odds.lands
        for amount, share in odds.damage.items():
            damage[amount] += chance * share
        for amount, share in odds.backlash.items():
            backlash[amount] += chance * share
    return Odds(lands, dict(sorted(damage.items())), dict(sorted(backlash.items())))


def rounded(number: Number) -> float:
    """For comparing: floats that differ only by the order of their sums come out equal."""
    return round(float(number), 12)


def best_for(attacking: bool, choices: Sequence[Odds]) -> int:
    """The index of the choice that serves a side's mean damage. A block wins among equals."""
    sign = -1 if attacking else 1

    def regret(index: int) -> tuple[float, Number]:
        return rounded(sign * choices[index].balance), choices[index].lands

    return min(range(len(choices)), key=regret)


def explore(
    stakes: Stakes,
    stage: Stage,
    values: tuple[Hashable, ...] = (),
    fixed: dict[Kind, Option | None] | None = None,
    past: tuple[Hashable, ...] = (),
) -> Odds:
    """The odds of `stage(referee, *values)`.

    Questions of a `fixed` kind get that answer. Other questions and rolls are first met from
    `past`, in order; after that, dice take every value and each side picks its best.
    """

    def follow(path: tuple[Hashable, ...]) -> Odds:
        referee = _OddsReferee(stakes, fixed or {}, path, len(past))
        try:
            stage(referee, *values)
        except Fork as fork:
            return weigh(fork.tree, path, {})
        return referee.odds()

    def weigh(tree: Tree, path: tuple[Hashable, ...], known: dict[Leaf, Odds]) -> Odds:
        if isinstance(tree, Leaf):
            if tree not in known:
                known[tree] = follow((*path, tree.value))
            return known[tree]
        if isinstance(tree, Throw):
            return mix([(p, weigh(branch, path, known)) for p, branch in tree.branches])
        choices = [weigh(branch, path, known) for branch in tree.branches]
        return choices[best_for(tree.figure != stakes.defender, choices)]

    return follow(past)


@lru_cache(maxsize=30_000)
def stage_odds(stakes: Stakes, stage: Stage, values: tuple[Hashable, ...]) -> Odds:
    return explore(stakes, stage, values)


class _OddsReferee(Walker):
    """Takes one path through a rule, and adds up the harm done along it."""

    def __init__(
        self, stakes: Stakes, fixed: Mapping[Kind, Option | None], path: Sequence[Any], past: int
    ) -> None:
        super().__init__(path, stakes.exact, fixed)
        self._stakes, self._past = stakes, past
        self._landed, self._damage, self._backlash = False, 0, 0
        self._stages: list[Odds] = []

    def odds(self) -> Odds:
        """Stages know nothing of each other, so their results are independent."""
        parts = self._stages
        if self._landed or self._damage or self._backlash or not parts:
            parts = [*parts, _certainty(self._stakes, self._landed, self._damage, self._backlash)]
        odds = parts[0]
        for part in parts[1:]:
            odds = Odds(
                odds.lands + part.lands - odds.lands * part.lands,
                _added(odds.damage, part.damage, self._stakes.defender_health),
                _added(odds.backlash, part.backlash, self._stakes.attacker_health),
            )
        return odds

    def announce(self, event: Event) -> None:
        if isinstance(event, Wounded):
            if event.figure == self._stakes.defender:
                self._damage += event.damage
            else:
                self._backlash += event.damage
        elif isinstance(event, Landed) and event.defender == self._stakes.defender:
            self._landed = True

    def then(self, stage: Stage, *values: Hashable) -> None:
        if self._taken < self._past:
            stage(self, *values)
        else:
            self._stages.append(stage_odds(self._stakes, stage, values))

    def result_of(self, step: Callable[..., Hashable], *values: Hashable) -> Any:
        if self._taken < self._past:
            return step(self, *values)
        if self._taken == len(self._path):
            raise Fork(tree_of(step, values, self._exact))
        return self._next()


@lru_cache(maxsize=4096)
def _certainty(stakes: Stakes, landed: bool, damage: int, backlash: int) -> Odds:
    one = stakes.certain
    return Odds(
        one * landed,
        {min(damage, stakes.defender_health): one},
        {min(backlash, stakes.attacker_health): one},
    )


def _added(first: Spread, second: Spread, most: int) -> Spread:
    total: Spread = defaultdict(int)
    for (a, p), (b, q) in product(first.items(), second.items()):
        total[min(a + b, most)] += p * q
    return dict(sorted(total.items()))


def _mean(spread: Spread) -> Number:
    return sum([amount * chance for amount, chance in spread.items()])
