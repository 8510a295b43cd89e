"""Skill is that of the weapon in use."""

from skirmish.engine.battle import Battle
from skirmish.model import events as e
from tests.rules.sparring import MACE, SPEAR, amounts, armed, duel, strike, the
from tests.staging import play, scenario_on

EXPERT = armed("sword", "dagger", skill=1, skills={"sword": 5, "dagger": 3})


def test_cards_are_drawn_for_the_weapon_in_hand():
    battle = Battle(scenario_on("A.......d", A=EXPERT, d=MACE | {"skill": 1}), seed=1)
    assert len(battle.state.figures["A"].standing.cards) == 5
    while battle.state.round == 1:
        draws = "ready dagger" in map(str, battle.decision.options)
        play(battle, "ready dagger" if draws else "hold")
    assert len(battle.state.figures["A"].standing.cards) == 3


def test_an_attack_and_a_parry_add_the_skill_of_their_own_weapons():
    battle = duel([5, 5], rules="opposed", A=EXPERT, d=MACE | {"skills": {"mace": 7}})
    rolled = the(e.Opposed, strike(battle, defence="parry"))
    assert (amounts(rolled.modifiers), amounts(rolled.opposing)) == ({"skill": 5}, {"skill": 7})


def test_a_weapon_that_is_not_listed_goes_by_plain_skill():
    battle = duel([5], picture="..Ad..", rules="classic", A=EXPERT)
    rolled = the(e.AttackRolled, strike(battle, use="fists swing"))
    assert amounts(rolled.modifiers) == {"skill": 1}


def test_an_attack_on_a_weapon_is_met_by_its_owner_and_a_close_in_by_the_most_skilled():
    def met_by(act):
        master = SPEAR | {"skills": {"spear": 6}}
        battle = duel([10, 10], picture="m..A..d", d=SPEAR, m=master)
        return the(e.Contested, play(battle, f"{act} d")).opponent

    assert (met_by("attack-weapon"), met_by("close-in")) == ("d", "m")
