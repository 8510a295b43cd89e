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


class Leaf(Struct, frozen=True, cache_hash=True, gc=False):
    value: Hashable


class Throw(Struct, frozen=True, cache_hash=True, gc=False):
    branches: tuple[tuple[Number, "Tree"], ...]


class Branching(Struct, frozen=True, cache_hash=True, gc=False):
    figure: FigureId
    branches: tuple["Tree", ...]


Tree = Leaf | Throw | Branching


class Fork(NamedTuple):
    """A roll, a question or a whole step, with its different results."""

    tree: Tree
    leaves: tuple[Leaf, ...]


def _fork(tree: Tree) -> Fork:
    return Fork(tree, tuple(dict.fromkeys(_leaves(tree))))


def _leaves(tree: Tree) -> list[Leaf]:
    if isinstance(tree, Leaf):
        return [tree]
    branches = [end for _, end in tree.branches] if isinstance(tree, Throw) else tree.branches
    return [leaf for branch in branches for leaf in _leaves(branch)]


@lru_cache(maxsize=256)
def _throw(dice: Dice, needs: int | None, exact: bool) -> Fork:
    chances: dict[Any, Fraction] = outcomes(dice)
    if needs is not None:
        chances = {True: chance_of(dice, needs), False: 1 - chance_of(dice, needs)}
    return _fork(Throw(tuple((p if exact else float(p), Leaf(x)) for x, p in chances.items() if p)))


class Walker:
    """Answers a rule's questions and rolls from a path, but for those of a `fixed` kind.

    Beyond the path it takes the first way at each fork, and adds that to the path.
    """

    __slots__ = ("_exact", "_fixed", "_taken", "forks", "path")

    def __init__(self, path: list[Any], exact: bool, fixed: Mapping[Kind, Option | None]) -> None:
        self.path, self._exact, self._fixed = path, exact, fixed
        self.forks: list[Fork] = []
        self._taken = 0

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
        taken, path = self._taken, self.path
        if taken == len(path):
            fork = fork_of(what, terms, self._exact)
            self.forks.append(fork)
            path.append(fork.leaves[0].value)
        self._taken = taken + 1
        return path[taken]


def _choice(figure: FigureId, options: Sequence[Option], exact: bool) -> Fork:
    leaves = tuple(map(Leaf, options))
    return Fork(Branching(figure, leaves), leaves)


def every_way(
    walk: Callable[[list[Any]], tuple[Walker, T]],
    join: Callable[[Tree, dict[Leaf, T]], T],
    path: list[Any],
) -> T:
    """Walks a rule once to each of its ends, and joins what is found at the ways of each fork."""
    walker, found = walk(path)
    for tree, leaves in reversed(walker.forks):
        path.pop()
        ends = {leaves[0]: found}
        for leaf in leaves[1:]:
            ends[leaf] = every_way(walk, join, [*path, leaf.value])
        found = join(tree, ends)
    return found


@lru_cache(maxsize=2048)
def fork_of_step(step: Callable[..., Hashable], values: tuple[Hashable, ...], exact: bool) -> Fork:
    """Every way through a step, with its results as leaves, and ways that end alike merged."""

    def walk(path: list[Any]) -> tuple[Walker, Tree]:
        walker = Walker(path, exact, {})
        return walker, Leaf(step(walker, *values))

    return _fork(every_way(walk, _grafted, []))


def _grafted(tree: Tree, ends: dict[Leaf, Tree]) -> Tree:
    if isinstance(tree, Leaf):
        return ends[tree]
    if isinstance(tree, Throw):
        return _one_throw([(p, _grafted(branch, ends)) for p, branch in tree.branches])
    return _one_choice(tree.figure, [_grafted(branch, ends) for branch in tree.branches])


def _one_throw(branches: list[tuple[Number, Tree]]) -> Throw:
    chances: dict[Tree, Number] = defaultdict(int)
    for p, branch in branches:
        for q, end in branch.branches if isinstance(branch, Throw) else ((1, branch),):
            chances[end] += p * q
    return Throw(tuple((p, end) for end, p in chances.items()))


def _one_choice(figure: FigureId, branches: list[Tree]) -> Branching:
    ends: list[Tree] = []
    for branch in branches:
        if isinstance(branch, Branching) and branch.figure == figure:
            ends += branch.branches
        else:
            ends.append(branch)
    return Branching(figure, tuple(dict.fromkeys(ends)))
