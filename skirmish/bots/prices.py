"""What figures and blows are worth in one battle.

The unit is a *blow*: what the battle's middling figure expects from striking its twin. So the
bots' weights mean the same under every rule set.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from skirmish.board.memo import Memo
from skirmish.bots.harm import denoised, loss
from skirmish.bots.matchups import Kit, Matchups, Setting
from skirmish.engine.tables import ATTACKER
from skirmish.model.cards import pips
from skirmish.model.character import Character, Placement
from skirmish.model.effects import Heal
from skirmish.model.figure import Figure, Standing, Turn
from skirmish.model.modifiers import total
from skirmish.model.objectives import Goal
from skirmish.model.options import Use
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.model.spells import CastOn, Spell
from skirmish.model.state import State, joined_by
from skirmish.model.traits import Circumstance, FigureTrait
from skirmish.model.weapons import FISTS, Slot, Trait
from skirmish.rules.arms import arms_of
from skirmish.rules.casting import castings, castings_left
from skirmish.rules.condition import exhaustion, hindrance, move_allowance
from skirmish.rules.hands import having_paid, pays_blind
from skirmish.rules.initiative.order import lead
from skirmish.rules.systems import damage_of, melee_of
from skirmish.rules.traits import from_traits_and_statuses

EDGE = 0.25  # about the share that a point of edge adds to a blow

_BEARER = 1.8  # how much more a figure counts while it carries a prize
_SPELL = 0.9  # in blows: what the enemy is taken to gain by a casting
_CASTING = 0.15  # the share that each casting left adds to a figure's worth
_FROM_AFAR = 2.5  # a shot, against a free blow of the same harm: it meets no defence, and no reply
_OTHER_WEAPON = 0.25  # the share that counts of the weaker of a bow and a sidearm
_MENDS = 1.25  # how much stronger a figure is for a trait that heals it
_OF_THE_MOMENT = {Circumstance.IN_LINE, Circumstance.MOVED}
_MARKED = 2.2  # how much more a figure counts when its fall decides the battle
_SIDEARM = 0.1  # the share of an archer's worth that lies in its sidearm
_LEAST_HARM = 0.02  # keeps ratios finite between figures that cannot hurt each other
_MOST_FORMS = 4_000
_MOST_LATEST = 500
_MOST_PRICES = 10_000
_EXTRA_LIMITS = (-3, 5)
_NO_STANDING, _NO_TURN = Standing(), Turn()


class Form(Struct, frozen=True, eq=False, gc=False):
    """A figure's kit and condition, wherever it stands. Equal forms are one object."""

    kit: Kit
    worth: float  # when unhurt
    at_stake: float  # the part of that which a mishap with the weapon in hand would touch
    health: int
    accuracy: float
    dealt: int  # columns for its blows, from statuses and exhaustion
    taken: int  # the same for blows at it
    move: int
    range: int
    in_good_order: bool
    shoots: bool  # with a weapon that only shoots, or with one to throw that it has another of
    fire_range: int  # of that weapon, or of its spells against enemies; 0 for neither
    edge_dealt: int  # the part of `dealt` that the rules call edge
    edge_taken: int
    edge_varies: bool  # with where it stands, or with whether it has moved


class Price(Struct, frozen=True, gc=False):
    """A strike's worth to the attacker, in blows."""

    seen: float  # with the aim face up
    hidden: float
    undefended: float
    slowness: int = 0  # of the weapon, at that gap

    def at(self, upper_hand: float) -> float:
        """With this chance of a face-down aim."""
        return self.seen + upper_hand * (self.hidden - self.seen)

    def now(self, attacker: Figure, defender: Figure) -> float:
        """At the scores that the two have."""
        return self.hidden if lead(attacker, defender, self.slowness) > 0 else self.seen

    def after_paying(self, attacker: Figure, defender: Figure) -> float:
        """Once the attacker has paid a card or a token. A hidden card may be any lower one."""
        if not pays_blind(attacker):
            return self.now(having_paid(attacker), defender)
        best, *hidden = attacker.standing.cards
        to_beat = max(0, defender.standing.score + self.slowness)
        return self.at(1 - min(1, to_beat / (pips(best) - 0.5)) ** len(hidden))


NOTHING = Price(0, 0, 0)


