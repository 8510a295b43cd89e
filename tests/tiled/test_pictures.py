"""The map's own picture."""

import os
import shutil
import subprocess

import pygame
import pytest
from msgspec.structs import replace

from skirmish import SkirmishError
from skirmish.draw.ground import Ground, map_picture
from skirmish.files.tiled import read_map
from skirmish.model.art import Frame, ImageLayer, Sprite, SpriteLayer, TileLayer
from tests.tiled.making import (
    BLUE,
    BROWN,
    GREEN,
    GREY,
    TERRAINS,
    agreement,
    land,
    layer,
    load,
    pixels,
    sheet,
    tag,
    tmx,
)
from tests.tiled.random_maps import random_map

RASTERIZER = shutil.which("tmxrasterizer")


def picture(folder, *children, size=(1, 1), **header):
    loaded = load(folder, tmx(*children, size=size, **header))
    return pixels(map_picture(loaded.board, loaded.art))


def corners(image):
    return [tuple(image[y, x]) for y in (0, -1) for x in (0, -1)]


def single(part=None, **attributes):
    """A tileset whose one tile is the whole sheet, or a part of it."""
    tile = tag("tile", tag("image", source="sheet.png"), id=0, **part or {})
    return tag("tileset", tile, firstgid=1, **attributes)


@pytest.mark.skipif(RASTERIZER is None, reason="Tiled is not installed")
@pytest.mark.parametrize("seed", range(16))
def test_random_maps_look_as_they_do_in_tiled(tmp_path, seed):
    path, reference = random_map(tmp_path, seed), tmp_path / "reference.png"
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [RASTERIZER, "--no-smoothing", path, reference]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    loaded = read_map(path, terrains=TERRAINS)
    assert agreement(map_picture(loaded.board, loaded.art), reference, tolerance=6) >= 0.98


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0x0, [GREEN, BROWN, GREY, BLUE]),
        (0x8, [BROWN, GREEN, BLUE, GREY]),
        (0x4, [GREY, BLUE, GREEN, BROWN]),
        (0x2, [GREEN, GREY, BROWN, BLUE]),
        (0xA, [GREY, GREEN, BLUE, BROWN]),
    ],
)
def test_tiles_flip_and_shrink_to_the_grid(tmp_path, flips, expected):
    image = picture(tmp_path, single(tilerendersize="grid"), layer([[flips << 28 | 1]]))
    assert corners(image) == expected


def test_a_tile_may_be_part_of_its_image_and_keep_its_shape(tmp_path):
    tiles = single({"x": 16, "width": 16}, tilerendersize="grid", fillmode="preserve-aspect-fit")
    image = picture(tmp_path, tiles, layer([[1]]))
    assert corners(image[:, 4:12]) == [BROWN, BROWN, BLUE, BLUE]
    assert not image[:, :4, 3].any() and not image[:, 12:, 3].any()


def test_groups_pass_on_tint_opacity_and_offset(tmp_path):
    inner = layer([[3]], tintcolor="#ff00ff", opacity=0.5, offsetx=-3)
    image = picture(tmp_path, sheet(), tag("group", inner, tintcolor="#80ffff00", offsety=2.2))
    assert image.shape[:2] == (19, 19)
    assert image[2, 0].tolist() == pytest.approx([120, 0, 0, 64], abs=2)
    assert image[1, 0, 3] == image[2, 16, 3] == 0


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("add", (160, 255, 180)),
        ("multiply", (19, 75, 28)),
        ("screen", (141, 205, 152)),
        ("darken", (40, 120, 60)),
        ("difference", (80, 40, 60)),
    ],
)
def test_layers_blend(tmp_path, mode, expected):
    image = picture(tmp_path, sheet(), layer([[1, 0]]), layer([[3, 3]], mode=mode), size=(2, 1))
    assert corners(image)[:2] == [(*expected, 255), GREY]


def test_a_picture_too_big_to_hold_is_refused(tmp_path):
    with pytest.raises(SkirmishError, match="256 MB"):
        picture(tmp_path, size=(1000, 1000))


def test_damaged_art_from_a_save_is_refused(tmp_path):
    art = load(tmp_path, tmx(land(), layer([[1, 2, 3], [1, 1, 1]]))).art
    art.validate(3, 2)
    tile, ground = art.tiles[0], art.layers[0]
    vast = art.images[0][:16] + bytes([0, 1, 0, 0] * 2)
    changes = [
        {"images": (b"GIF89a",)},
        {"images": (vast,)},
        {"cell_size": (0, 16)},
        {"picture": (0, 0, -1, 5)},
        {"background": (0, 0, 300, 0)},
        {"tiles": art.tiles[:1]},
        {"tiles": (replace(tile, frames=(Frame(0, (30, 0, 16, 16)),)),) * 3},
        {"tiles": (replace(tile, size=(10**6, 1)),) * 3},
        {"layers": (TileLayer(b"junk"),)},
        {"layers": (replace(ground, offset=(float("nan"), 0)),)},
        {"layers": (ImageLayer(-1),)},
        {"layers": (SpriteLayer((Sprite(3, (0, 0), (1, 1)),)),)},
    ]
    for change in changes:
        with pytest.raises(SkirmishError, match="art is damaged"):
            replace(art, **change).validate(3, 2)
    with pytest.raises(SkirmishError, match="not the size of the board"):
        art.validate(2, 2)


def test_an_image_that_breaks_off_is_painted_as_a_missing_one(tmp_path):
    loaded = load(tmp_path, tmx(land(), layer([[1]]), size=(1, 1)))
    surface = pygame.Surface((64, 64), pygame.SRCALPHA)
    Ground(loaded.board, replace(loaded.art, images=(loaded.art.images[0][:45],))).draw(
        surface, (0, 0), 1
    )
    assert pixels(surface)[..., 3].min() == 255
