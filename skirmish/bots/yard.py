"""The practice yard: what one kind of fighter can do to another, by the engine's own odds.

A whole strike table is too dear to work out for each wound, step of exhaustion and extra attacker.
So the yard works out one for each pair of fresh fighters, and notes what share of a free blow's
harm gets past the defence. Free blows are cheap, and carry the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Board, SquareGrid, Terrain
from skirmish.board.bases import BASE_LENGTH
from skirmish.board.memo import Memo
from skirmish.bots.harm import (
    Outcome,
    chance_to_hurt,
    depth_of,
    free_blow_of,
    loss,
    plain,
    setbacks_of,
    steady,
)
from skirmish.engine.odds import Odds
from skirmish.engine.tables import (
    ATTACKER,
    DEFENDER,
    StrikeTable,
    stakes_between,
    table_of,
    with_full_hands,
)
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.options import Defence, Defend, Use
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario, Side
from skirmish.model.sheet import Sheet
from skirmish.model.state import State, opening_state
from skirmish.model.weapons import Trait, Weapon
from skirmish.rules.arms import in_hand
from skirmish.rules.attack import Attack, attack_with, uses
from skirmish.rules.melee import bout_between
from skirmish.rules.ranges import striking_gaps
from skirmish.rules.reach import engaging_gaps, holds_at_bay, reach

_STEP_MISSES = {"cards": 0.1, "direct": 0.1}
_STEP_MISSES_ON_D20 = 0.17  # 2 off the die is a larger share of a chance that was near a half

_GROUND = Board.of(SquareGrid(), [[Terrain("open")] * 32] * 9)
_POST = (3, 3)


class Kit:
    """A fresh, nameless figure with its arms. The yard makes one of each, so identity serves."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.figure = figure = state.figures[ATTACKER]
        self.engaging = engaging_gaps(state, figure)
        self.reach = reach(state, figure)
        self.second_rank = Trait.SECOND_RANK in in_hand(state, figure).traits
        self.striking = striking_gaps(state, figure)


class Drill(NamedTuple):
    """Two kits at a gap. `use` is the likeliest weapon and motion, and None out of range."""

    state: State
    use: Use | None
    at_bay: bool


class Forecast(NamedTuple):
    seen: Outcome  # the aim lies face up
    hidden: Outcome
    undefended: Outcome


