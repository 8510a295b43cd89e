"""What must hold of prices, whatever weights a fit gives."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from skirmish.board import Size
from skirmish.files import catalogue
from skirmish.files.warbands import points
from skirmish.model.character import WeaponSkill
from skirmish.model.weapons import ShieldSize

PROFILES, WEAPONS = catalogue.profiles(), list(catalogue.weapons())
SWORDSMAN = PROFILES["swordsman"]


def odd_figures(count):
    rng = Random(1)
    for _ in range(count):
        yield replace(
            rng.choice(list(PROFILES.values())),
            weapons=tuple(rng.choices(WEAPONS, k=rng.randrange(4))),
            skills=tuple(WeaponSkill(name, rng.randint(1, 8)) for name in rng.sample(WEAPONS, 6)),
            mount=rng.choice([None, None, *Size]),
            shield=rng.choice(list(ShieldSize)),
        )


def test_the_order_of_weapons_never_matters():
    for figure in [replace(SWORDSMAN, weapons=("net", "sword")), *odd_figures(100)]:
        orders = permutations(figure.weapons)
        assert {points(replace(figure, weapons=order)) for order in orders} == {points(figure)}


def test_carrying_more_is_never_cheaper():
    for figure in odd_figures(40):
        cost = points(figure)
        assert cost >= points(replace(figure, shield=ShieldSize.NONE))
        for weapon in WEAPONS:
            assert points(replace(figure, weapons=(weapon, *figure.weapons))) >= cost


def test_skill_with_a_spare_is_paid_for_and_with_a_weapon_left_at_home_is_not():
    trained = replace(SWORDSMAN, skills=(WeaponSkill("axe", 7),))
    assert points(trained) == points(SWORDSMAN)
    armed = replace(trained, weapons=("sword", "axe"))
    assert points(armed) >= points(replace(SWORDSMAN, weapons=("axe",), skill=7))
    assert points(armed) > points(replace(armed, skills=()))


@pytest.mark.parametrize("weapon", ["pike", "halberd", "spear"])
@pytest.mark.parametrize("base", [Size.LARGE, Size.HUGE])
def test_a_long_weapon_costs_more_on_a_big_base_mounted_or_not(weapon, base):
    def premium(figure):
        return points(replace(figure, weapons=(weapon,))) / points(figure)

    rider, monster = replace(SWORDSMAN, mount=base), replace(SWORDSMAN, size=base)
    assert premium(rider) == premium(monster) > premium(SWORDSMAN)
