"""What one strike may bring, for any wound and any number of attackers.

A full table of aims and defences is too slow for every strike that a bot considers. So a table for
two stand-ins gives the share of an undefended blow that gets past the defence, and the cheap odds
of the real pair's undefended blow give the rest. Only a strike that is really made gets its own.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from skirmish.bots import stand_ins
from skirmish.bots.bluffs import Bluff
from skirmish.bots.harm import (
    Losses,
    chance_to_hurt,
    denoised,
    depth_of,
    free_blow_of,
    loss,
    plain,
    setbacks_of,
    step_misses,
)
from skirmish.engine.exploring import stage_odds
from skirmish.engine.odds import Odds, Spread, Stakes
from skirmish.engine.tables import (
    ATTACKER,
    DEFENDER,
    StrikeTable,
    stakes_between,
    stakes_of,
    table_of,
)
from skirmish.model.body import Armour
from skirmish.model.modifiers import total
from skirmish.model.options import Defence, Defend, Use
from skirmish.model.state import State
from skirmish.rules.attack import attack_with
from skirmish.rules.initiative.order import slowness
from skirmish.rules.melee.bout import Bout
from skirmish.rules.referee import StageReferee
from skirmish.rules.systems import melee_of

_COUNTER = Defend(Defence.COUNTER)


class StrikeEstimate(NamedTuple):
    seen: Losses  # the aim lies face up
    hidden: Losses
    undefended: Losses


class Situation(NamedTuple):
    """What changes the best mixes against a defender, beside its arms and its health."""

    extra_attackers: int
    armour: tuple[Armour, ...]  # some may be ruined


class _PastTheDefence(Struct, frozen=True, gc=False):
    """What gets past a defence, as shares of what a free blow would do."""

    scratches: float
    wounds: float
    blows_back: float


# By the defender's health from 1 up, and then for each field of an estimate.
_Passage = tuple[tuple[_PastTheDefence, ...], ...]


class UseOdds:
    """One weapon and motion, by the first figure of a state against the second."""

    def __init__(self, make_state: Callable[[], State], use: Use) -> None:
        self._make_state, state = make_state, make_state()
        attacker, defender = state.figures.values()
        attack = attack_with(state, attacker, defender, use)
        self._attack = plain(attack)
        self._setbacks = setbacks_of(self._attack)
        self.slowness = slowness(state, attacker, attack.weapon, defender)
        self._accuracy = (1 - step_misses(attack.rules)) ** total(attack.hindrance)
        self._stakes = stakes_between(attacker, defender, exact=False)
        # Where nothing strikes back, attackers of any health share their odds.
        self._one_way = stakes_of(stand_ins.HEALTH, defender.health, exact=False)
        self._free_blows: dict[int, Spread] = {}  # by extra attackers
        self._bouts: dict[Situation, Bout] = {}

    @cached_property
    def free_harm(self) -> float:
        """The share of its worth that the fresh defender would lose to a free blow."""
        full = self._stakes.health[DEFENDER]
        harm = loss(self._free_blow(0), full, full) + self._setbacks.gain
        return denoised(harm * self._accuracy)

    def bluff(self, situation: Situation, attacker_health: int, defender_health: int) -> Bluff:
        """From the real pair's own table."""
        if situation not in self._bouts:
            self._bouts[situation] = self._bout_in(situation)
        bout = self._bouts[situation]
        strikes_back = _COUNTER in bout.defences or stand_ins.blows_back(bout)
        stakes = self._stakes if strikes_back else self._one_way
        return _bluff(bout, stakes, attacker_health, defender_health)

    def estimate(self, extra: int, health: int) -> StrikeEstimate:
        """With so many extra attackers, on a defender with so much health left."""
        return _recent_estimates(self, extra, health)

    def _estimate(self, extra: int, health: int) -> StrikeEstimate:
        accuracy, setbacks, full = self._accuracy, self._setbacks, self._stakes.health[DEFENDER]
        if not self._bout.aims:  # then there is nothing to solve
            bout = self._bout_in(Situation(extra, self._attack.defender.armour))
            odds = stage_odds(self._one_way, _resolve, (bout,))
            gain = loss(odds.damage, health, full) + odds.lands * setbacks.gain
            return StrikeEstimate(
                *[Losses(accuracy * gain, accuracy * odds.lands * setbacks.cost)] * 3
            )
        free = self._free_blow(extra)
        scratch = chance_to_hurt(free) * loss({1: 1.0}, health, full)
        wound = loss(free, health, full) - scratch + setbacks.gain
        passage, blow_back = self._defence
        return StrikeEstimate(
            *[
                Losses(
                    accuracy * (past.scratches * scratch + past.wounds * wound),
                    past.wounds * setbacks.cost + past.blows_back * blow_back,
                )
                for past in passage[min(health, stand_ins.HEALTH) - 1]
            ]
        )

    @cached_property
    def _bout(self) -> Bout:
        bout = melee_of(self._attack.rules).prepare(self._make_state(), self._attack)
        return stand_ins.without_harmless_effects(bout)

    def _bout_in(self, situation: Situation) -> Bout:
        target = replace(self._attack.defender, armour=situation.armour)
        attack = replace(self._attack, defender=target, extra_attackers=situation.extra_attackers)
        return replace(self._bout, attack=attack)

    def _free_blow(self, extra: int) -> Spread:
        if extra not in self._free_blows:
            attack = replace(self._attack, extra_attackers=extra)
            self._free_blows[extra] = free_blow_of(attack, self._one_way).damage
        return self._free_blows[extra]

    @cached_property
    def _defence(self) -> tuple[_Passage, float]:
        """What gets past it, and the share of its worth that a blow back costs the attacker."""
        own = self._stakes.health[ATTACKER]
        replies = [free_blow_of(plain(x), self._stakes) for x in stand_ins.blows_back(self._bout)]
        blow_back = max([loss(odds.backlash, own, own) for odds in replies], default=0.0)
        return _passage(stand_ins.stand_in_for(self._bout, self._free_blow(0))), blow_back


