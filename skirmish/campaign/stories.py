"""A run's way through a story: its branches, its choices, and those who join."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from skirmish.campaign.aftermath import with_news
from skirmish.campaign.camp import CampChoice, CampPick
from skirmish.campaign.run import Member, Outcome, Run
from skirmish.files.campaigns import Branch, Chapter, Story
from skirmish.model.character import Character


def chapter_of(run: Run, story: Story) -> Chapter:
    assert run.story, "it is a story's run"
    return story.chapter(run.story.chapter)


def opened_at(run: Run, chapter: Chapter) -> Run:
    assert run.story, "it is a story's run"
    bookmark = replace(run.story, chapter=chapter.name, choosing=False)
    return joined_by(replace(run, story=bookmark), chapter.joins)


def joined_by(run: Run, characters: Iterable[Character]) -> Run:
    """Nobody joins twice, though a chapter may come round again."""
    served = {member.id for member in run.members}
    new = [Member(character=each) for each in characters if each.id not in served]
    return run.with_members(*(each.noted(len(run.battles), "Joined the company.") for each in new))


def turned_page(run: Run, story: Story) -> Run:
    """For a run whose last battle has just been settled. Wounds heal, but injuries stay."""
    run = run.with_members(*(member.changed(wounds=0) for member in run.serving))
    return _followed(run, story, _branch(run, story))


def story_choices(run: Run, story: Story) -> Iterator[CampChoice]:
    if run.story and run.story.choosing and not run.end:
        branch = _branch(run, story)
        picks = tuple(
            CampPick(
                way.answer, "", _followed(with_news(run, f"You chose: {way.answer}"), story, way)
            )
            for way in branch.options
        )
        yield CampChoice("story", branch.question, picks)


def _branch(run: Run, story: Story) -> Branch:
    chapter = chapter_of(run, story)
    return chapter.won if run.battles[-1].outcome is Outcome.WON else chapter.lost


def _followed(run: Run, story: Story, branch: Branch) -> Run:
    run = joined_by(with_news(run, branch.text), branch.joins)
    assert run.story, "it is a story's run"
    if branch.options:
        return replace(run, story=replace(run.story, choosing=True))
    if branch.next is None:
        won = run.battles[-1].outcome is Outcome.WON
        ending = story.victory if won else story.defeat
        return replace(with_news(run, ending), end=Outcome.WON if won else Outcome.LOST)
    run = opened_at(run, story.chapter(branch.next))
    if not run.serving:
        return replace(with_news(run, "Nobody is left to go on."), end=Outcome.LOST)
    return run
