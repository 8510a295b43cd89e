"""What holds for every screen of a run."""

from functools import partial
from threading import Event

from skirmish.campaign.run import Outcome
from skirmish.ui.campaign.worker import in_turn
from tests.ui.campaign.staging import in_camp, retreat, saved, shelve
from tests.ui.test_every_screen import every_kind_of_screen


def test_every_screen_of_a_run_fits_the_smallest_window(robot, tmp_path):
    seen, faults, looked = set(), [], Event()

    def look(*clicks):
        for target in clicks:
            robot.click(target)
        for _ in range(2):
            seen.add(type(robot.app.screen))
            faults.extend(robot.proof().faults())
            looked.set()
            robot.finish_jobs()

    folder = shelve(in_camp())
    look("Campaigns")
    look("found")
    looked.clear()
    in_turn(robot.app, partial(looked.wait, 60))  # or the run may open before its wait is seen
    look("back", ("resume", folder))
    look(("pick", 0))
    look(("pick", 0), "onward")
    look(("contract", 0))
    robot.click("done")
    look()
    assert "2 more lost contracts would end the run" in retreat(robot)
    assert "Defeat in round 1: your side has given up." in robot.proof().text
    look("Battle report")
    look("To camp")
    assert "Retreat" in robot.proof().text
    look("book")
    assert (faults, saved(folder).battles[0].outcome) == ([], Outcome.RETREATED)
    assert seen == every_kind_of_screen(campaign=True)
