"""Following one path through a rule, and laying out all its paths as a tree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from skirmish.engine.matrix_game import Number
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Event
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.rules.referee import Chosen

T = TypeVar("T")


@lru_cache(maxsize=256)
def outcomes(dice: Dice) -> dict[int, Fraction]:
    rolls = list(product(range(1, dice.sides + 1), repeat=dice.count))
    ways = Counter(map(dice.read, rolls))
    return {reading: Fraction(ways[reading], len(rolls)) for reading in sorted(ways)}


@lru_cache(maxsize=256)
def chance_of(dice: Dice, needs: int) -> Fraction:
    """Of reading `needs` or more."""
    return sum((p for reading, p in outcomes(dice).items() if reading >= needs), Fraction(0))


class Throw(Struct, frozen=True, cache_hash=True, gc=False):
    chances: tuple[Number, ...]
    branches: tuple["Tree", ...]


class Branching(Struct, frozen=True, cache_hash=True, gc=False):
    figure: FigureId
    branches: tuple["Tree", ...]


Tree = int | Throw | Branching  # a leaf is the index of a result


class Fork(NamedTuple):
    """A roll, a question or a whole step: its different results, and the ways to them."""

    results: Sequence[Hashable]
    tree: Tree


@lru_cache(maxsize=256)
def _throw(dice: Dice, needs: int | None, exact: bool) -> Fork:
    chances: dict[Any, Fraction] = outcomes(dice)
    if needs is not None:
        chances = {True: chance_of(dice, needs), False: 1 - chance_of(dice, needs)}
    possible = {result: p if exact else float(p) for result, p in chances.items() if p}
    return Fork(tuple(possible), Throw(tuple(possible.values()), tuple(range(len(possible)))))


class Walker:
    """Answers a rule's questions and rolls from a path, but for those of a `fixed` kind.

    Beyond the path it takes the first way at each fork, and adds that to the path.
    """

    __slots__ = ("_exact", "_fixed", "_path", "_taken", "forks")

    def __init__(self, exact: bool, fixed: Mapping[Kind, Option | None]) -> None:
        self._exact, self._fixed = exact, fixed

    def start(self, path: list[Any]) -> None:
        """Before each walk."""
        self._path, self._taken = path, 0
        self.forks: list[Fork] = []  # those met beyond the path

    def ask(
        self,
        kind: Kind,
        figure: FigureId,
        options: Sequence[Chosen],
        other: FigureId | None = None,
        secret: bool = False,
    ) -> Any:
        if len(options) == 1:
            return options[0]
        if kind in self._fixed:
            return self._fixed[kind]
        return self._way(_choice, figure, options)

    def roll(self, dice: Dice, purpose: Purpose, figure: FigureId | None) -> Any:
        return self._way(_throw, dice, None)

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> Any:
        return self._way(_throw, dice, needs)

    def announce(self, event: Event) -> None:
        pass

    def _way(self, fork_of: Callable[[Any, Any, bool], Fork], what: Any, terms: Any) -> Any:
        taken, path = self._taken, self._path
        if taken == len(path):
            fork = fork_of(what, terms, self._exact)
            self.forks.append(fork)
            path.append(fork.results[0])
        self._taken = taken + 1
        return path[taken]


def _choice(figure: FigureId, options: Sequence[Option], exact: bool) -> Fork:
    return Fork(options, Branching(figure, tuple(range(len(options)))))


def every_way(
    walk: Callable[[list[Any]], T],
    walker: Walker,
    join: Callable[[Tree, list[T]], T],
    path: list[Any],
) -> T:
    """Walks a rule once to each of its ends, and joins what is found at the ways of each fork.

    `walk` starts the walker on a path, and runs the rule with it.
    """
    found = walk(path)
    forks = walker.forks
    while forks:
        results, tree = forks.pop()
        path.pop()
        ends = [found]
        for result in results[1:]:
            ends.append(every_way(walk, walker, join, [*path, result]))
        found = join(tree, ends)
    return found


@lru_cache(maxsize=2048)
def fork_of_step(step: Callable[..., Hashable], values: tuple[Hashable, ...], exact: bool) -> Fork:
    """Every way through a step, with the ways that end alike merged."""
    walker = Walker(exact, {})
    results: dict[Hashable, int] = {}

    def walk(path: list[Any]) -> Tree:
        walker.start(path)
        return results.setdefault(step(walker, *values), len(results))

    tree = every_way(walk, walker, _grafted, [])
    return Fork(tuple(results), tree)


def _grafted(tree: Tree, ends: list[Tree]) -> Tree:
    if isinstance(tree, int):
        return ends[tree]
    branches = [_grafted(branch, ends) for branch in tree.branches]
    if isinstance(tree, Throw):
        return _one_throw(tree.chances, branches)
    return _one_choice(tree.figure, branches)


def _one_throw(chances: Sequence[Number], branches: list[Tree]) -> Throw:
    merged: dict[Tree, Number] = defaultdict(int)
    for p, branch in zip(chances, branches, strict=True):
        if isinstance(branch, Throw):
            for q, end in zip(branch.chances, branch.branches, strict=True):
                merged[end] += p * q
        else:
            merged[branch] += p
    return Throw(tuple(merged.values()), tuple(merged))


def _one_choice(figure: FigureId, branches: list[Tree]) -> Branching:
    ends: list[Tree] = []
    for branch in branches:
        if isinstance(branch, Branching) and branch.figure == figure:
            ends += branch.branches
        else:
            ends.append(branch)
    return Branching(figure, tuple(dict.fromkeys(ends)))