_recent_estimates = lru_cache(maxsize=2048)(UseOdds._estimate)


def _resolve(referee: StageReferee, bout: Bout) -> None:
    bout.resolve(referee)


@lru_cache(maxsize=512)
def _bluff(bout: Bout, stakes: Stakes, attacker_health: int, defender_health: int) -> Bluff:
    return Bluff(table_of(bout, stakes, ()), attacker_health, defender_health)


@lru_cache(maxsize=1024)
def _passage(stand_in: Bout) -> _Passage:
    stakes = stand_ins.STAKES
    even = free_blow_of(stand_in.attack, stakes).damage
    replies = [free_blow_of(attack, stakes) for attack in stand_ins.blows_back(stand_in)]
    hurts, reply = chance_to_hurt(even), max([x.mean_backlash for x in replies], default=0)

    exchanges = _exchanges(table_of(stand_in, stakes, ()))

    def at(health: int) -> Iterator[_PastTheDefence]:
        depth = depth_of(even, health)
        for odds, unspoilt in exchanges:
            yield _PastTheDefence(
                chance_to_hurt(odds.damage) / hurts if hurts else float(odds.lands),
                depth_of(odds.damage, health) / depth if depth else unspoilt * odds.lands,
                float(odds.mean_backlash / reply) if reply else 0.0,
            )

    return tuple([tuple(at(health)) for health in range(1, stand_ins.HEALTH + 1)])


def _exchanges(table: StrikeTable) -> list[tuple[Odds, float]]:
    """For each field of an estimate, the odds, and the share of blows that do not glance."""
    bout = table.bout
    if not bout.face_down:
        return [(table.overall, 1)] * 3
    seen = [table.cells[aim, reply] for aim, reply in table.best_reply.items()]
    sustained = [table.cells[aim, Defend(Defence.SUSTAIN)] for aim in bout.aims]
    glances = bout.glances_off_a_guard
    return [
        (max(seen, key=_balance), 1 - glances),
        (table.overall, 1 - glances / len(bout.aims)),
        (max(sustained, key=_balance), 1),
    ]


def _balance(odds: Odds) -> float:
    return denoised(odds.balance)
