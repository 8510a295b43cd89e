"""Whether what a server sends can be shown and played. Each check raises MessageError."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.saves.event_checks import check_seen_events
from skirmish.files.saves.faults import DamageError, require
from skirmish.files.saves.value_checks import check_value
from skirmish.match import Seat, Update
from skirmish.match.orders import March
from skirmish.match.updates import plain
from skirmish.model.apply import apply_all
from skirmish.model.decisions import Decision
from skirmish.model.record import Record
from skirmish.model.state import State, opening_state
from skirmish.online import messages as m
from skirmish.online.invitations import Admits, Link
from skirmish.release import VERSION

MOST_EVENTS = 2_000_000


def require_sound(holds: object, fault: str) -> None:
    if not holds:
        raise m.MessageError(fault)


def checked_welcome(welcome: m.Welcome, link: Link) -> m.Welcome:
    if welcome.release != VERSION:
        raise SkirmishError(
            f"The server at {link.place} runs release {m.one_line(welcome.release)}, and this is "
            f"release {VERSION}. Both ends need the same one."
        )
    sides = [chair.side for chair in welcome.seating.chairs]
    fits = welcome.side is None or welcome.side in sides
    require_sound(fits and len(set(sides)) == len(sides) > 1, "Its sides do not make a battle.")
    if (welcome.side is None) != (link.admits is Admits.WATCH):
        raise SkirmishError("This invitation has been mistyped. Copy the whole of it again.")
    return replace(
        welcome,
        title=m.one_line(welcome.title),
        briefing=m.one_line(welcome.briefing),
        seating=checked_seating(welcome.seating, sides),
    )


def checked_seating(seating: m.Seating, sides: Collection[str]) -> m.Seating:
    require_sound([c.side for c in seating.chairs] == list(sides), "Its sides have changed.")
    return replace(
        seating, chairs=tuple(replace(c, name=m.one_line(c.name)) for c in seating.chairs)
    )


def checked_chat(heard: m.Heard, sides: Collection[str]) -> m.Heard:
    require_sound(heard.side is None or heard.side in sides, "A line of chat is from no side.")
    return replace(heard, name=m.one_line(heard.name), text=m.one_line(heard.text))


def checked_record(save: bytes, sides: Collection[str]) -> Record:
    """As a file is checked. So a seat that names code has gone to a built-in bot."""
    try:
        record = saves.from_bytes(save, "Its battle").record
    except SkirmishError as error:
        raise m.MessageError(str(error)) from error
    require_sound([s.name for s in record.scenario.sides] == list(sides), "Its sides have changed.")
    return record


def receive_checked(seat: Seat, update: Update) -> None:
    """The seat is spoilt if this raises, so it must be one that nothing shows."""
    view = seat.view
    try:
        require(update.start <= view.event_count, "some events are missing")
        require(update.start + len(update.events) <= MOST_EVENTS, "there are too many events")
        state, still_open = view.state, len(view.action)
        if update.start < view.event_count:
            require(update.start >= 0, "some events are missing")
            state = apply_all(opening_state(state.scenario), view.events[: update.start])
            still_open = update.start
        require(0 <= update.under_way <= still_open + len(update.events), "an action has no start")
        check_seen_events(state, update.events)
        seat.receive(update)
        _check_orders(seat)
        _check_decision(seat.view)
    except DamageError as error:
        raise m.MessageError(f"In an update, {error}.") from error


def _check_orders(seat: Seat) -> None:
    state = seat.view.state
    for name, order in seat.orders.items():
        require(name in state.figures and seat.side, "an order is for no figure")
        if isinstance(order, March):
            cells = (order.place, order.start, order.goal)
            require(all(map(state.board.contains, cells)), "a march leaves the board")
        else:
            check_value(state, order)


def _check_decision(view: View) -> None:
    state, decision = view.state, view.decision
    require((decision is None) == bool(state.verdict), "the battle neither ends nor goes on")
    if decision is None:
        return
    require(_is_about_figures(decision, state), "a question is about no figure")
    if decision.side == view.side:
        require(_follows_from_the_rules(view, decision), "a question is not the rules' own")
    else:
        require(not decision.options, "it offers another side's answers")


def _is_about_figures(decision: Decision, state: State) -> bool:
    figure = state.figures.get(decision.figure)
    known = decision.other is None or decision.other in state.figures
    return known and figure is not None and figure.side == decision.side


def _follows_from_the_rules(view: View, decision: Decision) -> bool:
    """The screen and the bots run the rules on a question, and take it that those fit."""
    try:
        return plain(view.imagine(Random(0)).decision) == decision
    except Exception:  # the rules have no one error for a position that they never make
        return False
