"""What an effect on a figure is worth to that figure's team, in blows. Harm is negative.

It goes by what effects do and never by a name, so a scenario's own spells are priced too.
"""

from collections.abc import Iterable

from msgspec.structs import asdict

from skirmish.bots.fire import is_under_fire
from skirmish.bots.harm import chance_on_d20, loss, remaining
from skirmish.bots.prices import EDGE, Prices
from skirmish.bots.roles import guards, stands_off
from skirmish.engine.branches import outcomes
from skirmish.engine.odds import Spread
from skirmish.model import effects as fx
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.state import State
from skirmish.rules.effects import would_change
from skirmish.rules.hands import was_dealt_cards
from skirmish.rules.morale import MORALE_NEEDS, morale_modifiers
from skirmish.rules.ranges import gap, nearest_foes
from skirmish.rules.sight import is_engaged

_ROUNDS_FORESEEN = 4
_BLEEDING = 2  # points of health that it will come to
_TANGLED = 1.4  # in the figure's own blows
_SHAKEN = 0.4
_CARD = 0.2
_CELL = 0.07  # for each cell of move, while it has a way to go
_SOON = 0.5  # how much edge counts for a figure that is a move from the fight
_IN_THE_REAR = 0.3  # the blows that fall on a figure there, against those on one in front
_ALTERED = 0.03  # the share of its worth for each point that one of its numbers changes
_MENDING = 0.7  # the share of a wound's worth that is left, where it will heal by itself


class EffectPrices:
    def __init__(self, state: State, prices: Prices) -> None:
        self._state, self._prices = state, prices

    def worth(self, effects: Iterable[fx.Effect], figure: Figure) -> float:
        """Of those that are on a figure. It can lose no more than it has left."""
        worths = [self._one(x, figure) for x in effects if would_change(x, figure)]
        turned = any(isinstance(effect, fx.ChangeSide) for effect in effects)
        return max(sum(worths), -self._left(figure) * (1 + turned))

    def _one(self, effect: fx.Effect, figure: Figure) -> float:
        state, strength = self._state, self._prices.strength(figure)
        match effect:
            case fx.Harm():
                return -self._harm(_amounts(effect), figure)
            case fx.Heal():
                return self._healing(_amounts(effect), figure)
            case fx.Staunch():
                return self._harm({_BLEEDING: 1}, figure)
            case fx.Give(status, rounds):
                more = min(rounds, _ROUNDS_FORESEEN) - self._rounds_left(figure, status.name)
                return self._status(status, max(0, more), figure)
            case fx.Lift(name):
                status = next(t.status for t in figure.statuses if t.status.name == name)
                return -self._status(status, self._rounds_left(figure, name), figure)
            case fx.Tangle():
                return -_TANGLED * strength * max(_SOON, self._in_the_fight(figure))
            case fx.Frighten():
                return -self._fright(figure)
            case fx.Leave():
                return -self._left(figure)
            case fx.ChangeSide(side):
                return -2 * self._left(figure) * (state.side(side).team != figure.team)
            case fx.Alter():
                return _ALTERED * _points_gained(effect, figure) * self._left(figure)
            case fx.Draw() | fx.Discard() if was_dealt_cards(state, figure):
                card = _CARD * self._in_the_fight(figure) * (figure.name in state.waiting)
                return card if isinstance(effect, fx.Draw) else -card
            case fx.MoveTo(cell):  # a figure that is taken from the fight loses the walk back
                walk = state.board.gap(figure.cells, (cell,)) / max(1, figure.character.move)
                return -strength * min(walk, _ROUNDS_FORESEEN) * self._in_the_fight(figure) / 2
        return 0.0

    def _left(self, figure: Figure) -> float:
        return remaining(figure.health, figure.character.health) * self._prices.form(figure).worth

    def _harm(self, damage: Spread, figure: Figure) -> float:
        share = loss(damage, figure.health, figure.character.health)
        return share * self._prices.form(figure).worth

    def _healing(self, amounts: Spread, figure: Figure) -> float:
        """The nearer it is to falling, the more each point is worth."""
        full = figure.character.health
        lost = full - figure.health
        mean = sum(float(chance) * min(amount, lost) for amount, chance in amounts.items())
        mends = any(isinstance(x, fx.Heal) for trait in figure.traits for x in trait.each_round)
        share = (0.3 + lost / full) * mean / full * (_MENDING if mends else 1)
        return share * self._prices.form(figure).worth

    def _rounds_left(self, figure: Figure, name: str) -> int:
        lasts = [timed.last_round for timed in figure.statuses if timed.status.name == name]
        return min(_ROUNDS_FORESEEN, max(lasts) + 1 - self._state.round) if lasts else 0

    def _status(self, status: fx.Status, rounds: int, figure: Figure) -> float:
        fighting, strength = self._in_the_fight(figure), self._prices.strength(figure)
        steps = self._prices.matchups.step_misses * status.hindrance
        exposed = _IN_THE_REAR if self._is_in_the_rear(figure) else 1
        each = fighting * strength * (EDGE * (status.dealt - exposed * status.taken) - steps)
        each += _CELL * status.move * (fighting < 1)
        acting = [x for x in status.each_round if not isinstance(x, fx.Give | fx.Lift | fx.Harm)]
        each += self.worth(acting, figure)
        for trait in figure.traits:
            if sign := (trait.when == status.name) - (trait.unless == status.name):
                each += sign * fighting * strength * EDGE * (trait.dealt - trait.taken)
                heals = [_mean(x) for x in trait.each_round if isinstance(x, fx.Heal)]
                each += sign * self._harm({round(sum(heals)): 1}, figure)
        harm = sum(_mean(x) for x in status.each_round if isinstance(x, fx.Harm))
        return rounds * each - self._harm({round(rounds * harm): 1}, figure)

    def _fright(self, figure: Figure) -> float:
        if figure.shaken:
            return self._left(figure)
        rallies = chance_on_d20(MORALE_NEEDS - total(morale_modifiers(self._state, figure)))
        return _SHAKEN * self._prices.strength(figure) + (1 - rallies) * self._left(figure)

    def _is_in_the_rear(self, figure: Figure) -> bool:
        state, prices = self._state, self._prices
        behind = stands_off(state, figure, prices) and bool(guards(state, figure, prices))
        return behind and not is_engaged(state, figure)

    def _in_the_fight(self, figure: Figure) -> float:
        """1 if it is dealing or taking blows, and less the longer that will take."""
        state, form = self._state, self._prices.form(figure)
        foes = nearest_foes(state, figure)
        if not foes:
            return 0.0
        cells = gap(state, figure, foes[0])
        if cells <= max(form.range + 1, form.fire_range - 1):
            return 1.0
        soon = cells <= form.move + form.range or is_under_fire(state, figure, self._prices)
        return _SOON if soon else 0.1


def _amounts(effect: fx.Harm | fx.Heal) -> Spread:
    rolls = outcomes(effect.dice).items() if effect.dice else [(0, 1)]
    return {effect.amount + face: chance for face, chance in rolls if effect.amount + face > 0}


def _mean(effect: fx.Harm | fx.Heal) -> float:
    return float(sum(amount * chance for amount, chance in _amounts(effect).items()))


def _points_gained(effect: fx.Alter, figure: Figure) -> int:
    numbers = {name: value for name, value in asdict(effect).items() if isinstance(value, int)}
    return sum(value - getattr(figure.character, name) for name, value in numbers.items())
