"""What follows from a blow, as clauses for the end of its sentence."""

from typing import NamedTuple

from msgspec.structs import asdict

from skirmish.model import events as e
from skirmish.model.body import LEGS, Part
from skirmish.model.effects import UNTIL_LIFTED
from skirmish.model.state import State
from skirmish.model.weapons import Slot
from skirmish.words import goals, morale, names
from skirmish.words.entry import Weight
from skirmish.words.grammar import capital, either, listed
from skirmish.words.passage import Passage

_HEAVY_DAMAGE = 4
# A wound's subject and predicate. None where the sentence of the blow or the fall tells it.
SOURCES = {
    e.Source.BLOW: None,
    e.Source.FALL: None,
    e.Source.EFFECT: ("{figure}", "takes {damage} damage"),
    e.Source.THROUGH_BLOCK: ("{damage} damage", "gets through all the same"),
    e.Source.BARE_HANDED: ("the arm", "takes {damage} damage"),
    e.Source.IMPALED: ("the point", "sinks in for {damage} more"),
    e.Source.POISON: ("poison", "does {damage} more"),
}
_TELLING = (e.Wounded, e.Tangled, e.Tripped, e.Dropped, e.Broken, e.StatusGiven, e.Healed)


class Clause(NamedTuple):
    subject: str
    predicate: str


def of_blow(blow: Passage) -> str:
    """With the punctuation that joins it on; empty when nothing follows."""
    told = [f"{subject} {listed(predicates)}" for subject, predicates in by_subject(blow).items()]
    if len(told) > 1:
        told[-1] = f"and {told[-1]}"
    return f"; {', '.join(told)}" if told else ""


def by_subject(blow: Passage) -> dict[str, list[str]]:
    predicates: dict[str, list[str]] = {}
    for subject, predicate in _clauses(blow):
        predicates.setdefault(subject, []).append(predicate)
    return predicates


def weight(blow: Passage) -> Weight:
    if blow.last(e.Fell):
        return Weight.DECISIVE
    return Weight.TELLING if blow.has(*_TELLING, e.NerveChanged, e.MistRose) else Weight.NOTABLE


def grade(damage: int) -> int:
    """For choosing a verb: 0 for a scratch, 1 for a wound and 2 for a heavy one."""
    return (damage > 1) + (damage >= _HEAVY_DAMAGE)


def _clauses(blow: Passage) -> list[Clause]:
    """The lesser troubles of a figure that falls are left out, and a weapon that sticks in it."""
    prizes = [
        Clause(lost.figure, f"drops {names.prize(lost.prize)}") for lost in blow.all(e.PrizeDropped)
    ]
    if fells_outright(blow):
        return prizes
    fallen = [fell.figure for fell in blow.all(e.Fell)]
    further = [wound for wound in blow.all(e.Wounded) if wound.source is not e.Source.EFFECT]
    told = [found for wound in further if (found := _wound(wound))]
    for event, before in blow.steps:
        concerns = event.victim if isinstance(event, e.Stuck) else getattr(event, "figure", None)
        if isinstance(event, e.Discarded):
            told.append(Clause(event.figure, f"loses the {names.card(event.card)}"))
        elif (concerns not in fallen or isinstance(event, e.Wounded)) and (
            found := clause(event, before)
        ):
            told.append(found)
    return told + [Clause(name, "falls") for name in fallen] + prizes


def fells_outright(blow: Passage) -> bool:
    """Whether the blow needs no impaling or poison to put its victim out."""
    return bool(blow.last(e.Fell)) and any(
        wound.source is e.Source.BLOW and wound.damage >= blow.state.figures[wound.figure].health
        for wound in blow.all(e.Wounded)
    )


def _wound(wound: e.Wounded) -> Clause | None:
    words = SOURCES[wound.source]
    blanks = {"figure": wound.figure, "damage": wound.damage}
    return Clause(*(part.format_map(blanks) for part in words)) if words else None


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
        case e.Tripped(figure):
            return Clause(figure, "is knocked flat")
        case e.PrizeFetched(figure, prize):
            return Clause(figure, f"brings {names.prize(prize)} home")
    return of_effect(event, before)


def of_effect(event: e.Event, before: State | None = None) -> Clause | None:
    """For what an effect does, within a blow or outside one. `before` adds some detail."""
    match event:
        case e.Wounded(source=e.Source.EFFECT):
            return _wound(event)
        case e.Tangled(figure):
            return Clause(figure, "is tangled")
        case e.Staunched(figure):
            return Clause(figure, "stops bleeding")
        case e.NerveChanged(figure, nerve):
            return Clause(figure, morale.NERVES[nerve])
        case e.SideChanged(figure, side):
            return Clause(figure, f"goes over to {names.side(side)}")
        case e.Altered(figure, character):
            was = asdict(before.figures[figure].character if before else character)
            changes = {key: new for key, new in asdict(character).items() if new != was[key]}
            return Clause(figure, names.alteration(changes))
        case e.MistRose(cells, rounds):
            zone = goals.zone_around(before, cells) if before else ""
            return Clause("mist", f"shrouds {zone or 'the ground'} {names.lasting(rounds)}")
        case e.MistCleared():
            return Clause("the mist", "lifts")
        case e.Healed(figure, amount):
            return Clause(figure, f"regains {amount} health")
        case e.StatusGiven(figure, status, rounds) if rounds == UNTIL_LIFTED:
            return Clause(figure, f"is {names.ability(status.name)}")
        case e.StatusGiven(figure, status, rounds):
            return Clause(figure, f"is {names.ability(status.name)} {names.lasting(rounds)}")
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
        case e.Returned(figure, at):
            return Clause(figure, f"is back in the fight at {names.cell(at)}")
        case e.Mended(figure):
            return Clause(figure, "is no longer disabled")
        case e.TerrainChanged(cells, terrain):
            where = f"at {names.cell(cells[0])}" if len(cells) == 1 else f"of {len(cells)} cells"
            # A referee changes any cell, and needs to read which.
            if before and not before.scenario.stock and (zone := goals.zone_around(before, cells)):
                where = f"at {zone}"
            return Clause(f"the ground {where}", f"is now {names.terrain(terrain)}")
        case e.ObjectivesChanged(side, objectives):
            orders = either([goals.objective(aim) for aim in objectives])
            return Clause(f"new orders for {names.side(side)}", f"arrive ({orders or 'none'})")
    return None


def effect(event: e.Event, before: State | None = None) -> str:
    """The same as a sentence; empty for any other event."""
    found = of_effect(event, before)
    if found is None:
        return ""
    is_a_name = isinstance(event, e.Entered) or hasattr(event, "figure")
    return f"{found.subject if is_a_name else capital(found.subject)} {found.predicate}."
