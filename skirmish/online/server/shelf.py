"""The messages that carry a save, and the files from which they are sent."""

import asyncio
from functools import partial
from hashlib import sha256
from pathlib import Path

from skirmish.engine.fair import commitment_to
from skirmish.files.saves.header import ID_DIGITS, SUFFIX
from skirmish.model.record import Record
from skirmish.online.messages import Began, Concluded
from skirmish.online.server.crews import Crew, Crews
from skirmish.online.server.guest import Parcel
from skirmish.online.server.keeping import Dossier
from skirmish.online.server.limits import report
from skirmish.online.server.paperwork import MUSTERED, OFFER, unplayed, write_with_art


class SaveShelf:
    """One battle's folder. A file is written when it is first wanted, and lasts until a restart."""

    def __init__(self, folder: Path, crews: Crews) -> None:
        self._folder, self._crews = folder, crews
        self._writing = asyncio.Lock()

    def began(self, dossier: Dossier) -> Parcel:
        docket = dossier.docket
        commitment = commitment_to(docket.secret)
        began = Began(docket.game, _save_id(commitment), b"", commitment, dossier.contributions)
        name = MUSTERED if docket.mustered else OFFER
        return Parcel(began, "scenario", partial(self._file, name, unplayed(dossier.scenario), ""))

    def concluded(self, dossier: Dossier) -> Parcel:
        docket, record = dossier.docket, dossier.record
        assert record and record.finished, "only then is the secret anyone's to see"
        concluded = Concluded(docket.game, b"", commitment_to(docket.next_secret))
        name, save_id = f"game-{docket.game}{SUFFIX}", _save_id(commitment_to(docket.secret))
        return Parcel(concluded, "record", partial(self._file, name, record, save_id))

    async def _file(self, name: str, record: Record, save_id: str) -> Path:
        path = self._folder / name
        try:
            async with self._writing:
                if not path.exists():
                    await self._crews.run(Crew.FILES, write_with_art, record, path, save_id)
        except Exception as error:
            raise report(f"battle {self._folder.name}", error) from error
        return path


def _save_id(commitment: str) -> str:
    return sha256(commitment.encode()).hexdigest()[:ID_DIGITS]
