"""A rough worth, in points of health, for any effect. It lets a home-made spell or trait be priced.

The numbers are estimates. The fit corrects them, with a weight for each `EffectKind`.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from skirmish.model import effects as fx
from skirmish.model.spells import CastOn, Spell

_FIGURE = 10.0  # nothing that is done to a figure is worth more than the whole of it
_LONGEST = 5  # rounds. Few fights outlast a status of that length
_EDGE, _HINDRANCE, _CELL = 0.5, 0.3, 0.1  # for one round
_HEALING = 0.7  # some of it is wasted
_USUAL_RANK = 2


class EffectKind(StrEnum):
    HARM = "harm"
    HEALING = "healing"
    STATUS = "status"
    TANGLE = "tangle"
    FRIGHT = "fright"
    MIST = "mist"
    OTHER = "other"


_KINDS = {
    fx.Harm: EffectKind.HARM,
    fx.Heal: EffectKind.HEALING,
    fx.Give: EffectKind.STATUS,
    fx.Tangle: EffectKind.TANGLE,
    fx.Frighten: EffectKind.FRIGHT,
    fx.RaiseMist: EffectKind.MIST,
}
# To the figure that it happens to.
_GOOD_FOR_IT = {
    fx.Staunch: 0.3,
    fx.Draw: 0.5,
    fx.Discard: -0.5,
    fx.Tangle: -1.5,
    fx.Frighten: -3.0,
    fx.Leave: -_FIGURE,
    fx.ChangeSide: -2 * _FIGURE,
}
# To whoever brings it about, who can choose when it will help.
_USEFUL = {
    fx.Lift: 0.2,
    fx.MoveTo: 2.0,
    fx.RaiseMist: 0.7,
    fx.ChangeTerrain: 1.5,
    fx.Enter: _FIGURE,
    fx.End: 10 * _FIGURE,
}


def potency(spell: Spell) -> dict[EffectKind, float]:
    """What one casting that takes hold of one figure is worth to the caster, kind by kind."""
    helps = sum(map(_benefit, spell.effects)) > 0
    sign = 1 if spell.on is CastOn.FRIEND or (spell.on is CastOn.ANYONE and helps) else -1
    worth = dict.fromkeys(EffectKind, 0.0)
    for effect in spell.effects:
        kind = _KINDS.get(type(effect), EffectKind.OTHER)
        worth[kind] += sign * _benefit(effect) + _USEFUL.get(type(effect), 0)
    return worth


def upkeep(effects: Iterable[fx.Effect]) -> float:
    """What effects that befall a figure as each round ends are worth to it, in one round."""
    return sum(
        _each_round(x.status) if isinstance(x, fx.Give) else _benefit(x) + _USEFUL.get(type(x), 0)
        for x in effects
    )


def _benefit(effect: fx.Effect) -> float:
    match effect:
        case fx.Harm():
            worth = -_mean(effect)
        case fx.Heal():
            worth = _HEALING * _mean(effect)
        case fx.Give(status, rounds):
            worth = min(rounds, _LONGEST) * _each_round(status)
        case fx.Alter(level=level, skill=skill):
            ranks = sum(rank - _USUAL_RANK for rank in (level, skill) if rank is not None)
            worth = ranks + len(effect.traits or ()) + len(effect.spells or ())
        case _:
            return _GOOD_FOR_IT.get(type(effect), 0)
    return min(max(worth, -_FIGURE), _FIGURE)


@lru_cache(maxsize=256)  # statuses can give statuses, many layers deep
def _each_round(status: fx.Status) -> float:
    numbers = _EDGE * (status.dealt - status.taken) - _HINDRANCE * status.hindrance
    return numbers + _CELL * status.move + upkeep(status.each_round)


def _mean(effect: fx.Harm | fx.Heal) -> float:
    rolled = effect.dice.count * (effect.dice.sides + 1) / 2 if effect.dice else 0
    return max(0, effect.amount + rolled)
