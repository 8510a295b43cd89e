"""What can happen. An event carries its result, so applying it needs no rule.

Saved battles hold events under their tags, so an event's meaning never changes. Each kind says
who may see it: it is `Public`, or has a `seen_by` of its own.
"""

from enum import StrEnum
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Self

from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.board import Band, Cell, Terrain
from skirmish.model.body import Part, Zone
from skirmish.model.cards import Card
from skirmish.model.character import Placement
from skirmish.model.decisions import Kind
from skirmish.model.dice import Dice, Purpose
from skirmish.model.effects import Status
from skirmish.model.figure import Intent, Rank, Standing
from skirmish.model.modifiers import Modifiers
from skirmish.model.options import CombatEffect, Defence, Option
from skirmish.model.references import FigureId, FreeText, GuardName, SideName, WeaponName, ZoneName
from skirmish.model.ruleset import Column, Severity
from skirmish.model.scenario import Objective
from skirmish.model.state import Lying, State, Task, Verdict
from skirmish.model.weapons import Gear, Motion, Slot


class Event(Struct, frozen=True, tag_field="event", gc=False):
    """Events form no reference cycles, so the garbage collector need not track them."""

    def seen_by(self, side: str | None, state: State) -> Self:
        """Without what that side may not know. None is an onlooker, who knows no side's secrets.

        `state` only tells who is on which side. It may be from any time since the event.
        """
        raise NotImplementedError(f"{type(self).__name__} does not say who may see it")

    @property
    def reveals(self) -> FigureId | None:
        """The figure whose secret this shows to everyone. No other side can undo past it."""
        return None


class Public(Event, frozen=True):
    """Everyone sees all of it."""

    def seen_by(self, side: str | None, state: State) -> Self:
        return self


class Opening(Public, frozen=True):
    """A blow begins, and lasts until `BlowEnded`. Any counter or riposte begins within it.

    A contest counts as a blow here, as does anything else that is shown and told as one piece.
    """

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        """Who acts, and on whom. They may be the same figure."""
        raise NotImplementedError


class BlowEnded(Public, frozen=True, tag="blow-ended"):
    """All that came of the blow has happened, and anyone that it put out has fallen."""


# What players and dice said.


class Answered(Event, frozen=True, tag="answered"):
    side: SideName
    figure: FigureId
    kind: Kind
    option: Option | None  # None in a view that may not see it
    secret: bool = False
    narration: FreeText = ""

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.secret and self.side != side
        return replace(self, option=None, narration="") if hidden else self


class Rolled(Public, frozen=True, tag="rolled"):
    figure: FigureId | None
    purpose: Purpose
    dice: Dice
    faces: tuple[int, ...]
    outcome: int
    needs: int | None = None  # the least outcome that passes, for a pass-or-fail roll


# The round.


class Deployed(Public, frozen=True, tag="deployed"):
    distance: int
    places: dict[FigureId, Cell]


class Ambushed(Public, frozen=True, tag="ambushed"):
    side: SideName
    modifiers: Modifiers
    opposing: Modifiers
    margin: int
    surprised: tuple[FigureId, ...]  # none when the ambush fails


class RoundBegan(Public, frozen=True, tag="round-began"):
    round: int


class Ranked(Event, frozen=True, tag="ranked"):
    standings: dict[FigureId, Standing]

    def seen_by(self, side: str | None, state: State) -> Self:
        standings = {
            name: standing if state.is_on(side, name) else standing.best_card_only()
            for name, standing in self.standings.items()
        }
        return replace(self, standings=standings)


class Declared(Public, frozen=True, tag="declared"):
    figure: FigureId
    intent: Intent


class Discarded(Public, frozen=True, tag="discarded"):
    figure: FigureId
    card: Card
    score: int
    place: Rank
    bared: Card | None  # the next card, which is now face up; None if the hand is empty

    @property
    def reveals(self) -> FigureId | None:
        return None if self.bared is None else self.figure


class TokenSpent(Public, frozen=True, tag="token-spent"):
    figure: FigureId


class Allowance(StrEnum):
    MOVE = "move"
    MANOEUVRE = "manoeuvre"
    ATTACK = "attack"


class Spent(Public, frozen=True, tag="spent"):
    figure: FigureId
    allowance: Allowance


class Finished(Public, frozen=True, tag="finished"):
    """The figure's round has ended."""

    figure: FigureId


class Pinned(Public, frozen=True, tag="pinned"):
    """The figure may only defend for the rest of the round."""

    figure: FigureId


class Spared(Public, frozen=True, tag="spared"):
    """The figure gives up attacking this foe for the rest of the round."""

    figure: FigureId
    foe: FigureId


