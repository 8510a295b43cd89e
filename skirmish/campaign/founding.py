"""The start of a run."""

from random import Random

from msgspec.structs import replace

from skirmish.campaign import stories
from skirmish.campaign.captains import new_lord
from skirmish.campaign.contracts import with_contracts
from skirmish.campaign.lore import USUAL_DIFFICULTY, lore
from skirmish.campaign.recruits import enlisted
from skirmish.campaign.run import Bookmark, Run
from skirmish.files import catalogue
from skirmish.files.campaigns import Story

OUR_SIDE, THEIR_SIDE = "red", "blue"


def company_run(seed: int, banner: str, difficulty: str) -> Run:
    known = lore().banners[banner]
    run = Run(
        title=known.title,
        seed=seed,
        difficulty=difficulty,
        side=OUR_SIDE,
        members=(),
        least=len(known.figures),
        lord=new_lord(Random(f"{seed} lord")),
    )
    for profile in known.figures:
        run = enlisted(run, profile, "Was one of the founders.")
    return with_contracts(run)


def story_run(seed: int, story: Story, source: str) -> Run:
    first, built_in = story.chapters[0], catalogue.weapons()
    run = Run(
        title=story.title,
        seed=seed,
        difficulty=story.difficulty or USUAL_DIFFICULTY,
        side=story.side,
        story=Bookmark(source, "", first.name),
        members=(),
    )
    armoury = {name: arm for name, arm in story.known.weapons.items() if name not in built_in}
    return stories.opened_at(stories.joined_by(replace(run, armoury=armoury), story.company), first)
