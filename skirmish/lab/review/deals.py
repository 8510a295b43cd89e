"""The luck of each round's deal, or of its initiative rolls.

The pairs are settled by the board before the deal, and judged by the scores as dealt. So nothing
that a player does with a hand can count as luck, and the luck averages zero whoever plays.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.engine.tables import anonymous, stakes_between, table_of
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.scores import Scores
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.cards import HIDDEN
from skirmish.model.figure import Figure, Standing
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.allowances import why_no_attack_left
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import uses
from skirmish.rules.initiative.order import lead, slowness
from skirmish.rules.melee import bout_between
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import why_not_strike
from skirmish.rules.systems import initiative_of, melee_of

# Every figure holds this while a blow is priced, so that the price owes nothing to the deal.
_EVEN = Standing(10, (10,), (HIDDEN,))


class Pairing(NamedTuple):
    """A figure, and an enemy that it could strike as the round began."""

    moment: int  # the one before the deal
    attacker: FigureId
    defender: FigureId
    share: float  # of the attacker's one attack
    ahead: bool  # whether it was dealt the upper hand
    chance: float  # of that, by the two's skill or dex
    stake: float  # the damage that the upper hand adds to its blow
    sides: tuple[str, str]  # the attacker's and the defender's, at the time

    @property
    def luck(self) -> float:
        return self.share * self.stake * (self.ahead - self.chance)


def pairings(timeline: Timeline) -> Iterator[Pairing]:
    """Lazily, since each takes some milliseconds. Any that today's rules do not fit is left out."""
    for moment, state, action in islice(timeline.steps(), len(timeline.record.actions)):
        if any(isinstance(event, e.Ranked) for event in action):
            with suppress(Exception):  # rules that have changed since can fail in any way
                yield from _of_one_deal(moment, apply_all(state, action), action)


def _of_one_deal(moment: int, dealt: State, action: Sequence[e.Event]) -> Iterator[Pairing]:
    scores = Scores(dealt, action)
    figures = {name: replace(figure, standing=_EVEN) for name, figure in dealt.figures.items()}
    even = replace(dealt, figures=figures)
    for figure in even.on_board():
        foes = _targets(even, figure)
        for foe in foes:
            slow = slowness(even, figure, arms_of(even, figure).in_hand, foe)
            yield Pairing(
                moment=moment,
                attacker=figure.name,
                defender=foe.name,
                share=1 / len(foes),
                ahead=lead(dealt.figures[figure.name], dealt.figures[foe.name], slow) > 0,
                chance=scores.chance_of_lead(figure.name, foe.name, slow),
                stake=_stake(even, figure, foe),
                sides=(figure.side, foe.side),
            )


def _targets(state: State, figure: Figure) -> list[Figure]:
    if why_no_attack_left(figure):
        return []
    return [foe for foe in foes_near(state, figure) if not why_not_strike(state, figure, foe)]


def _stake(state: State, figure: Figure, foe: Figure) -> float:
    """Ahead, it strikes first and may aim face down. Behind, it may never get to strike."""
    rules = state.scenario.rules
    stopped = 0.0
    if figure in _targets(state, foe):
        felled = _damage(state, foe, figure, ahead=True).get(figure.health, 0)
        stopped = 1 if initiative_of(rules).declares_intents else felled
    first, second = (
        sum(amount * chance for amount, chance in _damage(state, figure, foe, ahead).items())
        for ahead in (True, False)
    )
    return first - (1 - stopped) * second


def _damage(state: State, figure: Figure, foe: Figure, ahead: bool) -> dict[int, float]:
    bout = anonymous(bout_between(state, figure, foe, uses(state, figure, foe)[0]), figure.name)
    bout = replace(bout, face_down=ahead and melee_of(state.scenario.rules).hides_aims)
    odds = table_of(bout, stakes_between(figure, foe, exact=False), ()).overall
    return {amount: float(chance) for amount, chance in odds.damage.items()}
