"""Damage, and what else a blow does."""

from enum import StrEnum

from msgspec import field

from skirmish.model.body import Part
from skirmish.model.events.base import Public
from skirmish.model.modifiers import Modifiers
from skirmish.model.references import FigureId
from skirmish.model.ruleset import Column, Severity
from skirmish.model.weapons import Slot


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
    FALL = "fall"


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
