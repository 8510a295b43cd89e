"""Every kind of question, the tray and a blow's report, at every size of window."""

import random
import re
from functools import cache
from itertools import product

import pytest

from skirmish.engine.battle import Battle
from skirmish.files.scenario import scenario_from
from skirmish.files.settings import Settings
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.rules.acts import Hold
from skirmish.words import Topic
from tests.ui.robot import SIZES, battle_at

HUMANS = ("human", "human")
NO_ORDERS = {f"auto_{order}": False for order in Settings().orders}
PRESETS = ("skirmish", "cards", "opposed", "crt", "classic")
SIDES = {
    "red": {"Reeve Aldith": "swordsman", "Swordsman 12": "swordsman"},
    "blue": {"Orc berserker 1": "spearman", "Snagtooth": "swordsman"},
}
SIGHTS = {*Kind, *PRESETS, e.Contested}


def brawl(preset, seed):
    sides = [
        {
            "name": side,
            "figures": [
                {"name": name, "profile": profile, "at": [1 + 3 * column, row]}
                for row, (name, profile) in enumerate(figures.items())
            ],
        }
        for column, (side, figures) in enumerate(SIDES.items())
    ]
    rules = {"preset": preset, "counter": "always"}
    board = {"rows": ["......."] * 3}
    return Battle(scenario_from({"board": board, "rules": rules, "sides": sides}), seed)


@cache
def sights():
    """A record that stops at each kind of question, after a contest, and after each wound."""
    found = {}
    for seed, preset in product(range(40), PRESETS):
        battle, rng = brawl(preset, seed), random.Random(seed)
        while (decision := battle.decision) and found.keys() < SIGHTS:
            record = battle.record()
            found.setdefault(decision.kind, record)
            last = {type(event) for event in record.actions[-1].events}
            if last >= {e.Struck, e.Wounded} and e.Contested not in last:
                found.setdefault(preset, record)
            elif e.Contested in last and not last & {e.Struck, e.Moved}:
                found.setdefault(e.Contested, record)
            battle.answer(rng.choice([x for x in decision.options if x != Hold()]))
    return found


def resumed(player, sight):
    player.app.quit()
    screen = player.sit(Battle.resume(sights()[sight]), HUMANS, **NO_ORDERS)
    return screen, screen.display


def faults(player, expected):
    proof, window = player.proof(), player.app.surface.get_rect()
    assert expected in proof.text
    assert all(window.contains(control.rect) for control in player.screen.controls.all)
    # Names may be cut, being users' text, but none of these is long enough to deserve it.
    cut = [line.text for line in proof.lines if re.search(r"[^\d]…$", line.text)]
    return proof.faults() + [text for text in cut if text != "The battle goes on…"]


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_question_clips(player, size):
    player.resize(size)
    for kind in Kind:
        screen, _ = resumed(player, kind)
        screen.update(0)
        if screen.asker.handing_over:
            assert faults(player, "look away") == []
            player.press("return")
        assert player.question.decision.kind is kind
        assert (kind, faults(player, player.question.title[:12])) == (kind, [])
        for choice in player.question.buttons if size == SIZES[0] else player.question.buttons[:1]:
            screen.picker.hinted = choice  # which brings up its note and its odds
            assert (kind, faults(player, choice.note[-10:])) == (kind, [])


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_neither_the_tray_nor_the_report_of_a_blow_clips(player, size):
    player.resize(size)
    for sight in (*PRESETS, e.Contested):
        screen, display = resumed(player, sight)
        view = battle_at(screen).view(None)
        display.show(view.state, view.event_count, sights()[sight].actions[-1].events)
        display.log.position = view.event_count
        on_the_tray = "tries to" if sight is e.Contested else " strikes "
        assert (sight, faults(player, on_the_tray)) == (sight, [])
        entries = display.log.journal.entries
        index = max(n for n, x in enumerate(entries) if x.details and x.topic is not Topic.ROUND)
        screen.controls.with_id(("log", index)).press()
        assert (sight, faults(player, entries[index].details[0][:12])) == (sight, [])
