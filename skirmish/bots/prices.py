"""What figures and blows are worth in one battle.

The unit is a *blow*: what the battle's middling figure expects from striking its twin. So the
bots' weights mean the same under every rule set.
"""

from collections.abc import Hashable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board.memo import Memo
from skirmish.bots.harm import Outcome, steady
from skirmish.bots.matchups import Kit, Matchups
from skirmish.engine.tables import ATTACKER
from skirmish.model.cards import HIDDEN, pips
from skirmish.model.character import Character, Placement
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.options import Use
from skirmish.model.references import FigureId
from skirmish.model.scenario import Goal
from skirmish.model.state import State, joined_by
from skirmish.model.weapons import Slot, Trait
from skirmish.rules.arms import in_hand
from skirmish.rules.condition import exhaustion, hindrance, move_allowance

_MARKED = 2.2  # how much more a figure counts when its fall decides the battle
_LEAST_HARM = 0.02  # keeps ratios finite between figures that cannot hurt each other
_MOST_FORMS = 20_000
_EXTRA_LIMITS = (-3, 5)


class Form:
    """A figure's kit and condition, wherever it stands. One of each is made, so identity serves."""

    def __init__(
        self, figure: Figure, kit: Kit, own_kit: Kit, worth: float, step_misses: float
    ) -> None:
        staged = replace(figure, cells=kit.figure.cells)
        steps = total(hindrance(kit.state, staged, Slot.WEAPON))
        steps -= total(hindrance(kit.state, kit.figure, Slot.WEAPON))
        self.kit = kit
        self.worth = worth  # when unhurt
        self.health = figure.health
        self.accuracy = (1 - step_misses) ** steps
        on_table = kit.state.scenario.rules.damage == "crt"  # otherwise it is among the steps
        self.exhaustion = exhaustion(kit.state, figure) * on_table
        self.move = 0 if figure.helpless else move_allowance(figure)
        self.in_good_order = (
            kit is own_kit and Trait.TANGLING not in in_hand(kit.state, kit.figure).traits
        )
        self.range = max(kit.striking, default=0)


class Price(Struct, frozen=True, gc=False):
    """A strike's worth to the attacker, in blows."""

    seen: float  # with the aim face up
    hidden: float
    undefended: float

    def at(self, upper_hand: float) -> float:
        """With this chance of a face-down aim."""
        return self.seen + upper_hand * (self.hidden - self.seen)


NOTHING = Price(0, 0, 0)


