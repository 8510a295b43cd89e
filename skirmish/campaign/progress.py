"""The steps of a run, for either kind of campaign. They touch no file of the player's."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.campaign import camp, contracts, lineup, stories
from skirmish.campaign.aftermath import after_battle
from skirmish.campaign.founding import THEIR_SIDE
from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.lore import lore
from skirmish.campaign.missions import Force, mission_battle
from skirmish.campaign.run import Contract, Engagement, Run
from skirmish.engine.stream import SECRET_BITS
from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files.campaigns import Story, chapter_battle
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN, Scenario


class Stage(StrEnum):
    CAMP = "camp"  # with choices to make
    ROAD = "road"  # ready to pick a contract, or to fight a story's next battle
    BATTLE = "battle"
    OVER = "over"


def stage(run: Run, story: Story | None) -> Stage:
    if run.end:
        return Stage.OVER
    if run.engagement:
        return Stage.BATTLE
    return Stage.CAMP if any(choices(run, story)) else Stage.ROAD


def choices(run: Run, story: Story | None) -> Iterator[camp.CampChoice]:
    yield from camp.choices(run)
    if story:
        yield from stories.story_choices(run, story)


def engaged(
    run: Run,
    contract: Contract | None = None,
    fighters: Sequence[str] | None = None,
    cells: Mapping[str, Cell] | None = None,
) -> Run:
    """A story takes no contract, and everyone fights. Otherwise the default is the strongest."""
    if run.story:
        return replace(run, engagement=Engagement(None, tuple(each.id for each in run.serving)))
    if contract is None or contract not in run.contracts:
        raise SkirmishError("That contract is not on offer.")
    fighters = lineup.best_lineup(run) if fighters is None else tuple(fighters)
    if reason := lineup.why_not(run, fighters):
        raise SkirmishError(reason)
    engagement = Engagement(contract, fighters, dict(cells or {}))
    return replace(run, engagement=engagement, route=(*run.route, run.contracts.index(contract)))


def battle_of(run: Run, story: Story | None) -> Scenario:
    """The one that the run is engaged in. Until the run is kept, that commits nobody to it."""
    assert run.engagement, "`engaged` comes first"
    company = [as_it_fights(run.member(id)) for id in run.engagement.fighters]
    if story:
        return chapter_battle(story, stories.chapter_of(run, story), company)
    contract = run.engagement.contract
    assert contract, "each battle of the generated campaign has one"
    ours = Force(run.side, company, HUMAN, run.engagement.cells)
    theirs = Force(THEIR_SIDE, contract.enemy, lore().difficulties[run.difficulty].opponent)
    field, mission = contracts.field_of(contract), contracts.mission_of(contract)
    return mission_battle(field, mission, ours, theirs, contract.seed, title=field.name)


def battle_seed(run: Run) -> int:
    return run.dice("battle", *run.route[-1:]).getrandbits(SECRET_BITS)


def settled(run: Run, story: Story | None, record: Record) -> Run:
    """After the battle that it is engaged in, which `record` has to its end."""
    assert run.engagement, "a battle is settled once"
    timeline, contract = Timeline(record), run.engagement.contract
    if story:
        return stories.turned_page(after_battle(run, timeline, story.heroes), story)
    assert contract, "each battle of the generated campaign has one"
    return contracts.marched_on(after_battle(run, timeline), contract, timeline.end)
