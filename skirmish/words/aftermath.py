"""What follows from a blow, as clauses for the end of its sentence."""

from typing import NamedTuple

from skirmish.model import events as e
from skirmish.model.body import LEGS, Part
from skirmish.model.state import State
from skirmish.words import names
from skirmish.words.grammar import listed
from skirmish.words.passage import Passage


class Clause(NamedTuple):
    subject: str
    predicate: str


def of_blow(blow: Passage) -> str:
    """With the punctuation that joins it on; empty when nothing follows."""
    by_subject: dict[str, list[str]] = {}
    for subject, predicate in _clauses(blow):
        by_subject.setdefault(subject, []).append(predicate)
    told = [f"{subject} {listed(predicates)}" for subject, predicates in by_subject.items()]
    if len(told) > 1:
        told[-1] = f"and {told[-1]}"
    return f"; {', '.join(told)}" if told else ""


def _clauses(blow: Passage) -> list[Clause]:
    """The lesser troubles of a figure that falls are left out, and a weapon that sticks in it."""
    if fells_outright(blow):
        return []
    fallen = [fell.figure for fell in blow.all(e.Fell)]
    told = [_further(wound) for wound in blow.all(e.Wounded) if wound.source is not e.Source.BLOW]
    for event, before in blow.steps:
        concerns = event.victim if isinstance(event, e.Stuck) else getattr(event, "figure", None)
        if concerns not in fallen and (found := clause(event, before)):
            told.append(found)
    return told + [Clause(name, "falls") for name in fallen]


def fells_outright(blow: Passage) -> bool:
    """Whether the blow needs no impaling or poison to put its victim out."""
    return bool(blow.last(e.Fell)) and any(
        wound.source is e.Source.BLOW and wound.damage >= blow.state.figures[wound.figure].health
        for wound in blow.all(e.Wounded)
    )


def _further(wound: e.Wounded) -> Clause:
    if wound.source is e.Source.IMPALED:
        return Clause("the point", f"sinks in for {wound.damage} more")
    if wound.source is e.Source.POISON:
        return Clause("poison", f"does {wound.damage} more")
    return Clause(f"{wound.damage} damage", "gets through all the same")


def clause(event: e.Event, before: State) -> Clause | None:
    match event:
        case e.Dropped(figure, slot) if thing := names.in_slot(before.figures[figure], slot):
            return Clause(figure, f"drops the {thing}")
        case e.Damaged(figure, slot) if thing := names.in_slot(before.figures[figure], slot):
            return Clause(f"{figure}'s {thing}", "is damaged")
        case e.Broken(figure, slot) if thing := names.in_slot(before.figures[figure], slot):
            return Clause(f"{figure}'s {thing}", "breaks")
        case e.Disabled(_, part) if part in LEGS:
            return Clause("the leg", "gives way")
        case e.Disabled(_, part) if part is not Part.HEAD:
            return Clause("the arm", "is crippled")
        case e.Dazed(figure):
            return Clause(figure, "is dazed")
        case e.Bleeding(figure) if not before.figures[figure].bleeding:
            return Clause(figure, "starts to bleed")
        case e.ArmourRuined():
            return Clause("the armour there", "is ruined")
        case e.Stuck(figure) if held := before.figures[figure].held:
            return Clause(f"the {names.weapon(held.name)}", "sticks fast")
        case e.Tangled(figure):
            return Clause(figure, "is tangled")
        case e.Tripped(figure):
            return Clause(figure, "is knocked flat")
    return None
