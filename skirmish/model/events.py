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
    side: SideName = field(name="side")
    figure: FigureId = field(name="figure")
    kind: Kind = field(name="kind")
    option: Option | None = field(name="option")  # None in a view that may not see it
    secret: bool = field(name="secret", default=False)
    narration: FreeText = field(name="narration", default="")

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.secret and self.side != side
        return replace(self, option=None, narration="") if hidden else self


class Rolled(Public, frozen=True, tag="rolled"):
    figure: FigureId | None = field(name="figure")
    purpose: Purpose = field(name="purpose")
    dice: Dice = field(name="dice")
    faces: tuple[int, ...] = field(name="faces")
    outcome: int = field(name="outcome")
    needs: int | None = field(
        name="needs", default=None
    )  # the least outcome that passes, for a pass-or-fail roll


# The round.


class Deployed(Public, frozen=True, tag="deployed"):
    distance: int = field(name="distance")
    places: dict[FigureId, Cell] = field(name="places")


class Ambushed(Public, frozen=True, tag="ambushed"):
    side: SideName = field(name="side")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")
    surprised: tuple[FigureId, ...] = field(name="surprised")  # none when the ambush fails


class RoundBegan(Public, frozen=True, tag="round-began"):
    round: int = field(name="round")


class Ranked(Event, frozen=True, tag="ranked"):
    standings: dict[FigureId, Standing] = field(name="standings")

    def seen_by(self, side: str | None, state: State) -> Self:
        standings = {
            name: standing if state.is_on(side, name) else standing.best_card_only()
            for name, standing in self.standings.items()
        }
        return replace(self, standings=standings)


class Declared(Public, frozen=True, tag="declared"):
    figure: FigureId = field(name="figure")
    intent: Intent = field(name="intent")


class Discarded(Public, frozen=True, tag="discarded"):
    figure: FigureId = field(name="figure")
    card: Card = field(name="card")
    score: int = field(name="score")
    place: Rank = field(name="place")
    bared: Card | None = field(
        name="bared"
    )  # the next card, which is now face up; None if the hand is empty

    @property
    def reveals(self) -> FigureId | None:
        return None if self.bared is None else self.figure


class TokenSpent(Public, frozen=True, tag="token-spent"):
    figure: FigureId = field(name="figure")


class Allowance(StrEnum):
    MOVE = "move"
    MANOEUVRE = "manoeuvre"
    ATTACK = "attack"


class Spent(Public, frozen=True, tag="spent"):
    figure: FigureId = field(name="figure")
    allowance: Allowance = field(name="allowance")


class Finished(Public, frozen=True, tag="finished"):
    """The figure's round has ended."""

    figure: FigureId = field(name="figure")


class Pinned(Public, frozen=True, tag="pinned"):
    """The figure may only defend for the rest of the round."""

    figure: FigureId = field(name="figure")


class Spared(Public, frozen=True, tag="spared"):
    """The figure gives up attacking this foe for the rest of the round."""

    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")


class AttackLost(Public, frozen=True, tag="attack-lost"):
    """A dazed figure pays the attack that it owes."""

    figure: FigureId = field(name="figure")


class Queued(Public, frozen=True, tag="queued"):
    tasks: tuple[Task, ...] = field(name="tasks")


class TaskTaken(Public, frozen=True, tag="task-taken"):
    pass


class RoundEnded(Public, frozen=True, tag="round-ended"):
    fatigue: dict[FigureId, int] = field(name="fatigue")  # the new values, where they changed


class ZoneHeld(Public, frozen=True, tag="zone-held"):
    side: SideName = field(name="side")
    zone: ZoneName = field(name="zone")
    rounds: int = field(name="rounds")  # 0 when the hold is broken


class Conceded(Public, frozen=True, tag="conceded"):
    """It cuts short any action that was under way."""

    side: SideName = field(name="side")


class Ended(Public, frozen=True, tag="ended"):
    verdict: Verdict = field(name="result")


class Bled(Public, frozen=True, tag="bled"):
    """After the battle. No damage means that the bleeding stopped."""

    figure: FigureId = field(name="figure")
    damage: int = field(name="damage")
    health_left: int = field(name="health_left")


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
    figure: FigureId = field(name="figure")
    path: tuple[Cell, ...] = field(name="path")  # without the start
    gait: Gait = field(name="gait")


class Escaped(Public, frozen=True, tag="escaped"):
    figure: FigureId = field(name="figure")


class Contest(StrEnum):
    CLOSE_IN = "close-in"
    BREAK_AWAY = "break-away"
    ATTACK_WEAPON = "attack-weapon"


class Tried(Opening, frozen=True, tag="tried"):
    figure: FigureId = field(name="figure")
    opponent: FigureId = field(name="opponent")
    contest: Contest = field(name="contest")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.opponent


class Contested(Public, frozen=True, tag="contested"):
    """Won when the margin is above 0."""

    figure: FigureId = field(name="figure")
    opponent: FigureId = field(name="opponent")
    contest: Contest = field(name="contest")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")


