"""The vocabulary of effects: what a spell, a trait or a scenario can make happen, as data.

`rules/effects.py` carries them out. Most are aimed at a figure, and lapse if it has gone.
"""

from enum import StrEnum

from msgspec import Struct, field

from skirmish.board import Cell, Terrain
from skirmish.model.character import Placement
from skirmish.model.dice import Dice
from skirmish.model.objectives import Objective
from skirmish.model.references import (
    FigureId,
    FreeText,
    SideName,
    SpellName,
    TeamName,
    TraitName,
    ZoneName,
)

UNTIL_LIFTED = 10_000  # rounds, for a status that a referee gives


class _Effect(Struct, frozen=True, tag_field="effect"):
    pass


class Status(Struct, frozen=True, cache_hash=True):
    """Something that lasts some rounds. Its numbers show as modifiers under its name.

    `dealt` and `taken` are *edge* on the figure's attacks, and on those at it. A point of edge is
    a column of the table; without one it is 2 on the attack's d20, or else 1 damage.
    """

    name: FreeText = field(name="name")  # it follows "is", as "burning" and "warded" do
    meaning: FreeText = field(name="meaning", default="")  # one line for the player
    hindrance: int = field(name="hindrance", default=0)  # steps, each like being hurt
    dealt: int = field(name="dealt", default=0)
    taken: int = field(name="taken", default=0)
    move: int = field(name="move", default=0)  # cells
    each_round: tuple["Effect", ...] = field(name="each_round", default=())  # as the round ends


# On a figure.


class Harm(_Effect, frozen=True, tag="harm"):
    """Damage of `amount`, plus a roll of any `dice`. Armour does not count."""

    amount: int = field(name="amount", default=0)
    dice: Dice | None = field(name="dice", default=None)


class Heal(_Effect, frozen=True, tag="heal"):
    amount: int = field(name="amount", default=0)
    dice: Dice | None = field(name="dice", default=None)


class Give(_Effect, frozen=True, tag="give"):
    """A status for so many `rounds`, counting this one. It replaces one of the same name."""

    status: Status = field(name="status")
    rounds: int = field(name="rounds", default=1)


class Lift(_Effect, frozen=True, tag="lift"):
    """End the status of this name."""

    status: FreeText = field(name="status")


class Staunch(_Effect, frozen=True, tag="staunch"):
    """Stop its bleeding."""


class Tangle(_Effect, frozen=True, tag="tangle"):
    """As a net does, until it works free."""


class Frighten(_Effect, frozen=True, tag="frighten"):
    """It fails a test of morale: it is shaken or, if it already was, it flees."""


class Plight(StrEnum):
    """A condition that the rules themselves know, as against a `Status`."""

    PRONE = "prone"
    TANGLED = "tangled"
    BLEEDING = "bleeding"
    SHAKEN = "shaken"
    FLEEING = "fleeing"


class SetPlight(_Effect, frozen=True, tag="plight"):
    """With no roll or test. A figure that stops fleeing is steady again."""

    plight: Plight = field(name="plight")
    on: bool = field(name="on", default=True)


class Alter(_Effect, frozen=True, tag="alter"):
    """Change who the figure is, in each field that is not None."""

    level: int | None = field(name="level", default=None)
    skill: int | None = field(name="skill", default=None)
    strength: int | None = field(name="str", default=None)
    dex: int | None = field(name="dex", default=None)
    con: int | None = field(name="con", default=None)
    will: int | None = field(name="will", default=None)
    move: int | None = field(name="move", default=None)
    traits: tuple[TraitName, ...] | None = field(name="traits", default=None)
    spells: tuple[SpellName, ...] | None = field(name="spells", default=None)


class ChangeSide(_Effect, frozen=True, tag="change-side"):
    """It gives up its cards and the rest of its round, and from then on fights for this side."""

    side: SideName = field(name="side")


class MoveTo(_Effect, frozen=True, tag="move"):
    """Put the figure on the free place nearest to this cell: in the `zone`, if it can."""

    cell: Cell = field(name="cell")
    zone: ZoneName | None = field(name="zone", default=None)


class Leave(_Effect, frozen=True, tag="leave"):
    """Take the figure off the board. It is neither out nor escaped, and no objective counts it."""


class Return(_Effect, frozen=True, tag="return"):
    """A figure that has gone comes back with this `health`, on the free place nearest to a cell."""

    cell: Cell = field(name="cell")
    health: int = field(name="health")


class Mend(_Effect, frozen=True, tag="mend"):
    """Its disabled parts work again."""


class Draw(_Effect, frozen=True, tag="draw"):
    """One more card, for a figure that was dealt cards this round."""


class Discard(_Effect, frozen=True, tag="discard"):
    """Its best card, if it holds any."""


# On the battle.


class Enter(_Effect, frozen=True, tag="enter"):
    """A new figure, as near to its place as there is room. It acts from the next ranking."""

    placement: Placement = field(name="placement")
    zone: ZoneName | None = field(name="zone", default=None)  # to keep within, if it can


class ChangeTerrain(_Effect, frozen=True, tag="terrain"):
    """Of these cells, or else of those under the figure. No figure is walled in."""

    terrain: Terrain = field(name="terrain")
    cells: tuple[Cell, ...] = field(name="cells", default=())


class RaiseMist(_Effect, frozen=True, tag="mist"):
    """Over these cells, or else over the figure, for so many `rounds`. It blocks sight alone."""

    rounds: int = field(name="rounds", default=1)
    cells: tuple[Cell, ...] = field(name="cells", default=())


class Say(_Effect, frozen=True, tag="say"):
    """A line from the figure, or with no figure from the narrator."""

    text: FreeText = field(name="text")


class SetFlag(_Effect, frozen=True, tag="flag"):
    flag: FreeText = field(name="flag")
    on: bool = field(name="on", default=True)


class SetObjectives(_Effect, frozen=True, tag="objectives"):
    side: SideName = field(name="side")
    objectives: tuple[Objective, ...] = field(name="objectives")


class End(_Effect, frozen=True, tag="end"):
    winner: TeamName | None = field(name="winner", default=None)  # None for a draw


FigureEffect = (
    Harm
    | Heal
    | Give
    | Lift
    | Staunch
    | Tangle
    | Frighten
    | SetPlight
    | Alter
    | ChangeSide
    | MoveTo
    | Leave
    | Return
    | Mend
    | Draw
    | Discard
)
Effect = FigureEffect | Enter | ChangeTerrain | RaiseMist | Say | SetFlag | SetObjectives | End


class Ruling(Struct, frozen=True):
    """What the person who referees a table makes happen, to a `figure` or to the battle."""

    effect: Effect = field(name="effect")
    figure: FigureId | None = field(name="figure", default=None)
