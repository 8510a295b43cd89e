"""Whether saved events can be shown: their names are known, their numbers sane, and they apply.

No rule is consulted. Whether the rules would have given these events is for `engine.verify`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.board.board import MAX_TERRAINS
from skirmish.files.consequences import terrain_kinds, with_swings
from skirmish.files.saves.faults import DamageError, require, require_between
from skirmish.files.saves.header import BATTLE
from skirmish.files.saves.scenario_checks import MOST_ROUNDS
from skirmish.files.saves.value_checks import check_value
from skirmish.files.typed.spelling import quoted
from skirmish.limits import MAX_FIGURES
from skirmish.model import events as e
from skirmish.model.apply import apply
from skirmish.model.body import Zone
from skirmish.model.cards import DECK_SIZE, HIDDEN
from skirmish.model.character import Character, Placement
from skirmish.model.decisions import Kind
from skirmish.model.dice import D6, Dice
from skirmish.model.effects import Alter
from skirmish.model.figure import Standing
from skirmish.model.options import Decline, UnknownAct
from skirmish.model.record import Record
from skirmish.model.references import FigureId
from skirmish.model.state import Alarm, Ending, State, Verdict, opening_state

_MOST_DRAWN = 2**63
_MOST_IN_A_HAND = 8
_SHORTEST_PLACE = 2  # in the order of play: a score, and what breaks a tie


def check_events(record: Record) -> None:
    """Raises DamageError, naming the action."""
    state = opening_state(record.scenario)
    for number, action in enumerate((*record.actions, record.pending), 1):
        try:
            require_between(action.drawn, 0, _MOST_DRAWN, "the count of rolls")
            require(not (state.verdict and action.events), "it comes after the battle's end")
            require(record.scenario.stock or not action.typed, "it has typed dice, but no referee")
            for event in action.events:
                check_value(state, event)
                _require_possible(state, event)
                state = apply(state, event)
        except DamageError as error:
            raise DamageError(f"{BATTLE}, action {number}: {error}") from error
    ends = any(isinstance(event, e.Ended) for event in record.pending.events)
    require(not ends or record.scenario.stock, f"{BATTLE}: the battle ends in an unfinished action")
    within = all(0 <= index <= len(record.actions) for index in record.reseeds)
    require(within, f"{BATTLE}: new dice start at an action that is not there")


def check_seen_events(state: State, events: Sequence[e.Event]) -> None:
    """As `check_events`, from any state, for events in which a side's secrets may be blank."""
    require(not (state.verdict and events), "an event comes after the battle's end")
    for event in events:
        check_value(state, event)
        _require_possible(state, _filled_in(event))
        state = apply(state, event)


def _filled_in(event: e.Event) -> e.Event:
    """With something harmless for each secret that a view leaves out."""
    match event:
        case e.Ranked() | e.Traded():
            hands = {name: _whole_hand(standing) for name, standing in event.standings.items()}
            return replace(event, standings=hands)
        case e.Drew():
            return replace(event, standing=_whole_hand(event.standing))
        case e.Aimed(zone=None, face_down=True):
            return replace(event, zone=Zone.LOW)
        case e.Answered(option=None, secret=True):
            return replace(event, option=Decline())
    return event


def _whole_hand(standing: Standing) -> Standing:
    lower = (0 if card == HIDDEN else card for card in standing.cards[1:])
    return replace(standing, cards=(*standing.cards[:1], *lower))


def _require_possible(state: State, event: e.Event) -> None:
    is_possible = _POSSIBLE.get(type(event))
    if is_possible and not is_possible(state, event):
        raise DamageError(f"its {quoted(event.__struct_config__.tag)} event is impossible there")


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


def _can_return(state: State, event: e.Returned) -> bool:
    figure, board = state.figures[event.figure], state.board
    is_free = state.occupied.keys().isdisjoint(board.grid.footprint(event.at, figure.base))
    return bool(figure.fate) and is_free and board.cost(event.at, figure.base) is not None


def _can_be_answered(state: State, event: e.Answered) -> bool:
    return event.kind is Kind.ACT if isinstance(event.option, UnknownAct) else bool(event.option)


def _can_be_rolled(dice: Dice, faces: tuple[int, ...]) -> bool:
    return dice.count == len(faces) and all(1 <= face <= dice.sides for face in faces)


def _can_stand(state: State, name: FigureId, standing: Standing, most_cards: int) -> bool:
    return (
        _on_board(state, name)
        and len(standing.place) >= _SHORTEST_PLACE
        and 0 <= standing.tokens <= _MOST_IN_A_HAND
        and len(standing.cards) <= most_cards
        and all(0 <= card < DECK_SIZE for card in standing.cards)
    )


def _best_skill(character: Character) -> int:
    return max([character.skill, *(each.skill for each in character.skills)])


def _can_be_ranked(state: State, event: e.Ranked) -> bool:
    return all(
        _can_stand(state, name, standing, _best_skill(state.figures[name].character))
        for name, standing in event.standings.items()
    )


def _can_be_drawn(state: State, event: e.Drew) -> bool:
    held = state.figures[event.figure].standing.cards
    return _can_stand(state, event.figure, event.standing, len(held) + 1)


