"""`skirmish campaign --text`: a campaign between its battles, in a terminal."""

from skirmish.cli.text.campaign.founding import found_company
from skirmish.cli.text.campaign.journey import play_campaign

__all__ = ["found_company", "play_campaign"]
