"""What a figure's weapons are worth, so that it knows when to change, fetch or throw one."""

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.bots.posts import friends_of
from skirmish.bots.prices import Prices
from skirmish.bots.roles import can_cast, has_put_its_bow_away
from skirmish.model.decisions import Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import Lying, State
from skirmish.model.weapons import FISTS, Gear, Slot, Trait
from skirmish.rules.acts import Handling, PickUp, Ready, WrenchOut
from skirmish.rules.arms import arms_of
from skirmish.rules.ranges import standing_at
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


def is_a_friends(state: State, figure: Figure, act: Handling) -> bool:
    """Whether the act takes up what the figure has not lost, and a friend within a move has."""
    match act:
        case PickUp(thing):
            pass
        case WrenchOut(victim, gear):
            thing = Lying(state.figures[victim].at, gear)
        case _:
            return False
    return not _has_lost(figure, thing.gear) and any(
        _has_lost(friend, thing.gear) and _is_near(state, friend, thing)
        for friend in friends_of(state, figure)
    )


def weapons_to_fetch(state: State, figure: Figure) -> list[Cell]:
    """Where an unarmed figure could, within a move, pick up the kind of weapon that it brought."""
    if figure.held or figure.stowed:
        return []
    return [
        thing.cell
        for thing in state.ground
        if thing.gear.name in figure.character.weapons
        and _is_near(state, figure, thing)
        and not PickUp(thing).why_not(state, standing_at(state, figure, thing.cell))
    ]


def is_empty_handed(state: State, figure: Figure) -> bool:
    """Whether it is down to its fists or the rim of its shield. Claws are a weapon."""
    return not figure.held and arms_of(state, figure).in_hand.name == FISTS


def has_a_weapon_to_draw(state: State, figure: Figure) -> bool:
    """Whether it is empty-handed when it need not be."""
    draws = Ready.candidates(state, figure) if is_empty_handed(state, figure) else ()
    return any(act.why_not(state, figure) is not Refusal.ARM_DISABLED for act in draws)


def _has_lost(figure: Figure, gear: Gear) -> bool:
    if gear.slot is Slot.SHIELD:
        return figure.shield is None and gear.name == figure.character.shield.value
    kept = [each.name for each in (figure.held, *figure.stowed) if each]
    return kept.count(gear.name) < figure.character.weapons.count(gear.name)


def _is_near(state: State, figure: Figure, thing: Lying) -> bool:
    return state.board.gap(figure.cells, (thing.cell,)) <= figure.character.move
