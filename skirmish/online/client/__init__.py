"""A player's end of remote play. It trusts the server with nothing but the battle's secrets."""

from skirmish.online.client.calls import Hosted, host_battle, look_at
from skirmish.online.client.joined import JoinedBattle, forget, joined_battles
from skirmish.online.client.match import RemoteMatch
from skirmish.online.client.session import LinkState

__all__ = [
    "Hosted",
    "JoinedBattle",
    "LinkState",
    "RemoteMatch",
    "forget",
    "host_battle",
    "joined_battles",
    "look_at",
]
