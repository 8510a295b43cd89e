"""What follows from a blow, as clauses for the end of its sentence."""

from typing import NamedTuple

from skirmish.model import events as e
from skirmish.model.body import LEGS, Part
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.words import goals, names
from skirmish.words.grammar import capital, either, listed
from skirmish.words.passage import Passage

_FURTHER = (e.Source.THROUGH_BLOCK, e.Source.BARE_HANDED, e.Source.IMPALED, e.Source.POISON)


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
    told = [_further(wound) for wound in blow.all(e.Wounded) if wound.source in _FURTHER]
    for event, before in blow.steps:
        concerns = event.victim if isinstance(event, e.Stuck) else getattr(event, "figure", None)
        if isinstance(event, e.Discarded):
            told.append(Clause(event.figure, f"loses the {names.card(event.card)}"))
        elif concerns not in fallen and (found := clause(event, before)):
            told.append(found)
    return told + [Clause(name, "falls") for name in fallen]


def fells_outright(blow: Passage) -> bool:
    """Whether the blow needs no impaling or poison to put its victim out."""
    return bool(blow.last(e.Fell)) and any(
        wound.source is e.Source.BLOW and wound.damage >= blow.state.figures[wound.figure].health
        for wound in blow.all(e.Wounded)
    )


def _further(wound: e.Wounded) -> Clause:
    if wound.source is e.Source.BARE_HANDED:
        return Clause("the arm", f"takes {wound.damage} damage")
    if wound.source is e.Source.IMPALED:
        return Clause("the point", f"sinks in for {wound.damage} more")
    if wound.source is e.Source.POISON:
        return Clause("poison", f"does {wound.damage} more")
    return Clause(f"{wound.damage} damage", "gets through all the same")


def clause(event: e.Event, before: State) -> Clause | None:
    match event:
        case e.Dropped(figure, slot) if thing := names.in_slot(before.figures[figure], slot):
            return Clause(figure, f"drops the {thing}")
        case e.Lodged(figure) if thing := names.in_slot(before.figures[figure], Slot.WEAPON):
            return Clause(figure, f"loses hold of the stuck {thing}")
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
    return of_effect(event)


def of_effect(event: e.Event) -> Clause | None:
    """For what only an effect does, which may happen within a blow or outside one."""
    match event:
        case e.Wounded(figure, damage=damage, source=e.Source.EFFECT):
            return Clause(figure, f"takes {damage} damage")
        case e.Healed(figure, amount):
            return Clause(figure, f"regains {amount} health")
        case e.StatusGiven(figure, status, rounds):
            lasts = "this round" if rounds == 1 else f"for {rounds} rounds"
            return Clause(figure, f"is {status.name} {lasts}")
        case e.StatusEnded(figure, status):
            return Clause(figure, f"is no longer {status}")
        case e.Drew(figure):
            return Clause(figure, "draws a card")
        case e.Moved(figure, gait=e.Gait.PLACED):
            return Clause(figure, f"is moved to {names.cell(event.path[-1])}")
        case e.Entered(placement):
            return Clause(placement.name, f"joins {names.side(placement.side)}")
        case e.Left(figure):
            return Clause(figure, "leaves the field")
        case e.TerrainChanged(cells, terrain):
            where = f"at {names.cell(cells[0])}" if len(cells) == 1 else f"of {len(cells)} cells"
            return Clause(f"the terrain {where}", f"is now {terrain.name}")
        case e.ObjectivesChanged(side, objectives):
            orders = either([goals.objective(aim) for aim in objectives])
            return Clause(f"new orders for {names.side(side)}", f"arrive ({orders or 'none'})")
    return None


def effect(event: e.Event) -> str:
    """The same as a sentence; empty for any other event."""
    found = of_effect(event)
    if found is None:
        return ""
    is_a_name = not isinstance(event, e.TerrainChanged | e.ObjectivesChanged)
    return f"{found.subject if is_a_name else capital(found.subject)} {found.predicate}."
