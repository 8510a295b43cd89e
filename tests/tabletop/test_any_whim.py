"""Whatever a referee does, the battle saves, opens, verifies, resumes and is told."""

import random

import pytest

from skirmish.engine.tabletop.interventions import interventions
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import first_discrepancy
from skirmish.files.saves import read_saved
from skirmish.files.scenario import load_scenario
from skirmish.files.scenario.stock import stocked
from skirmish.lab.export.chronicle import chronicle
from skirmish.match.tabletop import TabletopMatch, resumed
from skirmish.model.effects import Say
from skirmish.model.events import Ruled
from tests.tabletop.whims import act_on_a_whim, is_over, settled

BATTLES = [("ford", "cards"), ("night-ambush", "opposed"), ("wizard", "classic"), ("tomb", "crt")]


def reopened(match, path):
    """As a later game would find it."""
    record = match._battle.record()
    saved = read_saved(match.save(path).result())
    match.close()
    assert saved.record == record
    assert first_discrepancy(saved.record) is None
    again = resumed(saved)
    assert isinstance(again, TabletopMatch)
    assert again._battle.record() == record
    assert (again.wanted, again.notice()) == (match.wanted, None)
    return again


def run_on_whims(name, rules, seed, steps, path):
    rng = random.Random(seed)
    match, before = TabletopMatch.begin(stocked(load_scenario(name, rules)), seed), []
    settled(match)
    for _ in range(steps):
        if rng.random() < 0.1 and match.seats[None].may_undo:
            match.undo()
            assert not before or match._battle.record() == before.pop()
        elif is_over(match):
            break
        elif rng.random() < 0.02:
            match, before = reopened(match, path), []
        else:
            record = match._battle.record()
            before += [record] * act_on_a_whim(rng, match)
        assert match.seats[None].view.state == match._battle.state
    reopened(match, path).close()
    record = read_saved(path).record
    rulings = [event.ruling for event in record.events if isinstance(event, Ruled)]
    told = chronicle(Timeline(record))
    assert told.count("The referee rules") == sum(not isinstance(x.effect, Say) for x in rulings)
    return record


@pytest.mark.parametrize(("name", "rules"), BATTLES)
@pytest.mark.usefixtures("short_playouts")
def test_a_battle_of_random_rulings_dice_and_undos_holds_together(name, rules, tmp_path):
    record = run_on_whims(name, rules, 1, 100, tmp_path / "table.skirmish")
    assert all(interventions(record))
