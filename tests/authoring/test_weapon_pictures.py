import pytest

from skirmish import SkirmishError
from skirmish.draw.miniatures import weapon_part
from skirmish.draw.miniatures.arms import GEAR
from skirmish.draw.svg import parts
from skirmish.files.scenario import load_scenario
from skirmish.model.weapons import PICTURES
from tests.authoring.making import duel, write


def weapons_with(folder, keys):
    text = duel("{ weapons = ['hook'] }", f"weapons.hook = {{ {keys} }}")
    return load_scenario(write(folder, {"fight.toml": text})).weapons


@pytest.mark.parametrize(
    ("keys", "drawn"),
    [
        ("like = 'halberd', traits = ['two-handed', 'tangling']", "halberd"),
        ("like = 'whip', traits = ['tangling']", "whip"),
        ("like = 'net'", "net"),
        ("like = 'net', picture = 'Morning star'", "morning-star"),
        ("like = 'sword', picture = 'net'", "net"),
    ],
)
def test_only_what_is_drawn_as_a_net_is_told_as_one(keys, drawn, tmp_path):
    weapons = weapons_with(tmp_path, keys)
    assert weapon_part("hook", weapons) == drawn
    assert weapons["hook"].is_a_net == (drawn == "net")


def test_a_misspelt_picture_gets_a_suggestion(tmp_path):
    with pytest.raises(SkirmishError, match=r"Did you mean .halberd"):
        weapons_with(tmp_path, "like = 'axe', picture = 'halbert'")


def test_the_pictures_are_those_that_are_drawn():
    drawn = {part for part in parts(GEAR) if not part.startswith("shield-")}
    assert drawn - {"tangle", "crossbow-unloaded"} == set(PICTURES)
