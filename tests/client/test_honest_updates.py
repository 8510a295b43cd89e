"""The checks on a server must refuse nothing that the rules can give."""

import random

import pytest

from skirmish.engine.battle import Battle
from skirmish.match import Seat, Update
from skirmish.match.updates import plain
from skirmish.online.client.audit import dice_fault, sighting_of
from skirmish.online.client.checks import receive_checked
from skirmish.online.client.joined import Promise
from tests.client.mock import OWN, SECRET
from tests.engine.test_everything_under_every_rule_set import any_kind_of
from tests.rules.everything import everything


@pytest.mark.parametrize("systems", [("cards", "cards", "crt"), ("declared", "opposed", "dice")])
def test_a_battle_with_a_bit_of_every_rule_passes(systems, grid="square", seed=1):
    scenario = everything(
        dict(zip(("initiative", "melee", "damage"), systems, strict=True)), grid, 3
    )
    added = {side.name: OWN for side in scenario.sides}
    battle, rng = Battle.pledged(scenario, SECRET, added), random.Random(seed)
    seats = [Seat(None, scenario, side) for side in (*added, None)]
    while True:
        for seat in seats:
            view, told = battle.view(seat.side), seat.view.event_count
            events, decision = view.events_since(told), plain(view.decision)
            receive_checked(seat, Update(told, events, len(view.action), decision, False))
        if battle.decision is None:
            break
        battle.answer(any_kind_of(battle.decision.options, rng))
    record = battle.record()
    for seat in seats:
        promise = Promise(record.pledge.commitment, None, added, (sighting_of(seat.view),))
        assert dice_fault(record, promise, seat.view) is None
