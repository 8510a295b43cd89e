"""Turning positions into the arrays that the network reads."""

from array import array
from collections.abc import Collection, Iterable, Sequence
from math import fsum
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from skirmish.bots.chances.attempts import attempts_in
from skirmish.bots.chances.facts import (
    AttemptFacts,
    CrowdFacts,
    FigureFacts,
    TeamFacts,
    ThreatFacts,
)
from skirmish.bots.chances.figures import crowd_facts, figure_facts, threat_facts, worth_of
from skirmish.bots.chances.positions import Position
from skirmish.bots.chances.teams import team_facts
from skirmish.bots.prices import Prices, prices_for
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.allowances import declared_victim
from skirmish.rules.ranges import gap, has_line

FOES = 4  # each figure is described with so many of its nearest enemies
STEPS = 256  # a fact is kept as a whole number of such parts of 1

TEAM_FACTS = TeamFacts._fields
FIGURE_FACTS = FigureFacts._fields + CrowdFacts._fields
THREAT_FACTS = ThreatFacts._fields + AttemptFacts._fields

_MOST_REMEMBERED = 20_000


def _packed(facts: Sequence[float]) -> bytes:
    return array("f", facts).tobytes()


_NO_ATTEMPT = _packed(AttemptFacts())
_NO_FOE = _packed([0] * 2 * len(THREAT_FACTS))


class Described(NamedTuple):
    """Any number of positions. Figures and teams are numbered through them all."""

    figures: NDArray[Any]  # by figure and fact
    threats: NDArray[Any]  # by figure, foe and fact: what it could do, then what the foe could
    foes: NDArray[Any]  # by figure: the numbers of those foes
    team_of: NDArray[Any]  # by figure
    teams: NDArray[Any]  # by team and fact
    members: NDArray[Any]  # by team: the numbers of its figures, padded with -1
    rivals: NDArray[Any]  # by team: the number of the other team that is worth most


class _Known(NamedTuple):
    figure: Figure  # held, so that its `id` stays its own
    public: Figure
    facts: bytes
    worth: float  # what is left of it
    range: int


class Describer:
    """Remembers what it has found, since positions that follow each other share most figures.

    With a `cast`, the other figures are left out.
    """

    def __init__(self, cast: Collection[FigureId] | None = None) -> None:
        self._cast = cast
        self._setting: tuple[object, ...] = ()
        self._seen: dict[tuple[int, bool, FigureId | None], _Known] = {}
        self._threats: dict[tuple[int, int, bool], bytes] = {}

    def describe(self, positions: Sequence[Position]) -> Described:
        """Each position has a team for each of its scenario's, in that order."""
        rows = _Rows()
        for position in positions:
            self._add(position, rows)
        return rows.described()

    def _add(self, position: Position, rows: "_Rows") -> None:
        state = position.state
        prices = self._settle_on(state)
        figures = [f for f in state.on_board() if self._cast is None or f.name in self._cast]
        cast = [self._see(state, figure, prices) for figure in figures]
        first, teams = len(rows.team_of), state.scenario.teams
        numbered = list(enumerate(cast, first))
        attempts = {pair: _packed(x) for pair, x in attempts_in(position, prices).items()}
        acts_next = max(state.waiting, key=state.waiting.__getitem__, default=None)

        for number, me in numbered:
            figure, name = me.figure, me.figure.name
            foes = [
                (gap(state, figure, foe.figure), other, foe)
                for other, foe in numbered
                if foe.figure.team != figure.team
            ]
            foes.sort()
            if partners := _partners(figure, attempts):  # they come first, however far off
                foes.sort(key=lambda each: each[2].figure.name not in partners)
            in_reach = False
            for cells, other, foe in foes[:FOES]:
                near = cells <= me.range or cells <= foe.range
                in_reach |= near
                rows.foes.append(other)
                rows.threats += (
                    self._threat(state, me, foe, prices, near),
                    attempts.get((name, foe.figure.name), _NO_ATTEMPT),
                    self._threat(state, foe, me, prices, near),
                    attempts.get((foe.figure.name, name), _NO_ATTEMPT),
                )
            rows.foes += [number] * (FOES - len(foes))
            rows.threats += [_NO_FOE] * (FOES - len(foes))
            crowd = crowd_facts(state, figure, name == acts_next, in_reach)
            rows.figures += me.facts, _packed(crowd)
            rows.team_of.append(len(rows.members) + teams.index(figure.team))

        worths = [fsum(me.worth for me in cast if me.figure.team == team) for team in teams]
        ranked = sorted(range(len(teams)), key=worths.__getitem__, reverse=True)
        rows.rivals += [len(rows.members) + ranked[i == ranked[0]] for i in range(len(teams))]
        rows.members += [[n for n, me in numbered if me.figure.team == team] for team in teams]
        rows.teams += [_packed(team_facts(state, team)) for team in teams]

    def _settle_on(self, state: State) -> Prices:
        """Forget everything if anything has changed that a figure's facts hang on."""
        prices = prices_for(state)
        setting = prices, state.board, state.sides, state.mists, state.prizes
        if setting != self._setting or len(self._threats) > _MOST_REMEMBERED:
            self._setting = setting
            self._seen.clear()
            self._threats.clear()
        return prices

    def _see(self, state: State, figure: Figure, prices: Prices) -> _Known:
        key = id(figure), figure.name in state.waiting, declared_victim(state, figure)
        if (seen := self._seen.get(key)) is None:
            public = replace(figure, standing=figure.standing.best_card_only())
            facts = figure_facts(state, public, prices)
            worth = worth_of(public, prices) * facts.remaining
            seen = _Known(figure, public, _packed(facts), worth, prices.form(public).range)
            self._seen[key] = seen
        return seen

    def _threat(self, state: State, me: _Known, foe: _Known, prices: Prices, near: bool) -> bytes:
        line = near and has_line(state, me.figure, foe.figure)
        key = id(me), id(foe), line
        if (facts := self._threats.get(key)) is None:
            facts = _packed(threat_facts(state, me.public, foe.public, prices, line))
            self._threats[key] = facts
        return facts


def _partners(figure: Figure, attempts: Iterable[tuple[FigureId, FigureId]]) -> list[FigureId]:
    """Those that it is dealing with just now, or has declared against."""
    partners = [each for pair in attempts if figure.name in pair for each in pair]
    intent = figure.turn.intent
    return [*partners, intent.target] if intent and intent.target else partners


class _Rows:
    def __init__(self) -> None:
        self.figures: list[bytes] = []
        self.threats: list[bytes] = []
        self.foes: list[int] = []
        self.team_of: list[int] = []
        self.teams: list[bytes] = []
        self.members: list[list[int]] = []
        self.rivals: list[int] = []

    def described(self) -> Described:
        most = max([1, *map(len, self.members)])
        return Described(
            figures=_in_steps(self.figures, len(FIGURE_FACTS)),
            threats=_in_steps(self.threats, FOES, 2 * len(THREAT_FACTS)),
            foes=np.array(self.foes, np.int32).reshape(-1, FOES),
            team_of=np.array(self.team_of, np.int32),
            teams=_in_steps(self.teams, len(TEAM_FACTS)),
            members=np.array([each + [-1] * (most - len(each)) for each in self.members], np.int32),
            rivals=np.array(self.rivals, np.int32),
        )


def _in_steps(rows: list[bytes], *shape: int) -> NDArray[np.int16]:
    facts = np.frombuffer(b"".join(rows), np.float32).reshape(-1, *shape)
    steps: NDArray[np.int16] = np.rint(facts * STEPS).clip(-30_000, 30_000).astype(np.int16)
    return steps
