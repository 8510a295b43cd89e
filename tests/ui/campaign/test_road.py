"""Founding a company, its contracts, the muster and the road's end."""

from msgspec.structs import replace

from skirmish.campaign import contracts, lineup, shelf
from skirmish.campaign.run import Fought, Outcome
from skirmish.ui.campaign import FoundingScreen
from tests.campaign.staging import fresh_run
from tests.ui.campaign.staging import in_camp, resume, saved


def test_a_company_is_founded_and_reaches_its_muster_by_keys_alone(robot):
    robot.app.push(FoundingScreen(robot.app))
    for control in (("banner", "dwarves"), ("banner", "coven"), ("difficulty", "hard")):
        robot.tab_to(control)
        robot.press("return")
    robot.press("f")
    robot.finish_jobs()
    run = next(shelf.shelved()).run
    assert (run.title, run.difficulty) == ("The Deep Delvers", "hard"), "the coven is not earned"
    robot.finish_jobs()
    robot.tab_to(("enemy", 1))
    robot.wait(1)
    assert f"{run.contracts[1].captain.character.name} (level" in robot.proof().text
    robot.press("return")
    assert robot.app.screen.title.startswith(contracts.field_of(run.contracts[1]).name)


def test_nobody_is_mustered_over_the_cap(robot):
    run = replace(in_camp(), reward=None, evening=False)
    resume(robot, run)
    robot.press("1")
    muster = robot.app.screen
    reserve = next(each for each in run.serving if each.id not in muster.fighters)
    robot.click(("fighter", reserve.id))
    assert muster.fighters == lineup.best_lineup(run)
    assert "over the cap" in robot.proof().text


def test_the_fighters_and_their_places_are_those_that_were_picked(robot):
    folder = resume(robot, fresh_run())
    robot.click(("contract", 0))
    muster, (left_out, moved, *_) = robot.app.screen, fresh_run().serving
    robot.click(("fighter", left_out.id))
    cell = min(muster.area - set(muster.state.occupied))
    robot.click(muster.point_of(muster.state.figures[moved.name].at))
    robot.click(muster.point_of(cell))
    assert saved(folder).engagement is None
    robot.click("done")
    assert robot.app.screen.match.scenario.figures == muster.state.scenario.figures
    assert saved(folder).engagement.cells[moved.id] == cell
    assert set(lineup.best_lineup(fresh_run())) - set(saved(folder).engagement.fighters) == {
        left_out.id
    }


def test_the_last_contract_names_the_captains_who_got_away(robot):
    run, won = in_camp(), Fought(title="A field", outcome=Outcome.WON, rounds=1, result="Won.")
    captain = replace(run.contracts[0].captain, escapes=1)
    run = replace(run, battles=(won,) * 7, route=(0,) * 7, at_large=(captain,))
    resume(robot, contracts.with_contracts(replace(run, reward=None, evening=False)))
    robot.finish_jobs()
    proof = robot.proof()
    assert f"{run.lord.character.name}, {captain.character.name} and" in proof.text
    assert proof.faults() == []


def test_the_end_names_the_company_that_it_earned(robot):
    resume(robot, fresh_run())
    journey = robot.app.screen
    journey.campaign.go_on(replace(fresh_run(), end=Outcome.WON, route=(), contracts=()))
    journey.shown()
    proof = robot.proof()
    assert ("Coven" in proof.text, "Deserters" in proof.text, proof.faults()) == (True, False, [])


def test_the_muster_shows_the_flank_that_its_orders_warn_of(robot):
    run = fresh_run()
    contract = replace(run.contracts[0], mission="rout")
    resume(robot, replace(run, contracts=(contract,)))
    robot.press("1")
    robot.proof()
    muster = robot.app.screen
    flank = muster.state.scenario.zone_cells["flank"]
    assert set(flank) <= set(muster._scene.objective_cells)
    assert all(muster._board.collidepoint(muster.point_of(cell)) for cell in flank)
