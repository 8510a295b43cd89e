"""A run is never lost, rerolled or counted twice."""

import shutil
from zipfile import ZipFile

import msgspec
import pytest
from msgspec.structs import replace

from skirmish.campaign import shelf, story_copy
from skirmish.campaign.campaign import REBUILT, RESTARTED, Campaign
from skirmish.campaign.progress import Stage
from skirmish.campaign.run import Outcome
from skirmish.campaign.saving import MEMBER, RUN_FILE, read_run, write_run
from skirmish.engine.verify import first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files.campaigns import load_campaign
from skirmish.files.saves import read_record
from skirmish.files.saves.archive import zipped
from tests.campaign.staging import fight, fresh_run, named, through_camp, write_tale


@pytest.fixture
def campaign(tmp_path):
    begun = Campaign.begin(load_campaign(write_tale(tmp_path)), seed=3)
    yield begun
    begun.close()


def reopened(campaign):
    campaign.close()
    again = Campaign.open(campaign.folder)
    again.close()
    return again


def win(campaign):
    through_camp(campaign)
    campaign.engage()
    campaign.leave(match := fight(campaign.match()))
    return match


def same(one, other):
    return replace(one, revision=0) == replace(other, revision=0)


def test_a_story_carries_its_company_to_the_end(campaign):
    win(campaign)
    win(campaign)
    assert campaign.run.end is Outcome.WON
    assert named(campaign.run, "Ada").battles == 2
    assert first_discrepancy(read_record(campaign.replay_path(2))) is None
    assert reopened(campaign).run == campaign.run


def test_a_lost_battle_takes_its_own_branch(campaign):
    campaign.engage()
    match = campaign.match()
    match.seats["red"].concede()
    campaign.leave(match)
    assert (campaign.run.end, len(campaign.run.battles)) == (Outcome.LOST, 1)


def test_leaving_a_battle_and_coming_back_rerolls_nothing(campaign):
    campaign.engage()
    campaign.leave(match := fight(campaign.match(), answers=0))
    again = reopened(campaign)
    assert again.stage is Stage.BATTLE
    assert again.match().replay().events == match.replay().events != []


def test_a_battle_that_ended_just_before_a_kill_is_settled_once(campaign):
    campaign.engage()
    match = fight(campaign.match())
    match.close()
    first = reopened(campaign)
    assert len(first.run.battles) == 1
    assert reopened(first).run == first.run
    campaign.leave(match)
    campaign.leave(match)
    assert campaign.run == first.run


@pytest.mark.parametrize(
    "harm", [b"", b"PK\x03\x04 half", zipped({MEMBER: b'{"format": 1}'}), None]
)
def test_a_damaged_run_is_rebuilt_from_its_battles(campaign, harm):
    win(campaign)
    win(campaign)
    path = campaign.folder / RUN_FILE
    path.unlink() if harm is None else path.write_bytes(harm)
    again = reopened(campaign)
    assert same(again.run, campaign.run) and again.notices == [REBUILT]
    assert reopened(again).notices == []


def test_an_old_copy_of_the_run_does_not_undo_a_battle(campaign):
    early = (campaign.folder / RUN_FILE).read_bytes()
    win(campaign)
    (campaign.folder / RUN_FILE).write_bytes(early)
    assert same(reopened(campaign).run, campaign.run)


def test_a_damaged_replay_loses_nothing_else(campaign):
    win(campaign)
    campaign.replay_path(1).write_bytes(b"rubbish")
    assert reopened(campaign).run == campaign.run


def test_a_damaged_battle_under_way_starts_again_on_the_same_dice(campaign):
    campaign.engage()
    campaign.leave(match := fight(campaign.match(), answers=0))
    campaign.replay_path(1).write_bytes(b"rubbish")
    again = reopened(campaign)
    assert again.notices == [RESTARTED]
    assert fight(again.match(), answers=0).replay().events == match.replay().events
    assert (campaign.folder / "battle-01.damaged-1").read_bytes() == b"rubbish"


def test_a_newer_run_is_refused_and_left_alone(campaign):
    win(campaign)
    newer = zipped({MEMBER: b'{"format": 2}'})
    (campaign.folder / RUN_FILE).write_bytes(newer)
    with pytest.raises(SkirmishError, match="newer Skirmish"):
        reopened(campaign)
    assert (campaign.folder / RUN_FILE).read_bytes() == newer


@pytest.mark.parametrize(
    ("sound", "faulty"),
    [
        (b'"level":2', b'"level":0'),
        (b'"sword"', b'"spoon"'),
        (b'"difficulty":"normal"', b'"difficulty":"nice"'),
        (b'"mission":"', b'"mission":"no'),
        (b'"band":"', b'"band":"no'),
        (b'"member-2"', b'"member-1"'),
    ],
)
def test_a_run_that_names_the_impossible_is_damaged(tmp_path, sound, faulty):
    text = msgspec.json.encode(fresh_run())
    assert sound in text
    (tmp_path / RUN_FILE).write_bytes(zipped({MEMBER: text.replace(sound, faulty, 1)}))
    with pytest.raises(SkirmishError, match="damaged"):
        read_run(tmp_path)


def test_one_game_at_a_time_has_a_run(campaign):
    for act in (Campaign.open, shelf.delete):
        with pytest.raises(SkirmishError, match="open in another"):
            act(campaign.folder)


def test_a_choice_cannot_be_made_twice(campaign):
    stale = campaign.run
    campaign.go_on(stale)
    with pytest.raises(SkirmishError, match="no longer open"):
        campaign.go_on(stale)


def test_a_run_outlives_its_storys_files(campaign, tmp_path):
    assert not story_copy.was_edited(load_campaign(tmp_path / "tale.toml"), campaign.folder)
    (tmp_path / "band.toml").write_text('figures = [{ profile = "duck" }]')
    assert story_copy.was_edited(load_campaign(tmp_path / "tale.toml"), campaign.folder)
    shutil.rmtree(tmp_path)
    again = reopened(campaign)
    win(again)
    assert again.run.battles[0].outcome is Outcome.WON


def test_finishing_a_run_earns_a_company_for_good():
    with pytest.raises(SkirmishError, match="winning a run"):
        Campaign.found("coven")
    folder = shelf.new_folder("Done")
    write_run(folder, replace(fresh_run(), end=Outcome.WON))
    for _ in range(2):
        Campaign.open(folder).close()
    shelf.delete(folder)
    assert shelf.why_locked("coven") is None
    assert shelf.why_locked("deserters") == "Earned by winning 2 runs."


def test_no_save_of_a_run_tells_where_its_story_lay(campaign, tmp_path):
    win(campaign)
    with ZipFile(campaign.replay_path(1)) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    assert story_copy.source_of(tmp_path / "tale.toml") in text
    assert tmp_path.name not in text
