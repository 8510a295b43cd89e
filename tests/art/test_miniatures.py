import pygame
import pytest
from msgspec.structs import replace

from skirmish.board import Size
from skirmish.draw import miniatures
from skirmish.draw.miniatures import casting
from skirmish.draw.miniatures.arms import weapon_part
from skirmish.files import catalogue
from skirmish.model.body import Armour, Hand, Harness
from skirmish.model.character import LOOKS, Character
from skirmish.model.traits import Power
from skirmish.model.weapons import Gear, ShieldSize
from tests.staging import state_on

RED = (178, 42, 38)
PLAIN = Character(name="Wat")


def pixels(figure, side=0, facing=0):
    picture = miniatures.miniature(figure, side, RED, 48, facing)
    return picture.size, pygame.image.tobytes(picture, "RGBA")


def all_differ(pictures):
    pictures = list(pictures)
    return len(set(pictures)) == len(pictures)


def test_every_stock_profile_has_a_look_that_is_drawn():
    assert set(LOOKS) == set(miniatures.LOOKS)


def test_every_look_wears_every_armour():
    assert all_differ(
        pixels(replace(PLAIN, look=look, armour=Harness(*[armour] * 4)))
        for look in miniatures.LOOKS
        for armour in (Armour.NONE, Armour.LEATHER, Armour.MAIL, Armour.PLATE)
    )


def test_every_stock_weapon_and_shield_looks_different():
    names = set(catalogue.weapons()) - {"shield-rim", "poisoned-dagger"}
    assert all_differ(pixels(replace(PLAIN, weapons=(name,))) for name in names)
    assert all_differ(pixels(replace(PLAIN, shield=shield)) for shield in ShieldSize)


@pytest.mark.parametrize(
    "like", ["dagger", "hand-axe", "sword", "axe", "mace", "morning-star", "staff", "spear",
             "halberd", "greatsword", "pike", "whip", "net", "claws", "bow", "crossbow", "sling",
             "javelin"],
)  # fmt: skip
def test_a_users_weapon_looks_like_the_stock_one_with_the_same_rules(like):
    assert weapon_part("mine", {"mine": replace(catalogue.weapons()[like], name="mine")}) == like


def test_sides_differ_by_shape_even_in_one_colour():
    assert all_differ(pixels(PLAIN, side) for side in range(4))


def test_what_befalls_a_figure_shows():
    spearman = state_on("S.w", S="spearman", w="swordsman").figures["S"]
    changes = [{}, {"prone": True}, {"tangled": True}, {"close_grip": True}, {"held": None}]
    assert all_differ(
        pixels(replace(spearman, **change)) for change in [*changes, {"shield": None}]
    )


def test_missile_weapons_show_in_hand_and_stowed_and_a_crossbow_shows_its_bolt():
    man = state_on("S.w", S="crossbowman", w="swordsman").figures["S"]
    spares = [("bow",), ("sling",), ("javelin",), ("javelin", "javelin")]
    changes = [
        {},
        {"held": Gear("crossbow", loaded=False)},
        {"held": None},
        {"held": None, "stowed": (Gear("crossbow"),)},
        *({"stowed": tuple(map(Gear, names))} for names in spares),
    ]
    assert all_differ(pixels(replace(man, **change)) for change in changes)


def test_a_leader_a_caster_with_and_without_castings_and_a_bearer_show():
    mage = state_on("S.w", S="battle-mage", w="swordsman").figures["S"]
    changes = [
        {},
        {"spells_cast": 6},
        {"character": replace(mage.character, spells=())},
        {"powers": frozenset([Power.LEADS])},
        {"prizes": ("the idol",)},
    ]
    assert all_differ(pixels(replace(mage, **change)) for change in changes)


@pytest.mark.parametrize("facing", [0, 180])
@pytest.mark.parametrize(("hand", "shield_side"), [(Hand.RIGHT, 1), (Hand.LEFT, -1)])
def test_the_shield_stays_on_its_own_arm_as_the_figure_turns(facing, hand, shield_side):
    """The figure faces the viewer, so its left arm is on the right of the picture."""
    bare, shielded = (
        miniatures.miniature(replace(PLAIN, hand=hand, shield=shield), 0, RED, 96, facing)
        for shield in (ShieldSize.NONE, ShieldSize.MEDIUM)
    )
    changed = [
        x - bare.width / 2
        for x in range(bare.width)
        for y in range(bare.height)
        if bare.get_at((x, y)) != shielded.get_at((x, y))
    ]
    assert sum(changed) / len(changed) * shield_side > 8


@pytest.mark.parametrize(("size", "cells"), [(Size.MEDIUM, 1), (Size.LARGE, 2), (Size.HUGE, 3)])
def test_a_base_nearly_fills_its_cells(size, cells):
    picture = miniatures.miniature(replace(PLAIN, size=size, look="human"), 0, RED, 50)
    assert 0.8 <= picture.get_bounding_rect(200).width / (50 * cells) <= 1


@pytest.mark.parametrize("weapon", ["pike", "lance", "spear", "halberd", "greatsword", "whip"])
@pytest.mark.parametrize("mount", [None, Size.LARGE])
def test_no_weapon_is_cut_off_at_the_edge_of_its_picture(weapon, mount, monkeypatch):
    monkeypatch.setattr(casting, "_trimmed", lambda whole: whole)
    for facing in range(0, 360, 45):
        character = replace(PLAIN, weapons=(weapon,), mount=mount)
        whole = casting.cast(miniatures.outfit_of(character, {}), 0, RED, 30, facing, False)
        assert whole.get_rect().inflate(-2, -2).contains(whole.get_bounding_rect())


def test_an_unknown_look_and_weapon_still_give_pictures():
    stranger = replace(PLAIN, look="<dragon>", weapons=("tangle",))
    assert miniatures.miniature(stranger, 0, RED, 1).width >= 1
    assert miniatures.portrait(stranger, RED, 40).size == (40, 40)
    assert miniatures.dropped("tangle", 40).get_bounding_rect().width > 10
