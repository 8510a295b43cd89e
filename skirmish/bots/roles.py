"""Whether a figure fights hand to hand, or from a distance."""

from skirmish.bots.prices import Prices
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules.acts import Ready
from skirmish.rules.casting import castings_left

_HELPERS_WAIT = 8  # rounds for which a caster with no spell against the enemy keeps out of melee


def can_cast(figure: Figure) -> bool:
    return bool(figure.character.spells) and castings_left(figure) > 0


def stands_off(state: State, figure: Figure, prices: Prices) -> bool:
    """Whether it does more from a distance, with what it has in hand and the castings left."""
    if not prices.any_fire:
        return False
    if prices.form(figure).fire_range:
        return True
    return can_cast(figure) and state.round <= _HELPERS_WAIT and bool(guards(state, figure, prices))


def has_put_its_bow_away(state: State, figure: Figure) -> bool:
    """Whether it came with a weapon that only shoots, and could take that in hand again."""
    weapons = state.scenario.weapons
    return any(
        gear.name == figure.character.weapons[0]
        and not weapons[gear.name].strikes
        and Ready(gear).why_not(state, figure) is not Refusal.ARM_DISABLED
        for gear in figure.stowed
        if figure.character.weapons
    )


def guards(state: State, figure: Figure, prices: Prices) -> list[Figure]:
    """Its friends that fight hand to hand."""
    friends = [f for f in state.on_board() if f.team == figure.team and f.name != figure.name]
    return [f for f in friends if not (prices.form(f).fire_range or can_cast(f) or f.shaken)]
