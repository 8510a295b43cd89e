import json

import pytest

from skirmish.cli import main

DUEL = """
title = "<script>alert(1)</script>"
rules = "crt"
rounds = 8
[board]
rows = ["......", "......", "......"]
[[sides]]
name = "=red"
player = "human"
figures = [{ name = "St. <b>Ann</b> $x", weapons = ["mace"], at = [0, 1] }]
[[sides]]
name = "blue"
figures = [{ name = "Bo", weapons = ["mace"], at = [5, 1] }]
"""


@pytest.fixture
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text(DUEL)
    return str(tmp_path / "duel.toml")


@pytest.fixture
def run(capsys):
    """Runs a command with --json, in this process unless told otherwise, and drops the timing."""

    def command(*arguments, status=0):
        jobs = () if "--jobs" in arguments else ("--jobs", "1")
        assert main([*map(str, arguments), *jobs, "--json"]) == status
        output = capsys.readouterr()
        if status == 2:
            assert not output.out
            return output.err
        return json.loads(output.out, object_hook=untimed)

    return command


def untimed(found):
    return {key: value for key, value in found.items() if key != "seconds"}
