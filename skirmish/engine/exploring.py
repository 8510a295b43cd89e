"""The referee that follows every branch of a rule, so that odds can never disagree with play."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from skirmish.engine.branches import Fork, Leaf, Throw, Tree, Walker, tree_of
from skirmish.engine.odds import Odds, Spread, Stakes, Toll, best_for, mix
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.cards import Card
from skirmish.model.decisions import Kind
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.model.state import State

Stage = Callable[..., None]

_TAKING_HOLD = (
    *(e.Healed, e.StatusGiven, e.StatusEnded, e.Drew, e.Left, e.Moved, e.Staunched, e.Tangled),
    *(e.NerveChanged, e.Altered, e.SideChanged),
)
# These touch no figure, and count as landing on the act's target.
_ON_THE_BATTLE = (
    e.Entered,
    e.TerrainChanged,
    e.MistRose,
    e.FlagSet,
    e.ObjectivesChanged,
    e.Said,
    e.Ended,
)


def explore(
    stakes: Stakes,
    stage: Stage,
    values: tuple[Hashable, ...] = (),
    fixed: dict[Kind, Option | None] | None = None,
    past: tuple[Hashable, ...] = (),
    state: State | None = None,
) -> Odds:
    """The odds of `stage(referee, *values)`.

    Questions of a `fixed` kind get that answer. Other questions and rolls are first met from
    `past`, in order; after that, dice take every value and each side picks its best. With a
    `state`, the stage may be any rule, though it does not see what its own later stages do.
    """

    def follow(path: tuple[Hashable, ...]) -> Odds:
        referee = _OddsReferee(stakes, fixed or {}, path, len(past), state)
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
        return choices[best_for(tree.figure == stakes.attacker, choices)]

    return follow(past)


@lru_cache(maxsize=30_000)
def stage_odds(stakes: Stakes, stage: Stage, values: tuple[Hashable, ...]) -> Odds:
    return explore(stakes, stage, values)


class _OddsReferee(Walker):
    """Takes one path through a rule, and adds up the harm done to each figure along it."""

    def __init__(
        self,
        stakes: Stakes,
        fixed: Mapping[Kind, Option | None],
        path: Sequence[Any],
        past: int,
        state: State | None,
    ) -> None:
        super().__init__(path, stakes.exact, fixed)
        self.state, self._stakes, self._past = state, stakes, past
        self._suffered: dict[FigureId, tuple[bool, int]] = {}  # whether it landed, and the damage
        self._stages: list[Odds] = []

    def odds(self) -> Odds:
        """Stages know nothing of each other, so their results are independent."""
        stakes, parts = self._stakes, self._stages
        if self._suffered or not parts:
            parts = [*parts, _certainty(stakes, tuple(self._suffered.items()))]
        if len(parts) == 1:
            return parts[0]
        tolls: dict[FigureId, Toll] = {}
        for part in parts:
            for name, toll in part.tolls.items():
                tolls[name] = (
                    _both(tolls[name], toll, stakes.health[name]) if name in tolls else toll
                )
        return Odds(stakes.attacker, stakes.defender, tolls)

    def announce(self, event: e.Event) -> None:
        if isinstance(event, e.Wounded):
            self._note(event.figure, event.source is e.Source.EFFECT, event.damage)
        elif isinstance(event, e.Landed):
            self._note(event.defender, True, 0)
        elif isinstance(event, _TAKING_HOLD):
            self._note(event.figure, True, 0)
        elif isinstance(event, _ON_THE_BATTLE):
            self._note(self._stakes.defender, True, 0)
        if self.state:
            self.state = apply(self.state, event)

    def _note(self, name: FigureId, lands: bool, damage: int) -> None:
        landed, before = self._suffered.get(name, (False, 0))
        self._suffered[name] = landed or lands, before + damage

    def once(self, look: Callable[..., Any], *values: Any) -> Any:
        return look(self.state, *values)

    def draw(self, count: int, among: int) -> tuple[int, ...]:
        return tuple(range(count))

    def deal(self, counts: Mapping[FigureId, int], deck: Sequence[Card]) -> Sequence[Card]:
        """Any cards will do, since the odds stop at the end of the act."""
        return deck[: sum(counts.values())]

    def then(self, stage: Stage, *values: Hashable) -> None:
        if self._taken < self._past:
            stage(self, *values)
        else:
            self._stages.append(stage_odds(self._stakes, stage, values))

    def aside(self, step: Stage, *values: Hashable) -> None:
        self._stages.append(explore(self._stakes, step, values, state=self.state))

    def result_of(self, step: Callable[..., Hashable], *values: Hashable) -> Any:
        if self._taken < self._past:
            return step(self, *values)
        if self._taken == len(self._path):
            raise Fork(tree_of(step, values, self._exact))
        return self._next()


@lru_cache(maxsize=4096)
def _certainty(stakes: Stakes, suffered: tuple[tuple[FigureId, tuple[bool, int]], ...]) -> Odds:
    one = stakes.certain
    tolls = {
        name: Toll(one * landed, {min(damage, stakes.health[name]): one}, stakes.health[name])
        for name, (landed, damage) in suffered
        if name in stakes.health  # it may have entered during the act
    }
    return Odds(stakes.attacker, stakes.defender, tolls)


def _both(first: Toll, second: Toll, health: int) -> Toll:
    damage: Spread = defaultdict(int)
    for (a, p), (b, q) in product(first.damage.items(), second.damage.items()):
        damage[min(a + b, health)] += p * q
    lands = first.lands + second.lands - first.lands * second.lands
    return Toll(lands, dict(sorted(damage.items())), health)
