"""Between a battle in memory and its rows in the database."""

from collections import deque
from concurrent.futures import Future
from pathlib import Path

import msgspec

from skirmish.engine.fair import commitment_to
from skirmish.files.saves import FORMAT
from skirmish.files.saves.archive import decoded
from skirmish.files.saves.header import BATTLE, SCENARIO
from skirmish.files.saves.migrations import migrated
from skirmish.files.saves.reading import SavedBattle
from skirmish.model.pledge import Pledge
from skirmish.model.record import Action, Record
from skirmish.model.scenario import Scenario
from skirmish.online.messages import Heard, Phase
from skirmish.online.server.database import CHAT_KEPT, Amendment, StoredBattle
from skirmish.online.server.docket import Docket

_NO_ACTION = b'{"events":[],"drawn":0}'


def read_docket(text: bytes) -> Docket:
    return msgspec.json.decode(text, type=Docket)


class Dossier:
    """One battle's stored parts. Change them, and then ask for the `amendment`.

    It is the `Store` of the battle's match, which has no files: the room waits for the disk.
    """

    def __init__(self, stored: StoredBattle) -> None:
        self.docket = docket = read_docket(stored.docket)
        if docket.format > FORMAT:
            raise ValueError("a newer release has played this battle")
        battle = b'{"seed":0,"reseeds":{},"actions":[%b],"pending":%b}' % (
            b",".join(stored.actions),
            stored.pending or _NO_ACTION,
        )
        members = migrated({SCENARIO: stored.scenario, BATTLE: battle}, docket.format)
        self.scenario = decoded(members, SCENARIO, Scenario)
        saved = decoded(members, BATTLE, SavedBattle)
        self.record: Record | None = None  # until it has begun
        if stored.pending:
            self.record = Record(
                scenario=self.scenario,
                seed=0,
                actions=saved.actions,
                pending=saved.pending,
                pledge=Pledge(commitment_to(docket.secret), self.contributions),
            )
        lines = (msgspec.json.decode(line, type=Heard) for line in stored.chat)
        self.chat = deque(lines, CHAT_KEPT)
        # What the database holds. In an older format it counts for nothing, and is written again.
        current, docket.format = docket.format == FORMAT, FORMAT
        self._docket, self._chat = stored.docket, docket.chat
        self._scenario = self.scenario if current else None
        self._actions: tuple[Action, ...] = saved.actions if current else ()

    @property
    def contributions(self) -> dict[str, str]:
        seats = self.docket.seats.items()
        return {side: seat.contribution for side, seat in seats if seat.contribution}

    def amendment(self) -> Amendment | None:
        """What has changed since the last one, which is taken to have been stored."""
        docket, encode = self.docket, msgspec.json.encode
        if (text := encode(docket)) == self._docket:  # whatever else changes, it does too
            return None
        actions = self.record.actions if self.record else ()
        kept = min(len(actions), len(self._actions))
        while kept and actions[kept - 1] is not self._actions[kept - 1]:
            kept -= 1
        amendment = Amendment(
            text,
            encode(self.record.pending) if self.record else None,
            (docket.phase is Phase.PLAYING, docket.computer_is_asked, docket.clock_runs),
            None if self.scenario is self._scenario else encode(self.scenario),
            kept,
            [encode(action) for action in actions[kept:]],
            [(line.index, encode(line)) for line in self.chat if line.index > self._chat],
        )
        self._docket, self._chat = text, docket.chat
        self._scenario, self._actions = self.scenario, actions
        return amendment

    # As a match's store

    path = None

    def update(self, record: Record) -> None:
        self.record = record

    def flush(self, patience: float | None = None) -> bool:
        return True

    def notice(self) -> None:
        return None

    def save_copy(self, record: Record, path: Path | None) -> Future[Path]:
        raise TypeError("a server's match is saved in its database alone")

    def would_lose(self, path: Path) -> bool:
        return path.exists()

    def close(self) -> None:
        return None
