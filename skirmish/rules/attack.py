"""An attack as one small frozen value, with all that the melee and damage rules need.

Nothing here says where anyone stands or how much health is left, so that attacks which are
alike are equal, and share their odds.
"""

from msgspec import Struct
from msgspec.structs import replace

from skirmish.board import Band
from skirmish.model.body import Armour, Hand, Part
from skirmish.model.character import Calling
from skirmish.model.events import Broken, Damaged, Dropped, Event, Lodged, Occasion, Struck
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Cause, Modifiers, named
from skirmish.model.options import Use
from skirmish.model.references import FigureId
from skirmish.model.ruleset import RuleSet
from skirmish.model.state import State
from skirmish.model.traits import Power
from skirmish.model.weapons import FREE, Motion, ShieldSize, Slot, Trait, Weapon
from skirmish.rules.arms import arms_of, is_damaged
from skirmish.rules.condition import exhaustion, hindrance, in_cover, move_allowance
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.per_state import per_state
from skirmish.rules.ranges import band_for, gap, weapons_in_range
from skirmish.rules.traits import from_traits_and_statuses

D20_PER_EDGE = 2

_INDEX_OF_PART = {part: index for index, part in enumerate(Part)}


class Fighter(Struct, frozen=True, cache_hash=True, gc=False):
    name: FigureId
    level: int
    calling: Calling
    strength: int
    dex: int
    con: int
    will: int
    move: int  # the "Move" that weapon effects compare with: twice its cells
    full_health: int
    hand: Hand
    armour: tuple[Armour, ...]
    shield: ShieldSize  # the one that it can use
    carries_shield: bool
    armed: bool  # whether it holds a weapon that it could drop
    stuck: bool  # whether that weapon is stuck in someone
    two_handed: bool
    exhaustion: int
    helpless: bool
    bleeds: bool
    can_be_poisoned: bool

    def armour_on(self, part: Part) -> Armour:
        return self.armour[_INDEX_OF_PART[part]]

    def losing_its_weapon(self) -> Event:
        return Lodged(self.name) if self.stuck else Dropped(self.name, Slot.WEAPON)


class Attack(Struct, frozen=True, cache_hash=True, gc=False):
    rules: RuleSet
    attacker: Fighter
    defender: Fighter
    weapon: Weapon
    skill: int  # the attacker's, with that weapon
    motion: Motion
    slot: Slot | None  # where the weapon is held; None for a natural one
    damaged: bool
    band: Band | None
    hindrance: Modifiers
    edge: Modifiers  # from height, and from both figures' traits and statuses
    extra_attackers: int
    too_slow: bool

    @property
    def use(self) -> Use:
        return Use(self.weapon.name, self.motion)

    def struck(self, occasion: Occasion) -> Struck:
        attacker, defender = self.attacker.name, self.defender.name
        return Struck(attacker, defender, self.weapon.name, self.motion, self.band, occasion)


@per_state
def fighter(state: State, figure: Figure) -> Fighter:
    character, arms = figure.character, arms_of(state, figure)
    held = arms.held
    return Fighter(
        name=figure.name,
        level=character.level,
        calling=character.calling,
        strength=character.strength,
        dex=character.dex,
        con=character.con,
        will=character.will,
        move=2 * move_allowance(figure),
        full_health=character.health,
        hand=character.hand,
        armour=figure.armour,
        shield=arms.shield,
        carries_shield=figure.shield is not None,
        armed=held is not None,
        stuck=figure.stuck_in is not None,
        two_handed=held is not None and _needs_both_hands(held),
        exhaustion=exhaustion(state, figure),
        helpless=figure.helpless,
        bleeds=Power.NO_BLEEDING not in figure.powers,
        can_be_poisoned=Power.NO_POISON not in figure.powers,
    )


def _needs_both_hands(weapon: Weapon) -> bool:
    return Trait.TWO_HANDED in weapon.traits and Trait.TWO_HANDED_ALONE not in weapon.traits


def uses(state: State, attacker: Figure, defender: Figure) -> tuple[Use, ...]:
    """Each weapon and motion that is in range, the weapon in hand first."""
    weapons = weapons_in_range(state, attacker, defender)
    return tuple([Use(weapon.name, motion) for weapon in weapons for motion in weapon.motions])


def attack_with(state: State, attacker: Figure, defender: Figure, use: Use) -> Attack:
    """The attack as things stand, legal or not. A figure can be its own defender."""
    rules = state.scenario.rules
    weapon, slot = next(
        item for item in arms_of(state, attacker).to_hand.items() if item[0].name == use.weapon
    )
    on_itself = attacker.name == defender.name
    cells = 0 if on_itself else gap(state, attacker, defender)
    band = band_for(weapon, attacker.base, cells)
    penalty = (weapon.penalty(band) if band else None) or FREE
    aimed = named((Cause.RANGE, penalty.steps), (Cause.COVER, cells and in_cover(state, defender)))
    return Attack(
        rules=rules,
        attacker=fighter(state, attacker),
        defender=fighter(state, defender),
        weapon=weapon,
        skill=attacker.character.skill_with(weapon.name),
        motion=use.motion,
        slot=slot,
        damaged=is_damaged(attacker, slot),
        band=band,
        hindrance=hindrance(state, attacker, slot, aimed),
        edge=edge(state, attacker, defender),
        extra_attackers=0 if on_itself else extra_attackers(state, attacker, defender),
        too_slow=attacker.standing.score < penalty.initiative and rules.initiative != "declared",
    )


def edge(state: State, attacker: Figure, defender: Figure) -> Modifiers:
    """Each point is a column of the table. Without one it is 2 on the d20, or else 1 damage."""
    height_of = state.board.height_of
    return (
        named((Cause.HEIGHT, height_of(attacker.cells) > height_of(defender.cells)))
        + from_traits_and_statuses(state, attacker, lambda source: source.dealt)
        + from_traits_and_statuses(state, defender, lambda source: source.taken)
    )


def edge_on_d20(attack: Attack) -> Modifiers:
    if attack.rules.damage != "dice":
        return ()
    return tuple([replace(term, amount=term.amount * D20_PER_EDGE) for term in attack.edge])


def attacks(state: State, attacker: Figure, defender: Figure) -> tuple[Attack, ...]:
    """One for each of its `uses`."""
    options = uses(state, attacker, defender)
    return tuple([attack_with(state, attacker, defender, use) for use in options])


def wear(figure: FigureId, slot: Slot, already_damaged: bool) -> Event:
    """Damaged twice is broken."""
    return Broken(figure, slot) if already_damaged else Damaged(figure, slot)
