"""A bot's answer, worked out in another process from only what its side has seen."""

from functools import lru_cache
from typing import NamedTuple, cast

import msgspec
from msgspec.structs import replace

from skirmish.bots.driver import bot_for_seat
from skirmish.match import Seat, Update
from skirmish.match.orders import FigureOrders
from skirmish.match.orders.adjutant import answer_under
from skirmish.match.seat import Host
from skirmish.model.scenario import HUMAN, STAND_IN, Scenario
from skirmish.online.server.crews import Crew, Crews

_SEATS_KEPT = 64
_RECENT_EVENTS = 100  # as many as a worker that has followed the battle is likely to lack


class Thought(NamedTuple):
    """Who is to answer. If that is a person, the figure's order answers for them."""

    history: tuple[int, int]  # the bots' seed and `Docket.rewritten`: with both, events only grow
    number: int
    side: str
    seat: int  # the side's place among the others
    player: str
    orders: FigureOrders


_seats: dict[tuple[tuple[int, int], str], Seat] = {}  # the longest unused first


async def thought_out(crews: Crews, thought: Thought, seen: Update, scenario: Scenario) -> int:
    """The answer's place among the decision's options. `seen` has every event."""
    crew = Crew.HARD_BOTS if thought.player == "hard" else Crew.QUICK_BOTS
    cut = max(0, len(seen.events) - _RECENT_EVENTS)
    recent = replace(seen, start=cut, events=seen.events[cut:])
    place = await crews.run(crew, _think, thought, recent.to_json(), None)
    if place is None:
        place = await crews.run(
            crew, _think, thought, seen.to_json(), msgspec.json.encode(scenario)
        )
    assert place is not None
    return place


def _think(thought: Thought, update: bytes, scenario: bytes | None) -> int | None:
    """None if this worker has not followed the battle, and needs the scenario and every event."""
    news, key = Update.from_json(update), (thought.history, thought.side)
    seat = _seats.pop(key, None)
    if scenario is not None:
        seat = Seat(cast(Host, None), _decoded(scenario), thought.side)
    if seat is None or not 0 <= (known := seat.view.event_count - news.start) <= len(news.events):
        return None
    seat.receive(replace(news, start=seat.view.event_count, events=news.events[known:]))
    _seats[key] = seat
    for old in list(_seats)[:-_SEATS_KEPT]:
        del _seats[old]
    view, decision = seat.view, news.decision
    assert decision, "nobody thinks about a battle that is over"
    seed = thought.history[0]
    if thought.player == HUMAN:
        option = answer_under(
            view, decision, thought.orders, bot_for_seat(STAND_IN, seed, thought.seat)
        )
    else:
        option = bot_for_seat(thought.player, seed, thought.seat).choose(view, decision)
    return decision.options.index(option)


@lru_cache(maxsize=16)
def _decoded(scenario: bytes) -> Scenario:
    """Battles on one scenario share it, and so all that the bots have worked out about it."""
    return msgspec.json.decode(scenario, type=Scenario)
