"""What each event sounds like, whom it is about, how it is marked, and where to look."""

from collections.abc import Sequence
from dataclasses import replace

from skirmish.board import Cell
from skirmish.draw.animation import Beat
from skirmish.draw.magic import Aura
from skirmish.draw.miniatures import weapon_part
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.chances import Stake
from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.references import FigureId
from skirmish.model.state import State

_SOUNDS: dict[type[e.Event], str] = {
    e.RoundBegan: "round",
    e.Aimed: "card",
    e.AimShown: "card",
    e.Landed: "swing",
    e.Missed: "swing",
    e.Blocked: "block",
    e.Wounded: "hit",
    e.Fell: "fall",
    e.Tripped: "fall",
    e.Dropped: "drop",
    e.Broken: "drop",
    e.DoorSwung: "door",
    e.Plunged: "plunge",
    e.Entered: "arrive",
    e.Left: "leave",
    e.Returned: "arrive",
    e.Fled: "flee",
    e.Alarmed: "alarm",
    e.Traded: "trade",
    e.PrizeTaken: "prize",
    e.PrizeDropped: "drop",
    e.PrizeFetched: "deliver",
    e.TerrainChanged: "rumble",
    e.SpellCast: "cast",
    e.Said: "speech",
}
_GAITS = {e.Gait.DODGE: "dodge", e.Gait.FLIGHT: "flee", e.Gait.PLACED: "leave"}
_SHOTS = {"bow": "bow", "crossbow": "crossbow", "sling": "sling"}
_AURAS = {
    Aura.HARM: "zap",
    Aura.FIRE: "fire",
    Aura.HEALING: "heal",
    Aura.WARD: "ward",
    Aura.BOON: "boon",
    Aura.GLITTER: "boon",
    Aura.BANE: "dread",
    Aura.DREAD: "dread",
    Aura.SNARE: "snare",
    Aura.MIST: "mist",
}
_SILENT_ROLLS = (Purpose.INITIATIVE, Purpose.HINDRANCE, Purpose.MISHAP, Purpose.STAUNCH)


def sound_of(beat: Beat) -> str | None:
    match event := beat.event:
        case e.Landed() | e.Missed() if isinstance(shot := beat.opening, e.Loosed):
            part = weapon_part(shot.weapon, beat.state.scenario.weapons)
            return _SHOTS.get(part, "throw") if beat.flight else None
        case e.Missed(why=e.Miss.RESISTED):
            return "fizzle"
        case e.Wounded(source=e.Source.FALL):
            return None
        case e.Wounded() if beat.aura:
            return _AURAS[beat.aura]
        case e.Healed() if isinstance(beat.opening, e.StatusActed):
            return "regrow"
        case e.Loaded(loaded=True):
            return "reload"
        case e.NerveTested(passed=True):
            return "steady"
        case e.NerveChanged(nerve=nerve) if not isinstance(beat.opening, e.SpellCast):
            return None if nerve is Nerve.STEADY else "falter"
        case e.Rolled(purpose=purpose):
            return None if purpose in _SILENT_ROLLS else "dice"
        case e.Moved(gait=gait):
            return _GAITS.get(gait, "step")
    return _SOUNDS.get(type(event)) or (_AURAS.get(beat.aura) if beat.aura else None)


def figure_of(event: e.Event) -> FigureId | None:
    match event:
        case e.Moved() | e.Declared() | e.Said() | e.NerveChanged() | e.Traded():
            return event.figure
        case e.Opening():
            return event.parties[0]
        case e.Landed():
            return event.defender
    return None


def fighters_in(exchange: Sequence[e.Event]) -> tuple[FigureId, FigureId] | None:
    """Who attacks whom in the latest blow or contest of these events."""
    openings = [event.parties for event in exchange if isinstance(event, e.Opening)]
    return openings[-1] if openings else None


def with_blow(marks: Marks, exchange: Sequence[e.Event], state: State) -> Marks:
    """The marks, with those of the latest blow, contest or other act in these events."""
    opening = next((event for event in reversed(exchange) if isinstance(event, e.Opening)), None)
    if opening is None:
        return marks
    actor, other = (state.figures[name] for name in opening.parties)
    stake = Stake.EFFECT if actor.team == other.team else Stake.WOUND
    stakes = {other.name: Stake.CONTEST if isinstance(opening, e.Tried) else stake}
    on_foot = isinstance(opening, e.Struck)
    if isinstance(opening, e.SpellCast) and len(opening.cells) > len(other.cells):
        marks = replace(marks, area=frozenset(opening.cells))
    return replace(marks, blow=opening.parties, on_foot=on_foot, stakes=stakes)


def cells_of(event: e.Event, state: State) -> tuple[Cell, ...]:
    """None for an event that there is no need to watch. `state` is the one after it."""
    match event:
        case e.Opening():
            return tuple(cell for name in event.parties for cell in state.figures[name].cells)
        case e.Entered(placement):
            return state.figures[placement.name].cells
        case e.TerrainChanged(cells=cells) | e.DoorSwung(cells=cells) | e.MistRose(cells=cells):
            return cells
        case e.Moved(path=[*_, at]) | e.Returned(at=at):
            return (at,)
        case e.Declared() | e.NerveChanged() | e.Traded() | e.Fled() | e.Left() | e.Plunged():
            return state.figures[event.figure].cells
        case e.Said(figure=str(name)) | e.PrizeTaken(figure=name) | e.PrizeFetched(figure=name):
            return state.figures[name].cells
    return ()
