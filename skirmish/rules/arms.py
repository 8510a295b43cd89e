"""What a figure has to fight with just now, and how far that reaches."""

from functools import lru_cache

from msgspec.structs import replace

from skirmish.board import Band, Size
from skirmish.board.bases import BAND_STEP, SIZE_STEP, bands_at, gaps_in
from skirmish.model.body import Part
from skirmish.model.character import Character
from skirmish.model.figure import Figure
from skirmish.model.scenario import Scenario
from skirmish.model.state import State
from skirmish.model.weapons import (
    FISTS,
    FREE,
    SHIELD_RIM,
    Gear,
    Penalty,
    ShieldSize,
    Slot,
    Trait,
    Weapon,
)

_CLOSE_GRIP_BANDS = (Penalty(steps=1), FREE, None, None)
_LONGEST_FROM_ONE_CELL = 1 + gaps_in(Size.MEDIUM, Band.XR)[-1]


class Arms:
    """Figures that are armed alike share one of these, so never change it."""

    def __init__(
        self,
        scenario: Scenario,
        character: Character,
        held: Gear | None,
        shield: Gear | None,
        close_grip: bool,
        stuck: bool,
        disabled: tuple[Part, ...],
        prone: bool,
    ) -> None:
        base, weapons = character.base, scenario.weapons
        self.one_armed = character.hand.other_arm in disabled
        """Whether it has lost the use of its shield arm."""
        self.held = self._wielded(weapons, character, held, shield, close_grip) if held else None
        """The weapon in its hand as it wields it, stuck or not."""
        traits = self.held.traits if self.held else ()
        self.has_close_grip = Trait.CLOSE_GRIP in traits
        usable = shield and Trait.TWO_HANDED not in traits
        self.shield = ShieldSize(shield.name) if shield and usable else ShieldSize.NONE
        """The shield that it can use."""

        self.to_hand: dict[Weapon, Slot | None] = {}
        """All that it can strike with, `in_hand` first, and the slot that each one is in."""
        if self.held and self.held.strikes and not stuck:
            self.to_hand[self.held] = Slot.WEAPON
        self.to_hand |= dict.fromkeys(_natural_weapons(weapons, character))
        if usable:
            self.to_hand.setdefault(weapons[SHIELD_RIM], Slot.SHIELD)
        self.in_hand = next(iter(self.to_hand))
        """The weapon that counts for engagement and reach: a natural one if no other is free."""

        self.missile = self.held if self.held and self.held.range and not stuck else None
        """The weapon in hand, if it can be shot or thrown."""

        self.skill = character.skill_with((self.missile or self.in_hand).name)
        """For its cards, and for whatever it does with no other weapon."""
        self.reach = BAND_STEP[self.in_hand.ideal] + SIZE_STEP[base]
        self.second_rank = Trait.SECOND_RANK in self.in_hand.traits
        self.can_be_slow = any(penalty and penalty.initiative for penalty in self.in_hand.bands)
        ideal = gaps_in(base, self.in_hand.ideal)
        self.engaging_gaps = () if prone else tuple(dict.fromkeys((0, *ideal)))
        """The gaps at which it engages an enemy, given a clear line."""
        self.inside_gaps = range(max(1, ideal[0]))
        """The gaps at which a shorter enemy is inside: contact, or nearer than its ideal band."""
        self.weapons_at = _by_gap(base, *self.to_hand)
        """For each gap at which it can strike, the weapons that are in range."""
        self.overhang = max(0, SIZE_STEP[base])
        """The most steps from its first cell to any other of its base."""
        self.span = 1 + self.overhang + max(*self.weapons_at, *ideal, 0)
        """The most steps from its first cell to a cell that it strikes, engages or has inside."""
        self.watch = max(self.span, self.overhang + _LONGEST_FROM_ONE_CELL)
        """The most steps at which it could touch a one-cell figure, or be touched by one."""

    def _wielded(
        self,
        weapons: dict[str, Weapon],
        character: Character,
        held: Gear,
        shield: Gear | None,
        close_grip: bool,
    ) -> Weapon:
        weapon = weapons[held.name]
        if weapon.on_foot and character.mount is None:
            weapon = weapons[weapon.on_foot]
        if close_grip:
            weapon = replace(weapon, ideal=Band.MR, bands=_CLOSE_GRIP_BANDS, size=Size.MEDIUM)
        if shield and Trait.MEDIUM_WITH_SHIELD in weapon.traits:
            weapon = replace(weapon, size=Size.MEDIUM)
        if not (shield or self.one_armed) and Trait.TWO_HANDED_ALONE in weapon.traits:
            weapon = replace(weapon, traits=(*weapon.traits, Trait.TWO_HANDED))
        return weapon


_Latest = tuple[Figure, Arms, tuple[object, ...]]


def arms_of(state: State, figure: Figure) -> Arms:
    known: _Latest | None = state.scenario.latest_arms.get(figure.name)
    if known is not None and known[0] is figure:
        return known[1]
    call = (
        Arms,
        figure.character,
        figure.held,
        figure.shield,
        figure.close_grip,
        figure.stuck_in is not None,
        figure.disabled,
        figure.prone,
    )
    # Most often the figure has only moved or paid a card, and comparing is quicker than hashing.
    arms: Arms = known[1] if known is not None and known[2] == call else state.scenario.calls[call]
    state.scenario.latest_arms[figure.name] = figure, arms, call
    return arms


def is_damaged(figure: Figure, slot: Slot | None) -> bool:
    gear = None if slot is None else figure.in_slot(slot)
    return gear is not None and gear.damaged


def _natural_weapons(weapons: dict[str, Weapon], character: Character) -> list[Weapon]:
    """The longest first. Everyone has fists."""
    natural = [weapons[name] for name in character.weapons if Trait.NATURAL in weapons[name].traits]
    return sorted(dict.fromkeys([*natural, weapons[FISTS]]), key=lambda w: -BAND_STEP[w.ideal])


@lru_cache(maxsize=1024)
def _by_gap(base: Size, *weapons: Weapon) -> dict[int, list[Weapon]]:
    return {
        gap: in_range
        for gap in range(gaps_in(base, Band.XR)[-1] + 1)
        if (in_range := [weapon for weapon in weapons if _reaches(weapon, base, gap)])
    }


def _reaches(weapon: Weapon, base: Size, gap: int) -> bool:
    return any(weapon.penalty(band) for band in bands_at(base, gap))
