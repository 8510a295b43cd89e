import io
import random

import pygame
import pytest
from msgspec.structs import replace
from PIL import Image

from skirmish import Battle, SkirmishError
from skirmish.draw import miniatures
from skirmish.files.saves import read_record, save
from skirmish.files.scenario import load_scenario
from skirmish.files.token_pictures import lightened
from skirmish.files.warbands import Warband, read_warband, write_warband
from skirmish.model.art import opened
from skirmish.model.tokens import MOST_TOKEN_BYTES, Token, is_sound
from tests.authoring.making import PINK, SECRET, duel, picture, write
from tests.authoring.test_packs import yard
from tests.tiled.making import properties, tag


def scenario_with(folder, content, name="ivo.png", typed=None):
    figure = f"{{ profile = 'archer', token = '{typed or name}' }}"
    return load_scenario(write(folder, {"fight.toml": duel(figure), name: content}))


def character_with(*arguments, **options):
    return scenario_with(*arguments, **options).figures[0].character


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def is_near(colour, wanted):
    return all(abs(a - b) < 12 for a, b in zip(colour, wanted, strict=False))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_any_picture_becomes_a_bare_square(kind, tmp_path):
    token = character_with(tmp_path, picture(kind, (300, 700))).token
    image = opened(token.picture).convert("RGB")
    assert image.size == (192, 192)
    assert is_near(image.getpixel((96, 96)), PINK)
    assert SECRET.encode() not in token.picture


def test_a_photograph_is_turned_as_its_camera_says(tmp_path):
    image, exif = Image.new("RGB", (64, 64)), Image.Exif()
    image.paste(PINK, (0, 0, 32, 64))
    exif[274] = 6  # its left is the top
    token = character_with(tmp_path, saved(image, "JPEG", exif=exif)).token
    assert is_near(opened(token.picture).getpixel((170, 20)), PINK)


@pytest.mark.parametrize("typed", ["Art\\Ivo.PNG", "art/ivo", " art/ivo.png "])
def test_its_name_is_forgiven(typed, tmp_path):
    assert character_with(tmp_path, picture(), "art/ivo.png", typed).token.name == "ivo.png"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg/>", "is not a PNG"),
        (picture()[:-60], "is damaged"),
        (saved(Image.new("RGBA", (8, 8))), "wholly transparent"),
        (saved(Image.new("1", (9000, 9000))), "64 million pixels"),
    ],
    ids=["svg", "cut", "clear", "huge"],
)
def test_a_bad_picture_is_named_with_its_line(content, cause, tmp_path):
    with pytest.raises(SkirmishError, match=f"line 5, token: .ivo.png.*{cause}"):
        scenario_with(tmp_path, content)


def test_tokens_share_a_limit_that_counts_each_once(tmp_path, monkeypatch):
    monkeypatch.setattr("skirmish.files.definitions.tokens.MOST_PIXELS_IN_ALL", 5000)
    write(tmp_path, {"a.png": picture(), "b.png": picture()})
    load_scenario(write(tmp_path, {"one.toml": duel("{ token = 'a' }, { token = 'a.png' }")}))
    with pytest.raises(SkirmishError, match="in them all"):
        load_scenario(write(tmp_path, {"two.toml": duel("{ token = 'a' }, { token = 'b' }")}))


def test_an_edited_picture_is_read_again(tmp_path):
    assert character_with(tmp_path, picture()) != character_with(
        tmp_path, picture("BMP", (9, 9), 0)
    )


def test_a_figure_takes_or_refuses_its_profiles(tmp_path):
    text = duel("{ profile = 'kin' }, { profile = 'kin', token = 'none' }", "include = 'lib/kin'")
    files = {"lib/kin.toml": "[profiles.kin]\ntoken = 'kin.png'", "lib/kin.png": picture()}
    first, second, _ = load_scenario(write(tmp_path, {"fight.toml": text} | files)).figures
    assert (first.character.token.name, second.character.token) == ("kin.png", None)


def test_a_spawn_in_tiled_has_one(tmp_path):
    spawns = (
        tag("object", properties(side=side, token="art/ivo.png"), type="spawn", x=x, y=30)
        for side, x in (("red", 30), ("blue", 330))
    )
    text = yard(tag("image", source="art/ivo.png"), tag("objectgroup", *spawns))
    scenario = load_scenario(write(tmp_path, {"yard.tmx": text, "art/ivo.png": picture()}))
    assert [each.character.token.name for each in scenario.figures] == ["ivo.png"] * 2


def test_a_save_and_a_saved_warband_carry_it(tmp_path):
    scenario = scenario_with(tmp_path, picture())
    ivo = scenario.figures[0].character
    (tmp_path / "ivo.png").unlink()
    save(Battle(scenario, 1), tmp_path / "a.skirmish")
    assert read_record(tmp_path / "a.skirmish").scenario.figures[0].character.token == ivo.token
    (again,) = read_warband(write_warband(Warband("Watch", (ivo,)))).figures
    assert again.token.picture == ivo.token.picture


def test_a_save_whose_token_is_no_picture_is_refused(tmp_path):
    scenario = scenario_with(tmp_path, picture())
    first, second = scenario.figures
    first = replace(first, character=replace(first.character, token=Token("a", b"RIFF")))
    save(Battle(replace(scenario, figures=(first, second)), 1), tmp_path / "a.skirmish")
    with pytest.raises(SkirmishError, match="is no picture"):
        read_record(tmp_path / "a.skirmish")


def test_even_noise_is_made_to_fit(tmp_path):
    noise = Image.frombytes("RGBA", (192, 192), random.Random(1).randbytes(4 * 192**2))
    ivo = character_with(tmp_path, saved(noise))
    assert lightened([ivo], MOST_TOKEN_BYTES) == (ivo,)
    tokens = [each.token for each in lightened([ivo] * 4, 8000)]
    assert all(map(is_sound, tokens))
    assert sum(len(token.picture) for token in tokens) <= 8000


def test_it_shows_on_the_board_and_in_the_portrait(tmp_path):
    figure = next(iter(Battle(scenario_with(tmp_path, picture()), 1).state.on_board()))
    for shown in (
        miniatures.miniature(figure, 0, (0, 0, 255), 64),
        miniatures.portrait(figure, (0, 0, 255), 64),
    ):
        assert pygame.mask.from_threshold(shown, PINK, (12, 12, 12, 255)).count() > 800
