"""Runs on the shelf, and the ways into and out of them."""

from msgspec.structs import replace

from skirmish.campaign import shelf
from skirmish.campaign.recruits import enlisted
from skirmish.campaign.run import Boon, Reward
from skirmish.campaign.saving import read_run, write_run
from tests.campaign.staging import fresh_run


def shelve(run):
    folder = shelf.new_folder(run.title)
    write_run(folder, run)
    return folder


def resume(robot, run):
    folder = shelve(run)
    robot.app.home()
    robot.click("Continue")
    robot.finish_jobs()
    return folder


def saved(folder):
    return read_run(folder)[0]


def in_camp():
    """Eight figures, with a reward to give and an evening to spend."""
    run = replace(fresh_run(), reward=Reward(Boon.DRILL), evening=True)
    for profile in ("lancer", "javelineer", "battle-mage"):
        run = enlisted(run, profile, "Joined.")
    return run


def retreat(robot):
    robot.press("escape")
    robot.click("Retreat…")
    cost = robot.app.screen.message
    robot.click("Retreat")
    for _ in range(5):
        robot.wait(60)
    return cost
