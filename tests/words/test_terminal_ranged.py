"""Shots, spells, doors and speech in `play --text`."""

import re

from skirmish.engine.battle import Battle
from skirmish.model import events as e
from tests.staging import only, scenario_on
from tests.words.test_terminal import IN_TURN, drawn

WIZARD = {"profile": "wizard", "dex": 19, "spells": ["bolt", "flame", "mist", "keen-edge"]}
ARCHER = {"profile": "archer", "dex": 19}


def battle_of(picture, extra=None, **figures):
    return Battle(scenario_on(picture, rules=IN_TURN, extra=extra, **figures), seed=1)


def test_a_spell_is_chosen_first_and_then_its_target(type_in):
    battle = battle_of("A...de ....B.", A=WIZARD, B={}, d={}, e={})
    out = type_in(battle, "look", "2", "", "mist", "cast flame", "e")
    assert re.search(r"2 +Cast flame… +range 6, area 1, 2 targets", out)
    assert re.search(r"Cast flame on d \(B1\) +B1 \d+%.*friend R2 \d+%", out)
    assert "covers B1 R2 B2" in out and re.search(r"Spells +5 of 5 castings left", out)
    assert [(x.spell, x.target) for x in only(e.SpellCast, battle.events)][:1] == [("flame", "e")]


def test_a_spell_is_typed_by_name_and_refused_with_the_true_reason(type_in):
    battle = battle_of("A.#.d", A=WIZARD, d={})
    out = type_in(battle, "cast bolt at d", "cast", "bolt nobody", "cast keen edge on me")
    assert "A wall hides d." in out and "A knows bolt, flame, mist and keen edge." in out
    assert 'No figure is "nobody"' in out
    assert only(e.SpellCast, battle.events)[0].spell == "keen-edge"


def test_a_shot_shows_the_friend_at_risk_and_a_tag_shoots(type_in):
    battle = battle_of("A...d. .....B", A=ARCHER, B={}, d={})
    out = type_in(battle, "b1")
    assert re.search(r"Shoot d \(B1\) +out \d+%, lands \d+%, [\d.]+ damage; strays to R2 \d+%", out)
    assert re.search(r"R1 +A .* bow", out) and only(e.Loosed, battle.events)


def test_a_door_is_opened_by_name_and_speech_is_shown(type_in):
    speech = {
        "events": [{"when": "start", "do": [{"say": "[b]Hush", "by": "A"}, {"say": "Drip."}]}]
    }
    battle = battle_of("DAD...d", speech, A=ARCHER, d={})
    out = type_in(battle, "shut", "open", "open east")
    assert 'A: "[b]Hush"\n~ Drip.' in out and "No shot: A shut door hides d." in out
    assert "There is no open door" in out and "Say which" in out and "/ open door" in out
    assert only(e.DoorSwung, battle.events)[0].cells == ((2, 0),)


def test_the_board_shows_heights_doors_and_prizes():
    scenario = scenario_on("A12D.d", extra={"prizes": {"the cup": [4, 0]}}, A={}, d={})
    assert drawn(scenario, offered={(1, 0)})[1] == "0  R1 1* 2  D  $  B1"
