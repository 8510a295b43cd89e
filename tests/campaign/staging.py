"""Runs and battles that are quick to make."""

import random
from functools import cache

from msgspec.structs import replace

from skirmish.campaign.founding import company_run
from skirmish.campaign.run import Engagement, Member, Run
from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.record import Action, Record
from skirmish.model.state import Ending, Verdict
from tests.staging import scenario_on

TALE = """
title = "Two yards"
company = "band.toml"
side = "red"

[[battles]]
name = "first"
scenario = "yard.toml"
lost = "end"

[[battles]]
name = "second"
scenario = "yard.toml"
"""
BAND = 'figures = [{ name = "Ada", profile = "knight" }, { name = "Bo", profile = "knight" }]'
YARD = """
title = "The yard"
board = { rows = ["......", "......", "......"] }
rules = "crt"
[[sides]]
name = "red"
[[sides]]
name = "blue"
figures = [{ name = "Rat", profile = "peasant", health = 1, at = [3, 1] }]
"""


def write_tale(folder):
    for name, text in (("tale", TALE), ("band", BAND), ("yard", YARD)):
        (folder / f"{name}.toml").write_text(text)
    return folder / "tale.toml"


@cache
def fresh_run(seed=1, banner="free-lances"):
    return company_run(seed, banner, "normal")


def told(*events, winner="red", seed=0, ending=Ending.OBJECTIVE, **figures):
    """A run of Ann and Bob (`A`, `B`) against `x`, and a battle of just these events."""
    cast = {"A": "swordsman", "B": "spearman", "x": "axeman"} | figures
    scenario = scenario_on("ABx", **cast)
    members = tuple(Member(character=p.character) for p in scenario.figures if p.side == "red")
    engagement = Engagement(None, tuple(member.id for member in members))
    run = Run(
        title="T",
        seed=seed,
        difficulty="normal",
        side="red",
        members=members,
        engagement=engagement,
    )
    late = [event for event in events if isinstance(event, e.Bled)]
    events = (*(x for x in events if x not in late), e.Ended(Verdict(winner, ending)), *late)
    record = Record(scenario=scenario, seed=0, actions=(Action(events, 0),), pending=Action((), 0))
    return run, Timeline(record)


def named(run, name):
    return next(member for member in run.members if member.name == name)


def through_camp(campaign):
    while choices := campaign.choices():
        campaign.go_on(choices[0].picks[0].after)


def fight(match, answers=None, seed=0):
    """At random, for so many of the person's answers or to the end. It always strikes if it can."""
    rng, seat = random.Random(seed), match.seats["red"]
    while True:
        while match.step():
            pass
        if seat.view.decision is None or answers == 0:
            return match
        options = seat.view.decision.options
        strikes = [each for each in options if str(each).startswith("strike")]
        seat.answer([rng.choice(strikes or options)])
        answers = answers and answers - 1


def with_members(run, **changes):
    return run.with_members(*(replace(member, **changes) for member in run.serving))
