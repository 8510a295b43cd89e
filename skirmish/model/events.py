"""What can happen. An event carries its result, so applying it needs no rule.

Saved battles hold events under their tags, so an event's meaning never changes.
"""

from enum import StrEnum

from msgspec import Struct

from skirmish.board import Band, Cell
from skirmish.model.body import Part, Zone
from skirmish.model.cards import Card
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.figure import Intent, Place, Standing
from skirmish.model.modifiers import Modifiers
from skirmish.model.options import Defence, Effect, Option
from skirmish.model.ruleset import Column, Harm
from skirmish.model.sheet import FigureId
from skirmish.model.state import Lying, Result, Task
from skirmish.model.weapons import Gear, Motion, Slot


class Event(Struct, frozen=True, tag_field="event", gc=False):
    """Events form no cycles, so the garbage collector is spared a long battle's worth of them."""


# What players and dice said.


class Answered(Event, frozen=True, tag="answered"):
    side: str
    figure: FigureId
    kind: Kind
    option: Option | None  # None in a view that may not see it
    secret: bool = False
    narration: str = ""


class Rolled(Event, frozen=True, tag="rolled"):
    figure: FigureId | None
    purpose: Purpose
    dice: Dice
    faces: tuple[int, ...]
    outcome: int
    needs: int | None = None  # the least outcome that passes, for a pass-or-fail roll


# The round.


class Deployed(Event, frozen=True, tag="deployed"):
    distance: int
    places: dict[FigureId, Cell]


class Ambushed(Event, frozen=True, tag="ambushed"):
    side: str
    modifiers: Modifiers
    opposing: Modifiers
    margin: int
    surprised: tuple[FigureId, ...]  # none when the ambush fails


class RoundBegan(Event, frozen=True, tag="round-began"):
    round: int


class Ranked(Event, frozen=True, tag="ranked"):
    standings: dict[FigureId, Standing]


class Declared(Event, frozen=True, tag="declared"):
    figure: FigureId
    intent: Intent


class Discarded(Event, frozen=True, tag="discarded"):
    figure: FigureId
    card: Card
    score: int
    place: Place


class TokenSpent(Event, frozen=True, tag="token-spent"):
    figure: FigureId


class Allowance(StrEnum):
    MOVE = "move"
    MANOEUVRE = "manoeuvre"
    ATTACK = "attack"


class Spent(Event, frozen=True, tag="spent"):
    figure: FigureId
    allowance: Allowance


class Finished(Event, frozen=True, tag="finished"):
    """The figure's round has ended."""

    figure: FigureId


class Pinned(Event, frozen=True, tag="pinned"):
    """The figure may only defend for the rest of the round."""

    figure: FigureId


class Spared(Event, frozen=True, tag="spared"):
    """The figure gives up attacking this foe for the rest of the round."""

    figure: FigureId
    foe: FigureId


class AttackLost(Event, frozen=True, tag="attack-lost"):
    """A dazed figure pays the attack that it owes."""

    figure: FigureId


class Queued(Event, frozen=True, tag="queued"):
    tasks: tuple[Task, ...]


class TaskTaken(Event, frozen=True, tag="task-taken"):
    pass


class RoundEnded(Event, frozen=True, tag="round-ended"):
    fatigue: dict[FigureId, int]  # the new values, where they changed


class ZoneHeld(Event, frozen=True, tag="zone-held"):
    side: str
    zone: str
    rounds: int  # 0 when the hold is broken


class Ended(Event, frozen=True, tag="ended"):
    result: Result


class Bled(Event, frozen=True, tag="bled"):
    """After the battle. No damage means that the bleeding stopped."""

    figure: FigureId
    damage: int
    health_left: int


# Moves and manoeuvres.


class Gait(StrEnum):
    WALK = "walk"
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    DODGE = "dodge"
    PRESS = "press"
    PUSHED = "pushed"


class Moved(Event, frozen=True, tag="moved"):
    figure: FigureId
    path: tuple[Cell, ...]  # without the start
    gait: Gait


class Escaped(Event, frozen=True, tag="escaped"):
    figure: FigureId


class Contest(StrEnum):
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    ATTACK_WEAPON = "attack-weapon"


class Contested(Event, frozen=True, tag="contested"):
    """Won when the margin is above 0."""

    figure: FigureId
    opponent: FigureId
    contest: Contest
    modifiers: Modifiers
    opposing: Modifiers
    margin: int


class Exerted(Event, frozen=True, tag="exerted"):
    """The figure attacked this foe, which counts towards the fatigue of both."""

    figure: FigureId
    foe: FigureId


class StoodUp(Event, frozen=True, tag="stood-up"):
    figure: FigureId


class Readied(Event, frozen=True, tag="readied"):
    figure: FigureId
    gear: Gear


class GripChanged(Event, frozen=True, tag="grip-changed"):
    figure: FigureId
    close: bool


