"""Following one path through a rule, and laying out all its paths as a tree."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any

from msgspec import Struct

from skirmish.engine.matrix_game import Number
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.events import Event
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.rules.referee import Chosen


@lru_cache(maxsize=256)
def outcomes(dice: Dice) -> dict[int, Fraction]:
    rolls = list(product(range(1, dice.sides + 1), repeat=dice.count))
    ways = Counter(map(dice.read, rolls))
    return {reading: Fraction(ways[reading], len(rolls)) for reading in sorted(ways)}


@lru_cache(maxsize=256)
def chance_of(dice: Dice, needs: int) -> Fraction:
    """Of reading `needs` or more."""
    return sum((p for reading, p in outcomes(dice).items() if reading >= needs), Fraction(0))


class Leaf(Struct, frozen=True, cache_hash=True):
    value: Hashable


class Throw(Struct, frozen=True, cache_hash=True):
    branches: tuple[tuple[Number, "Tree"], ...]


class Branching(Struct, frozen=True, cache_hash=True):
    figure: FigureId
    branches: tuple["Tree", ...]


Tree = Leaf | Throw | Branching


class Fork(Exception):  # noqa: N818 - not an error
    """Raised at the first roll or question beyond the path. `tree` holds its possible results."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree


@lru_cache(maxsize=256)
def _throw(dice: Dice, needs: int | None, exact: bool) -> Throw:
    chances: dict[Any, Fraction] = outcomes(dice)
    if needs is not None:
        chances = {True: chance_of(dice, needs), False: 1 - chance_of(dice, needs)}
    return Throw(tuple((p if exact else float(p), Leaf(x)) for x, p in chances.items() if p))


class Walker:
    """Answers a rule's questions and rolls from a path, but for those of a `fixed` kind."""

    def __init__(
        self, path: Sequence[Any], exact: bool, fixed: Mapping[Kind, Option | None]
    ) -> None:
        self._path, self._exact, self._fixed = path, exact, fixed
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
        if self._taken == len(self._path):
            raise Fork(Branching(figure, tuple(map(Leaf, options))))
        return self._next()

    def roll(self, dice: Dice, purpose: Purpose, figure: FigureId | None) -> Any:
        if self._taken == len(self._path):
            raise Fork(_throw(dice, None, self._exact))
        return self._next()

    def passes(self, dice: Dice, needs: int, purpose: Purpose, figure: FigureId) -> Any:
        if self._taken == len(self._path):
            raise Fork(_throw(dice, needs, self._exact))
        return self._next()

    def announce(self, event: Event) -> None:
        pass

    def _next(self) -> Any:
        self._taken += 1
        return self._path[self._taken - 1]


@lru_cache(maxsize=4096)
def tree_of(step: Callable[..., Hashable], values: tuple[Hashable, ...], exact: bool) -> Tree:
    """Every way through a step, with its results as leaves, and ways that end alike merged."""

    def grown(path: tuple[Hashable, ...]) -> Tree:
        try:
            return Leaf(step(Walker(path, exact, {}), *values))
        except Fork as fork:
            return onward(fork.tree, path)

    def onward(tree: Tree, path: tuple[Hashable, ...]) -> Tree:
        if isinstance(tree, Leaf):
            return grown((*path, tree.value))
        if isinstance(tree, Throw):
            return _one_throw([(p, onward(branch, path)) for p, branch in tree.branches])
        return _one_choice(tree.figure, [onward(branch, path) for branch in tree.branches])

    return grown(())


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
