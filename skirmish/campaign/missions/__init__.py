"""Missions: what a generated battle is fought for, written in `assets/data/missions.toml`."""

from skirmish.campaign.missions.battles import mission_battle, mission_data
from skirmish.campaign.missions.forces import Force
from skirmish.campaign.missions.ground import Battleground
from skirmish.campaign.missions.kinds import FINALE, MISSIONS, Mission

__all__ = [
    "FINALE",
    "MISSIONS",
    "Battleground",
    "Force",
    "Mission",
    "mission_battle",
    "mission_data",
]
