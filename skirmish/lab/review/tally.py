"""Each figure's record in a battle, counted from events alone."""

from dataclasses import dataclass, field

from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId


@dataclass
class Deeds:
    """Damage is health lost, so a kill counts for what the victim had left."""

    figure: Figure  # as the battle left it
    blows: int = 0
    landed: int = 0
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    felled: list[FigureId] = field(default_factory=list)
    left_in: int | None = None  # the round in which it fell or escaped
    last_hit_by: FigureId | None = None


def tally(timeline: Timeline) -> dict[FigureId, Deeds]:
    """In the order in which they came. A blow that a figure gives itself is nobody's deed."""
    deeds = {name: Deeds(figure) for name, figure in timeline.end.figures.items()}
    for moment, events in enumerate(timeline.actions, 1):
        for event in events:
            match event:
                case e.Struck() if event.attacker != event.defender:
                    deeds[event.attacker].blows += 1
                case e.Landed() if event.attacker != event.defender:
                    deeds[event.attacker].landed += 1
                case e.Wounded():
                    _wound(deeds[event.figure], deeds[event.by], event.damage)
                case e.Healed():
                    deeds[event.figure].healed += event.amount
                case e.Fell() | e.Escaped() | e.Left():
                    gone = deeds[event.figure]
                    gone.left_in = timeline.round_at(moment)
                    if isinstance(event, e.Fell) and gone.last_hit_by:
                        deeds[gone.last_hit_by].felled.append(event.figure)
    return deeds


def _wound(victim: Deeds, by: Deeds, damage: int) -> None:
    character = victim.figure.character
    lost = min(damage, character.health - character.wounds - victim.taken + victim.healed)
    victim.taken += lost
    if by is not victim:
        by.dealt += lost
    if lost:
        victim.last_hit_by = None if by is victim else by.figure.name