def _can_enter(state: State, placed: Placement) -> bool:
    ids = {figure.character.id for figure in state.figures.values()}
    cells = state.board.grid.footprint(placed.at, placed.base)
    return (
        len(state.figures) < MAX_FIGURES
        and placed.name not in ("", *state.figures)
        and placed.character.id not in ("", *ids)
        and state.board.cost(placed.at, placed.base) is not None
        and state.occupied.keys().isdisjoint(cells)
    )


def _can_change(state: State, event: e.TerrainChanged | e.DoorSwung) -> bool:
    """The board must keep room for all that the scenario may yet make of it."""
    walls_in = event.terrain.cost is None and not state.occupied.keys().isdisjoint(event.cells)
    held = state.board.terrains
    to_come = with_swings([*held, event.terrain]) | state.scenario.calls[terrain_kinds,]
    kinds = len(held) + len(to_come.difference(held))
    return bool(event.cells) and not walls_in and kinds <= MAX_TERRAINS


def _can_swing(state: State, event: e.DoorSwung) -> bool:
    doors = {state.board.terrain(cell) for cell in event.cells}
    return all(d.door and d.swung() == event.terrain for d in doors) and _can_change(state, event)


def _can_be_loosed(state: State, event: e.Loosed) -> bool:
    held = state.figures[event.attacker].held
    in_hand = held is not None and held.name == event.weapon
    shoots = in_hand and state.scenario.weapons[event.weapon].range > 0
    return shoots and all(_on_board(state, name) for name in event.parties)


def _can_be_cast(state: State, event: e.SpellCast) -> bool:
    known = event.spell in state.figures[event.figure].character.spells
    return known and all(_on_board(state, name) for name in event.parties)


def _can_be_traded(state: State, event: e.Traded) -> bool:
    return event.standings.keys() == {event.figure, event.friend} and all(
        _can_stand(state, name, standing, len(state.figures[name].standing.cards))
        for name, standing in event.standings.items()
    )


def _can_be_altered(state: State, event: e.Altered) -> bool:
    """Only in what an effect can alter: the figure's base, health and gear follow from the rest."""
    before = state.figures[event.figure].character
    kept = {field: getattr(before, field) for field in Alter.__struct_fields__}
    return replace(event.character, **kept) == before


def _can_be_raised(state: State, event: e.Alarmed) -> bool:
    return (event.figure is None) == (event.alarm is Alarm.HALF_STRENGTH) and (
        event.foe is not None or event.alarm is not Alarm.FEAR
    )


def _can_be_taken(state: State, event: e.PrizeTaken) -> bool:
    return _on_board(state, event.figure) and event.prize in state.prizes


def _is_carried(state: State, event: e.PrizeDropped | e.PrizeFetched) -> bool:
    return event.prize in state.figures[event.figure].prizes


def _can_be_discarded(state: State, event: e.Discarded) -> bool:
    hand = state.figures[event.figure].standing.cards
    below = hand[1] if len(hand) > 1 else None
    fits = event.bared in (range(DECK_SIZE) if below == HIDDEN else (below,))
    return fits and 0 <= event.card < DECK_SIZE and len(event.place) >= _SHORTEST_PLACE


def _can_be_read(state: State, event: e.TableRead) -> bool:
    return state.scenario.rules.table.limit(event.column) == event.column


def _is_whole(result: Verdict) -> bool:
    won_by_objective = result.ending is Ending.OBJECTIVE and result.winner is not None
    return result.objective is not None or not won_by_objective


_POSSIBLE: dict[type[e.Event], Callable[[State, Any], object]] = {
    e.TaskTaken: lambda state, event: bool(state.agenda),
    e.Ruled: lambda state, event: state.scenario.stock,
    e.Answered: _can_be_answered,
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
    e.Left: lambda state, event: _on_board(state, event.figure),
    e.Returned: _can_return,
    e.Dislodged: lambda state, event: event.gear in state.figures[event.victim].lodged,
    e.Wrenched: lambda state, event: event.gear in state.figures[event.victim].lodged,
    e.Healed: lambda state, event: event.amount >= 0 and _on_board(state, event.figure),
    e.Drew: _can_be_drawn,
    e.Entered: lambda state, event: _can_enter(state, event.placement),
    e.TerrainChanged: _can_change,
    e.DoorSwung: _can_swing,
    e.StatusGiven: lambda state, event: 1 <= event.rounds <= MOST_ROUNDS,
    e.Altered: _can_be_altered,
    e.SideChanged: lambda state, event: _on_board(state, event.figure),
    e.Loosed: _can_be_loosed,
    e.Thrown: lambda state, event: state.figures[event.figure].held,
    e.Loaded: lambda state, event: state.figures[event.figure].held,
    e.SpellCast: _can_be_cast,
    e.MistRose: lambda state, event: event.cells and 1 <= event.rounds <= MOST_ROUNDS,
    e.Alarmed: _can_be_raised,
    e.Fled: lambda state, event: _on_board(state, event.figure),
    e.Plunged: lambda state, event: _on_board(state, event.figure),
    e.Traded: _can_be_traded,
    e.SetOff: lambda state, event: 0 <= event.due.trigger < len(state.scenario.triggers),
    e.DueTaken: lambda state, event: state.due,
    e.PrizeTaken: _can_be_taken,
    e.PrizeDropped: _is_carried,
    e.PrizeFetched: _is_carried,
}
