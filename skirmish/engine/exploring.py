"""The referee that follows every branch of a rule, so that odds can never disagree with play."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from skirmish.engine.branches import Throw, Tree, Walker, every_way, fork_of_step
from skirmish.engine.odds import Odds, Spread, Stakes, Toll, best_for, mix
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.cards import Card
from skirmish.model.decisions import Kind
from skirmish.model.options import Option
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.referee import LIKENESSES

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
# Whom an event touches (None for the act's target), whether it lands, and its damage.
_Suffering = tuple[FigureId | None, bool, int]
_SUFFERING: dict[type[e.Event], Callable[[Any], _Suffering]] = {
    e.Wounded: lambda wound: (wound.figure, wound.source is e.Source.EFFECT, wound.damage),
    e.Landed: lambda blow: (blow.defender, True, 0),
    **dict.fromkeys(_TAKING_HOLD, lambda event: (event.figure, True, 0)),
    **dict.fromkeys(_ON_THE_BATTLE, lambda _: (None, True, 0)),
}
_NONE_FIXED: dict[Kind, Option | None] = {}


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
    referee = _OddsReferee(stakes, stage, values, fixed or _NONE_FIXED, len(past), state)
    return every_way(referee.walk, referee, _joined, list(past))


@lru_cache(maxsize=4096)
def _place_for(*key: Hashable) -> list[Any]:
    """A cache for what takes more than its key to work out. The list is empty at first."""
    return []


def _joined(tree: Tree, ends: list[Odds]) -> Odds:
    """Like blows end in the very same odds, so many rolls need no weighing again."""
    known = _place_for(tree, *map(id, ends))
    if not known:
        known[:] = _weighed(tree, ends), *ends  # while they are kept, no others have their ids
    odds: Odds = known[0]
    return odds


def _weighed(tree: Tree, ends: list[Odds]) -> Odds:
    if isinstance(tree, int):
        return ends[tree]
    below = [ends[each] if type(each) is int else _weighed(each, ends) for each in tree.branches]
    if isinstance(tree, Throw):
        return mix(zip(tree.chances, below, strict=True))
    return best_for(tree.figure, below)


@lru_cache(maxsize=4096)
def stage_odds(stakes: Stakes, stage: Stage, values: tuple[Hashable, ...]) -> Odds:
    if stage not in LIKENESSES:
        return explore(stakes, stage, values)
    known = _place_for(stakes, stage, LIKENESSES[stage](*values))
    if not known:
        known.append(explore(stakes, stage, values))
    odds: Odds = known[0]
    return odds


class _OddsReferee(Walker):
    """Takes one path through a rule at a time, and adds up the harm done to each figure."""

    __slots__ = ("_first", "_past", "_rule", "_stages", "_stakes", "_suffered", "_values", "state")

    def __init__(
        self,
        stakes: Stakes,
        rule: Stage,
        values: tuple[Hashable, ...],
        fixed: Mapping[Kind, Option | None],
        past: int,
        state: State | None,
    ) -> None:
        super().__init__(stakes.exact, fixed)
        self._stakes, self._past, self._first = stakes, past, state
        self._rule, self._values = rule, values

    def walk(self, path: list[Any]) -> Odds:
        self._path, self._taken, self.forks, self.state = path, 0, [], self._first
        self._suffered: tuple[_Suffering, ...] = ()
        self._stages: list[Odds] = []
        self._rule(self, *self._values)
        parts = self._stages
        if not parts:
            return _certainty(self._stakes, self._suffered)
        if self._suffered:
            parts.append(_certainty(self._stakes, self._suffered))
        return parts[0] if len(parts) == 1 else _together(self._stakes, parts)

    def announce(self, event: e.Event) -> None:
        if suffering := _SUFFERING.get(type(event)):
            self._suffered += (suffering(event),)
        if self.state:
            self.state = apply(self.state, event)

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
        return self._way(fork_of_step, step, values)


@lru_cache(maxsize=4096)
def _certainty(stakes: Stakes, suffered: tuple[_Suffering, ...]) -> Odds:
    totals: dict[FigureId, tuple[bool, int]] = {}
    for victim, lands, damage in suffered:
        name = victim or stakes.defender
        landed, before = totals.get(name, (False, 0))
        totals[name] = landed or lands, before + damage
    one = stakes.certain
    tolls = {
        name: Toll(one * landed, {min(damage, stakes.health[name]): one}, stakes.health[name])
        for name, (landed, damage) in totals.items()
        if name in stakes.health  # it may have entered during the act
    }
    return Odds(stakes.attacker, stakes.defender, tolls)


def _together(stakes: Stakes, parts: list[Odds]) -> Odds:
    """Stages know nothing of each other, so their results are independent."""
    touching = [part for part in parts if part.tolls] or parts[:1]
    if len(touching) == 1:
        return touching[0]
    tolls: dict[FigureId, Toll] = {}
    for part in touching:
        for name, toll in part.tolls.items():
            tolls[name] = _both(tolls[name], toll, stakes.health[name]) if name in tolls else toll
    return Odds(stakes.attacker, stakes.defender, tolls)


def _both(first: Toll, second: Toll, health: int) -> Toll:
    damage: Spread = defaultdict(int)
    for (a, p), (b, q) in product(first.damage.items(), second.damage.items()):
        damage[min(a + b, health)] += p * q
    lands = first.lands + second.lands - first.lands * second.lands
    return Toll(lands, dict(sorted(damage.items())), health)
