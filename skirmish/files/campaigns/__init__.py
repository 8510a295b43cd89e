"""Story campaigns: files that link scenarios, and carry a company through them."""

from skirmish.files.campaigns.battles import chapter_battle
from skirmish.files.campaigns.finding import find_campaign, is_campaign
from skirmish.files.campaigns.reading import load_campaign
from skirmish.files.campaigns.story import Branch, Chapter, Story

__all__ = [
    "Branch",
    "Chapter",
    "Story",
    "chapter_battle",
    "find_campaign",
    "is_campaign",
    "load_campaign",
]
