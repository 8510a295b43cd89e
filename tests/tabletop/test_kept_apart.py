"""No ruling or typed die reaches a best result, a campaign or a remote battle."""

import pytest
from msgspec.structs import replace

from skirmish import Battle, load_scenario
from skirmish.campaign.campaign import Campaign
from skirmish.cli import main
from skirmish.engine.verify import first_discrepancy
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.bests import read_bests
from skirmish.files.campaigns import load_campaign
from skirmish.files.scenario.stock import stocked
from skirmish.match import Seat, Update
from skirmish.match.bests import note_result
from skirmish.match.tabletop import TabletopMatch, resumed, rulings
from skirmish.model.events import Ruled
from skirmish.online.client.checks import checked_record, receive_checked
from skirmish.online.messages import MessageError
from tests.campaign.staging import write_tale
from tests.tabletop.tables import dealt, duel

SECRET = "07" * 32


def test_a_win_by_ruling_is_no_best_result_whoever_is_seated_afterwards():
    written = load_scenario("duck-and-troll")
    match = TabletopMatch.begin(stocked(written), 1)
    match.rule(rulings.end(written.teams[0]))
    record = saves.read_saved(match.close()).record
    note_result(replace(record, scenario=replace(written, stock=record.scenario.stock)))
    assert record.finished and read_bests() == {}


def test_a_campaign_sets_aside_a_battle_that_a_referee_has_won(tmp_path):
    campaign = Campaign.begin(load_campaign(write_tale(tmp_path)), seed=3)
    campaign.engage()
    campaign.leave(campaign.match())
    campaign.close()
    match = resumed(saves.read_saved(campaign.replay_path(1)), referee=True)
    match.rule(rulings.end(match.scenario.teams[0]))
    match.save(campaign.replay_path(1)).result()
    again = Campaign.open(campaign.folder)
    again.close()
    assert again.run == campaign.run and not campaign.replay_path(1).exists()


@pytest.mark.parametrize("line", ["company", "ford --players easy"])
def test_the_command_refuses_what_has_no_referee(line, capsys):
    assert main(["play", *line.split(), "--referee", "--text"]) == 2
    assert "referee" in capsys.readouterr().err


def test_a_servers_dice_take_no_referee():
    with pytest.raises(SkirmishError, match="no referee"):
        Battle.pledged(stocked(duel()), SECRET, {})


def test_a_client_refuses_a_refereed_record_however_it_is_dressed():
    record = dealt()._battle.record()
    for sent in (record, replace(record, scenario=duel())):
        with pytest.raises(MessageError, match="no referee"):
            checked_record(saves.to_bytes(sent), ["red", "blue"])


def test_a_client_refuses_a_ruling_in_an_update():
    update = Update(0, (Ruled(rulings.end("red")),), 0, None, False)
    with pytest.raises(MessageError, match='"ruled" event is impossible'):
        receive_checked(Seat(None, duel(), "red"), update)


def test_typed_cards_do_not_verify_under_a_pledge():
    battle = Battle.pledged(duel(), SECRET, {})
    battle.concede("red")
    record = dealt()._battle.record()
    assert first_discrepancy(record) is None
    assert first_discrepancy(replace(record, pledge=battle.record().pledge)).action == 1
