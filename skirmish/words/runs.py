"""Like events in a row, outside any blow, which make one entry: tests, arrivals and effects."""

from collections.abc import Iterable

from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.state import State
from skirmish.words import aftermath, goals, morale, names, workings
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.grammar import all_of, listed
from skirmish.words.passage import Passage

_MOST_NAMED = 4
_MORALE = ("morale", "")
_TURNING_POINTS = (
    e.Entered,
    e.SideChanged,
    e.ObjectivesChanged,
    e.TerrainChanged,
    e.Left,
    e.Returned,
)


def kind(event: e.Event, before: State) -> tuple[str, str] | None:
    """What the events of one run have in common. None for an event that begins no run."""
    match event:
        case e.Alarmed() | e.NerveTested() | e.Rolled(purpose=Purpose.MORALE):
            return _MORALE
        case e.Entered(placement):
            return "arrival", placement.side
    clause = aftermath.of_effect(event, before)
    if clause is None:
        return None
    return "effect", clause.predicate if hasattr(event, "figure") else " ".join(clause)


def goes_on(run: Passage, event: e.Event, before: State) -> bool:
    first = kind(*run.steps[0])
    if isinstance(event, e.SetOff) or (first == _MORALE and isinstance(event, e.NerveChanged)):
        return True
    return not isinstance(event, e.Alarmed) and kind(event, before) == first


def tell(run: Passage, lead_up: Passage) -> Iterable[Entry]:
    first, before = run.steps[0]
    if kind(first, before) == _MORALE:
        return morale.tell(run)
    if arrivals := run.all(e.Entered):
        return [_arrival(arrivals, before)]
    clause = aftermath.of_effect(first, before)
    assert clause, "any other run is of effects"
    who = tuple(dict.fromkeys(name for x, _ in run.steps if (name := getattr(x, "figure", None))))
    text = f"{all_of(who, [clause.predicate])}." if who else aftermath.effect(first, before)
    dice = [workings.effect_die(x) for x in lead_up.all(e.Rolled) if x.purpose is Purpose.EFFECT]
    details = (*dice, *workings.of_blow(run))
    if isinstance(first, _TURNING_POINTS):
        side = first.side if isinstance(first, e.ObjectivesChanged) else None
        return [Entry(text, who, Topic.GOAL, Weight.TELLING, details, side=side)]
    return [Entry(text, who, Topic.MOVE, Weight.NOTABLE, details)]


def _arrival(arrivals: list[e.Entered], before: State) -> Entry:
    placed = [arrival.placement for arrival in arrivals]
    who = tuple(each.name for each in placed)
    named = listed(who) if len(who) <= _MOST_NAMED else f"{who[0]} and {len(who) - 1} more"
    zone = goals.zone_around(before, [each.at for each in placed])
    verb = "arrive" if who[1:] else "arrives"
    text = f"{named} {verb}{f' at {zone}' * bool(zone)} to join {names.side(placed[0].side)}."
    details = tuple(f"{each.name} at {names.cell(each.at)}" for each in placed)
    return Entry(text, who, Topic.GOAL, Weight.TELLING, details)
