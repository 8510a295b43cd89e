import base64
import json
import random
import shutil
from contextlib import suppress
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from skirmish import SkirmishError
from skirmish.cli import main
from skirmish.files.packing import pack_of
from skirmish.files.scenario import load_scenario
from skirmish.files.warbands import read_warband
from skirmish.ui.menus.briefing import FileScreen
from skirmish.ui.menus.main import MainMenu
from tests.authoring.making import SECRET, duel, members, picture, write, zip_of
from tests.tiled.making import layer, properties, tag
from tests.ui.conftest import app, robot  # noqa: F401

IVO = '{ name = "Ivo", profile = "archer", token = "ivo.png" }'
SIDES = "[[sides]]\nwarband = '../bands/watch'\n[[sides]]\nfigures = [{ profile = 'thug' }]"


def yard(image, *extra):
    tile = tag("tile", properties(terrain="open"), id=0)
    tiles = tag("tileset", image, tile, firstgid=1, name="land", tilewidth=64, tileheight=64)
    size = {"width": 6, "height": 2, "tilewidth": 64, "tileheight": 64}
    return tag("map", *extra, tiles, layer([[1] * 6] * 2), orientation="orthogonal", **size)


@pytest.fixture
def scattered(tmp_path):
    """A scenario whose files lie all over a private folder."""
    private = tmp_path / "private"
    export = tag("editorsettings", tag("export", target=f"{private}/out/yard.json"))
    files = {
        "tale/fight.toml": f"map = 'maps\\yard'\ninclude = '{private}/brew.toml'\n{SIDES}",
        "tale/maps/yard.tmx": yard(tag("image", source="../../art/land.jpg"), export),
        "tale/diary.txt": SECRET,
        "art/land.jpg": picture("JPEG"),
        "bands/watch.toml": f"figures = [{IVO}]",
        "bands/ivo.png": picture(),
        "brew.toml": "[profiles.thug]\nlike = 'orc'",
    }
    return write(private, files)


def packed(path, out):
    assert main(["pack", str(path), "--out", str(out)]) == 0
    return out


def test_commands_take_a_pack_as_they_do_the_original(scattered, tmp_path, capsys):
    def answers(file):
        capsys.readouterr()
        assert main(["check", str(file), "--json"]) == 0
        checked = json.loads(capsys.readouterr().out)
        assert main(["render", str(file), "--out", str(tmp_path / "board.png")]) == 0
        return checked, (tmp_path / "board.png").read_bytes()

    pack, before = packed(scattered, tmp_path / "fight.zip"), answers(scattered)
    shutil.rmtree(tmp_path / "private")
    assert answers(pack) == before
    assert pack_of(pack).content == pack.read_bytes()


def test_a_pack_tells_nothing_of_its_author(scattered, tmp_path):
    held = members(packed(scattered, tmp_path / "fight.zip"))
    assert len(held) == 6
    everything = "".join(held).encode() + b"".join(held.values())
    assert b"private" not in everything
    assert SECRET.encode() not in everything


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "TIFF", "TGA", "embedded"])
def test_no_kind_of_image_keeps_its_metadata(kind, tmp_path):
    content = picture("PNG" if kind == "embedded" else kind)
    assert SECRET.encode() in content
    image = tag("image", source="land")
    if kind == "embedded":
        image = tag("image", tag("data", base64.b64encode(content).decode(), encoding="base64"))
    path = write(tmp_path, {"yard.tmx": yard(image), "land": content})
    held = members(packed(path, tmp_path / "yard.zip"))
    kept = held.get("land") or base64.b64decode(held["yard.tmx"].split(b'e64">')[1].split(b"<")[0])
    assert kept.startswith((b"\x89PNG", b"RIFF"))
    assert SECRET.encode() not in kept


def test_a_warband_packs_too(scattered, tmp_path):
    band = tmp_path / "private/bands/watch.toml"
    assert read_warband(packed(band, tmp_path / "band.zip")) == read_warband(band)


def test_only_an_earlier_pack_is_replaced(scattered, tmp_path):
    pack = packed(scattered, packed(scattered, tmp_path / "fight.zip"))
    other = zip_of(tmp_path / "photos.zip", {"one": "1"})
    assert main(["pack", str(scattered), "--out", str(other)]) == 2
    assert members(other) == {"one": b"1"}
    assert main(["pack", str(pack), "--out", str(pack), "--force"]) == 2


