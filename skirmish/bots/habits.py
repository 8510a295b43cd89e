"""Following the habit that a scenario has given a figure."""

from random import Random

from skirmish.engine.tells import is_a_guess, reveals
from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.body import LEGS, Part, Zone
from skirmish.model.decisions import Decision, Kind
from skirmish.model.habits import Habit
from skirmish.model.references import FigureId
from skirmish.rules.systems import melee_of

_STRENGTH = 0.8  # how often a habit settles a choice that it bears on

_AIMS = {Habit.AIMS_LOW: Zone.LOW, Habit.AIMS_BODY: Zone.BODY, Habit.AIMS_HIGH: Zone.HIGH}
_GUARDS = {Habit.GUARDS_LOW: Zone.LOW, Habit.GUARDS_BODY: Zone.BODY, Habit.GUARDS_HIGH: Zone.HIGH}
_NEXT = {Zone.LOW: Zone.BODY, Zone.BODY: Zone.HIGH, Zone.HIGH: Zone.LOW}
_BLOCKS = {zone: o.Defend(defence) for defence, zone in o.GUARDED_ZONE.items()}
# What a zone comes to where shots are called.
_PARTS = {Zone.LOW: LEGS, Zone.BODY: (Part.TORSO,), Zone.HIGH: (Part.HEAD,)}
_STANCES = {Zone.LOW: o.Defence.DODGE, Zone.BODY: o.Defence.BLOCK, Zone.HIGH: o.Defence.PARRY}
_ZONE_OF_PART = {part: zone for zone, parts in _PARTS.items() for part in parts}


def by_habit(
    view: View, decision: Decision, habit: Habit, chosen: o.Option, rng: Random
) -> o.Option:
    """The answer `chosen`, or what the habit puts in its place."""
    answers = _habitual(view, decision, habit, chosen)
    return rng.choice(answers) if answers and rng.random() < _STRENGTH else chosen


def _habitual(view: View, decision: Decision, habit: Habit, chosen: o.Option) -> list[o.Option]:
    """With cards a habit bears only on guesses, and never replaces a dodge or a counter."""
    called = melee_of(view.state.scenario.rules).calls_shots
    guesses_a_zone = isinstance(chosen, o.Aim) or chosen in _BLOCKS.values()
    if not (called or (guesses_a_zone and is_a_guess(view, decision))):
        return []
    wanted: list[o.Option] = []
    if decision.kind is Kind.AIM and (zone := _aim(view, decision.figure, habit)):
        wanted = [o.Aim(zone), *map(o.Call, _PARTS[zone])]
    elif decision.kind is Kind.DEFENCE and (zone := _guard(view, decision.figure, habit)):
        wanted = [o.Defend(_STANCES[zone]) if called else _BLOCKS[zone]]
    return [option for option in wanted if option in decision.options]


def _aim(view: View, name: FigureId, habit: Habit) -> Zone | None:
    if habit is not Habit.AIMS_IN_TURN:
        return _AIMS.get(habit)
    events = view.events
    zones = [shown.aim.zone for shown in reveals(events) if shown.attacker == name]
    calls = [x.part for x in events if isinstance(x, e.Called) and x.attacker == name]
    zones += [_ZONE_OF_PART.get(part, Zone.HIGH) for part in calls]
    return _NEXT[zones[-1]] if zones else Zone.LOW


def _guard(view: View, name: FigureId, habit: Habit) -> Zone | None:
    if habit is not Habit.GUARDS_LAST_AIM:
        return _GUARDS.get(habit)
    zones = [shown.aim.zone for shown in reveals(view.events) if shown.defender == name]
    return zones[-1] if zones else None
