"""Each built-in trait, at work."""

import pytest

from skirmish.model import events as e
from skirmish.model.decisions import Refusal
from skirmish.model.effects import Status
from skirmish.model.figure import Timed, Turn
from skirmish.model.modifiers import total
from skirmish.rules.acts import Trade
from skirmish.rules.attack import edge
from skirmish.rules.condition import hindrance
from tests.staging import battle_on, hand, only, play, state_on

MACE = {"weapons": ["mace"]}


def having(*traits, **fields):
    return MACE | {"traits": list(traits), **fields}


def test_the_undead_do_not_bleed_tire_or_take_poison():
    fang = {"weapons": ["poisoned-dagger"]}
    battle = battle_on("Ad", [3, 3, 3, 3, 3], rules={"melee": "direct"}, A=fang, d=having("undead"))
    events = play(battle, "strike d", "use poisoned-dagger thrust", "strike A", "use mace swing")
    assert "d" in [wound.figure for wound in only(e.Wounded, events)]
    assert not only(e.Bleeding, events)
    assert "poison-save" not in [roll.purpose for roll in only(e.Rolled, events)]
    assert only(e.RoundEnded, events)[0].fatigue == {"A": 1}


@pytest.mark.parametrize(("burning", "health"), [(False, 6), (True, 5)])
def test_regeneration_stops_while_burning_even_in_its_last_round(burning, health):
    change = {"d": {"statuses": (Timed(Status("burning"), 1, None),) * burning}}
    battle = battle_on(
        "A.....d", A=having("regenerates"), d=having("regenerates", wounds=3), change=change
    )
    events = play(battle, "hold", "hold")
    assert battle.state.figures["d"].health == health
    assert [acted.figure for acted in only(e.StatusActed, events)] == ["d"] * (not burning)


@pytest.mark.parametrize(
    ("picture", "neighbour", "shift"),
    [
        ("A.de", having("shield-wall", shield="small"), -1),
        ("A.d.e", having("shield-wall", shield="small"), 0),
        ("A.de", having("shield-wall"), 0),
        ("A.de", having(shield="small"), 0),
    ],
)
def test_a_shield_wall_takes_two_with_shields_in_contact(picture, neighbour, shift):
    state = state_on(picture, A=MACE, d=having("shield-wall", shield="large"), e=neighbour)
    assert total(edge(state, state.figures["A"], state.figures["d"])) == shift


@pytest.mark.parametrize(
    ("figure", "change", "shift", "steps"),
    [
        (having("berserk"), {}, 0, 1),
        (having("berserk", wounds=4), {}, 1, 1),
        (having(wounds=4), {}, 0, 2),
        (having("charger"), {}, 0, 1),
        (having("charger"), {"turn": Turn(moved=True)}, 1, 1),
        (having("night-eyes"), {}, 0, 0),
    ],
)
def test_edge_and_hindrance_in_the_dark(figure, change, shift, steps):
    state = state_on("A.d", A=figure, d=MACE, change={"A": change}, extra={"darkness": True})
    me, foe = state.figures.values()
    assert (total(edge(state, me, foe)), total(hindrance(state, me, None))) == (shift, steps)


def test_the_sure_footed_wade_freely_and_cannot_be_tripped():
    battle = battle_on("A.d~", [20, 1], rules="opposed", A=MACE, d=having("sure-footed", health=99))
    play(battle, "strike d", "call torso", "defend parry")
    assert "pick trip" not in map(str, battle.decision.options)
    play(battle, "pick push-back", "pick heavy-blow", "pick heavy-blow")
    dwarf = battle.state.figures["d"]
    assert dwarf.at == (3, 0) and "footing" not in [
        m.cause for m in hindrance(battle.state, dwarf, None)
    ]


@pytest.mark.parametrize("traits", [(), ("nimble",)])
def test_only_the_nimble_keep_their_attack_after_a_dodge(traits):
    battle = battle_on("A.d..", A=MACE, d=having(*traits))
    play(battle, "strike d", "aim high", "defend dodge")
    assert battle.state.figures["d"].turn.attack_spent is not bool(traits)


def test_a_leader_trades_best_cards_once_a_round_and_the_rest_stay_secret():
    cards = {"A": "10S 8H 2C", "B": "5D 4D", "C": "3S", "d": "9C"}
    battle = battle_on("A..BC....d", A=having("leader"), B={}, C={}, d={}, cards=cards)
    assert battle.why_not(Trade("C")) is Refusal.OUT_OF_RANGE
    play(battle, "trade B")
    hands = [battle.state.figures[name].standing.cards for name in "AB"]
    assert hands == [hand("8H 5D 2C"), hand("10S 4D")]
    assert battle.state.order_of_play() == ["B", "d", "A", "C"]
    (seen,) = only(e.Traded, battle.view("blue").events)
    assert seen.standings["A"] == battle.state.figures["A"].standing.best_card_only()
    play(battle, "hold", "hold")
    assert battle.why_not(Trade("B")) is Refusal.ALREADY_TRADED


def test_without_cards_a_leader_trades_scores():
    battle = battle_on("AB....d", rules="crt", A=having("leader"), d={}, B={})
    play(battle, "trade B")
    assert battle.state.order_of_play() == ["B", "d", "A"]
