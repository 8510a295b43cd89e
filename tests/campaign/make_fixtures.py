"""Writes this format's fixtures: runs stopped on the road, in camp and in a battle.

python -m tests.campaign.make_fixtures

Fixtures stand for the runs that players have. Once a format is released, its folder is never
written again, so this refuses to touch one that exists.
"""

import json
import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from skirmish.bots.roster import make_bot
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.fields import COUNTRIES
from skirmish.campaign.lore import lore
from skirmish.campaign.missions import FINALE, MISSIONS
from skirmish.campaign.run import FORMAT
from skirmish.files import catalogue
from skirmish.files.campaigns import load_campaign
from tests.campaign.staging import fight, through_camp, write_tale

FIXTURES = Path(__file__).parent / "fixtures"


def facts(campaign):
    """What any later release must still make of the run, in terms that outlast the model."""
    run = campaign.run
    return {
        "stage": str(campaign.stage),
        "battles": [f"{each.title}: {each.outcome}" for each in run.battles],
        "contracts": [f"{each.mission}, {each.captain.character.name}" for each in run.contracts],
        "serving": [each.name for each in run.serving],
        "members": {
            each.name: f"level {each.character.level}, {each.battles} battles"
            for each in run.members
        },
    }


def names():
    """Those that a stored run may hold, and that must therefore go on meaning something."""
    stories = {name: load_campaign(path) for name, path in catalogue.campaigns().items()}
    return {
        "countries": list(COUNTRIES),
        "missions": [*MISSIONS, FINALE.name],
        "bands": list(lore().bands),
        "difficulties": list(lore().difficulties),
        "chapters": [f"{name}/{each.name}" for name in stories for each in stories[name].chapters],
    }


def fought(campaign):
    campaign.engage(*campaign.run.contracts[:1])
    match, bot = campaign.match(), make_bot("normal", 1)
    seat = match.seats[campaign.run.side]
    while decision := seat.view.decision:
        if not match.step():
            seat.answer([bot.choose(seat.view, decision)])
    campaign.leave(match)
    return campaign


def in_its_next_battle(campaign):
    through_camp(campaign)
    campaign.engage(*campaign.run.contracts[:1])
    campaign.leave(fight(campaign.match(), answers=0))
    return campaign


def runs(home):
    yield "company-on-the-road", Campaign.found("dwarves", "hard", seed=1)
    yield "company-in-camp", fought(Campaign.found(seed=2))
    yield "company-in-a-battle", in_its_next_battle(fought(Campaign.found("outlaws", seed=3)))
    yield "built-in-story", Campaign.begin(load_campaign(catalogue.campaigns()["tin-bell"]), seed=4)
    yield "own-story", fought(Campaign.begin(load_campaign(write_tale(home)), seed=5))


def main():
    folder = FIXTURES / f"format-{FORMAT}"
    if folder.exists():
        sys.exit(f"{folder} exists, and a format's fixtures are never written again.")
    expected = {}
    with TemporaryDirectory() as home:
        os.environ["SKIRMISH_HOME"] = home
        for name, campaign in runs(Path(home)):
            campaign.close()
            shutil.copytree(campaign.folder, folder / name, ignore=shutil.ignore_patterns(".*"))
            expected[name] = facts(campaign)
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
    (folder / "names.json").write_text(json.dumps(names(), indent=1) + "\n")


if __name__ == "__main__":
    main()
