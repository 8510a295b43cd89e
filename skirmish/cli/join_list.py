"""`skirmish join` alone: the remote battles that this player is in, and which of them wait."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from skirmish import words
from skirmish.cli.output import print_json, say
from skirmish.errors import SkirmishError
from skirmish.online.client import JoinedBattle, joined_battles, look_at
from skirmish.online.messages import Phase

_AT_ONCE = 16
_SHOWN = {
    Phase.GATHERING: "Not everyone has joined yet.",
    Phase.PLAYING: "It waits for another side.",
    Phase.OVER: "It is over. Join to fetch its record.",
}


def list_joined(as_json: bool) -> None:
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        battles = list(pool.map(_standing, joined_battles()))
    battles.sort(key=lambda battle: not battle["waits_for_you"])
    if as_json:
        print_json({"battles": battles})
        return
    if not battles:
        say("You are in no remote battle. To take a seat: skirmish join INVITATION")
    for battle in battles:
        standing = battle["fault"] or _SHOWN[battle["phase"]]
        standing = "It waits for you." if battle["waits_for_you"] else standing
        say(f"{battle['title']}, as {words.side(battle['side'])}. {standing}")
        say(f"  skirmish join {battle['invitation']}")


def _standing(joined: JoinedBattle) -> dict[str, Any]:
    known = {"title": joined.title, "side": joined.side, "invitation": joined.invitation}
    try:
        welcome = look_at(joined.invitation)
    except SkirmishError as error:
        return known | {"phase": None, "waits_for_you": False, "fault": str(error)}
    phase = welcome.seating.phase
    return known | {"phase": phase, "waits_for_you": welcome.waits_for_you, "fault": None}