class Exerted(Public, frozen=True, tag="exerted"):
    """The figure attacked this foe, which counts towards the fatigue of both."""

    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")


class StoodUp(Public, frozen=True, tag="stood-up"):
    figure: FigureId = field(name="figure")


class Readied(Public, frozen=True, tag="readied"):
    figure: FigureId = field(name="figure")
    gear: Gear = field(name="gear")


class GripChanged(Public, frozen=True, tag="grip-changed"):
    figure: FigureId = field(name="figure")
    close: bool = field(name="close")


class PickedUp(Public, frozen=True, tag="picked-up"):
    figure: FigureId = field(name="figure")
    thing: Lying = field(name="thing")


class Unstuck(Public, frozen=True, tag="unstuck"):
    figure: FigureId = field(name="figure")


class Lodged(Public, frozen=True, tag="lodged"):
    """The figure loses hold of its stuck weapon, which stays in the victim."""

    figure: FigureId = field(name="figure")


class Wrenched(Public, frozen=True, tag="wrenched"):
    """The figure works a lodged weapon out, and takes it in hand."""

    figure: FigureId = field(name="figure")
    victim: FigureId = field(name="victim")
    gear: Gear = field(name="gear")


class Dislodged(Public, frozen=True, tag="dislodged"):
    """A lodged weapon comes free, and lies where its victim fell."""

    victim: FigureId = field(name="victim")
    gear: Gear = field(name="gear")


class Untangled(Public, frozen=True, tag="untangled"):
    figure: FigureId = field(name="figure")


# Melee.


class Occasion(StrEnum):
    STRIKE = "strike"
    COUNTER = "counter"
    FREE = "free"
    RIPOSTE = "riposte"
    SELF = "self"