class AttackLost(Public, frozen=True, tag="attack-lost"):
    """A dazed figure pays the attack that it owes."""

    figure: FigureId


class Queued(Public, frozen=True, tag="queued"):
    tasks: tuple[Task, ...]


class TaskTaken(Public, frozen=True, tag="task-taken"):
    pass


class RoundEnded(Public, frozen=True, tag="round-ended"):
    fatigue: dict[FigureId, int]  # the new values, where they changed


class ZoneHeld(Public, frozen=True, tag="zone-held"):
    side: SideName
    zone: ZoneName
    rounds: int  # 0 when the hold is broken


class Ended(Public, frozen=True, tag="ended"):
    verdict: Verdict = field(name="result")


class Bled(Public, frozen=True, tag="bled"):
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
    PLACED = "placed"  # by an effect


class Moved(Public, frozen=True, tag="moved"):
    figure: FigureId
    path: tuple[Cell, ...]  # without the start
    gait: Gait


class Escaped(Public, frozen=True, tag="escaped"):
    figure: FigureId


class Contest(StrEnum):
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    ATTACK_WEAPON = "attack-weapon"


class Tried(Opening, frozen=True, tag="tried"):
    figure: FigureId
    opponent: FigureId
    contest: Contest

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.opponent


class Contested(Public, frozen=True, tag="contested"):
    """Won when the margin is above 0."""

    figure: FigureId
    opponent: FigureId
    contest: Contest
    modifiers: Modifiers
    opposing: Modifiers
    margin: int


class Exerted(Public, frozen=True, tag="exerted"):
    """The figure attacked this foe, which counts towards the fatigue of both."""

    figure: FigureId
    foe: FigureId


class StoodUp(Public, frozen=True, tag="stood-up"):
    figure: FigureId


class Readied(Public, frozen=True, tag="readied"):
    figure: FigureId
    gear: Gear


class GripChanged(Public, frozen=True, tag="grip-changed"):
    figure: FigureId
    close: bool


class PickedUp(Public, frozen=True, tag="picked-up"):
    figure: FigureId
    thing: Lying


class Unstuck(Public, frozen=True, tag="unstuck"):
    figure: FigureId


class Untangled(Public, frozen=True, tag="untangled"):
    figure: FigureId


# Melee.


class Occasion(StrEnum):
    STRIKE = "strike"
    COUNTER = "counter"
    FREE = "free"
    RIPOSTE = "riposte"
    SELF = "self"


class Struck(Opening, frozen=True, tag="struck"):
    attacker: FigureId
    defender: FigureId
    weapon: WeaponName
    motion: Motion
    band: Band | None
    occasion: Occasion

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.attacker, self.defender


class Miss(StrEnum):
    TOO_SLOW = "too-slow"  # a negative score
    HINDERED = "hindered"
    WIDE = "wide"  # the attack roll fell short


class Missed(Public, frozen=True, tag="missed"):
    attacker: FigureId
    defender: FigureId
    why: Miss
    hindrance: Modifiers = ()


class Aimed(Event, frozen=True, tag="aimed"):
    attacker: FigureId
    zone: Zone | None  # None in a view that may not see it
    face_down: bool

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.face_down and not state.is_on(side, self.attacker)
        return replace(self, zone=None) if hidden else self


class Called(Public, frozen=True, tag="called"):
    attacker: FigureId
    part: Part


class Defended(Public, frozen=True, tag="defended"):
    defender: FigureId
    attacker: FigureId
    defence: Defence


class AimShown(Public, frozen=True, tag="aim-shown"):
    """Face-down cards are turned over, once the defence is chosen."""

    attacker: FigureId
    zone: Zone

    @property
    def reveals(self) -> FigureId:
        return self.attacker


class Nudged(Public, frozen=True, tag="nudged"):
    figure: FigureId
    face: int
    to: int


class Blocked(Public, frozen=True, tag="blocked"):
    """Blocked or parried."""

    defender: FigureId
    attacker: FigureId
    part: Part
    using: GuardName


class Dodged(Public, frozen=True, tag="dodged"):
    """The figure tried to dodge. Under opposed melee the blow may land all the same."""

    defender: FigureId
    attacker: FigureId


class Opposed(Public, frozen=True, tag="opposed"):
    """The blow lands when the margin is above 0. An ignored blow has no `opposing` modifiers."""

    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers
    opposing: Modifiers
    margin: int
    earned: int  # how many combat effects, for whichever of the two rolled higher


class AttackRolled(Public, frozen=True, tag="attack-rolled"):
    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers
    opposing: Modifiers  # what raises the total needed
    needs: int  # that total


