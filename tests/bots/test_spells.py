"""Spells, traits and leaders."""

import pytest

from skirmish.bots.exchanges import strike_in
from skirmish.bots.prices import prices_for
from skirmish.bots.reactions import DODGE, savings
from skirmish.bots.spells import SpellPrices
from skirmish.model.decisions import Kind
from skirmish.model.figure import Nerve, Turn
from tests.bots.turns import turn_on
from tests.staging import battle_on, state_on

SWORD = "swordsman"
MOVED = {"turn": Turn(moved=True)}


def mage(*spells):
    return {"profile": "wizard", "spells": list(spells)}


def worth(picture, spell, target, **setup):
    state = state_on(picture, A=mage(spell), **setup)
    spells = SpellPrices(state, state.figures["A"], prices_for(state))
    return spells.worth(state.scenario.spells[spell], state.figures[target])


@pytest.mark.parametrize("spell", ["bolt", "flame", "snare", "dread"])
def test_it_casts_at_an_enemy_who_is_coming(spell):
    acts, _ = turn_on("A...b", A=mage(spell), b=SWORD, change={"A": MOVED})
    assert acts == [f"cast b {spell}"]


def test_it_casts_a_scenarios_own_spell_by_what_it_does():
    spells = {
        "zap": {"range": 6, "effects": {"harm": 5}},
        "cosset": {"range": 6, "effects": [{"harm": 1}, {"give": "keen", "rounds": 3}]},
    }
    setup = {"b": SWORD, "extra": {"spells": spells}, "change": {"A": MOVED}}
    assert turn_on("A...b", A=mage("cosset", "zap"), **setup)[0] == ["cast b zap"]


def test_a_flame_goes_where_it_takes_in_foes_and_no_friends():
    figures = dict.fromkeys("bcdBC", SWORD)
    assert worth("bc...A...BdC", "flame", "c", **figures) > 0
    assert worth("bc...A...BdC", "flame", "d", **figures) < 0


def test_it_mends_a_friend_near_death_but_not_a_scratch():
    def mending(health):
        return worth("AB......b", "mend", "B", B=SWORD, b=SWORD, change={"B": {"health": health}})

    assert mending(2) > 0 > mending(7)


@pytest.mark.parametrize("spell", ["ward", "keen-edge"])
def test_it_saves_a_blessing_for_friends_who_are_fighting(spell):
    figures = dict.fromkeys("BCb", SWORD)
    assert worth("A..BCb", spell, "B", **figures) > 0
    assert worth("A..BC" + "." * 15 + "b", spell, "B", **figures) < 0


def test_it_hastes_a_friend_once_there_is_little_left_to_save_for():
    setup = {"B": SWORD, "b": SWORD}
    assert worth("A.B.....b", "haste", "B", **setup) < 0
    assert worth("A.B.....b", "haste", "B", **setup, extra={"rounds": 1}) > 0


def test_dread_is_wasted_on_the_dead_and_best_on_the_shaken():
    shaken = {"b": {"nerve": Nerve.SHAKEN}}
    assert worth("A...b", "dread", "b", b="skeleton") < 0
    assert worth("A...b", "dread", "b", b=SWORD, change=shaken) > worth(
        "A...b", "dread", "b", b=SWORD
    )


def test_a_mist_goes_over_the_enemys_archers_but_not_in_front_of_its_own():
    picture = "B.......b A.......c C.......d"
    swords, bows = dict.fromkeys("BC", SWORD), dict.fromkeys("BC", "archer")
    assert worth(picture, "mist", "c", **swords, **dict.fromkeys("bcd", "archer")) > 0
    assert worth(picture, "mist", "c", **bows, b="archer", c=SWORD, d=SWORD) < 0


def test_fire_counts_for_more_against_what_regenerates():
    mending = {"profile": SWORD, "traits": ["regenerates"]}
    plain = {spell: worth("A...b", spell, "b", b=SWORD) for spell in ("flame", "bolt")}
    troll = {spell: worth("A...b", spell, "b", b=mending) for spell in ("flame", "bolt")}
    assert troll["flame"] - troll["bolt"] > plain["flame"] - plain["bolt"]


def test_a_caster_keeps_behind_its_guard():
    _, caster = turn_on("A...B" + "." * 20 + "b", A=mage("bolt"), B=SWORD, b=SWORD)
    assert 0 < caster.at[0] < 4


def test_a_caster_spends_no_card_on_a_weapon_while_nobody_is_near():
    acts, _ = turn_on("A" + "." * 20 + "b", A=mage("bolt"), b=SWORD, rules="classic")
    assert "ready dagger" not in acts


def test_a_nimble_figure_counts_its_attack_as_kept_when_it_weighs_a_dodge():
    def saved_by_dodging(traits):
        battle = battle_on("A.b..", A=SWORD, b={"profile": SWORD, "traits": traits})
        while battle.decision.kind is not Kind.DEFENCE:
            battle.answer(battle.decision.options[0])
        prices = prices_for(battle.state)
        strike = strike_in(battle.view("blue"), prices)
        return savings(battle.state, strike, battle.decision, prices)[DODGE]

    assert saved_by_dodging(["nimble"]) > saved_by_dodging([])


def test_a_leader_gives_its_best_card_to_a_friend_who_needs_it_and_otherwise_keeps_it():
    cards = {"A": "10S 9S 8S", "B": "3S 1C", "b": "6D 1D"}
    setup = {"A": "captain", "B": SWORD, "b": SWORD, "cards": cards}
    assert turn_on("A..B.b", **setup, change={"A": MOVED})[0][0] == "trade B"
    assert "trade B" not in turn_on("B..A.b", **setup, change={"A": MOVED})[0]


def test_a_shaken_figure_goes_to_its_leader():
    picture = "A.........b" + " ..........." * 5 + " B.........."
    shaken = {"A": {"nerve": Nerve.SHAKEN}}
    _, figure = turn_on(picture, A=SWORD, B="captain", b=SWORD, change=shaken)
    assert figure.at[1] >= 3


def test_shields_keep_to_their_line():
    picture = "A....... ........ ....B.b. ........"
    _, figure = turn_on(picture, A="man-at-arms", B="man-at-arms", b="ogre")
    assert max(abs(figure.at[0] - 4), abs(figure.at[1] - 2)) == 1
