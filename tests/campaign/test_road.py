"""Contracts, captains, the cap and the end of a run."""

import pytest
from msgspec.structs import replace

from skirmish.campaign import camp, contracts, lineup, progress, rewards
from skirmish.campaign.checks import check_run
from skirmish.campaign.lore import lore
from skirmish.campaign.run import Boon, Fought, Outcome, Reward
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.warbands import company_names, points
from skirmish.model.body import Part
from skirmish.model.character import Placement
from skirmish.model.figure import Fate
from skirmish.model.state import joined_by, opening_state
from tests.campaign.staging import fresh_run, with_members
from tests.staging import scenario_on


def marched(run, outcome, captain_falls=False, index=0):
    """The run after a battle that did nothing to the company."""
    contract = run.contracts[index]
    state = opening_state(scenario_on("A.x.", A="swordsman", x="axeman"))
    if captain_falls:
        bare = replace(contract.captain.character, weapons=("axe",), traits=(), spells=())
        state = joined_by(state, [Placement(bare, "blue", (3, 0))])
        state.figures[bare.name] = replace(state.figures[bare.name], fate=Fate.OUT)
    fought = Fought(title="Somewhere", outcome=outcome, rounds=3, result="")
    run = contracts.marched_on(replace(run, battles=(*run.battles, fought)), contract, state)
    check_run(run)
    return run


def enemy_points(run):
    return sum(points(each) for contract in run.contracts for each in contract.enemy)


def test_the_lore_names_only_what_exists():
    known, profiles = lore(), catalogue.profiles()
    bands = known.bands.values()
    named = [*known.raw, *known.trained, *known.seasoned, *(b.lord for b in bands if b.lord)]
    assert {*named, *(name for band in bands for name in band.captains)} <= profiles.keys()
    assert set(known.arms) <= catalogue.weapons().keys()
    assert set(known.bands) <= set(company_names())


@pytest.mark.parametrize("banner", lore().banners)
def test_a_starting_company_all_fits_under_the_first_cap(banner):
    run = fresh_run(banner=banner)
    assert 4 <= len(lineup.best_lineup(run)) == len({member.name for member in run.serving}) <= 8


def test_three_contracts_differ_in_ground_mission_and_danger():
    offered = fresh_run().contracts
    for term in ("country", "mission", "danger"):
        assert len({getattr(contract, term) for contract in offered}) == 3
    assert all(c.captain.character.name and c.captain.character.habit for c in offered)


def test_no_two_captains_on_offer_share_a_byname():
    for seed in range(12):
        run = fresh_run(seed)
        names = [each.character.name for each in (run.lord, *(c.captain for c in run.contracts))]
        assert len({name.partition(" ")[2] for name in names}) == 4


def test_the_cap_is_kept():
    run = fresh_run()
    run = run.with_members(*(member.changed(level=9) for member in run.serving))
    everyone = [member.id for member in run.serving]
    assert lineup.strength(run, lineup.best_lineup(run)) <= lineup.cap(run)
    for fighters in (everyone, [], everyone[:1] * 2, ["nobody"]):
        with pytest.raises(SkirmishError):
            progress.engaged(run, run.contracts[0], fighters)


def test_the_third_lost_contract_ends_the_run():
    run = marched(marched(fresh_run(), Outcome.RETREATED), Outcome.LOST)
    assert (run.end, run.reward, len(run.contracts)) == (None, None, 3)
    assert marched(run, Outcome.LOST).end is Outcome.LOST


def test_raw_recruits_fill_the_ranks_and_the_enemy_is_smaller():
    whole = marched(fresh_run(), Outcome.LOST)
    battered = marched(with_members(fresh_run(), end="Died."), Outcome.LOST)
    assert len(battered.serving) == 5 and len({m.name for m in battered.members}) == 10
    assert enemy_points(battered) < enemy_points(whole)


def test_a_captain_who_gets_away_comes_back_stronger():
    first = fresh_run().contracts[0].captain.character
    run = marched(marched(fresh_run(), Outcome.WON), Outcome.WON, captain_falls=True)
    (back,) = [c.captain.character for c in run.contracts if c.captain.escapes]
    assert back == replace(first, level=first.level + 1)
    assert [each.character for each in run.at_large] == [back]


def test_the_eighth_battle_is_the_lords():
    run = fresh_run()
    for _ in range(7):
        run = marched(run, Outcome.WON)
    (last,) = run.contracts
    assert (last.mission, last.captain) == ("finale", run.lord)
    assert any(each.name for each in last.troops)  # a captain who got away
    assert marched(run, Outcome.WON).end is Outcome.WON
    assert marched(run, Outcome.LOST).end is Outcome.LOST


@pytest.mark.parametrize("kind", Boon)
def test_every_reward_changes_the_company(kind):
    run = with_members(marched(fresh_run(), Outcome.LOST), injuries=(Part.HEAD,))
    what = {Boon.ARMS: "halberd", Boon.RECRUIT: "veteran"}.get(kind, "")
    paid = rewards.paid(replace(run, evening=False), Reward(kind, what))
    afterwards = [pick.after for choice in camp.choices(paid) for pick in choice.picks] or [paid]
    for each in afterwards:
        check_run(each)
        assert each.reward is None and each.members != run.members


def test_the_evening_is_spent_once_on_a_rest_a_recruit_or_drill():
    run = with_members(marched(fresh_run(), Outcome.LOST), injuries=(Part.HEAD, Part.TORSO))
    (evening,) = camp.choices(run)
    rest, recruit, _, drill = (pick.after for pick in evening.picks)
    assert {member.injuries for member in rest.serving} == {(Part.TORSO,)}
    assert len(recruit.serving) == 6
    assert {member.experience for member in drill.serving} == {camp.DRILL}
    assert not any(each.evening for each in (rest, recruit, drill))


def test_the_chosen_fight_as_they_are_and_where_they_were_put():
    run = with_members(fresh_run(), injuries=(Part.LEFT_LEG,))
    fighters = [member.id for member in run.serving[:2]]
    usual = progress.battle_of(progress.engaged(run, run.contracts[0], fighters), None)
    cell = next(placed.at for placed in usual.figures if placed.character.id == fighters[1])
    moved = progress.engaged(run, run.contracts[0], fighters, {fighters[0]: cell})
    ours = {p.character.id: p for p in progress.battle_of(moved, None).figures}
    assert ours.keys() & {member.id for member in run.serving} == set(fighters)
    assert (ours[fighters[0]].at, ours[fighters[0]].character.move) == (cell, 4)
