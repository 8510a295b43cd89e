"""What a command writes never costs the user a file, and a failed write is told plainly."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.files.saves import read_record, save
from skirmish.resources import data_dir
from tests.saves.battles import finished
from tests.saves.make_fixtures import MAP, write_map

SPARE_TILESET = """<tileset firstgid="9" name="spare" tilewidth="16" tileheight="16">
 <image source="spare.png" width="16" height="16"/></tileset><imagelayer"""
SCENARIO = """map = "brook.tmx"
rounds = 2
rules = { table = "table.toml" }
[[sides]]
figures = [{ profile = "orc" }]
[[sides]]
figures = [{ profile = "orc" }]
"""
BOT = "class Bot:\n def __init__(s, seed): pass\n def choose(s, view, d): return d.options[0]\n"
SIMULATE = "simulate mine.toml --games 2 --jobs 1"
COMPARE = "compare mine.toml --games 2 --jobs 1 --vary rules.glancing=true,false"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_map(tmp_path)
    Path("brook.tmx").write_text(MAP.replace("<imagelayer", SPARE_TILESET))
    Image.new("RGB", (16, 16)).save("spare.png")
    Path("mine.toml").write_text(SCENARIO)
    Path("table.toml").write_bytes((data_dir("assets") / "data/tables/standard.toml").read_bytes())
    Path("steady.py").write_text(BOT)
    save(finished(), "story.md")
    os.link("ground.png", "twin.png")


def contents():
    files = (path for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "command",
    [
        "render brook.tmx --out ground.png",
        "render mine.toml --out ./twin.png",
        "render brook.tmx --out spare.png",
        f"{SIMULATE} --csv mine.toml",
        f"{SIMULATE} --csv brook.tmx --force",
        f"{SIMULATE} --csv table.toml",
        f"{SIMULATE} --csv steady.py --players steady:Bot",
        f"{COMPARE} --report mine.toml",
        "replay story.md --export story.md",
    ],
)
def test_no_command_replaces_a_file_that_it_read(command, capsys):
    before = contents()
    assert main(command.split()) == 2
    assert "this command reads" in capsys.readouterr().err
    assert contents() == before


@pytest.mark.parametrize("batch", [SIMULATE, COMPARE])
@pytest.mark.parametrize("change", ["--seed 5", "--rules crt", "--players random"])
def test_a_folder_of_games_takes_the_same_battles_again_and_others_only_by_force(
    batch, change, capsys
):
    command = f"{batch} --save games".split()
    assert main(command) == 0
    before = contents()
    assert main(command) == 0
    assert main([*command, *change.split()]) == 2
    assert "--force" in capsys.readouterr().err
    assert contents() == before
    assert main([*command, *change.split(), "--force"]) == 0
    assert contents() != before


def test_a_battle_that_began_alike_and_went_otherwise_is_a_different_one():
    command = f"{SIMULATE} --save games".split()
    main(command)
    first = Path("games/game-0001.skirmish")
    save(Battle.resume(read_record(first), at=2), first)
    before = contents()
    assert main(command) == 2
    assert contents() == before


@pytest.mark.parametrize(
    "command",
    [
        "render mine.toml --out old.png",
        "render mine.toml --out old.jpg",
        "replay story.md --export old.md",
        f"{SIMULATE} --csv old.csv",
        f"{COMPARE} --report old.html",
    ],
)
def test_a_full_disk_is_named_and_leaves_the_old_file(command, monkeypatch, capsys):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    Path(command.split()[-1]).write_text("an hour's work")
    before = contents()
    monkeypatch.setattr(os, "fsync", full)
    assert main(command.split()) == 2
    assert "Free some space" in capsys.readouterr().err
    assert contents() == before


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a shell")
@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("list >/dev/full", "Free some space"),
        ("list --json >&-", "output is closed"),
        ("play mine.toml --text </dev/null >/dev/full", "Free some space"),
        ("check nothing 2>&-", ""),
        ("check nothing 2>/dev/full", ""),
    ],
)
def test_an_output_that_is_full_or_closed_gets_a_plain_message(command, told):
    done = subprocess.run(
        f"{sys.executable} -m skirmish {command}", shell=True, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert told in done.stderr
    assert len(done.stderr.splitlines()) == bool(told)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/stdout and a shell")
def test_a_table_sent_to_standard_output_keeps_what_else_goes_there():
    Path("log").write_text("earlier\n")
    command = f"{sys.executable} -m skirmish {SIMULATE} --csv /dev/stdout >>log"
    subprocess.run(command, shell=True, check=True)
    assert all(part in Path("log").read_text() for part in ("earlier", "game,seed", "win rate"))


def test_a_table_does_not_take_a_saved_battles_name(capsys):
    assert main(f"{SIMULATE} --save g --csv g/game-0001.skirmish".split()) == 2
    assert "a saved battle's name" in capsys.readouterr().err
