"""Each figure's record in a battle, counted from events alone."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId

COUNTS = ("blows", "shots", "landed", "spells", "dealt", "taken", "healed")
_OCCASIONAL = ("shots", "spells", "healed")


@dataclass
class Deeds:
    """Damage is health lost, so a kill counts for what the victim had left."""

    figure: Figure  # as the battle left it
    blows: int = 0
    shots: int = 0
    landed: int = 0  # blows and shots, on the figure that they were meant for
    landed_with: Counter[str] = field(default_factory=Counter)  # the same, by weapon
    spells: int = 0
    fetched: int = 0  # prizes
    dealt: int = 0  # to enemies
    taken: int = 0
    healed: int = 0  # the health that it regained
    felled: list[FigureId] = field(default_factory=list)  # enemies
    left_in: int | None = None  # the round in which it fell, escaped or fled
    last_hit_by: FigureId | None = None
    last_hit_on: Part | None = None
    plunged: bool = False
    surrendered: bool = False
    sides: list[str] = field(default_factory=list)  # all that it has fought for, in order


def tally(timeline: Timeline) -> dict[FigureId, Deeds]:
    """In the order in which they came. Harm to itself or to a friend is nobody's deed."""
    scenario = timeline.record.scenario
    deeds = {name: Deeds(figure) for name, figure in timeline.end.figures.items()}
    for placed in scenario.figures:
        deeds[placed.name].sides.append(placed.side)

    def are_enemies(one: FigureId, other: FigureId) -> bool:
        return len({scenario.side(deeds[name].sides[-1]).team for name in (one, other)}) > 1

    using: dict[FigureId, str] = {}  # the weapon of each figure's latest attack
    for moment, events in enumerate(timeline.actions, 1):
        for event in events:
            match event:
                case e.Struck() if event.attacker != event.defender:
                    deeds[event.attacker].blows += 1
                    using[event.attacker] = event.weapon
                case e.Loosed():
                    deeds[event.attacker].shots += 1
                    using[event.attacker] = event.weapon
                case e.SpellCast():
                    deeds[event.figure].spells += 1
                    using.pop(event.figure, None)
                case e.PrizeFetched():
                    deeds[event.figure].fetched += 1
                case e.Landed() if are_enemies(event.attacker, event.defender):
                    deeds[event.attacker].landed += 1
                    if weapon := using.get(event.attacker):
                        deeds[event.attacker].landed_with[weapon] += 1
                case e.Wounded():
                    lost = _wound(deeds[event.figure], event)
                    deeds[event.by].dealt += lost * are_enemies(event.by, event.figure)
                case e.Healed():
                    deeds[event.figure].healed += event.amount
                case e.Entered(placed):
                    deeds[placed.name].sides.append(placed.side)
                case e.SideChanged():
                    deeds[event.figure].sides.append(event.side)
                case e.Fell() | e.Escaped() | e.Left() | e.Fled():
                    gone = deeds[event.figure]
                    gone.left_in, by = timeline.round_at(moment), gone.last_hit_by
                    gone.surrendered = isinstance(event, e.Fled) and event.cornered
                    if isinstance(event, e.Fell) and by and are_enemies(by, event.figure):
                        deeds[by].felled.append(event.figure)
    return deeds


def _wound(victim: Deeds, wound: e.Wounded) -> int:
    """The health that it costs."""
    character = victim.figure.character
    lost = min(wound.damage, character.health - character.wounds - victim.taken + victim.healed)
    victim.taken += lost
    if lost:
        victim.last_hit_by = None if wound.by == wound.figure else wound.by
        victim.last_hit_on = wound.part
        victim.plunged = wound.source is e.Source.FALL
    return lost


def counts_in_use(records: Collection[Deeds]) -> list[str]:
    """The fields for a table's columns. Shots, spells and healing appear if there were any."""
    return [
        name
        for name in COUNTS
        if name not in _OCCASIONAL or any(getattr(deeds, name) for deeds in records)
    ]