class PickedUp(Event, frozen=True, tag="picked-up"):
    figure: FigureId
    thing: Lying


class Unstuck(Event, frozen=True, tag="unstuck"):
    figure: FigureId


class Untangled(Event, frozen=True, tag="untangled"):
    figure: FigureId


# Melee.


class Occasion(StrEnum):
    STRIKE = "strike"
    COUNTER = "counter"
    FREE = "free"
    RIPOSTE = "riposte"
    SELF = "self"


class Struck(Event, frozen=True, tag="struck"):
    """A blow begins. What follows, up to the next one or the action's end, belongs to it."""

    attacker: FigureId
    defender: FigureId
    weapon: str
    motion: Motion
    band: Band | None
    occasion: Occasion


class Miss(StrEnum):
    TOO_SLOW = "too-slow"  # a negative score
    HINDERED = "hindered"
    WIDE = "wide"  # the attack roll fell short


class Missed(Event, frozen=True, tag="missed"):
    attacker: FigureId
    defender: FigureId
    why: Miss
    hindrance: Modifiers = ()


class Aimed(Event, frozen=True, tag="aimed"):
    attacker: FigureId
    zone: Zone | None  # None in a view that may not see it
    face_down: bool


class Called(Event, frozen=True, tag="called"):
    attacker: FigureId
    part: Part


class Defended(Event, frozen=True, tag="defended"):
    defender: FigureId
    attacker: FigureId
    defence: Defence


class AimShown(Event, frozen=True, tag="aim-shown"):
    """Face-down cards are turned over, once the defence is chosen."""

    attacker: FigureId
    zone: Zone


class Nudged(Event, frozen=True, tag="nudged"):
    figure: FigureId
    face: int
    to: int


class Blocked(Event, frozen=True, tag="blocked"):
    """Blocked or parried."""

    defender: FigureId
    attacker: FigureId
    part: Part
    using: str  # a weapon's name, or "shield"


class Dodged(Event, frozen=True, tag="dodged"):
    """The figure tried to dodge. Under opposed melee the blow may land all the same."""

    defender: FigureId
    attacker: FigureId


class Opposed(Event, frozen=True, tag="opposed"):
    """The blow lands when the margin is above 0. An ignored blow has no `opposing` modifiers."""

    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers
    opposing: Modifiers
    margin: int


class AttackRolled(Event, frozen=True, tag="attack-rolled"):
    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers
    opposing: Modifiers  # what raises the total needed
    needs: int  # that total


class EffectPicked(Event, frozen=True, tag="effect-picked"):
    figure: FigureId
    foe: FigureId
    effect: Effect


class Landed(Event, frozen=True, tag="landed"):
    attacker: FigureId
    defender: FigureId
    part: Part
    glancing: bool = False
    feint: bool = False


# Damage.


class TableRead(Event, frozen=True, tag="table-read"):
    attacker: FigureId
    defender: FigureId
    start: Column
    shifts: Modifiers
    column: Column
    die_modifiers: Modifiers
    row: int  # the die after its modifiers; below 1 is no harm
    harm: Harm


class DamageAdded(Event, frozen=True, tag="damage-added"):
    """The sum that `dice` damage comes from, the die included."""

    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers


class Source(StrEnum):
    BLOW = "blow"
    THROUGH_BLOCK = "through-block"
    IMPALED = "impaled"
    POISON = "poison"


class Wounded(Event, frozen=True, tag="wounded"):
    """Health falls by `damage`, and stops at 0. A kill does the figure's full health."""

    figure: FigureId
    by: FigureId
    part: Part
    damage: int
    source: Source = Source.BLOW


class Disabled(Event, frozen=True, tag="disabled"):
    figure: FigureId
    part: Part


class Dazed(Event, frozen=True, tag="dazed"):
    figure: FigureId


class Bleeding(Event, frozen=True, tag="bleeding"):
    figure: FigureId


class ArmourRuined(Event, frozen=True, tag="armour-ruined"):
    figure: FigureId
    part: Part


class Stuck(Event, frozen=True, tag="stuck"):
    figure: FigureId
    victim: FigureId


class Tangled(Event, frozen=True, tag="tangled"):
    figure: FigureId


class Tripped(Event, frozen=True, tag="tripped"):
    figure: FigureId


class Dropped(Event, frozen=True, tag="dropped"):
    """Nothing happens if the slot is empty, as it can be when two blows land at once."""

    figure: FigureId
    slot: Slot


class Damaged(Event, frozen=True, tag="damaged"):
    figure: FigureId
    slot: Slot


class Broken(Event, frozen=True, tag="broken"):
    figure: FigureId
    slot: Slot


class Fell(Event, frozen=True, tag="fell"):
    """The figure is out."""

    figure: FigureId


EVENT_TYPES: tuple[type[Event], ...] = tuple(Event.__subclasses__())
