"""The referee that follows every branch of a rule, so that odds can never disagree with play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, cast

from msgspec import Struct

from skirmish.engine.matrix_game import Number
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Event, Landed, Wounded
from skirmish.model.options import Option
from skirmish.model.sheet import FigureId
from skirmish.rules.referee import Chosen, StageReferee, Values

Spread = dict[int, Number]  # the chance of each amount, without the impossible ones
Stage = Callable[..., None]


class Odds(Struct, frozen=True):
    """How a blow may end. Damage is health lost, so it stops at what a figure has."""

    lands: Number  # not missed, blocked or dodged
    damage: Spread
    backlash: Spread  # to the attacker, from a counter or a riposte

    @property
    def mean_damage(self) -> Number:
        return _mean(self.damage)

    @property
    def mean_backlash(self) -> Number:
        return _mean(self.backlash)

    @property
    def balance(self) -> Number:
        """What the attacker wants high and the defender wants low."""
        return _mean(self.damage) - _mean(self.backlash)


class Stakes(NamedTuple):
    """Whose odds these are, and the health that each has to lose."""

    defender: FigureId
    attacker_health: int
    defender_health: int
    exact: bool  # fractions, or floats

    @property
    def certain(self) -> Number:
        return Fraction(1) if self.exact else 1.0


@cache
def outcomes(dice: Dice) -> dict[int, Fraction]:
    rolls = list(product(range(1, dice.sides + 1), repeat=dice.count))
    ways = Counter(map(dice.read, rolls))
    return {reading: Fraction(ways[reading], len(rolls)) for reading in sorted(ways)}


@cache
def chance_of(dice: Dice, needs: int) -> Fraction:
    """Of reading `needs` or more."""
    return sum((p for reading, p in outcomes(dice).items() if reading >= needs), Fraction(0))


def mix(branches: Iterable[tuple[Number, Odds]]) -> Odds:
    """The odds of taking each branch with its chance."""
    # Many branches end in one cached stage, so their chances are added up before any multiplying.
    merged: dict[int, tuple[Number, Odds]] = {}
    for chance, odds in branches:
        if chance:
            merged[id(odds)] = (
                merged[id(odds)][0] + chance if id(odds) in merged else chance,
                odds,
            )
    damage: Spread = defaultdict(int)
    backlash: Spread = defaultdict(int)
    for chance, odds in merged.values():
        for total, spread in ((damage, odds.damage), (backlash, odds.backlash)):
            for amount, share in spread.items():
                total[amount] += chance * share
    lands = sum(chance * odds.lands for chance, odds in merged.values())
    return Odds(lands, dict(sorted(damage.items())), dict(sorted(backlash.items())))


def best_for(attacking: bool, choices: Sequence[Odds]) -> int:
    """The index of the choice that serves a side's mean damage. A block wins among equals."""
    sign = -1 if attacking else 1

    def regret(index: int) -> tuple[float, Number]:
        return round(float(sign * choices[index].balance), 12), choices[index].lands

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
        except _Throw as throw:
            chances = throw.chances.items()
            return mix([(p if stakes.exact else float(p), follow((*path, x))) for x, p in chances])
        except _Choice as choice:
            choices = [follow((*path, option)) for option in choice.options]
            return choices[best_for(choice.figure != stakes.defender, choices)]
        return referee.odds()

    return follow(past)


@lru_cache(maxsize=30_000)
def stage_odds(stakes: Stakes, stage: Stage, values: tuple[Hashable, ...]) -> Odds:
    return explore(stakes, stage, values)


class _Throw(Exception):  # noqa: N818 - a fork, not an error
    def __init__(self, chances: dict[Any, Fraction]) -> None:
        self.chances = chances


class _Choice(Exception):  # noqa: N818 - a fork, not an error
    def __init__(self, figure: FigureId, options: Sequence[Option]) -> None:
        self.figure, self.options = figure, options


class _OddsReferee:
    """Takes one path through a rule, and raises a fork where the path runs out."""

    def __init__(
        self, stakes: Stakes, fixed: dict[Kind, Option | None], path: Sequence[Hashable], past: int
    ) -> None:
        self._stakes, self._fixed, self._path, self._past = stakes, fixed, path, past
        self._taken = 0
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

    def ask(
        self,
        kind: Kind,
        figure: FigureId,
        options: Sequence[Chosen],
        other: FigureId | None = None,
        secret: bool = False,
    ) -> Chosen:
        if len(options) == 1:
            return options[0]
        if kind in self._fixed:
            return cast(Chosen, self._fixed[kind])
        if self._taken == len(self._path):
            raise _Choice(figure, options)
        return cast(Chosen, self._next())

    def roll(self, dice: Dice, purpose: Purpose, figure: FigureId | None) -> int:
        if self._taken == len(self._path):
            raise _Throw(outcomes(dice))
        return cast(int, self._next())

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> bool:
        if self._taken == len(self._path):
            chance = chance_of(dice, needs)
            raise _Throw({passed: p for passed, p in ((True, chance), (False, 1 - chance)) if p})
        return cast(bool, self._next())

    def announce(self, event: Event) -> None:
        if isinstance(event, Wounded):
            if event.figure == self._stakes.defender:
                self._damage += event.damage
            else:
                self._backlash += event.damage
        elif isinstance(event, Landed) and event.defender == self._stakes.defender:
            self._landed = True

    def then(self, stage: Callable[[StageReferee, *Values], None], *values: *Values) -> None:
        if self._taken < self._past:
            stage(self, *values)
        else:
            self._stages.append(stage_odds(self._stakes, stage, values))

    def _next(self) -> Hashable:
        self._taken += 1
        return self._path[self._taken - 1]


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