class Prices:
    def __init__(
        self, matchups: Matchups, cast: tuple[Character, ...], marked: frozenset[FigureId]
    ) -> None:
        self.matchups = matchups
        self.marked = marked
        self._skill_counts = matchups.empty.scenario.rules.melee != "direct"
        fresh = joined_by(matchups.empty, [Placement(each, ATTACKER, (0, 0)) for each in cast])
        self._kits = {name: matchups.kit(figure) for name, figure in fresh.figures.items()}
        ranked = sorted(self._kits.values(), key=lambda kit: kit.figure.character.level)
        self._middling = middling = ranked[len(ranked) // 2]
        self._unit = max(_LEAST_HARM, self._typical_strike(middling))
        self._strengths: Memo[Kit, float] = Memo(self._strength)
        self._forms: dict[Hashable, Form] = {}
        # By attacker, defender, gap and extra attackers. Being at bay is not counted.
        self.strikes: Memo[tuple[Form, Form, int, int], Price] = Memo(lambda k: self.strike(*k))
        # The same, from the best gap that the attacker could choose.
        self.best: Memo[tuple[Form, Form], Price] = Memo(lambda pair: self._best(*pair))

    def form(self, figure: Figure) -> Form:
        key = (
            figure.name,
            figure.health,
            figure.fatigue and exhaustion(self._middling.state, figure),
            figure.held,
            figure.shield,
            figure.close_grip,
            figure.stuck_in is None,
            figure.prone,
            figure.tangled,
            figure.disabled,
        )
        if (form := self._forms.get(key)) is None:
            if len(self._forms) >= _MOST_FORMS:
                self._forms.clear()
            strength = self.strength(figure)
            if figure.name in self.marked:
                strength = _MARKED * max(1.0, strength)
            worth = steady(strength / self._unit)
            form = Form(
                figure,
                self.matchups.kit(figure),
                self._kits[figure.name],
                worth,
                self.matchups.step_misses,
            )
            alike = (
                form.kit,
                worth,
                form.health,
                form.accuracy,
                form.exhaustion,
                form.move,
                form.in_good_order,
            )
            form = self._forms[key] = self._forms.setdefault(alike, form)
        return form

    def strength(self, figure: Figure) -> float:
        """As it came to the battle, in middling figures."""
        return self._strengths[self._kits[figure.name]]

    def strike(
        self, attacker: Form, defender: Form, gap: int, extra: int, use: Use | None = None
    ) -> Price:
        if gap not in attacker.kit.striking:
            return NOTHING
        matchup = self.matchups.at_gap[attacker.kit, defender.kit, gap]
        use = use or matchup.use
        assert use is not None
        extra = with_exhaustion(extra, attacker, defender)
        estimate = matchup.strokes[use].estimates[extra, defender.health]

        def price(outcome: Outcome) -> float:
            gain = attacker.accuracy * outcome.gain * defender.worth
            return steady(gain - outcome.cost * attacker.worth)

        return Price(*map(price, estimate))

    def at_bay(self, shorter: Form, longer: Form, gap: int) -> bool:
        """With nobody else inside the longer's reach."""
        kit = shorter.kit
        return gap in longer.kit.engaging and self.matchups.at_gap[kit, longer.kit, gap].at_bay

    def _best(self, attacker: Form, defender: Form) -> Price:
        gaps = attacker.kit.engaging or attacker.kit.striking
        prices = (self.strikes[attacker, defender, gap, 0] for gap in gaps)
        return max(prices, key=lambda price: price.at(0.5), default=NOTHING)

    def _typical_strike(self, kit: Kit) -> float:
        gains = [0.0]
        for gap in kit.engaging:
            if (matchup := self.matchups.at_gap[kit, kit, gap]).use:
                estimate = matchup.strokes[matchup.use].estimates[0, kit.figure.health]
                gains.append((estimate.seen.gain + estimate.hidden.gain) / 2)
        return max(gains)

    def _strength(self, kit: Kit) -> float:
        """By the square law, it is the root of harm dealt over harm taken."""
        dealt = max(_LEAST_HARM, self.matchups.free_blow(kit, self._middling))
        taken = max(_LEAST_HARM, self.matchups.free_blow(self._middling, kit))
        skill = kit.figure.character.skill / self._middling.figure.character.skill
        return steady((dealt / taken * (skill if self._skill_counts else 1)) ** 0.5)


def prices_for(state: State) -> Prices:
    """Shared by all the battles that have the same rules and figures."""
    marked = frozenset(
        objective.figure
        for side in state.sides
        for objective in side.objectives
        if objective.kind is Goal.SLAY and objective.figure
    )
    scenario, cast = state.scenario, tuple([f.character for f in state.figures.values()])
    matchups = _matchups(scenario.rules, tuple(scenario.weapons.values()), scenario.darkness)
    return _prices(matchups, cast, marked)


_prices = lru_cache(maxsize=4)(Prices)
_matchups = lru_cache(maxsize=4)(Matchups)


def with_exhaustion(extra: int, attacker: Form, defender: Form) -> int:
    """Exhaustion is reckoned as so many attackers more or fewer, which saves a great many odds."""
    least, most = _EXTRA_LIMITS
    return max(least, min(most, extra + defender.exhaustion - attacker.exhaustion))


def upper_hand_after_paying(payer: Figure, score: int) -> float:
    """The chance that a figure outscores this, once it has paid a card or a token."""
    cards = payer.standing.cards
    if not cards:
        return float(payer.standing.score > score)
    if len(cards) > 1 and cards[1] == HIDDEN:
        return 1 - min(1, max(score, 0) / (pips(cards[0]) - 0.5)) ** (len(cards) - 1)
    return float(len(cards) > 1 and pips(cards[1]) > score)


def upper_hand_next_round(figure: Figure, foe: Figure) -> float:
    """Roughly. The best of all the cards is as likely to be any one of them, and some are tied."""
    return 0.9 * figure.character.skill / (figure.character.skill + foe.character.skill)
