"""One game between bots, and the little that is kept of it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from hashlib import sha256
from typing import NamedTuple

from skirmish.board import Cell
from skirmish.bots.driver import Driver
from skirmish.engine.battle import Battle
from skirmish.engine.standpoint import Standpoint
from skirmish.engine.tally import tally_between
from skirmish.errors import SkirmishError
from skirmish.lab.batch.questions import GAMES_COUNTED, is_put_to_a_person
from skirmish.model.figure import Fate
from skirmish.model.record import Action
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.model.state import Verdict, opening_state


class Fixture(NamedTuple):
    number: int  # from 1
    seed: int
    players: tuple[str, ...]  # in the order of the sides
    shift: int  # how many seats each player has moved on by


class FigureTally(NamedTuple):
    """One figure's part in one game."""

    first_side: str
    side: str  # at the end
    blows: int
    shots: int
    spells: int
    dealt: int
    taken: int
    felled: int
    fell_at: Cell | None
    fled: bool

    @property
    def beaten(self) -> bool:
        return self.fled or self.fell_at is not None


class Game(NamedTuple):
    fixture: Fixture
    result: Verdict
    rounds: int
    decisions: int
    questions: dict[str, int] | None  # by side; None in a game that does not count them
    feats: dict[FigureId, FigureTally]
    actions: tuple[Action, ...]  # the last is the empty one under way; none unless asked for


def fixtures(games: int, seed: int, players: Sequence[str], swap: bool) -> Iterator[Fixture]:
    """With `swap`, each seed is played once for every rotation of the players."""
    seatings = len(players) if swap else 1
    for index in range(games):
        deal, shift = divmod(index, seatings)
        seated = tuple(players[(seat - shift) % len(players)] for seat in range(len(players)))
        yield Fixture(index + 1, _game_seed(seed, deal), seated, shift)


def _game_seed(seed: int, deal: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no games. Spreadsheets keep 48 bits."""
    return int.from_bytes(sha256(f"game {seed} {deal}".encode()).digest()[:6])


def play(start: Scenario | Standpoint, fixture: Fixture, keep_actions: bool = False) -> Game:
    """A game from a standpoint counts only the deeds since, and has no actions to keep."""
    if isinstance(start, Standpoint):
        battle = start.imagine(fixture.seed)
        first, past = battle.state, len(battle.events)
    else:
        battle, first, past = Battle(start, fixture.seed), opening_state(start), 0
    try:
        with redirect_stdout(sys.stderr):  # what a user's bot prints must not spoil JSON
            decisions, questions = _played_out(battle, fixture)
    except SkirmishError as error:
        raise SkirmishError(f"game {fixture.number} (seed {fixture.seed}): {error}") from None
    assert battle.state.verdict, "with no human seated, the driver plays to the end"
    feats = {
        name: FigureTally(
            deeds.sides[0],
            deeds.figure.side,
            deeds.blows,
            deeds.shots,
            deeds.spells,
            deeds.dealt,
            deeds.taken,
            len(deeds.felled),
            deeds.figure.at if deeds.figure.fate is Fate.OUT else None,
            deeds.figure.fate is Fate.FLED,
        )
        for name, deeds in tally_between(first, [battle.events[past:]], battle.state).items()
    }
    record = battle.record() if keep_actions else None
    actions = (*record.actions, record.pending) if record else ()
    return Game(
        fixture, battle.state.verdict, battle.state.round, decisions, questions, feats, actions
    )


def _played_out(battle: Battle, fixture: Fixture) -> tuple[int, dict[str, int] | None]:
    """How many decisions it took, and how many of each side's a person would have been asked."""
    driver = Driver(battle, fixture.players)
    if fixture.number > GAMES_COUNTED:
        return driver.run(), None
    decisions, questions = 0, dict.fromkeys(driver.players, 0)
    while decision := battle.decision:
        questions[decision.side] += is_put_to_a_person(battle, decision)
        decisions += driver.step()
    return decisions, questions