class EffectPicked(Public, frozen=True, tag="effect-picked"):
    figure: FigureId
    foe: FigureId
    effect: CombatEffect


class Landed(Public, frozen=True, tag="landed"):
    attacker: FigureId
    defender: FigureId
    part: Part
    glancing: bool = False
    feint: bool = False


# Damage.


class TableRead(Public, frozen=True, tag="table-read"):
    attacker: FigureId
    defender: FigureId
    start: Column
    shifts: Modifiers
    column: Column
    die_modifiers: Modifiers
    row: int  # the die after its modifiers; below 1 is no harm
    harm: Severity


class DamageAdded(Public, frozen=True, tag="damage-added"):
    """The sum that `dice` damage comes from, the die included."""

    attacker: FigureId
    defender: FigureId
    modifiers: Modifiers


class Source(StrEnum):
    BLOW = "blow"
    THROUGH_BLOCK = "through-block"
    IMPALED = "impaled"
    POISON = "poison"
    EFFECT = "effect"


class Wounded(Public, frozen=True, tag="wounded"):
    """Health falls by `damage`, and stops at 0. A kill does the figure's full health."""

    figure: FigureId
    by: FigureId
    part: Part
    damage: int
    source: Source = Source.BLOW


class Disabled(Public, frozen=True, tag="disabled"):
    figure: FigureId
    part: Part


class Dazed(Public, frozen=True, tag="dazed"):
    figure: FigureId


class Bleeding(Public, frozen=True, tag="bleeding"):
    figure: FigureId


class ArmourRuined(Public, frozen=True, tag="armour-ruined"):
    figure: FigureId
    part: Part


class Stuck(Public, frozen=True, tag="stuck"):
    figure: FigureId
    victim: FigureId


class Tangled(Public, frozen=True, tag="tangled"):
    figure: FigureId


class Tripped(Public, frozen=True, tag="tripped"):
    figure: FigureId


class Dropped(Public, frozen=True, tag="dropped"):
    """Nothing happens if the slot is empty, as it can be when two blows land at once."""

    figure: FigureId
    slot: Slot


class Damaged(Public, frozen=True, tag="damaged"):
    figure: FigureId
    slot: Slot


class Broken(Public, frozen=True, tag="broken"):
    figure: FigureId
    slot: Slot


class Fell(Public, frozen=True, tag="fell"):
    """The figure is out."""

    figure: FigureId


# Effects.


class Performed(Opening, frozen=True, tag="performed"):
    """An act that is made of effects. It brings its own `words`, which follow the figure's name."""

    figure: FigureId
    target: FigureId
    words: FreeText

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.target


class StatusActed(Opening, frozen=True, tag="status-acted"):
    """As the round ends."""

    figure: FigureId
    status: FreeText

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.figure


class Healed(Public, frozen=True, tag="healed"):
    """Health rises by `amount`, and stops when it is full."""

    figure: FigureId
    amount: int


class StatusGiven(Public, frozen=True, tag="status-given"):
    figure: FigureId
    status: Status
    rounds: int
    by: FigureId | None


class StatusEnded(Public, frozen=True, tag="status-ended"):
    figure: FigureId
    status: FreeText


class Drew(Event, frozen=True, tag="drew"):
    figure: FigureId
    standing: Standing  # with the new card

    def seen_by(self, side: str | None, state: State) -> Self:
        if state.is_on(side, self.figure):
            return self
        return replace(self, standing=self.standing.best_card_only())


class Entered(Public, frozen=True, tag="entered"):
    placement: Placement


class Left(Public, frozen=True, tag="left"):
    figure: FigureId


class TerrainChanged(Public, frozen=True, tag="terrain-changed"):
    cells: tuple[Cell, ...]
    terrain: Terrain


class Said(Public, frozen=True, tag="said"):
    figure: FigureId | None  # None for the narrator
    text: FreeText


class FlagSet(Public, frozen=True, tag="flag-set"):
    flag: FreeText
    on: bool


class ObjectivesChanged(Public, frozen=True, tag="objectives-changed"):
    side: SideName
    objectives: tuple[Objective, ...]


EVENT_TYPES: tuple[type[Event], ...] = tuple(
    kind
    for family in (Event, Public, Opening)
    for kind in family.__subclasses__()
    if kind not in (Public, Opening)
)
# For the fields that are decoded from JSON: a decoder needs every kind, to choose one by its tag.
if TYPE_CHECKING:
    AnyEvent = Event
else:
    AnyEvent = reduce(or_, EVENT_TYPES)
