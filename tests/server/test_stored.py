"""A server's folder opens in every later release. Never make a released fixture again.

Each holds a battle in mid-play, with a clock, chat and both kinds of order, as an SQL dump.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from skirmish.engine.fair import commitment_to
from skirmish.errors import SkirmishError
from skirmish.files.saves import from_bytes
from skirmish.model.events import Conceded
from skirmish.online import messages as say
from skirmish.online.invitations import Admits, Link
from skirmish.online.server.database import SCHEMA
from tests.server.talking import Line, play, seated, start

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("schema", range(1, SCHEMA + 1))
def test_a_battle_stored_by_an_earlier_release_goes_on(launch, tmp_path, schema):
    fixture, data = FIXTURES / f"schema-{schema}", tmp_path / "data"
    known = json.loads((fixture / "known.json").read_text())
    shutil.copytree(fixture / "battles", data / "battles")
    with closing(sqlite3.connect(data / "battles.sqlite")) as database:
        database.executescript((fixture / "battles.sql").read_text())
    host = launch().address
    lines = [
        Line(Link(Admits.SEAT, host.host, host.port, host.fingerprint, token, known["battle"]))
        for token in known["tokens"]
    ]
    assert [chair.name for chair in lines[0].greeting.seating.chairs] == ["Ann", "Bo"]
    assert all(0 < chair.seconds < 700 for chair in lines[0].greeting.seating.chairs)
    for line in lines:
        line.sit().until(say.Told)
    assert lines[0].seat.view.event_count >= known["events"]
    assert [line.text for line in lines[1].of(say.Heard)] == ["Until tomorrow"]
    assert any(line.told.update.orders for line in lines)
    for line in lines:
        line.request(say.Cancel, names=tuple(line.told.update.orders))
    first, _ = play(lines, Random(1), 2)
    first.request(say.Concede)
    record = from_bytes(first.of(say.Concluded)[0].record, "sent").record
    assert commitment_to(record.pledge.secret) == known["commitment"]


def test_a_backup_made_in_play_can_be_put_back_after_the_battle_has_ended(launch, tmp_path):
    database, copy = tmp_path / "data" / "battles.sqlite", tmp_path / "copy.sqlite"
    server = launch()
    red, _ = seated(links := start(server))
    with closing(sqlite3.connect(database)) as live:
        live.execute("VACUUM INTO ?", (str(copy),))
    red.request(say.Concede)
    server.close()
    copy.replace(database)
    launch()
    _, blue = seated(links)
    blue.request(say.Concede)
    events = from_bytes(blue.of(say.Concluded)[0].record, "sent").record.events
    assert [event.side for event in events if isinstance(event, Conceded)] == ["blue"]


def test_a_newer_releases_database_is_refused(launch, tmp_path):
    launch().close()
    with closing(sqlite3.connect(tmp_path / "data" / "battles.sqlite")) as database:
        database.execute(f"PRAGMA user_version = {SCHEMA + 1}")
    with pytest.raises(SkirmishError, match="newer Skirmish"):
        launch()
