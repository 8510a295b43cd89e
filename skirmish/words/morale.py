"""Tests of morale in the log: one entry for all of a side's figures that test together."""

from collections.abc import Iterator

from skirmish.model import events as e
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.state import Alarm
from skirmish.words import names
from skirmish.words.entry import Entry, Topic, Weight
from skirmish.words.grammar import all_of
from skirmish.words.numbers import d20_total, modifiers
from skirmish.words.passage import Passage

NERVES = {
    Nerve.STEADY: "rallies",
    Nerve.SHAKEN: "is shaken",
    Nerve.FLEEING: "turns to flee",
}
_ALARMS = {
    Alarm.LEADER_FELL: "The loss of {figure} tests the nerve of {side}",
    Alarm.HALF_STRENGTH: "Heavy losses test the nerve of {side}",
    Alarm.FEAR: "{foe} looms over {figure}",
}


def tell(tests: Passage) -> Iterator[Entry]:
    """An alarm and its tests, or the tests of the shaken as a round ends."""
    figures, alarm = tests.state.figures, tests.last(e.Alarmed)
    by_side: dict[str, list[str]] = {}
    for test in tests.all(e.NerveTested):
        by_side.setdefault(figures[test.figure].side, []).append(test.figure)
    for tested in by_side.values():
        changes = {x.figure: x.nerve for x in tests.all(e.NerveChanged) if x.figure in tested}
        if alarm or changes:
            text = _alarmed(alarm, changes, tested) if alarm else _outcomes(changes)
            lost = any(nerve is not Nerve.STEADY for nerve in changes.values())
            weight = Weight.TELLING if lost else Weight.NOTABLE
            who = tuple(dict.fromkeys([*changes, *tested]))
            yield Entry(f"{text}.", who, Topic.GOAL, weight, tuple(_sums(tests, tested)))


def _alarmed(alarm: e.Alarmed, changes: dict[str, Nerve], tested: list[str]) -> str:
    cause = _ALARMS[alarm.alarm].format(
        figure=alarm.figure, foe=alarm.foe, side=names.side(alarm.side)
    )
    if alarm.alarm is Alarm.FEAR:
        return f"{cause}, who {NERVES[changes[tested[0]]] if changes else 'stands firm'}"
    firm = [name for name in tested if name not in changes]
    outcomes = [_outcomes(changes), all_of(firm, ["stands firm"]) if firm else ""]
    return f"{cause}: {'; '.join(filter(None, outcomes))}"


def _outcomes(changes: dict[str, Nerve]) -> str:
    alike = {deed: [x for x in changes if changes[x] is nerve] for nerve, deed in NERVES.items()}
    return "; ".join(all_of(who, [deed]) for deed, who in alike.items() if who)


def _sums(tests: Passage, tested: list[str]) -> Iterator[str]:
    faces = {x.figure: x.outcome for x in tests.all(e.Rolled) if x.purpose is Purpose.MORALE}
    for test in tests.all(e.NerveTested):
        if test.figure in tested:
            shown = f"{test.figure}: no roll ({modifiers(test.modifiers)})"
            if test.figure in faces:
                shown = d20_total(test.figure, faces[test.figure], test.modifiers)
            yield f"{shown}, needs {test.needs}: {'passes' if test.passed else 'fails'}"