class Yard:
    """Every answer follows from its question alone, so no game depends on what is cached."""

    def __init__(self, rules: RuleSet, weapons: Sequence[Weapon], darkness: bool) -> None:
        self.step_misses = _STEP_MISSES.get(rules.melee, _STEP_MISSES_ON_D20)
        self._scenario = Scenario(
            name="yard",
            title="",
            board=_GROUND,
            rules=rules,
            weapons={weapon.name: weapon for weapon in weapons},
            sides=(Side(ATTACKER, ATTACKER), Side(DEFENDER, DEFENDER)),
            figures=(),
            darkness=darkness,
        )
        self._kits: Memo[Figure, Kit] = Memo(lambda figure: Kit(self._stage(figure, figure, 0)))
        self.drills: Memo[tuple[Kit, Kit, int], Drill] = Memo(lambda key: self._drill(*key), 5000)
        self.tables: Memo[tuple[Kit, Kit, int, Use], StrikeTable] = Memo(
            lambda key: self._table(*key), 5000
        )
        # By attacker, defender, gap, use, extra attackers, and the defender's health.
        self.forecasts: Memo[tuple[Kit, Kit, int, Use, int, int], Forecast] = Memo(
            lambda key: self._forecast(*key)
        )

    def scenario_of(self, sheets: Sequence[Sheet]) -> Scenario:
        """The yard's rules and ground, for figures of its own two sides."""
        return replace(self._scenario, figures=tuple(sheets))

    def kit(self, figure: Figure) -> Kit:
        sheet = replace(figure.sheet, name=ATTACKER, side=ATTACKER, at=_POST, profile=None, look="")
        fresh = Figure(
            name=ATTACKER,
            team=ATTACKER,
            base=figure.base,
            sheet=sheet,
            cells=(),
            health=sheet.health,
            held=figure.held and replace(figure.held, damaged=False),
            shield=figure.shield and replace(figure.shield, damaged=False),
            close_grip=figure.close_grip,
            stuck_in=figure.stuck_in and DEFENDER,
            armour=sheet.armour.by_part(),
            prone=figure.prone,
            tangled=figure.tangled,
        )
        return self._kits[fresh]

    def free_blow(self, attacker: Kit, defender: Kit) -> float:
        """The share of its worth that the defender loses to the best free blow at any gap."""
        drills = [self.drills[attacker, defender, gap] for gap in attacker.striking]
        return max((self._rough(d.state, d.use) for d in drills if d.use), default=0.0)

    def _stage(self, attacker: Figure, defender: Figure, gap: int) -> State:
        facing = (_POST[0] + max(1, int(BASE_LENGTH[attacker.base])) + gap, _POST[1])
        sheets = attacker.sheet, replace(defender.sheet, name=DEFENDER, side=DEFENDER, at=facing)
        state = opening_state(self.scenario_of(sheets))
        figures = {
            name: replace(figure, name=name, team=name, sheet=spot.sheet, cells=spot.cells)
            for figure, (name, spot) in zip(
                (attacker, defender), state.figures.items(), strict=True
            )
        }
        return with_full_hands(replace(state, figures=figures), ATTACKER)

    def _drill(self, attacker: Kit, defender: Kit, gap: int) -> Drill:
        state = self._stage(attacker.figure, defender.figure, gap)
        pair = state.figures.values()
        use = max(uses(state, *pair), key=lambda use: self._rough(state, use), default=None)
        return Drill(state, use, holds_at_bay(state, *reversed(pair)))

    def _rough(self, state: State, use: Use) -> float:
        attacker, defender = state.figures.values()
        attack = attack_with(state, attacker, defender, use)
        free = free_blow_of(attack, stakes_between(attacker, defender, exact=False))
        harm = loss(free.damage, defender.health, defender.health) + setbacks_of(attack).gain
        return steady(harm * self._accuracy(attack))

    def _accuracy(self, attack: Attack) -> float:
        return (1 - self.step_misses) ** total(attack.hindrance)

    def _table(
        self, attacker: Kit, defender: Kit, gap: int, use: Use, extra: int = 0
    ) -> StrikeTable:
        state = self.drills[attacker, defender, gap].state
        pair = state.figures[ATTACKER], state.figures[DEFENDER]
        bout = bout_between(state, *pair, use)
        bout = replace(bout, attack=replace(plain(bout.attack), extra_attackers=extra))
        return table_of(bout, stakes_between(*pair, exact=False), ())

    def _forecast(
        self, attacker: Kit, defender: Kit, gap: int, use: Use, extra: int, health: int
    ) -> Forecast:
        table = self.tables[attacker, defender, gap, use]
        state = self.drills[attacker, defender, gap].state
        pair = state.figures[ATTACKER], state.figures[DEFENDER]
        attack, stakes = attack_with(state, *pair, use), stakes_between(*pair, exact=False)
        accuracy, setbacks, full = (
            self._accuracy(attack),
            setbacks_of(attack),
            stakes.defender_health,
        )
        if not table.bout.aims:  # such a table is cheap
            odds = self._table(attacker, defender, gap, use, extra).overall
            gain = loss(odds.damage, health, full) + odds.lands * setbacks.gain
            return Forecast(*[Outcome(accuracy * gain, accuracy * odds.lands * setbacks.cost)] * 3)
        even = free_blow_of(attack, stakes).damage
        actual = free_blow_of(replace(attack, extra_attackers=extra), stakes).damage
        depth = depth_of(even, health)
        scratch = chance_to_hurt(actual) * loss({1: 1.0}, health, full)
        wound = loss(actual, health, full) - scratch + setbacks.gain

        def outcome(odds: Odds, unspoilt: float) -> Outcome:
            scratches = (
                chance_to_hurt(odds.damage) / chance_to_hurt(even)
                if chance_to_hurt(even)
                else float(odds.lands)
            )
            wounds = depth_of(odds.damage, health) / depth if depth else unspoilt * odds.lands
            backlash = loss(odds.backlash, stakes.attacker_health, stakes.attacker_health)
            return Outcome(
                accuracy * (scratches * scratch + wounds * wound),
                wounds * setbacks.cost + backlash,
            )

        if not table.bout.face_down:
            return Forecast(*[outcome(table.overall, 1)] * 3)
        seen = [table.cells[aim, reply] for aim, reply in table.best_reply.items()]
        sustained = [table.cells[aim, Defend(Defence.SUSTAIN)] for aim in table.bout.aims]
        glances = attack.rules.glancing and len(table.bout.free_defences) > 1
        return Forecast(
            seen=outcome(max(seen, key=_balance), 1 - glances),
            hidden=outcome(table.overall, 1 - glances / len(table.bout.aims)),
            undefended=outcome(max(sustained, key=_balance), 1),
        )


def _balance(odds: Odds) -> float:
    return steady(odds.balance)
