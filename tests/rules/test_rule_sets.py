"""Presets, their options, and what a figure is when nothing is said."""

import pytest

from skirmish.errors import SkirmishError
from tests.staging import scenario_on, state_on


def rules_of(rules):
    return scenario_on("A.d", rules=rules, A={}, d={}).rules


@pytest.mark.parametrize(
    ("preset", "systems"),
    [
        ("skirmish", ("cards", "cards", "crt")),
        ("cards", ("cards", "cards", "dice")),
        ("opposed", ("declared", "opposed", "dice")),
        ("crt", ("dex-d4", "direct", "crt")),
        ("classic", ("dex-mixed", "d20", "dice")),
    ],
)
def test_a_preset_picks_three_systems_and_the_options(preset, systems):
    rules = rules_of(preset)
    assert (rules.initiative, rules.melee, rules.damage) == systems
    assert (rules.table.name, rules.exhaustion, rules.counter) == ("standard", "column", "tie")
    assert rules.shield == ("column" if preset == "crt" else "none")
    assert rules.weapon_effects == (preset != "crt")
    assert rules.glancing == (preset != "cards")
    assert rules.dodges == ("any" if preset == "cards" else "once")


def test_a_scenario_may_override_an_option():
    rules = rules_of({"preset": "crt", "exhaustion": "die"})
    assert (rules.melee, rules.exhaustion) == ("direct", "die")


def test_shields_count_on_the_table_by_default_only_after_direct_melee():
    assert rules_of({"preset": "skirmish", "melee": "direct"}).shield == "column"
    assert rules_of({"preset": "crt", "melee": "d20"}).shield == "none"


def test_a_figure_has_plain_defaults():
    character = scenario_on("A.d", A={}, d={}).figures[0].character
    assert (character.level, character.calling, character.skill, character.size) == (
        1,
        "fighter",
        2,
        "medium",
    )
    assert (character.strength, character.dex, character.con, character.will) == (10, 10, 10, 10)
    assert (character.stealth, character.perception, character.move, character.hand) == (
        0,
        0,
        5,
        "right",
    )
    assert (character.hero, character.shield, character.armour.torso) == (False, "none", "none")


@pytest.mark.parametrize(
    ("size", "health"), [("small", 6), ("medium", 8), ("large", 14), ("huge", 21)]
)
def test_health_goes_by_size(size, health):
    assert state_on("A...d ..... .....", A={"size": size}, d={}).figures["A"].health == health


@pytest.mark.parametrize(
    ("field", "least", "most"),
    [("level", 1, 30), ("skill", 1, 8)]
    + [(score, 3, 25) for score in ("str", "dex", "con", "will")]
    + [(knack, -5, 10) for knack in ("stealth", "perception")],
)
def test_a_field_keeps_to_its_range(field, least, most):
    for value in (least, most):
        scenario_on("A.d", A={field: value}, d={})
    for value in (least - 1, most + 1):
        with pytest.raises(SkirmishError, match=field):
            scenario_on("A.d", A={field: value}, d={})


def test_the_first_weapon_is_in_hand():
    figure = state_on("A.d", A={"weapons": ["spear", "dagger"]}, d={}).figures["A"]
    assert (figure.held.name, [gear.name for gear in figure.stowed]) == ("spear", ["dagger"])


def test_armour_is_one_for_all_or_by_part():
    mixed = {"head": "plate", "torso": "mail", "arms": "leather", "legs": "padded"}
    figures = state_on("A.d", A={"armour": "mail"}, d={"armour": mixed}).figures
    assert set(figures["A"].armour) == {"mail"}
    assert figures["d"].armour == ("padded", "padded", "mail", "plate", "leather", "leather")
