"""How each event changes the state. No rule is consulted, so old replays never change."""

from bisect import insort
from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model import events as e
from skirmish.model.body import Armour
from skirmish.model.crowd import Crowd
from skirmish.model.figure import Fate, Nerve, Standing, Timed, Turn
from skirmish.model.references import FigureId
from skirmish.model.state import Lying, Mist, State, as_character, joined_by
from skirmish.model.weapons import Gear, Slot

_FRESH_TURN = Turn()
_FIELD_OF_SLOT = {Slot.WEAPON: "held", Slot.SHIELD: "shield"}
_SPENDING = {
    e.Allowance.MOVE: {"moved": True},
    e.Allowance.MANOEUVRE: {"manoeuvred": True},
    e.Allowance.ATTACK: {"attack_spent": True},
}


def apply(state: State, event: e.Event) -> State:
    """The state after an event. Events that only tell, such as rolls, leave it as it is."""
    change = _CHANGES.get(type(event))
    return change(state, event) if change else state


def apply_all(state: State, events: Iterable[e.Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state


def placed(state: State, places: dict[FigureId, Cell]) -> State:
    """The state with these figures standing elsewhere."""
    figures, occupied, crowd = state.figures.copy(), state.occupied.copy(), state.crowd
    for name in places:
        for cell in figures[name].cells:
            del occupied[cell]
    for name, at in places.items():
        figure = figures[name]
        cells = state.board.grid.footprint(at, figure.base)
        figures[name], crowd = replace(figure, cells=cells), crowd.moved(name, figure.cells[0], at)
        for cell in cells:
            occupied[cell] = name
    return replace(state, figures=figures, occupied=occupied, crowd=crowd)


def _figure(state: State, name: FigureId, **changes: Any) -> State:
    figures = state.figures.copy()
    figures[name] = replace(figures[name], **changes)
    return replace(state, figures=figures)


def _turn(state: State, name: FigureId, **changes: Any) -> State:
    figures = state.figures.copy()
    figure = figures[name]
    figures[name] = replace(figure, turn=replace(figure.turn, **changes))
    return replace(state, figures=figures)


def _round_began(state: State, event: e.RoundBegan) -> State:
    figures = {name: replace(figure, turn=_FRESH_TURN) for name, figure in state.figures.items()}
    return replace(state, figures=figures, round=event.round, round_open=True)


def _ranked(state: State, event: e.Ranked) -> State:
    figures = state.figures.copy()
    for name, standing in event.standings.items():
        figures[name] = replace(figures[name], standing=standing)
    waiting = {name: standing.place for name, standing in event.standings.items()}
    order = tuple(sorted(waiting, key=waiting.__getitem__, reverse=True))
    return replace(state, figures=figures, waiting=waiting, order=order)


def _round_ended(state: State, event: e.RoundEnded) -> State:
    figures = state.figures.copy()
    for name, fatigue in event.fatigue.items():
        figures[name] = replace(figures[name], fatigue=fatigue)
    return replace(state, figures=figures, round_open=False, waiting={}, order=())


def _discarded(state: State, event: e.Discarded) -> State:
    before = state.figures[event.figure].standing
    cards = () if event.bared is None else (event.bared, *before.cards[2:])
    standing = replace(before, cards=cards, score=event.score, place=event.place)
    return _with_standing(state, event.figure, standing)


def _with_standing(state: State, name: FigureId, standing: Standing) -> State:
    figures = state.figures.copy()
    figures[name] = replace(figures[name], standing=standing)
    if name not in state.waiting:
        return replace(state, figures=figures)
    waiting, order = state.waiting.copy(), list(state.order)
    waiting[name] = standing.place
    order.remove(name)
    order.reverse()  # `insort` wants the least first
    insort(order, name, key=waiting.__getitem__)
    order.reverse()
    return replace(state, figures=figures, waiting=waiting, order=tuple(order))


def _spent(state: State, event: e.Spent) -> State:
    return _turn(state, event.figure, **_SPENDING[event.allowance])


def _token_spent(state: State, event: e.TokenSpent) -> State:
    before = state.figures[event.figure].standing
    return _figure(state, event.figure, standing=replace(before, tokens=before.tokens - 1))


def _finished(state: State, name: FigureId) -> State:
    if name not in state.waiting:
        return state
    waiting, order = state.waiting.copy(), state.order
    del waiting[name]
    index = order.index(name)
    return replace(state, waiting=waiting, order=order[:index] + order[index + 1 :])


def _removed(state: State, name: FigureId, fate: Fate) -> State:
    occupied = state.occupied.copy()
    for cell in state.figures[name].cells:
        del occupied[cell]
    crowd = state.crowd.without(name, state.figures[name].at)
    return _figure(replace(_finished(state, name), occupied=occupied, crowd=crowd), name, fate=fate)


def _returned(state: State, event: e.Returned) -> State:
    name = event.figure
    cells = state.board.grid.footprint(event.at, state.figures[name].base)
    occupied = state.occupied | dict.fromkeys(cells, name)
    state = _figure(
        replace(state, occupied=occupied),
        name,
        cells=cells,
        fate=None,
        stuck_in=None,
        statuses=(),
        nerve=Nerve.STEADY,
        standing=Standing(),
        turn=_FRESH_TURN,
        **dict.fromkeys(("prone", "tangled", "dazed", "bleeding", "plunged"), False),
    )
    return _recounted(state)


def _recounted(state: State) -> State:
    return replace(state, crowd=Crowd.of(state.figures.values(), state.board))


def _zone_held(state: State, event: e.ZoneHeld) -> State:
    zones = state.holds.get(event.side, {}) | {event.zone: event.rounds}
    return replace(state, holds=state.holds | {event.side: zones})


def _bled(state: State, event: e.Bled) -> State:
    left = event.health_left
    return _figure(state, event.figure, health=left, bleeding=False, bled_out=left == 0)


def _wounded(state: State, event: e.Wounded) -> State:
    figure = state.figures[event.figure]
    lost = min(event.damage, figure.health)
    wounds = (*figure.wounds, (event.part, lost))
    return _figure(state, event.figure, health=figure.health - lost, wounds=wounds)


def _disabled(state: State, event: e.Disabled) -> State:
    parts = dict.fromkeys((*state.figures[event.figure].disabled, event.part))
    return _figure(state, event.figure, disabled=tuple(parts))


def _armour_ruined(state: State, event: e.ArmourRuined) -> State:
    pieces = state.figures[event.figure].worn.items()
    armour = tuple(Armour.NONE if part is event.part else piece for part, piece in pieces)
    return _figure(state, event.figure, armour=armour)


def _emptied(state: State, name: FigureId, slot: Slot) -> State:
    if slot is Slot.SHIELD:
        return _figure(state, name, shield=None)
    return _figure(state, name, held=None, stuck_in=None, close_grip=False)


def _dropped(state: State, event: e.Dropped) -> State:
    figure = state.figures[event.figure]
    if gear := figure.in_slot(event.slot):
        state = replace(state, ground=(*state.ground, Lying(figure.at, gear)))
    return _emptied(state, event.figure, event.slot)


def _damaged(state: State, event: e.Damaged) -> State:
    gear = state.figures[event.figure].in_slot(event.slot)
    damaged = gear and replace(gear, damaged=True)
    return _figure(state, event.figure, **{_FIELD_OF_SLOT[event.slot]: damaged})


def _taken_in_hand(state: State, name: FigureId, gear: Gear, stowed: list[Gear]) -> State:
    if held := state.figures[name].held:
        stowed.append(held)
    return _figure(state, name, held=gear, stowed=tuple(stowed), close_grip=False)


def _readied(state: State, event: e.Readied) -> State:
    stowed = list(state.figures[event.figure].stowed)
    stowed.remove(event.gear)
    return _taken_in_hand(state, event.figure, event.gear, stowed)


def _picked_up(state: State, event: e.PickedUp) -> State:
    ground = list(state.ground)
    ground.remove(event.thing)
    state, gear = replace(state, ground=tuple(ground)), event.thing.gear
    if gear.slot is Slot.SHIELD:
        return _figure(state, event.figure, shield=gear)
    return _taken_in_hand(state, event.figure, gear, list(state.figures[event.figure].stowed))


def _stuck(state: State, event: e.Stuck) -> State:
    if state.figures[event.figure].held is None:  # dropped by a blow that landed at the same time
        return state
    return _figure(state, event.figure, stuck_in=event.victim)


def _lodged(state: State, event: e.Lodged) -> State:
    figure = state.figures[event.figure]
    if figure.held and figure.stuck_in:
        lodged = (*state.figures[figure.stuck_in].lodged, figure.held)
        state = _emptied(_figure(state, figure.stuck_in, lodged=lodged), figure.name, Slot.WEAPON)
    return state


def _taken_out(state: State, victim: FigureId, gear: Gear) -> State:
    lodged = list(state.figures[victim].lodged)
    lodged.remove(gear)
    return _figure(state, victim, lodged=tuple(lodged))


def _wrenched(state: State, event: e.Wrenched) -> State:
    state = _taken_out(state, event.victim, event.gear)
    return _taken_in_hand(state, event.figure, event.gear, list(state.figures[event.figure].stowed))


def _dislodged(state: State, event: e.Dislodged) -> State:
    lying = Lying(state.figures[event.victim].at, event.gear)
    return replace(_taken_out(state, event.victim, event.gear), ground=(*state.ground, lying))


def _spared(state: State, event: e.Spared) -> State:
    return _turn(state, event.figure, spares=(*state.figures[event.figure].turn.spares, event.foe))


def _exerted(state: State, event: e.Exerted) -> State:
    return _turn(_turn(state, event.figure, exerted=True), event.foe, was_attacked=True)


def _attack_lost(state: State, event: e.AttackLost) -> State:
    return _figure(_turn(state, event.figure, attack_spent=True), event.figure, dazed=False)


def _healed(state: State, event: e.Healed) -> State:
    """The latest wounds close first."""
    figure = state.figures[event.figure]
    health = min(figure.character.health, figure.health + event.amount)
    wounds, left = list(figure.wounds), health - figure.health
    while wounds and left > 0:
        part, lost = wounds.pop()
        if (left := left - lost) < 0:
            wounds.append((part, -left))
    return _figure(state, event.figure, health=health, wounds=tuple(wounds))


def _without_status(state: State, name: FigureId, status: str, *new: Timed) -> State:
    others = [timed for timed in state.figures[name].statuses if timed.status.name != status]
    return _figure(state, name, statuses=(*others, *new))


def _status_given(state: State, event: e.StatusGiven) -> State:
    timed = Timed(event.status, state.round + event.rounds - 1, event.by)
    return _without_status(state, event.figure, event.status.name, timed)


def _objectives_changed(state: State, event: e.ObjectivesChanged) -> State:
    changed = replace(state.side(event.side), objectives=event.objectives)
    return replace(state, sides=tuple(changed if s.name == event.side else s for s in state.sides))


def _altered(state: State, event: e.Altered) -> State:
    figure = as_character(state.scenario, state.figures[event.figure], event.character)
    return replace(state, figures=state.figures | {event.figure: figure})


def _side_changed(state: State, event: e.SideChanged) -> State:
    name, team = event.figure, state.side(event.side).team
    state = _figure(_finished(state, name), name, side=event.side, team=team, standing=Standing())
    return _recounted(state)


def _terrain_changed(state: State, event: e.TerrainChanged | e.DoorSwung) -> State:
    return replace(state, board=state.board.with_terrain(event.cells, event.terrain))


def _thrown(state: State, event: e.Thrown) -> State:
    if gear := state.figures[event.figure].held:
        state = replace(state, ground=(*state.ground, Lying(event.cell, gear)))
    return _emptied(state, event.figure, Slot.WEAPON)


def _loaded(state: State, event: e.Loaded) -> State:
    gear = state.figures[event.figure].held
    return _figure(state, event.figure, held=gear and replace(gear, loaded=event.loaded))


def _spell_cast(state: State, event: e.SpellCast) -> State:
    return _figure(state, event.figure, spells_cast=state.figures[event.figure].spells_cast + 1)


def _mist_rose(state: State, event: e.MistRose) -> State:
    return replace(state, mists=(*state.mists, Mist(event.cells, state.round + event.rounds - 1)))


def _mist_cleared(state: State, event: e.MistCleared) -> State:
    return replace(state, mists=tuple(m for m in state.mists if m.last_round > state.round))


def _alarmed(state: State, event: e.Alarmed) -> State:
    return replace(state, alarms=state.alarms | {(event.alarm, event.figure or event.side)})


def _traded(state: State, event: e.Traded) -> State:
    for name, standing in event.standings.items():
        state = _with_standing(state, name, standing)
    return _turn(state, event.figure, traded=True)


def _due_taken(state: State, event: e.DueTaken) -> State:
    fired = state.fired | {due.trigger for due in state.due[:1] if event.fires}
    return replace(state, due=state.due[1:], fired=fired)


def _prize_taken(state: State, event: e.PrizeTaken) -> State:
    lying = {prize: cell for prize, cell in state.prizes.items() if prize != event.prize}
    carried = (*state.figures[event.figure].prizes, event.prize)
    return _figure(replace(state, prizes=lying), event.figure, prizes=carried)


def _without_prize(state: State, name: FigureId, prize: str) -> State:
    carried = tuple(other for other in state.figures[name].prizes if other != prize)
    return _figure(state, name, prizes=carried)


def _prize_dropped(state: State, event: e.PrizeDropped) -> State:
    lying = state.prizes | {event.prize: state.figures[event.figure].at}
    return _without_prize(replace(state, prizes=lying), event.figure, event.prize)


def _prize_fetched(state: State, event: e.PrizeFetched) -> State:
    fetched = state.fetched | {event.prize: event.side}
    return _without_prize(replace(state, fetched=fetched), event.figure, event.prize)


_CHANGES: dict[type[e.Event], Callable[[State, Any], State]] = {
    e.Deployed: lambda state, event: placed(state, event.places),
    e.RoundBegan: _round_began,
    e.Ranked: _ranked,
    e.Declared: lambda state, event: _turn(state, event.figure, intent=event.intent),
    e.Discarded: _discarded,
    e.TokenSpent: _token_spent,
    e.Spent: _spent,
    e.Finished: lambda state, event: _finished(state, event.figure),
    e.Pinned: lambda state, event: _turn(state, event.figure, only_defends=True),
    e.Spared: _spared,
    e.AttackLost: _attack_lost,
    e.Queued: lambda state, event: replace(state, agenda=state.agenda + event.tasks),
    e.TaskTaken: lambda state, event: replace(state, agenda=state.agenda[1:]),
    e.RoundEnded: _round_ended,
    e.ZoneHeld: _zone_held,
    e.Ended: lambda state, event: replace(state, verdict=event.verdict),
    e.Bled: _bled,
    e.Moved: lambda state, event: placed(state, {event.figure: event.path[-1]}),
    e.Escaped: lambda state, event: _removed(state, event.figure, Fate.ESCAPED),
    e.Exerted: _exerted,
    e.StoodUp: lambda state, event: _figure(state, event.figure, prone=False),
    e.Readied: _readied,
    e.GripChanged: lambda state, event: _figure(state, event.figure, close_grip=event.close),
    e.PickedUp: _picked_up,
    e.Unstuck: lambda state, event: _figure(state, event.figure, stuck_in=None),
    e.Untangled: lambda state, event: _figure(state, event.figure, tangled=False),
    e.Dodged: lambda state, event: _turn(state, event.defender, dodged=True, exerted=True),
    e.Wounded: _wounded,
    e.Disabled: _disabled,
    e.Dazed: lambda state, event: _figure(state, event.figure, dazed=True),
    e.Bleeding: lambda state, event: _figure(state, event.figure, bleeding=True),
    e.ArmourRuined: _armour_ruined,
    e.Stuck: _stuck,
    e.Lodged: _lodged,
    e.Wrenched: _wrenched,
    e.Dislodged: _dislodged,
    e.Tangled: lambda state, event: _figure(state, event.figure, tangled=True),
    e.Tripped: lambda state, event: _figure(state, event.figure, prone=True),
    e.Dropped: _dropped,
    e.Damaged: _damaged,
    e.Broken: lambda state, event: _emptied(state, event.figure, event.slot),
    e.Fell: lambda state, event: _removed(state, event.figure, Fate.OUT),
    e.Healed: _healed,
    e.StatusGiven: _status_given,
    e.StatusEnded: lambda state, event: _without_status(state, event.figure, event.status),
    e.Drew: lambda state, event: _with_standing(state, event.figure, event.standing),
    e.Entered: lambda state, event: joined_by(state, [event.placement]),
    e.Left: lambda state, event: _removed(state, event.figure, Fate.LEFT),
    e.Returned: _returned,
    e.Mended: lambda state, event: _figure(state, event.figure, disabled=()),
    e.TerrainChanged: _terrain_changed,
    e.FlagSet: lambda state, event: replace(
        state, flags=state.flags | {event.flag} if event.on else state.flags - {event.flag}
    ),
    e.ObjectivesChanged: _objectives_changed,
    e.Staunched: lambda state, event: _figure(state, event.figure, bleeding=False),
    e.Altered: _altered,
    e.SideChanged: _side_changed,
    e.DoorSwung: _terrain_changed,
    e.Plunged: lambda state, event: _figure(state, event.figure, plunged=True),
    e.Thrown: _thrown,
    e.Loaded: _loaded,
    e.SpellCast: _spell_cast,
    e.MistRose: _mist_rose,
    e.MistCleared: _mist_cleared,
    e.Alarmed: _alarmed,
    e.NerveChanged: lambda state, event: _figure(state, event.figure, nerve=event.nerve),
    e.Fled: lambda state, event: _removed(state, event.figure, Fate.FLED),
    e.Traded: _traded,
    e.SetOff: lambda state, event: replace(state, due=(*state.due, event.due)),
    e.DueTaken: _due_taken,
    e.PrizeTaken: _prize_taken,
    e.PrizeDropped: _prize_dropped,
    e.PrizeFetched: _prize_fetched,
}
