"""Bringing a save of an earlier format up to today's, in memory.

To change the format: raise `FORMAT`, add a step here from the one before, and add fixtures of the
new format beside the old ones. Steps work on members as JSON text, never on the model's classes,
so that they go on working when those change.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import msgspec

from skirmish.files.saves.archive import decoded
from skirmish.files.saves.faults import DamageError
from skirmish.files.saves.header import BATTLE, FORMAT, SCENARIO

Members = Mapping[str, bytes]


def _name_bared_cards(members: Members) -> Members:
    """In format 1 a `discarded` event does not say which card it turns up."""
    battle = decoded(members, BATTLE, dict[str, Any])
    hands: dict[str, list[int]] = {}
    try:
        for action in (*battle["actions"], battle["pending"]):
            for event in action["events"]:
                if event["event"] == "ranked":
                    hands |= {name: each["cards"] for name, each in event["standings"].items()}
                elif event["event"] == "discarded":
                    left = hands[event["figure"]] = hands[event["figure"]][1:]
                    event["bared"] = left[0] if left else None
    except (AttributeError, LookupError, TypeError) as error:
        raise DamageError(f"{BATTLE}: an action or an event is incomplete") from error
    return {**members, BATTLE: msgspec.json.encode(battle)}


def _split_figures(members: Members) -> Members:
    """Before format 3, a figure's character had no id, and held its own side and cell."""
    scenario = decoded(members, SCENARIO, dict[str, Any])
    figures, counts = [], Counter[str]()
    try:
        for character in scenario["figures"]:
            side, at = character.pop("side"), character.pop("at")
            counts[side] += 1
            character["id"] = f"{side}-{counts[side]}"
            figures.append({"character": character, "side": side, "at": at})
    except (AttributeError, LookupError, TypeError) as error:
        raise DamageError(f"{SCENARIO}: a figure is incomplete") from error
    return {**members, SCENARIO: msgspec.json.encode(scenario | {"figures": figures})}


def _mark_blows(members: Members) -> Members:
    """Before format 3, no event opened a contest, ended a blow or counted the effects earned."""
    battle = decoded(members, BATTLE, dict[str, Any])
    try:
        for action in (*battle["actions"], battle["pending"]):
            action["events"] = list(_marked(action["events"], action is not battle["pending"]))
    except (AttributeError, LookupError, TypeError) as error:
        raise DamageError(f"{BATTLE}: an action or an event is incomplete") from error
    return {**members, BATTLE: msgspec.json.encode(battle)}


def _marked(events: list[Any], complete: bool) -> Iterator[Any]:
    """A strike or an attack on a weapon ran to the end of its action. Other contests did not."""
    runs_on = False
    for index, event in enumerate(events):
        if event["event"] == "rolled" and event["purpose"] == "contest":
            parties = {key: events[index + 1][key] for key in ("figure", "opponent", "contest")}
            yield {"event": "tried", **parties}
        elif event["event"] == "opposed":
            event["earned"] = min(3, abs(event["margin"]) // 4)
        yield event
        if event["event"] == "contested" and event["contest"] != "attack-weapon":
            yield {"event": "blow-ended"}
        elif event["event"] in ("struck", "contested"):
            runs_on = True
    if runs_on and complete:
        yield {"event": "blow-ended"}


# `STEPS[n]` turns the members of format n into those of format n + 1.
STEPS: dict[int, Callable[[Members], Members]] = {
    1: _name_bared_cards,
    2: lambda members: _mark_blows(_split_figures(members)),
}


def migrated(members: Members, written_as: int) -> Members:
    for number in range(written_as, FORMAT):
        members = STEPS[number](members)
    return members
