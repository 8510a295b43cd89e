"""A chapter's scenario, with the company in it."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.errors import SkirmishError
from skirmish.files.campaigns.story import Chapter, Story
from skirmish.files.scenario import Document, read_document, scenario_from
from skirmish.files.scenario.guests import Guests
from skirmish.files.typed.spelling import fold, match
from skirmish.model.character import Character
from skirmish.model.scenario import HUMAN, STAND_IN, Scenario


def chapter_battle(story: Story, chapter: Chapter, company: Sequence[Character]) -> Scenario:
    """A person has the company's side, and the computer the others. It reads the scenario anew.

    Members keep their ids. One whose name the scenario has taken fights as "Name (side)".
    """
    if not company:
        raise SkirmishError(f"{story.path}: nobody is left in the company. Begin the story again.")
    document = chapter_document(story, chapter, company)
    return company_seated(scenario_from(document), document)


def chapter_document(story: Story, chapter: Chapter, company: Sequence[Character]) -> Document:
    document = with_company(read_document(chapter.scenario), story, company)
    if not chapter.title:
        return document
    untitled = {key: value for key, value in document.data.items() if fold(key) != "title"}
    return replace(document, data=untitled | {"title": chapter.title})


def company_seated(scenario: Scenario, document: Document) -> Scenario:
    """If a company has joined the document, a person has its side and the computer the others."""
    if not document.guests:
        return scenario
    ours = match(document.guests[0].side, [side.name for side in scenario.sides])
    players = [
        HUMAN if side.name == ours else STAND_IN if side.player == HUMAN else side.player
        for side in scenario.sides
    ]
    return scenario.seated(players)


def with_company(document: Document, story: Story, company: Sequence[Character]) -> Document:
    """The rest of the story's cast may be named too, so that one scenario serves every path."""
    here = {member.id for member in company}
    absent = [member for member in story.cast if member.id not in here]
    return replace(document, guests=(Guests(story.side, company, absent, story.known),))
