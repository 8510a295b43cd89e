"""`skirmish serve` as a process, with its real workers."""

import json
import subprocess
import sys
from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

from skirmish.online import messages as say
from skirmish.online.invitations import read_address
from tests.server.talking import PATIENCE, Line, play, seated, start


@contextmanager
def serving(folder, port):
    options = ["--json", "--listen", f"127.0.0.1:{port}", "--data", folder]
    command, pipe = [sys.executable, "-m", "skirmish", "serve", *options], subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe) as process:
        try:
            address = read_address(json.loads(process.stdout.readline())["address"])
            yield SimpleNamespace(address=address)
        finally:
            process.kill()
            process.communicate(timeout=PATIENCE)  # a worker that lived on would hold the pipes


def test_a_killed_server_leaves_no_worker_and_goes_on_at_the_same_address(tmp_path):
    with serving(tmp_path, 0) as first:
        asked, _ = play(seated(start(first)), Random(1), 3)
    with serving(tmp_path, first.address.port) as second:
        assert second.address == first.address
        back = Line(asked.link).sit()
        back.until(say.Told)
        assert back.seat.view == asked.seat.view
