"""Campaigns in the window: the list of runs, the road, camp, the battle and the book."""

from skirmish.ui.campaign.campaigns import CampaignsScreen
from skirmish.ui.campaign.founding import FoundingScreen
from skirmish.ui.campaign.journey import enter
from skirmish.ui.campaign.opening import open_if_campaign, resume

__all__ = ["CampaignsScreen", "FoundingScreen", "enter", "open_if_campaign", "resume"]
