"""Everything that a battle starts from, with no file left to read."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from skirmish.board import Board, Cell, Terrain
from skirmish.board.memo import Memo
from skirmish.model.art import MapArt
from skirmish.model.character import Character, Placement
from skirmish.model.effects import Status
from skirmish.model.objectives import Goal, Objective, Prize
from skirmish.model.ruleset import RuleSet
from skirmish.model.spells import Spell
from skirmish.model.traits import FigureTrait
from skirmish.model.triggers import Trigger
from skirmish.model.weapons import Weapon

HUMAN = "human"
STAND_IN = "normal"  # the computer player for a seat that nobody else takes

_CALLS_KEPT = 10_000
_CALLS_KEPT_WITH_NO_CAST = 16  # the bots keep hundreds of empty fields, to try figures on


class Side(Struct, frozen=True):
    name: str = field(name="name")
    team: str = field(name="team")
    player: str = field(name="player", default=STAND_IN)
    objectives: tuple[Objective, ...] = field(name="objectives", default=(Objective(Goal.ROUT),))


class Ambush(Struct, frozen=True):
    by: str = field(name="by")  # a side; its whole team lies in wait
    distraction: int = field(name="distraction", default=0)


class Stock(Struct, frozen=True):
    """What the person who referees a battle may bring into it, by name."""

    profiles: dict[str, Character] = field(name="profiles")
    statuses: dict[str, Status] = field(name="statuses")
    terrains: dict[str, Terrain] = field(name="terrains")


class Scenario(Struct, frozen=True, kw_only=True, dict=True):
    """`weapons`, `spells` and `traits` hold all that its figures can come to have, fists included.

    Equality leaves out the `art`: a save carries only a part of it, and is the same battle.
    """

    name: str = field(name="name")
    title: str = field(name="title")
    briefing: str = field(name="briefing", default="")
    board: Board = field(name="board")
    art: MapArt | None = field(name="art", default=None)
    zones: dict[str, tuple[Cell, ...]] = field(name="zones", default={})
    rules: RuleSet = field(name="rules")
    weapons: dict[str, Weapon] = field(name="weapons")
    spells: dict[str, Spell] = field(name="spells", default={})
    traits: dict[str, FigureTrait] = field(name="traits", default={})
    sides: tuple[Side, ...] = field(name="sides")
    figures: tuple[Placement, ...] = field(name="figures")
    prizes: tuple[Prize, ...] = field(name="prizes", default=())
    triggers: tuple[Trigger, ...] = field(name="triggers", default=())
    rounds: int = field(name="rounds", default=30)
    defender: str | None = field(
        name="defender", default=None
    )  # the side whose team wins on equal shares of health
    darkness: bool = field(name="darkness", default=False)
    surprise: Ambush | None = field(name="surprise", default=None)
    encounter_distance: bool = field(name="encounter_distance", default=False)
    stock: Stock | None = field(name="stock", default=None)  # only a refereed battle has one

    def __eq__(self, other: object) -> bool:
        fields = (name for name in self.__struct_fields__ if name != "art")
        return self is other or (
            isinstance(other, Scenario)
            and all(getattr(self, f) == getattr(other, f) for f in fields)
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def side(self, name: str) -> Side:
        return self._sides_by_name[name]

    def seated(self, players: Sequence[str]) -> Self:
        """With these players, one for each side in order."""
        seats = zip(self.sides, players, strict=True)
        return replace(self, sides=tuple(replace(side, player=player) for side, player in seats))

    @cached_property
    def _sides_by_name(self) -> dict[str, Side]:
        return {side.name: side for side in self.sides}

    @property
    def is_refereed(self) -> bool:
        """Whether it is played under a referee now. With a bot in a seat, it only has been."""
        return self.stock is not None and all(side.player == HUMAN for side in self.sides)

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(side.team for side in self.sides))

    @property
    def defending_team(self) -> str | None:
        return self.side(self.defender).team if self.defender else None

    @cached_property
    def zone_cells(self) -> dict[str, frozenset[Cell]]:
        return {name: frozenset(cells) for name, cells in self.zones.items()}

    @cached_property
    def latest_arms(self) -> dict[str, Any]:
        """By name, the figure whose arms were last asked for, and the answer."""
        return {}

    @cached_property
    def calls(self) -> Memo[tuple[Any, ...], Any]:
        """`calls[work, a, b]` is `work(scenario, a, b)`, remembered for all its battles.

        The key is the call itself, so it cannot leave out anything that the answer depends on.
        """
        limit = _CALLS_KEPT if self.figures else _CALLS_KEPT_WITH_NO_CAST
        return Memo(lambda call: call[0](self, *call[1:]), limit)