class Prices:
    def __init__(
        self,
        setting: Setting,
        cast: tuple[Character, ...],
        marked: frozenset[FigureId],
        traits: tuple[FigureTrait, ...],
        spells: tuple[Spell, ...],
    ) -> None:
        self.matchups = matchups = Matchups(setting)
        self.marked = marked
        self._skill_counts = melee_of(setting.rules).uses_skill
        self._spells = {spell.name: spell for spell in spells}
        scenario = replace(matchups.empty.scenario, traits={trait.name: trait for trait in traits})
        placements = [Placement(each, ATTACKER, (0, 0)) for each in cast]
        fresh = joined_by(replace(matchups.empty, scenario=scenario), placements)
        self._kits = {name: matchups.kit(figure) for name, figure in fresh.figures.items()}
        self._in_melee = {name: self._melee_kit(figure) for name, figure in fresh.figures.items()}
        self.any_fire = any(self._could_fire(each) for each in cast)
        """Whether anyone in the battle fights from a distance."""
        ranked = sorted(self._in_melee.values(), key=lambda kit: kit.figure.character.level)
        self._middling = middling = ranked[len(ranked) // 2]
        self._unit = max(_LEAST_HARM, self._typical_strike(middling))
        self._strengths: Memo[FigureId, float] = Memo(
            lambda name: self._strength(fresh.figures[name])
        )
        self._forms: Memo[Figure, Form] = Memo(self._form, _MOST_FORMS)
        self._unique: Memo[tuple[Any, ...], Form] = Memo(lambda fields: Form(*fields), _MOST_FORMS)
        # By `id`, which no other figure can have while this one is kept.
        self._latest: dict[int, tuple[Figure, Form]] = {}
        # By attacker, defender, gap and extra attackers. Being at bay is not counted.
        self.strikes: Memo[tuple[Form, Form, int, int], Price] = Memo(
            lambda key: self.strike(*key), _MOST_PRICES
        )
        # The same, from the best gap that the attacker could choose.
        self.best: Memo[tuple[Form, Form], Price] = Memo(
            lambda pair: self._best(*pair), _MOST_PRICES
        )
        # By shooter and target: a shot or a spell at short range, with nothing in the way.
        self.shots: Memo[tuple[Form, Form], float] = Memo(
            lambda pair: self._shot(*pair), _MOST_PRICES
        )

    def form(self, figure: Figure) -> Form:
        latest = self._latest.get(id(figure))
        if latest is None:
            if len(self._latest) >= _MOST_LATEST:
                self._latest.clear()
            form = self._forms[replace(figure, cells=(), standing=_NO_STANDING, turn=_NO_TURN)]
            latest = self._latest[id(figure)] = figure, form
        return latest[1]

    def _form(self, figure: Figure) -> Form:
        kit, strength = self.matchups.kit(figure), self.strength(figure)
        if figure.name in self.marked:
            strength = _MARKED * max(1.0, strength)
        strength *= 1 + _CASTING * castings_left(figure) * bool(figure.character.spells)
        strength *= _BEARER if figure.prizes else 1
        state = replace(kit.state, scenario=self.matchups.empty.scenario)  # with all the weapons
        staged = replace(figure, cells=kit.figure.cells)
        dealt = total(from_traits_and_statuses(state, staged, lambda source: source.dealt))
        taken = total(from_traits_and_statuses(state, staged, lambda source: source.taken))
        missile = kit.missile
        spare = any(missile and gear.name == missile.name for gear in figure.stowed)
        shot_range = missile.range if missile and (spare or not missile.strikes) else 0
        steps = total(hindrance(state, staged, Slot.WEAPON))
        steps -= total(hindrance(state, kit.figure, Slot.WEAPON))
        # Without a table, exhaustion is among the steps.
        tired = exhaustion(state, figure) * damage_of(state.scenario.rules).reads_table
        tangles = Trait.TANGLING in arms_of(state, kit.figure).in_hand.traits
        weapons = state.scenario.weapons
        has_bow_put_by = any(not weapons[gear.name].strikes for gear in figure.stowed)
        form = Form(
            kit=kit,
            worth=denoised(strength / self._unit),
            at_stake=denoised(strength / self._unit * (_SIDEARM if has_bow_put_by else 1)),
            health=figure.health,
            accuracy=(1 - self.matchups.step_misses) ** steps,
            dealt=dealt - tired,
            taken=taken + tired,
            move=0 if figure.helpless else move_allowance(figure),
            range=max(kit.striking, default=0),
            in_good_order=kit.figure == self._kits[figure.name].figure and not tangles,
            shoots=shot_range > 0,
            fire_range=max(shot_range, spell_range(self._spells, figure)),
            edge_dealt=dealt,
            edge_taken=taken,
            edge_varies=any(_OF_THE_MOMENT & {t.when, t.unless} for t in figure.traits),
        )
        return self._unique[astuple(form)]

    def strength(self, figure: Figure) -> float:
        """As it came to the battle, in middling figures."""
        return self._strengths[figure.name]

    def strike(
        self, attacker: Form, defender: Form, gap: int, extra: int, use: Use | None = None
    ) -> Price:
        if gap not in attacker.kit.striking:
            return NOTHING
        matchup = self.matchups.at_gap[attacker.kit, defender.kit, gap]
        use = use or matchup.use
        assert use is not None
        extra = with_shifts(extra, attacker, defender)
        odds = matchup.by_use[use]

        accuracy, worth, at_stake = attacker.accuracy, defender.worth, attacker.at_stake
        seen, hidden, undefended = odds.estimate(extra, defender.health)
        return Price(
            denoised(accuracy * seen.gain * worth - seen.cost * at_stake),
            denoised(accuracy * hidden.gain * worth - hidden.cost * at_stake),
            denoised(accuracy * undefended.gain * worth - undefended.cost * at_stake),
            odds.slowness,
        )

    def at_bay(self, shorter: Form, longer: Form, gap: int) -> bool:
        """With nobody else inside the longer's reach."""
        kit = shorter.kit
        return gap in longer.kit.engaging and self.matchups.at_gap[kit, longer.kit, gap].at_bay

    def _best(self, attacker: Form, defender: Form) -> Price:
        gaps = attacker.kit.engaging or attacker.kit.striking
        prices = [self.strikes[attacker, defender, gap, 0] for gap in gaps]
        return max(prices, key=lambda price: price.at(0.5), default=NOTHING)

    def _shot(self, shooter: Form, target: Form) -> float:
        if not shooter.shoots:
            return _SPELL * bool(shooter.fire_range)
        hits, damage = self.matchups.shots[shooter.kit, target.kit]
        share = loss(damage, target.health, target.kit.figure.health)
        return denoised(shooter.accuracy * hits * share * target.worth)

    def _could_fire(self, character: Character) -> bool:
        weapons, carried = self.matchups.empty.scenario.weapons, character.weapons
        return bool(character.spells and castings(character)) or any(
            weapons[name].range and (not weapons[name].strikes or carried.count(name) > 1)
            for name in carried
        )

    def _melee_kit(self, figure: Figure) -> Kit:
        """With its sidearm drawn, if it came with a weapon that only shoots."""
        weapons = self.matchups.empty.scenario.weapons
        if figure.held and not weapons[figure.held.name].strikes:
            sidearm = next((gear for gear in figure.stowed if weapons[gear.name].strikes), None)
            figure = replace(figure, held=sidearm)
        return self.matchups.kit(figure)

    def _typical_strike(self, kit: Kit) -> float:
        gains = [0.0]
        for gap in kit.engaging:
            if (matchup := self.matchups.at_gap[kit, kit, gap]).use:
                estimate = matchup.by_use[matchup.use].estimate(0, kit.figure.health)
                gains.append((estimate.seen.gain + estimate.hidden.gain) / 2)
        return max(gains)

    def _strength(self, figure: Figure) -> float:
        """By Lanchester's square law: the square root of harm dealt over harm taken."""
        kit, first = self._in_melee[figure.name], self._kits[figure.name]
        dealt = max(_LEAST_HARM, self.matchups.free_blow(kit, self._middling))
        if first.missile and not first.missile.strikes:
            hits, damage = self.matchups.shots[first, self._middling]
            full = self._middling.figure.health
            shot = _FROM_AFAR * hits * loss(damage, full, full)
            dealt = max(dealt, shot) + _OTHER_WEAPON * min(dealt, shot)
        if any(isinstance(x, Heal) for trait in figure.traits for x in trait.each_round):
            dealt *= _MENDS**2
        taken = max(_LEAST_HARM, self.matchups.free_blow(self._middling, kit))
        skill = kit.skill / self._middling.skill
        return denoised((dealt / taken * (skill if self._skill_counts else 1)) ** 0.5)


def prices_for(state: State) -> Prices:
    """They belong to the scenario, and are worked out afresh when a figure enters or alters."""
    marked = frozenset(
        objective.figure
        for side in state.sides
        for objective in side.objectives
        if objective.kind in (Goal.SLAY, Goal.ESCORT) and objective.figure
    )
    cast = tuple([figure.character for figure in state.figures.values()])
    prices: Prices = state.scenario.calls[_prices, cast, marked]
    return prices


def _prices(scenario: Scenario, cast: tuple[Character, ...], marked: frozenset[FigureId]) -> Prices:
    setting = Setting(scenario.rules, scenario.darkness, frozenset(scenario.weapons.values()))
    traits, spells = tuple(scenario.traits.values()), tuple(scenario.spells.values())
    return _recent_prices(setting, cast, marked, traits, spells)


# A new scenario starts warm if it is like a recent one, as when only the players have changed.
_recent_prices = lru_cache(maxsize=4)(Prices)


def spell_range(spells: Mapping[str, Spell], figure: Figure) -> int:
    """The longest of those that it can still cast on an enemy; 0 for none."""
    known = [spells[name] for name in figure.character.spells]
    ranges = [spell.range for spell in known if spell.on is CastOn.ENEMY]
    return max(ranges) if ranges and castings_left(figure) else 0


def with_shifts(extra: int, attacker: Form, defender: Form) -> int:
    """Exhaustion and statuses count as so many attackers more or fewer, so odds are shared."""
    least, most = _EXTRA_LIMITS
    extra += attacker.dealt + defender.taken
    return least if extra < least else most if extra > most else extra


def upper_hand_next_round(figure: Figure, foe: Figure) -> float:
    """The rough chance that it outscores the foe: its share of their cards, less some ties."""
    own, theirs = _cards_dealt(figure), _cards_dealt(foe)
    return 0.9 * own / (own + theirs)


def _cards_dealt(figure: Figure) -> int:
    character = figure.character
    if not character.skills:
        return character.skill
    return character.skill_with(figure.held.name if figure.held else FISTS)
