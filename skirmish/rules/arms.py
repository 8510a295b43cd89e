"""What a figure has to fight with just now."""

from msgspec.structs import replace

from skirmish.board import Band, Size
from skirmish.board.bases import BAND_STEP
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import FISTS, FREE, SHIELD_RIM, Penalty, ShieldSize, Slot, Trait, Weapon
from skirmish.rules.recall import by_arms

_CLOSE_GRIP_BANDS = (Penalty(steps=1), FREE, None, None)


@by_arms
def held_weapon(state: State, figure: Figure) -> Weapon | None:
    """The weapon in its hand as it wields it, stuck or not."""
    if figure.held is None:
        return None
    weapon = state.scenario.weapons[figure.held.name]
    if weapon.on_foot and figure.character.mount is None:
        weapon = state.scenario.weapons[weapon.on_foot]
    if figure.close_grip:
        weapon = replace(weapon, ideal=Band.MR, bands=_CLOSE_GRIP_BANDS, size=Size.MEDIUM)
    if figure.shield and Trait.MEDIUM_WITH_SHIELD in weapon.traits:
        weapon = replace(weapon, size=Size.MEDIUM)
    if not (figure.shield or one_armed(figure)) and Trait.TWO_HANDED_ALONE in weapon.traits:
        weapon = replace(weapon, traits=(*weapon.traits, Trait.TWO_HANDED))
    return weapon


@by_arms
def can_change_grip(state: State, figure: Figure) -> bool:
    weapon = held_weapon(state, figure)
    return weapon is not None and Trait.CLOSE_GRIP in weapon.traits


def one_armed(figure: Figure) -> bool:
    """Whether it has lost the use of its shield arm."""
    return bool(figure.disabled) and figure.character.hand.other_arm in figure.disabled


def natural_weapons(state: State, figure: Figure) -> list[Weapon]:
    """The longest first. Everyone has fists."""
    weapons = state.scenario.weapons
    natural = [
        weapons[name] for name in figure.character.weapons if Trait.NATURAL in weapons[name].traits
    ]
    if not natural:
        return [weapons[FISTS]]
    return sorted(dict.fromkeys([*natural, weapons[FISTS]]), key=lambda w: -BAND_STEP[w.ideal])


@by_arms
def in_hand(state: State, figure: Figure) -> Weapon:
    """The weapon that counts for engagement and reach: a natural one if none is free to use."""
    weapon = None if figure.stuck_in else held_weapon(state, figure)
    return weapon or natural_weapons(state, figure)[0]


@by_arms
def usable_shield(state: State, figure: Figure) -> ShieldSize:
    if figure.shield is None:
        return ShieldSize.NONE
    weapon = held_weapon(state, figure)
    if weapon and Trait.TWO_HANDED in weapon.traits:
        return ShieldSize.NONE
    return ShieldSize(figure.shield.name)


@by_arms
def to_hand(state: State, figure: Figure) -> dict[Weapon, Slot | None]:
    """All that it can strike with, the weapon in hand first, and the slot that each one is in."""
    weapons: dict[Weapon, Slot | None] = {}
    if not figure.stuck_in and (held := held_weapon(state, figure)):
        weapons[held] = Slot.WEAPON
    weapons.update(dict.fromkeys(natural_weapons(state, figure)))
    if usable_shield(state, figure) is not ShieldSize.NONE:
        weapons.setdefault(state.scenario.weapons[SHIELD_RIM], Slot.SHIELD)
    return weapons


def is_damaged(figure: Figure, slot: Slot | None) -> bool:
    gear = None if slot is None else figure.in_slot(slot)
    return gear is not None and gear.damaged
