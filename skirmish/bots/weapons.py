"""What the weapon in a figure's hand is worth, so that it knows when to change or throw it."""

from msgspec.structs import replace

from skirmish.bots.prices import Prices
from skirmish.bots.roles import can_cast, has_put_its_bow_away
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import Trait
from skirmish.rules.sight import distance, is_engaged

REARMING = 2.0  # for how many rounds a better weapon is counted

_SPARE_THROWN = 0.1  # in blows: for throwing a weapon when the next is as good
_LAST_THROWN = 1.0  # the least for throwing its last
_OWN_BOW = 0.5  # in blows a round: an archer that is free to shoot prefers that to any sidearm
_TIME_TO_SHOOT = 2  # moves: anyone else draws a bow only with the enemy farther off than this
_IDEAL_GAP = 0.15  # a weapon counts for this share more for each cell that it keeps a foe off


class WeaponPrices:
    """In blows a round. `me` is the figure as it would be with other arms."""

    def __init__(self, state: State, figure: Figure, quarry: Figure | None, prices: Prices) -> None:
        self._state, self._figure, self._quarry, self._prices = state, figure, quarry, prices

    def worth(self, me: Figure) -> float:
        """What its arms are good for against its quarry, with time to choose the range."""
        state, prices, quarry = self._state, self._prices, self._quarry
        form = prices.form(me)
        if not (quarry and form.shoots and me.held) or state.scenario.weapons[me.held.name].strikes:
            return self._in_melee(me)
        theirs = prices.form(quarry)
        far = distance(state, me, quarry) > _TIME_TO_SHOOT * theirs.move
        if is_engaged(state, self._figure) or not (far or me.held.name in me.character.weapons[:1]):
            return self._in_melee(me)
        return self._with_a_spare(me) + _OWN_BOW + prices.shots[form, theirs]

    def _with_a_spare(self, me: Figure) -> float:
        """In melee, with the best that it has besides the weapon in its hand."""
        return max(self._in_melee(replace(me, held=gear)) for gear in (None, *me.stowed))

    def _in_melee(self, me: Figure) -> float:
        quarry, form = self._quarry, self._prices.form(me)
        if quarry is None:
            return 0.0
        blow = max(0.0, self._prices.best[form, self._prices.form(quarry)].at(0.5))
        return blow * (1 + _IDEAL_GAP * max(form.kit.engaging, default=0))

    def cost_of_throwing(self) -> float:
        """What it loses by fighting on with the best of its other weapons."""
        figure, form = self._figure, self._prices.form(self._figure)
        if not (form.kit.missile and Trait.THROWN in form.kit.missile.traits) or form.shoots:
            return 0.0
        weapons = self._state.scenario.weapons
        spares = any(weapons[gear.name].strikes for gear in figure.stowed)
        lost = REARMING * max(0.0, self._in_melee(figure) - self._with_a_spare(figure))
        return lost + _SPARE_THROWN if spares else max(lost, _LAST_THROWN)

    def keeps_its_cards_for_spells(self) -> bool:
        """An armed caster that nobody engages has better uses for its cards than a new weapon."""
        state, figure = self._state, self._figure
        free = can_cast(figure) and figure.held and not is_engaged(state, figure)
        return bool(free) and not has_put_its_bow_away(state, figure)
