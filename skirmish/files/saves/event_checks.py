"""Whether saved events can be shown: their names are known, their numbers sane, and they apply.

No rule is consulted. Whether the rules would have given these events is for `engine.verify`.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from skirmish.board import Cell
from skirmish.files.saves.faults import DamageError, require, require_between
from skirmish.files.saves.header import BATTLE
from skirmish.files.saves.scenario_checks import MOST_ROUNDS, check_objective
from skirmish.files.typed.spelling import quoted
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.cards import DECK_SIZE
from skirmish.model.dice import D6, Dice, Reading
from skirmish.model.record import Record
from skirmish.model.references import FigureId
from skirmish.model.scenario import Objective, Scenario
from skirmish.model.state import Ending, State, Verdict, opening_state

_LARGEST_NUMBER = 1_000_000
_MOST_DRAWN = 2**63
_MOST_IN_A_HAND = 8
_SHORTEST_PLACE = 2  # in the order of play: a score, and what breaks a tie

# What a field's text names, by the field's name. It is the same in every event and option.
_FIGURE_FIELDS = "figure attacker defender foe opponent other by target victim surprised"
_NAME_MAPS = ("places", "standings", "fatigue")
_CELL_FIELDS = ("cell", "path", "places")


def check_events(record: Record) -> None:
    """Raises DamageError, naming the action."""
    state, names = opening_state(record.scenario), _Names(record.scenario)
    for number, action in enumerate((*record.actions, record.pending), 1):
        try:
            require_between(action.drawn, 0, _MOST_DRAWN, "the count of rolls")
            require(not (state.verdict and action.events), "it comes after the battle's end")
            for event in action.events:
                names.check(event)
                state = _applied(state, event)
        except DamageError as error:
            raise DamageError(f"{BATTLE}, action {number}: {error}") from error
    ends = any(isinstance(event, e.Ended) for event in record.pending.events)
    require(not ends, f"{BATTLE}: the battle ends in an unfinished action")
    within = all(0 <= index <= len(record.actions) for index in record.reseeds)
    require(within, f"{BATTLE}: new dice start at an action that is not there")


class _Names:
    """Walks through a value, and holds each name, cell and number in it against the scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        figures = {placed.name for placed in scenario.figures}
        self._known = dict.fromkeys((*_FIGURE_FIELDS.split(), *_NAME_MAPS), figures) | {
            "side": {side.name for side in scenario.sides},
            "winner": set(scenario.teams),
            "zone": set(scenario.zones),
            "weapon": set(scenario.weapons),
            "using": {*scenario.weapons, "shield"},
        }

    def check(self, value: Any, field: str = "") -> None:
        kind = type(value)  # exact, since an enum is a str too, and the decoder has checked those
        if kind is str:
            if field in self._known and value not in self._known[field]:
                raise DamageError(f"`{field}` is {quoted(value)}, which is not in the scenario")
        elif kind is int:
            if abs(value) > _LARGEST_NUMBER:
                raise DamageError(f"`{field}` is impossibly large")
        elif kind is tuple and field in _CELL_FIELDS and value and type(value[0]) is int:
            require(self._scenario.board.contains(value), "a cell is off the board")
        elif kind is tuple or kind is dict:
            for item in (*value, *value.values()) if kind is dict else value:
                self.check(item, field)
        elif kind is Objective:
            check_objective(self._scenario, value)
        elif isinstance(value, Struct):
            for name in value.__struct_fields__:
                self.check(getattr(value, name), name)


def _applied(state: State, event: e.Event) -> State:
    is_possible = _POSSIBLE.get(type(event))
    if is_possible and not is_possible(state, event):
        raise DamageError(f"its {quoted(event.__struct_config__.tag)} event is impossible there")
    return apply(state, event)


def _on_board(state: State, name: FigureId) -> bool:
    return state.figures[name].fate is None


def _have_room(state: State, places: dict[FigureId, Cell]) -> bool:
    board, taken = state.board, set[Cell]()
    for name, at in places.items():
        base = state.figures[name].base
        if not _on_board(state, name) or board.cost(at, base) is None:
            return False
        for cell in board.grid.footprint(at, base):
            if cell in taken or state.occupied.get(cell, name) not in places:
                return False
            taken.add(cell)
    return True


def _can_be_rolled(dice: Dice, faces: tuple[int, ...]) -> bool:
    if dice.reading is Reading.MARGIN and dice.count != 2:
        return False
    sane = 1 <= dice.count == len(faces) <= 10 and dice.sides in (4, 6, 8, 10, 12, 20)
    return sane and all(1 <= face <= dice.sides for face in faces)


def _can_be_ranked(state: State, event: e.Ranked) -> bool:
    return all(
        _on_board(state, name)
        and len(standing.place) >= _SHORTEST_PLACE
        and 0 <= standing.tokens <= _MOST_IN_A_HAND
        and len(standing.cards) <= state.figures[name].character.skill
        and all(0 <= card < DECK_SIZE for card in standing.cards)
        for name, standing in event.standings.items()
    )


def _can_be_discarded(state: State, event: e.Discarded) -> bool:
    hand = state.figures[event.figure].standing.cards
    fits = event.bared == (hand[1] if len(hand) > 1 else None)
    return fits and 0 <= event.card < DECK_SIZE and len(event.place) >= _SHORTEST_PLACE


def _can_be_read(state: State, event: e.TableRead) -> bool:
    return state.scenario.rules.table.limit(event.column) == event.column


def _is_whole(result: Verdict) -> bool:
    won_by_objective = result.ending is Ending.OBJECTIVE and result.winner is not None
    return result.objective is not None or not won_by_objective


_POSSIBLE: dict[type[e.Event], Callable[[State, Any], object]] = {
    e.TaskTaken: lambda state, event: bool(state.agenda),
    e.Answered: lambda state, event: event.option is not None,
    e.Rolled: lambda state, event: _can_be_rolled(event.dice, event.faces),
    e.Deployed: lambda state, event: _have_room(state, event.places),
    e.RoundBegan: lambda state, event: event.round == state.round + 1 <= MOST_ROUNDS,
    e.Ranked: _can_be_ranked,
    e.Discarded: _can_be_discarded,
    e.RoundEnded: lambda state, event: min(event.fatigue.values(), default=0) >= 0,
    e.ZoneHeld: lambda state, event: event.rounds >= 0,
    e.Ended: lambda state, event: _is_whole(event.verdict),
    e.Bled: lambda state, event: 0 <= event.health_left <= state.figures[event.figure].health,
    e.Moved: lambda state, event: event.path and _have_room(state, {event.figure: event.path[-1]}),
    e.Escaped: lambda state, event: _on_board(state, event.figure),
    e.Readied: lambda state, event: event.gear in state.figures[event.figure].stowed,
    e.PickedUp: lambda state, event: event.thing in state.ground,
    e.Aimed: lambda state, event: event.zone is not None,
    e.Nudged: lambda state, event: 1 <= event.face <= D6.sides and 1 <= event.to <= D6.sides,
    e.TableRead: _can_be_read,
    e.Wounded: lambda state, event: event.damage >= 0,
    e.Fell: lambda state, event: _on_board(state, event.figure),
}