def test_a_folder_zipped_by_hand_opens(tmp_path):
    files = {"Tale/Fight.toml": duel(IVO), "Tale\\IVO.PNG": picture(), "__MACOSX/._a.toml": "\0"}
    assert load_scenario(zip_of(tmp_path / "tale.zip", files)).figures[0].character.token
    two = zip_of(tmp_path / "two.zip", {"a.toml": duel(), "b.toml": duel(top="title = 'B'")})
    with pytest.raises(SkirmishError, match=r"2 scenarios \(a.toml, b.toml\)"):
        load_scenario(two)
    assert load_scenario(two / "b.toml").title == "B"


@pytest.mark.parametrize("name", ["ivo.png", "../ivo.png", "{folder}/ivo.png"])
def test_a_pack_reads_no_file_outside_itself(name, tmp_path):
    write(tmp_path, {"ivo.png": picture()})
    figure = f"{{ token = '{name.format(folder=tmp_path)}' }}"
    with pytest.raises(SkirmishError, match="there is no picture"):
        load_scenario(zip_of(tmp_path / "tale.zip", {"fight.toml": duel(figure)}))


LINK = ZipInfo("link")
LINK.external_attr = 0o120777 << 16


@pytest.mark.parametrize(
    ("name", "cause"),
    [("../a", "leads out"), ("/a", "leads out"), ("C:\\a", "leads out"), (LINK, "is a link")],
)
def test_a_member_that_leads_elsewhere_is_refused(name, cause, tmp_path):
    with pytest.raises(SkirmishError, match=cause):
        load_scenario(zip_of(tmp_path / "tale.zip", {"fight.toml": duel(), name: ""}))


def test_the_limits_hold(tmp_path, monkeypatch):
    with pytest.raises(SkirmishError, match="8 MB"):
        load_scenario(zip_of(tmp_path / "long.zip", {"fight.toml": duel() + " " * 2**23}))
    with pytest.raises(SkirmishError, match="another method"):
        load_scenario(zip_of(tmp_path / "bzip.zip", {"fight.toml": duel()}, ZIP_BZIP2))
    monkeypatch.setattr("skirmish.files.packs.archive.MAX_UNPACKED", 5000)
    with pytest.raises(SkirmishError, match="unpacks to more"):
        load_scenario(zip_of(tmp_path / "big.zip", {"fight.toml": duel(), "a": bytes(5000)}))
    monkeypatch.setattr("skirmish.files.packs.archive.MOST_MEMBERS", 1)
    with pytest.raises(SkirmishError, match="limit of 1 files"):
        load_scenario(zip_of(tmp_path / "many.zip", {"fight.toml": duel(), "a": ""}))


def test_a_damaged_pack_is_refused_or_is_the_same_battle(tmp_path):
    files = {"fight.toml": duel(IVO, "title = 'Fight'"), "ivo.png": picture()}
    whole = zip_of(tmp_path / "whole.zip", files, ZIP_STORED)
    figures, rng = load_scenario(whole).figures, random.Random(1)
    for number in range(150):
        content = bytearray(whole.read_bytes())
        content[rng.randrange(len(content))] = rng.randrange(256)
        with suppress(SkirmishError):
            assert load_scenario(write(tmp_path, {f"{number}.zip": content})).figures == figures


def test_a_pack_whose_first_bytes_are_damaged_says_so(tmp_path):
    content = zip_of(tmp_path / "whole.zip", {"fight.toml": duel()}).read_bytes()
    stated = content[:-2] + b"\x14\0Skirmish: fight.toml"
    with pytest.raises(SkirmishError, match="is damaged"):
        load_scenario(write(tmp_path, {"tale.zip": b"??" + stated[2:]}))


def test_a_pack_opens_when_it_is_dropped(robot, scattered, tmp_path):  # noqa: F811
    robot.app.push(MainMenu(robot.app))
    robot.drop(packed(scattered, tmp_path / "fight.zip"))
    assert isinstance(robot.app.screen, FileScreen)
    assert robot.app.screen.briefing.scenario.figures[0].name == "Ivo"
