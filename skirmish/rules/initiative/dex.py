"""Initiative by dex rank: fixed, with a d4, as a die, or mixed by who is a hero."""

from bisect import bisect_left

from skirmish.model.dice import D4, D6, D8, D10, D12, Purpose
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named
from skirmish.model.ruleset import Initiative
from skirmish.model.state import State
from skirmish.rules.condition import exhaustion
from skirmish.rules.initiative.order import rank_by_sums
from skirmish.rules.ranges import nearest_foes
from skirmish.rules.referee import Referee

_BEST_DEX_OF_RANK = (8, 12, 15, 18)
_DIE_OF_RANK = {1: D4, 2: D6, 3: D8, 4: D10, 5: D12}
_METHOD_BY_HEROES: tuple[Initiative, ...] = ("dex-fixed", "dex-d4", "dex-die")


def dex_rank(dex: int) -> int:
    return bisect_left(_BEST_DEX_OF_RANK, dex) + 1


def rank(referee: Referee) -> None:
    rank_by_sums(referee, {f.name: _score(referee, f) for f in referee.state.on_board()})


def _method(state: State, figure: Figure) -> Initiative:
    method = state.scenario.rules.initiative
    if method != "dex-mixed":
        return method
    faces_hero = any(foe.character.hero for foe in nearest_foes(state, figure))
    return _METHOD_BY_HEROES[figure.character.hero + faces_hero]


def _score(referee: Referee, figure: Figure) -> Modifiers:
    method, fixed, rolled = _method(referee.state, figure), dex_rank(figure.character.dex), 0
    if method == "dex-d4":
        rolled = referee.roll(D4, Purpose.INITIATIVE, figure.name)
    elif method == "dex-die":
        fixed, rolled = 0, referee.roll(_DIE_OF_RANK[fixed], Purpose.INITIATIVE, figure.name)
    return named(
        (Cause.DEX, fixed),
        (Cause.DIE, rolled),
        (Cause.HURT, -figure.hurt),
        (Cause.EXHAUSTED, -exhaustion(referee.state, figure)),
    )
