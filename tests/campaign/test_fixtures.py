"""Runs as released formats wrote them. If one fails here, mend the reader and not the fixture."""

import json
import shutil

import pytest

from skirmish.campaign.campaign import Campaign
from skirmish.campaign.progress import Stage
from skirmish.campaign.run import FORMAT, Outcome
from tests.campaign.make_fixtures import FIXTURES, facts, names
from tests.campaign.staging import fight, through_camp

RUNS = sorted(FIXTURES.glob("*/*/"))


def test_every_format_has_fixtures():
    assert {path.parent.name for path in RUNS} == {f"format-{n + 1}" for n in range(FORMAT)}


def test_no_name_that_a_stored_run_may_hold_is_gone():
    today = names()
    for format_number in range(1, FORMAT + 1):
        stored = json.loads((FIXTURES / f"format-{format_number}" / "names.json").read_text())
        assert all(set(stored[kind]) <= set(today[kind]) for kind in stored)


@pytest.mark.parametrize("path", RUNS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_stored_run_opens_whole_and_goes_on(path, tmp_path):
    campaign = Campaign.open(shutil.copytree(path, tmp_path / "run"))
    assert facts(campaign) == json.loads((path.parent / "expected.json").read_text())[path.name]
    assert campaign.notices == []
    before = len(campaign.run.battles)
    through_camp(campaign)
    if campaign.stage is Stage.ROAD:
        campaign.engage(*campaign.run.contracts[:1])
    match = fight(campaign.match(), answers=0)
    match.seats["red"].concede()
    campaign.leave(match)
    campaign.close()
    assert len(campaign.run.battles) == before + 1
    assert campaign.run.battles[-1].outcome is not Outcome.WON
