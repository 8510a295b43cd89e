"""Story campaigns: files that link scenarios, and carry a company through them."""

from skirmish.files.campaigns.addresses import at_full_strength, is_chapter, read_chapter
from skirmish.files.campaigns.battles import chapter_battle, company_seated
from skirmish.files.campaigns.finding import find_campaign, is_campaign
from skirmish.files.campaigns.reading import load_campaign
from skirmish.files.campaigns.story import Branch, Chapter, Story

__all__ = [
    "Branch",
    "Chapter",
    "Story",
    "at_full_strength",
    "chapter_battle",
    "company_seated",
    "find_campaign",
    "is_campaign",
    "is_chapter",
    "load_campaign",
    "read_chapter",
]
