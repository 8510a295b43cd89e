"""What must hold of prices, whatever weights a fit gives, and a few that battles have settled."""

from itertools import permutations
from random import Random

import pytest
from msgspec.structs import replace

from skirmish.board import Size
from skirmish.campaign.lore import lore
from skirmish.files import catalogue
from skirmish.files.warbands import points, random_warband
from skirmish.files.warbands.costs import bent, quality_weights
from skirmish.files.warbands.loadout import loadout_of
from skirmish.files.warbands.qualities import roles
from skirmish.files.warbands.recruiting import casts, leads, shoots
from skirmish.model.body import Armour, Harness
from skirmish.model.character import Calling, WeaponSkill
from skirmish.model.weapons import ShieldSize
from tests.scenario.samples import built

PROFILES, WEAPONS = catalogue.profiles(), list(catalogue.weapons())
SPELLS, TRAITS = list(catalogue.definitions().spells), list(catalogue.definitions().traits)
SWORDSMAN, WIZARD = PROFILES["swordsman"], PROFILES["wizard"]
PLATE = Harness(*[Armour.PLATE] * 4)


def odd_figures(count):
    rng = Random(1)
    for _ in range(count):
        yield replace(
            rng.choice(list(PROFILES.values())),
            weapons=tuple(rng.choices(WEAPONS, k=rng.randrange(4))),
            skills=tuple(WeaponSkill(name, rng.randint(1, 8)) for name in rng.sample(WEAPONS, 6)),
            mount=rng.choice([None, None, *Size]),
            calling=rng.choice(list(Calling)),
            spells=tuple(rng.sample(SPELLS, rng.randrange(3))),
            traits=tuple(rng.sample(TRAITS, rng.randrange(3))),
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


def premium(weapon, **changes):
    figure = replace(SWORDSMAN, **changes)
    return points(replace(figure, weapons=(weapon,))) / points(figure)


def test_a_rider_pays_for_its_base_and_never_less_than_on_foot():
    for figure in [*PROFILES.values(), *odd_figures(30)]:
        weapons = tuple(name for name in figure.weapons if name != "lance")  # a spear, on foot
        walker = replace(figure, mount=None, weapons=weapons)
        for base in Size:
            dearer = max(points(walker), points(replace(walker, size=base)))
            assert points(replace(walker, mount=base)) == dearer
    assert points(replace(SWORDSMAN, mount=Size.LARGE)) > points(SWORDSMAN)


@pytest.mark.parametrize(
    ("changes", "least", "most"),
    [
        ({"weapons": ()}, 13, 14),
        ({"weapons": (), "shield": ShieldSize.NONE}, 9, 11),
        ({"armour": PLATE}, 23, 24),
        ({"armour": PLATE, "shield": ShieldSize.LARGE}, 24, 26),
    ],
)
def test_a_swordsman_stripped_or_plated_costs_what_battles_show(changes, least, most):
    assert least <= points(replace(SWORDSMAN, **changes)) <= most


def test_a_lord_in_plate_costs_over_three_and_a_half_swordsmen():
    assert points(replace(PROFILES["knight"], level=11, skill=4)) > 3.5 * points(SWORDSMAN)


def test_a_giant_costs_five_goblins_and_joins_only_a_large_mob():
    def giants(budget):
        mobs = (random_warband(budget, seed, company="Goblin mob") for seed in range(20))
        return sum(PROFILES["giant"] in mob.figures for mob in mobs)

    assert round(points(PROFILES["giant"]) / points(PROFILES["goblin"])) == 5
    assert giants(120) == 0 < giants(180)


@pytest.mark.parametrize("weapon", ["halberd", "spear"])
def test_a_polearm_costs_more_on_a_large_base(weapon):
    assert premium(weapon, size=Size.LARGE) > premium(weapon)


@pytest.mark.parametrize(("body", "dear"), [(0.1, 0.2), (0.5, 0.9)])
def test_a_price_rises_with_worth_from_a_floor_and_more_slowly_when_dear(body, dear):
    none, one, four, eight = (bent(worth, body, dear) for worth in (0, 1, 4, 8))
    assert (none, one) == (body, 1)
    assert one < four < eight and eight - body < 2 * (four - body)


def test_a_higher_level_is_never_cheaper():
    for figure in odd_figures(10):
        prices = [points(replace(figure, level=level)) for level in range(1, 31)]
        assert prices == sorted(prices)


def test_each_company_can_field_all_that_it_starts_with():
    for banner in lore().banners.values():
        assert sum(points(PROFILES[name]) for name in banner.figures) <= lore().caps[0]


@pytest.mark.parametrize(("field", "names"), [("spells", SPELLS), ("traits", TRAITS)])
def test_knowing_more_is_never_cheaper_in_any_order(field, names):
    for figure in odd_figures(25):
        had = getattr(figure, field)
        for name in names:
            first, last = (replace(figure, **{field: x}) for x in ((name, *had), (*had, name)))
            assert points(first) == points(last) >= points(figure)


def test_every_weight_has_its_quality():
    ways = [way for c in PROFILES.values() for role in roles(loadout_of(c)) for way in role]
    assert {name for way in ways for name in way} | {"body", "dear"} == set(quality_weights())


def own_price(kind, definition, **figure):
    scenario = built([{"level": 9, kind: ["own"], **figure}], **{kind: {"own": definition}})
    return points(scenario.figures[0].character, scenario)


def test_a_missile_is_priced_by_range_reloading_spares_and_skill():
    def bow(skill=2, **changes):
        return own_price("weapons", {"like": "bow", **changes}, skills={"own": skill})

    assert bow(range=4) < bow() < bow(skill=7)
    assert bow(traits=["two-handed", "reloads"]) <= bow()
    one, four = (replace(PROFILES["hero"], weapons=("javelin",) * n) for n in (1, 4))
    assert points(one) < points(four)


def test_a_spell_is_priced_by_its_effects_and_only_if_it_can_be_cast():
    def spell(effects, calling="magic-user", **more):
        return own_price("spells", {"range": 8, "effects": effects, **more}, **{"class": calling})

    plain = replace(WIZARD, profile=None, will=10, skill=2, weapons=(), spells=("bolt",))
    assert spell({"harm": "d4+1"}) == points(plain)
    assert spell({"heal": 5}) < spell({"harm": 2}) < spell({"harm": 6}) < spell({"harm": 6}, area=2)
    assert spell({"harm": 99}) == spell({"harm": 50})
    assert points(replace(SWORDSMAN, spells=("bolt",))) == points(SWORDSMAN)


def test_a_trait_is_priced_by_what_it_does_and_how_often():
    def trait(**definition):
        return own_price("traits", definition)

    assert trait(dealt=-2) < trait() < trait(dealt=2, when="hurt") < trait(dealt=2)
    assert trait(each_round={"harm": 1}) < trait() < trait(each_round={"heal": 1})


def test_wounds_lower_a_price_but_never_below_one():
    assert points(replace(SWORDSMAN, wounds=6)) < points(SWORDSMAN)
    assert points(replace(PROFILES["peasant"], wounds=99, weapons=(), move=0)) >= 1


def test_random_warbands_are_mostly_melee_and_every_company_has_all_kinds():
    seen = set()
    for seed in range(70):
        band = random_warband(240, seed)
        assert 3 * sum(shoots(f) or casts(f) for f in band.figures) <= len(band.figures)
        assert sum(map(leads, band.figures)) <= 1
        seen |= {(band.name, k) for k in (shoots, casts, leads) if any(map(k, band.figures))}
    assert len(seen) == 3 * len({name for name, _ in seen})
