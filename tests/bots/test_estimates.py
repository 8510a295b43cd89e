"""The bots' shared estimates, against the engine's own odds."""

from itertools import permutations
from statistics import fmean

import pytest
from msgspec.structs import replace

from skirmish import Battle, load_scenario
from skirmish.bots import estimates, matchups, stand_ins
from skirmish.bots import prices as prices_module
from skirmish.bots.driver import Driver
from skirmish.bots.harm import loss
from skirmish.bots.prices import prices_for
from skirmish.engine.exploring import _place_for, stage_odds
from skirmish.engine.tables import ATTACKER, DEFENDER, strike_table, table_of
from skirmish.model.weapons import Trait
from tests.staging import battle_on

PROFILES = ("swordsman", "axeman", "goblin", "ogre")


def kits(state):
    return [prices_for(state).form(figure).kit for figure in state.figures.values()]


@pytest.mark.parametrize("rules", ["skirmish", "cards", "opposed"])
def test_the_estimated_chance_to_hurt_is_near_that_of_the_pairs_own_table(rules):
    rules = {"preset": rules, "weapon_effects": False}  # the estimates add a value for those
    errors = []
    for first, second in permutations(PROFILES, 2):
        state = battle_on(
            ".......\nA...b..\n.......\n.......", A=first, b=second, rules=rules
        ).state
        attacker, defender = kits(state)
        gap, health = attacker.engaging[-1], defender.figure.health
        matchup = prices_for(state).matchups.at_gap[attacker, defender, gap]
        table = strike_table(attacker.facing(defender, gap), ATTACKER, DEFENDER, matchup.use)
        estimate = matchup.by_use[matchup.use].estimate(0, 1).hidden.gain
        errors.append(abs(estimate / loss(table.overall.damage, 1, health) - 1))
    assert fmean(errors) < 0.1


def test_leaving_out_harmless_effects_changes_no_odds():
    state = battle_on("A.b", A="swordsman", b="axeman", rules="opposed").state
    table = strike_table(state, "A", "b")
    fewer = stand_ins.without_harmless_effects(table.bout)
    assert fewer != table.bout
    cells = table_of(fewer, stand_ins.STAKES, ()).cells
    for pair, odds in table.cells.items():
        assert cells[pair].damage == pytest.approx(odds.damage)
        assert cells[pair].backlash == pytest.approx(odds.backlash)


def test_battles_share_a_kit_unless_its_weapon_is_defined_otherwise():
    state = battle_on("A.b", A="swordsman", b="axeman").state
    assert kits(state)[0] is kits(battle_on("A.b", A="swordsman", b="spearman").state)[0]
    weapons = state.scenario.weapons
    envenomed = weapons | {"sword": replace(weapons["sword"], traits=(Trait.POISONED,))}
    changed = replace(state, scenario=replace(state.scenario, weapons=envenomed))
    assert [a is b for a, b in zip(kits(state), kits(changed), strict=True)] == [False, True]


def test_what_is_cached_never_changes_a_game():
    def events(forgetful):
        driver = Driver(Battle(load_scenario("ford"), 3), ["normal", "normal"])
        for step in range(120):
            if forgetful and step % 40 == 0:
                for cache in (matchups._kit, estimates._passage, table_of, stage_odds, _place_for):
                    cache.cache_clear()
                prices_for(driver.battle.state)._forms.clear()
            driver.step()
        return driver.battle.record().actions

    warm = events(forgetful=False)
    prices_module._recent_prices.cache_clear()
    assert events(forgetful=True) == warm


def test_an_empty_field_does_not_gather_the_arms_of_every_figure_ever_tried_on_it():
    for health in range(5, 30):
        state = battle_on("Ab", A={"profile": "swordsman", "health": health}, b="swordsman").state
        kit, _ = kits(state)
    assert 0 < len(kit.state.scenario.calls) <= 16
