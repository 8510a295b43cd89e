"""What each of a caster's spells is worth on each figure, in blows."""

from functools import cached_property
from math import sqrt
from statistics import fmean

from msgspec.structs import replace

from skirmish.bots.effects import EffectPrices
from skirmish.bots.harm import chance_on_d20, denoised
from skirmish.bots.prices import Prices
from skirmish.model import effects as fx
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.references import FigureId
from skirmish.model.spells import CastOn, Spell
from skirmish.model.state import Mist, State
from skirmish.rules import casting
from skirmish.rules.sight import distance, is_engaged, why_out_of_sight

_SAVING = 0.13  # what a last casting must be worth at first, as a share of an average enemy
_SAVING_ROUNDS = 8  # after these, any gain will do
_LEAST_GAIN = 0.1
_FRIENDLY_FIRE = 1.5
_MIST_LASTS = 0.35  # the share of its rounds for which a mist blocks a shot: shooters move
_SUMMONED = 3.0  # for a figure of the caster's own level
_VICTORY = 1000.0


class SpellPrices:
    """For one caster in one position. Each price is less what it would gain by saving the spell."""

    def __init__(self, state: State, caster: Figure, prices: Prices) -> None:
        self._state, self._caster, self._prices = state, caster, prices
        self._effects = EffectPrices(state, prices)
        self._on_figures: dict[tuple[str, FigureId], float] = {}

    def worth(self, spell: Spell, target: Figure) -> float:
        state = self._state
        taken = casting.taken_in(state, spell, self._caster, target)
        gain = sum(self._on(spell, figure) for figure in taken)
        gain += sum(self._on_the_battle(effect, spell, target) for effect in spell.effects)
        return denoised(gain - self._saving)

    @cached_property
    def worth_casting(self) -> list[tuple[float, Spell, Figure]]:
        """On the figures that a move could bring in range, the best first."""
        state, caster, found = self._state, self._caster, []
        move = self._prices.form(caster).move
        for spell in [state.scenario.spells[name] for name in caster.character.spells]:
            for target in state.on_board():
                barred = CastOn.ENEMY if target.team == caster.team else CastOn.FRIEND
                if spell.on is not barred and distance(state, caster, target) <= spell.range + move:
                    found.append((self.worth(spell, target), spell, target))
        return sorted([each for each in found if each[0] > 0], key=lambda each: -each[0])

    @cached_property
    def _saving(self) -> float:
        """A caster that is hurt, or has castings to spare, has less to save them for."""
        state, caster = self._state, self._caster
        left = min(_SAVING_ROUNDS, state.scenario.rounds) - state.round
        early = max(0, left) / _SAVING_ROUNDS * caster.health / caster.character.health
        worths = [self._prices.form(foe).worth for foe in state.enemies(caster)]
        wanted = _SAVING * fmean(worths or [0])
        return _LEAST_GAIN + wanted * early / sqrt(max(1, casting.castings_left(caster)))

    def _on(self, spell: Spell, figure: Figure) -> float:
        key, caster = (spell.name, figure.name), self._caster
        if key not in self._on_figures:
            worth = self._effects.worth(spell.effects, figure)
            if casting.resists(spell, caster, figure):
                needs = casting.SPELL_NEEDS + total(casting.resistance(figure))
                worth *= chance_on_d20(needs - total(casting.spell_modifiers(self._state, caster)))
            friendly = _FRIENDLY_FIRE if worth < 0 else 1
            self._on_figures[key] = worth * (friendly if figure.team == caster.team else -1)
        return self._on_figures[key]

    def _on_the_battle(self, effect: fx.Effect, spell: Spell, target: Figure) -> float:
        state, caster = self._state, self._caster
        match effect:
            case fx.RaiseMist(rounds):
                return _MIST_LASTS * rounds * self._screening(spell, target)
            case fx.Enter(placement):
                sign = 1 if state.side(placement.side).team == caster.team else -1
                levels = (1 + placement.character.level) / (1 + caster.character.level)
                return sign * _SUMMONED * levels
            case fx.End(winner) if winner:
                return _VICTORY if winner == caster.team else -_VICTORY
        return 0.0

    def _screening(self, spell: Spell, target: Figure) -> float:
        """The enemy's shots in a round that a mist there would stop, less its own team's."""
        state, team = self._state, self._caster.team
        if all(shooter.team == team for shooter, _ in self._shots):
            return 0.0
        cells = casting.area_of(state, spell, target)
        misted = replace(state, mists=(*state.mists, Mist(cells, state.round)))
        gain = 0.0
        for shooter, shots in self._shots:
            reach = self._prices.form(shooter).fire_range
            left = (w for w, foe in shots if not why_out_of_sight(misted, shooter, foe, reach))
            lost = shots[0][0] - next(left, 0.0)
            gain += -lost if shooter.team == team else lost
        return gain

    @cached_property
    def _shots(self) -> list[tuple[Figure, list[tuple[float, Figure]]]]:
        """Each figure that has a shot or a spell at an enemy, with all of those, the best first."""
        state, prices, found = self._state, self._prices, []
        for shooter in state.on_board():
            form = prices.form(shooter)
            if not form.fire_range or is_engaged(state, shooter):
                continue
            shots = [
                (prices.shots[form, prices.form(foe)], foe)
                for foe in state.enemies(shooter)
                if not why_out_of_sight(state, shooter, foe, form.fire_range)
            ]
            if shots:
                found.append((shooter, sorted(shots, key=lambda shot: -shot[0])))
        return found