class Struck(Opening, frozen=True, tag="struck"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    weapon: WeaponName = field(name="weapon")
    motion: Motion = field(name="motion")
    band: Band | None = field(name="band")
    occasion: Occasion = field(name="occasion")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.attacker, self.defender


class Miss(StrEnum):
    TOO_SLOW = "too-slow"  # a negative score
    HINDERED = "hindered"
    WIDE = "wide"  # the attack roll fell short


class Missed(Public, frozen=True, tag="missed"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    why: Miss = field(name="why")
    hindrance: Modifiers = field(name="hindrance", default=())


class Aimed(Event, frozen=True, tag="aimed"):
    attacker: FigureId = field(name="attacker")
    zone: Zone | None = field(name="zone")  # None in a view that may not see it
    face_down: bool = field(name="face_down")

    def seen_by(self, side: str | None, state: State) -> Self:
        hidden = self.face_down and not state.is_on(side, self.attacker)
        return replace(self, zone=None) if hidden else self


class Called(Public, frozen=True, tag="called"):
    attacker: FigureId = field(name="attacker")
    part: Part = field(name="part")


class Defended(Public, frozen=True, tag="defended"):
    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")
    defence: Defence = field(name="defence")


class AimShown(Public, frozen=True, tag="aim-shown"):
    """Face-down cards are turned over, once the defence is chosen."""

    attacker: FigureId = field(name="attacker")
    zone: Zone = field(name="zone")

    @property
    def reveals(self) -> FigureId:
        return self.attacker


class Nudged(Public, frozen=True, tag="nudged"):
    figure: FigureId = field(name="figure")
    face: int = field(name="face")
    to: int = field(name="to")


class Blocked(Public, frozen=True, tag="blocked"):
    """Blocked or parried."""

    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")
    part: Part = field(name="part")
    using: GuardName = field(name="using")


class Dodged(Public, frozen=True, tag="dodged"):
    """The figure tried to dodge. Under opposed melee the blow may land all the same."""

    defender: FigureId = field(name="defender")
    attacker: FigureId = field(name="attacker")


class Opposed(Public, frozen=True, tag="opposed"):
    """The blow lands when the margin is above 0. An ignored blow has no `opposing` modifiers."""

    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")
    margin: int = field(name="margin")
    earned: int = field(
        name="earned"
    )  # how many combat effects, for whichever of the two rolled higher


class AttackRolled(Public, frozen=True, tag="attack-rolled"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    modifiers: Modifiers = field(name="modifiers")
    opposing: Modifiers = field(name="opposing")  # what raises the total needed
    needs: int = field(name="needs")  # that total


class EffectPicked(Public, frozen=True, tag="effect-picked"):
    figure: FigureId = field(name="figure")
    foe: FigureId = field(name="foe")
    effect: CombatEffect = field(name="effect")


class Landed(Public, frozen=True, tag="landed"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    part: Part = field(name="part")
    glancing: bool = field(name="glancing", default=False)
    feint: bool = field(name="feint", default=False)


# Damage.


class TableRead(Public, frozen=True, tag="table-read"):
    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    start: Column = field(name="start")
    shifts: Modifiers = field(name="shifts")
    column: Column = field(name="column")
    die_modifiers: Modifiers = field(name="die_modifiers")
    row: int = field(name="row")  # the die after its modifiers; below 1 is no harm
    harm: Severity = field(name="harm")


class DamageAdded(Public, frozen=True, tag="damage-added"):
    """The sum that `dice` damage comes from, the die included."""

    attacker: FigureId = field(name="attacker")
    defender: FigureId = field(name="defender")
    modifiers: Modifiers = field(name="modifiers")


class Source(StrEnum):
    BLOW = "blow"
    THROUGH_BLOCK = "through-block"
    BARE_HANDED = "bare-handed"  # to the arm that stopped a weapon
    IMPALED = "impaled"
    POISON = "poison"
    EFFECT = "effect"


class Wounded(Public, frozen=True, tag="wounded"):
    """Health falls by `damage`, and stops at 0. A kill does the figure's full health."""

    figure: FigureId = field(name="figure")
    by: FigureId = field(name="by")
    part: Part = field(name="part")
    damage: int = field(name="damage")
    source: Source = field(name="source", default=Source.BLOW)


class Disabled(Public, frozen=True, tag="disabled"):
    figure: FigureId = field(name="figure")
    part: Part = field(name="part")


class Dazed(Public, frozen=True, tag="dazed"):
    figure: FigureId = field(name="figure")


class Bleeding(Public, frozen=True, tag="bleeding"):
    figure: FigureId = field(name="figure")


class ArmourRuined(Public, frozen=True, tag="armour-ruined"):
    figure: FigureId = field(name="figure")
    part: Part = field(name="part")


class Stuck(Public, frozen=True, tag="stuck"):
    figure: FigureId = field(name="figure")
    victim: FigureId = field(name="victim")


class Tangled(Public, frozen=True, tag="tangled"):
    figure: FigureId = field(name="figure")


class Tripped(Public, frozen=True, tag="tripped"):
    figure: FigureId = field(name="figure")


class Dropped(Public, frozen=True, tag="dropped"):
    """Nothing happens if the slot is empty, as it can be when two blows land at once."""

    figure: FigureId = field(name="figure")
    slot: Slot = field(name="slot")


class Damaged(Public, frozen=True, tag="damaged"):
    figure: FigureId = field(name="figure")
    slot: Slot = field(name="slot")


class Broken(Public, frozen=True, tag="broken"):
    figure: FigureId = field(name="figure")
    slot: Slot = field(name="slot")


class Fell(Public, frozen=True, tag="fell"):
    """The figure is out."""

    figure: FigureId = field(name="figure")


# Effects.


class Performed(Opening, frozen=True, tag="performed"):
    """An act that is made of effects. It brings its own `words`, which follow the figure's name."""

    figure: FigureId = field(name="figure")
    target: FigureId = field(name="target")
    words: FreeText = field(name="words")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.target


class StatusActed(Opening, frozen=True, tag="status-acted"):
    """As the round ends."""

    figure: FigureId = field(name="figure")
    status: FreeText = field(name="status")

    @property
    def parties(self) -> tuple[FigureId, FigureId]:
        return self.figure, self.figure


class Healed(Public, frozen=True, tag="healed"):
    """Health rises by `amount`, and stops when it is full."""

    figure: FigureId = field(name="figure")
    amount: int = field(name="amount")


class StatusGiven(Public, frozen=True, tag="status-given"):
    figure: FigureId = field(name="figure")
    status: Status = field(name="status")
    rounds: int = field(name="rounds")
    by: FigureId | None = field(name="by")


class StatusEnded(Public, frozen=True, tag="status-ended"):
    figure: FigureId = field(name="figure")
    status: FreeText = field(name="status")


class Drew(Event, frozen=True, tag="drew"):
    figure: FigureId = field(name="figure")
    standing: Standing = field(name="standing")  # with the new card

    def seen_by(self, side: str | None, state: State) -> Self:
        if state.is_on(side, self.figure):
            return self
        return replace(self, standing=self.standing.best_card_only())


class Entered(Public, frozen=True, tag="entered"):
    placement: Placement = field(name="placement")


class Left(Public, frozen=True, tag="left"):
    figure: FigureId = field(name="figure")


class TerrainChanged(Public, frozen=True, tag="terrain-changed"):
    cells: tuple[Cell, ...] = field(name="cells")
    terrain: Terrain = field(name="terrain")


class Said(Public, frozen=True, tag="said"):
    figure: FigureId | None = field(name="figure")  # None for the narrator
    text: FreeText = field(name="text")


class FlagSet(Public, frozen=True, tag="flag-set"):
    flag: FreeText = field(name="flag")
    on: bool = field(name="on")


class ObjectivesChanged(Public, frozen=True, tag="objectives-changed"):
    side: SideName = field(name="side")
    objectives: tuple[Objective, ...] = field(name="objectives")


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
