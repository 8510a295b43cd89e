"""`skirmish new`, and the manual's way from there to a pack."""

import json
import re
import shutil
from xml.etree.ElementTree import parse

import pytest

from skirmish.campaign.campaign import Campaign
from skirmish.cli import main
from skirmish.files.campaigns import load_campaign
from skirmish.resources import data_dir
from tests.authoring.making import picture, write


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_a_new_folder_plays_and_holds_all_that_tiled_needs(grid, tmp_path, capsys):
    assert main(["new", str(tmp_path / "tale"), "--grid", grid.upper()]) == 0
    folder = (tmp_path / "tale").rename(tmp_path / "moved")
    capsys.readouterr()
    assert main(["check", str(folder / "scenario.toml"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["grid"], found["warnings"]) == (grid, [])
    named = [
        (file.parent / node.get("source")).resolve()
        for file in folder.rglob("*.t*x")
        for node in parse(file).iterfind(".//*[@source]")
    ]
    assert len(named) > 30
    assert all(path.is_file() and path.is_relative_to(folder) for path in named)


def test_new_replaces_nothing(tmp_path, capsys):
    mine = write(tmp_path, {"map.tmx": "mine"})
    assert main(["new", str(tmp_path)]) == 2
    assert "map.tmx is there already" in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), mine.read_text()) == ([mine], "mine")


def test_the_guides_adventure_plays_from_its_pack_alone(tmp_path):
    guide = (data_dir("docs") / "authoring.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"Save this as `(.*?)`:\n\n```toml\n(.*?)```", guide, re.DOTALL))
    folder, pack = tmp_path / "tale", tmp_path / "tale.zip"
    assert main(["new", str(folder)]) == 0
    write(folder, files | {"ivo.png": picture()})
    assert main(["pack", str(folder / "tale.toml"), "--out", str(pack)]) == 0
    shutil.rmtree(folder)
    story = load_campaign(pack)
    assert (len(story.chapters), story.warnings) == (3, ())
    campaign = Campaign.begin(story, seed=1)
    campaign.close()
    assert campaign.run.members[0].character.token.name == "ivo.png"
    assert list(tmp_path.iterdir()) == [pack]
