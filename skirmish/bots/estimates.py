"""What one strike may bring, for any wound and any number of attackers.

A full table of aims and defences is too slow for every strike that a bot considers. So one table,
for two unhurt fighters, gives the share of an undefended blow that gets past the defence, and the
cheap odds of an undefended blow give the rest. Only a strike that is really made gets its own.
"""

from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board.memo import Memo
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
)
from skirmish.engine.odds import Odds, Spread
from skirmish.engine.tables import ATTACKER, DEFENDER, StrikeTable, stakes_between, table_of
from skirmish.model.body import Armour
from skirmish.model.modifiers import total
from skirmish.model.options import Defence, Defend, Use
from skirmish.model.state import State
from skirmish.rules.attack import attack_with
from skirmish.rules.initiative.order import slowness
from skirmish.rules.melee import bout_between


class StrikeEstimate(NamedTuple):
    seen: Losses  # the aim lies face up
    hidden: Losses
    undefended: Losses


class Situation(NamedTuple):
    """What changes the best mixes against a defender, beside its arms and its health."""

    extra_attackers: int
    armour: tuple[Armour, ...]  # some may be ruined


class _PastTheDefence(NamedTuple):
    """What gets past a defence, as shares of what a free blow would do."""

    scratches: float
    wounds: float
    backlash: float


class UseOdds:
    """One weapon and motion, by the first figure of a state against the second."""

    def __init__(self, state: State, use: Use, step_misses: float) -> None:
        self._state, self._use = state, use
        attacker, defender = state.figures.values()
        attack = attack_with(state, attacker, defender, use)
        self._attack, self._setbacks = plain(attack), setbacks_of(attack)
        self.slowness = slowness(state, attacker, attack.weapon, defender)
        self._accuracy = (1 - step_misses) ** total(attack.hindrance)
        self._stakes = stakes_between(attacker, defender, exact=False)
        self._tables: Memo[Situation, StrikeTable] = Memo(self._table)
        self._free_blows: Memo[int, Spread] = Memo(self._free_blow)  # by extra attackers
        self._past_the_defence: Memo[int, list[_PastTheDefence]] = Memo(
            self._what_gets_past
        )  # by health
        # By extra attackers, and the defender's health.
        self.estimates: Memo[tuple[int, int], StrikeEstimate] = Memo(
            lambda key: self._estimate(*key)
        )
        # By the defender's situation, the attacker's health, and the defender's.
        self.bluffs: Memo[tuple[Situation, int, int], Bluff] = Memo(
            lambda key: Bluff(self._tables[key[0]], *key[1:])
        )

    @cached_property
    def free_harm(self) -> float:
        """The share of its worth that the fresh defender would lose to a free blow."""
        full = self._stakes.health[DEFENDER]
        harm = loss(self._free_blows[0], full, full) + self._setbacks.gain
        return denoised(harm * self._accuracy)

    def _table(self, situation: Situation) -> StrikeTable:
        attacker, defender = self._state.figures.values()
        target = replace(self._attack.defender, armour=situation.armour)
        attack = replace(self._attack, defender=target, extra_attackers=situation.extra_attackers)
        bout = bout_between(self._state, attacker, defender, self._use)
        return table_of(replace(bout, attack=attack), self._stakes, ())

    def _fresh_table(self, extra: int = 0) -> StrikeTable:
        return self._tables[Situation(extra, self._attack.defender.armour)]

    def _free_blow(self, extra: int) -> Spread:
        return free_blow_of(replace(self._attack, extra_attackers=extra), self._stakes).damage

    def _estimate(self, extra: int, health: int) -> StrikeEstimate:
        accuracy, setbacks, full = self._accuracy, self._setbacks, self._stakes.health[DEFENDER]
        if not self._fresh_table().bout.aims:  # such a table is cheap
            odds = self._fresh_table(extra).overall
            gain = loss(odds.damage, health, full) + odds.lands * setbacks.gain
            return StrikeEstimate(
                *[Losses(accuracy * gain, accuracy * odds.lands * setbacks.cost)] * 3
            )
        free = self._free_blows[extra]
        scratch = chance_to_hurt(free) * loss({1: 1.0}, health, full)
        wound = loss(free, health, full) - scratch + setbacks.gain
        return StrikeEstimate(
            *[
                Losses(
                    accuracy * (scratches * scratch + wounds * wound),
                    wounds * setbacks.cost + backlash,
                )
                for scratches, wounds, backlash in self._past_the_defence[health]
            ]
        )

    def _what_gets_past(self, health: int) -> list[_PastTheDefence]:
        even, own = self._free_blows[0], self._stakes.health[ATTACKER]
        hurts, depth = chance_to_hurt(even), depth_of(even, health)
        return [
            _PastTheDefence(
                chance_to_hurt(odds.damage) / hurts if hurts else float(odds.lands),
                depth_of(odds.damage, health) / depth if depth else unspoilt * odds.lands,
                loss(odds.backlash, own, own),
            )
            for odds, unspoilt in self._exchanges
        ]

    @cached_property
    def _exchanges(self) -> list[tuple[Odds, float]]:
        """For each field of an estimate, the odds, and the share of blows that do not glance."""
        table = self._fresh_table()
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
