"""A save carries what its board shows, and nothing else of the author's images."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter, PngImagePlugin

from skirmish import Battle, load, load_scenario
from skirmish.draw.ground.painter import GroundPainter
from skirmish.draw.ground.patch import Patch
from skirmish.files import catalogue
from skirmish.files.saves.cutting import cut
from tests.saves.battles import members, saved
from tests.tiled.making import GREEN, GREY, agreement, land, layer, pixels, tag, things, tmx, write

SECRET = "C:/Users/ann/campaign"
MAGENTA = (255, 0, 255)
SIZE = {"size": (8, 4)}  # 128 by 64 pixels


def meadow(size=(128, 64)):
    across, down = np.meshgrid(*map(np.arange, size))
    return Image.fromarray(np.dstack([across % 200, 90 + down % 99, across * 0]).astype(np.uint8))


def backdrop(source, **attributes):
    return tag("imagelayer", tag("image", source=source), **attributes)


def board_in_play(scenario):
    painter = GroundPainter(scenario.board, scenario.art, play=True)
    return painter.paint(Patch(painter.board_box.inflate(64, 64)))


def carried(folder, *layers):
    """The images in a save of a battle on that map, which must look and play as it did."""
    battle = Battle(load_scenario(write(folder, tmx(*layers, **SIZE))), 1)
    path = saved(battle, folder)
    loaded = load(path)
    assert loaded.state == battle.state
    assert agreement(board_in_play(loaded.scenario), board_in_play(battle.scenario), 8) > 0.97
    assert saved(loaded, folder, "again").read_bytes() == path.read_bytes()
    return [content for name, content in members(path).items() if name.startswith("art/")]


def colours(image):
    return set(map(tuple, pixels(BytesIO(image)).reshape(-1, 4).tolist()))


def signed():
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[315] = SECRET
    text.add_text("Source", SECRET)
    secret = SECRET.encode()
    return {"exif": exif, "pnginfo": text, "comment": secret, "xmp": secret, "icc_profile": secret}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.png", {}),
        ("a.jpg", {}),
        ("a.jpg", {"progressive": True, "restart_marker_blocks": 2}),
        ("a.mpo", {"save_all": True, "append_images": [Image.new("RGB", (8, 8), MAGENTA)]}),
        ("a.webp", {}),
        ("a.webp", {"lossless": True}),
    ],
)
def test_an_image_loses_its_metadata_and_no_pixel_and_does_not_grow(tmp_path, name, options):
    meadow().save(tmp_path / name, **signed(), **options)
    original = (tmp_path / name).read_bytes()
    assert SECRET.encode() in original
    (tmp_path / name).write_bytes(original + SECRET.encode())
    (image,) = carried(tmp_path, backdrop(name))
    assert SECRET.encode() not in image
    assert not {"exif", "icc_profile", "xmp", "mp"} & Image.open(BytesIO(image)).info.keys()
    assert len(image) < len(original)
    assert (pixels(BytesIO(image)) == pixels(BytesIO(original))).all()


@pytest.mark.parametrize("name", ["a.gif", "a.tiff", "a.bmp"])
def test_any_other_kind_of_image_becomes_a_bare_png(tmp_path, name):
    meadow().save(tmp_path / name, comment=SECRET, icc_profile=b"private")
    (image,) = carried(tmp_path, backdrop(name))
    assert Image.open(BytesIO(image)).info == {}


def test_a_layer_or_an_object_that_lies_off_the_board_is_left_behind(tmp_path):
    meadow().save(tmp_path / "field.png")
    Image.new("RGB", (32, 32), MAGENTA).save(tmp_path / "notes.png")
    notes = tag("tileset", tag("tile", tag("image", source="notes.png"), id=0), firstgid=9)
    pinned = things(tag("object", id=1, gid=9, x=-32, y=32, width=32, height=32))
    beside = backdrop("notes.png", offsetx=128)
    (image,) = carried(tmp_path, notes, beside, backdrop("field.png"), pinned)
    assert (*MAGENTA, 255) not in colours(image)


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.webp"])
def test_the_part_of_an_image_that_is_far_off_the_board_is_cut_away(tmp_path, name):
    picture = meadow((512, 64))
    picture.paste(MAGENTA, (0, 0, 100, 64))
    picture.paste(MAGENTA, (420, 0, 512, 64))
    picture.save(tmp_path / name, quality=95)
    (image,) = carried(tmp_path, backdrop(name, offsetx=-190))
    assert max(blue for _, _, blue, _ in colours(image)) < 100


def test_tiles_that_the_map_does_not_use_are_blank(tmp_path):
    (image,) = carried(tmp_path, land(), layer([[1] * 7 + [3]] * 4))
    assert colours(image) == {GREEN, GREY}


@pytest.mark.parametrize("name", catalogue.maps())
def test_a_built_in_map_looks_the_same_from_a_save(tmp_path, name):
    scenario = load_scenario(catalogue.maps()[name])
    loaded = load(saved(Battle(scenario, 1), tmp_path)).scenario
    assert agreement(board_in_play(loaded), board_in_play(scenario), 0) == 1
    assert sum(map(len, loaded.art.images)) < sum(map(len, scenario.art.images))


def test_an_object_that_runs_far_off_the_board_is_cut_too(tmp_path):
    picture = meadow((512, 64))
    picture.paste(MAGENTA, (100, 0, 512, 64))
    picture.save(tmp_path / "long.png")
    tileset = tag("tileset", tag("tile", tag("image", source="long.png"), id=0), firstgid=1)
    laid = things(tag("object", id=1, gid=1, x=96, y=64, width=512, height=64))
    (image,) = carried(tmp_path, tileset, laid)
    assert Image.open(BytesIO(image)).size == (128 + 48 - 96, 64)


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [("a.jpg", "RGB", {}), ("a.tiff", "RGB", {"compression": "jpeg"}), ("a.png", "P", {})],
)
def test_a_clear_colour_does_not_swell_an_image(tmp_path, name, mode, options):
    grain = np.random.default_rng(1).integers(0, 256, (64, 128), np.uint8)
    picture = Image.fromarray(grain).filter(ImageFilter.GaussianBlur(2)).convert("RGB")
    picture.paste((0, 0, 0), (0, 0, 32, 32))
    picture.convert(mode).save(tmp_path / name, **options)
    (image,) = carried(tmp_path, tag("imagelayer", tag("image", source=name, trans="000000")))
    assert len(image) < 1.5 * (tmp_path / name).stat().st_size
    assert pixels(BytesIO(image))[[8, 50], [8, 90], 3].tolist() == [0, 255]


def test_a_grainy_photograph_of_the_highest_quality_is_cut_too(capfd):
    grain = np.random.default_rng(1).integers(0, 256, (512, 512, 3), np.uint8)
    file = BytesIO()
    Image.fromarray(grain).save(file, "JPEG", quality=100, subsampling=0)
    kept = Image.open(BytesIO(cut(file.getvalue(), frozenset({(0, 0, 400, 400)}), False).file))
    assert (kept.format, kept.size) == ("JPEG", (400, 400))
    assert capfd.readouterr().err == ""


def test_a_photograph_that_is_too_wide_for_webp_is_cut_as_a_png():
    file = BytesIO()
    meadow((16_400, 32)).save(file, "PNG")
    kept = Image.open(BytesIO(cut(file.getvalue(), frozenset({(0, 0, 16_400, 16)}), True).file))
    assert (kept.format, kept.size) == ("PNG", (16_400, 16))
