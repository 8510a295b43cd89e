"""Each figure's record in a battle, counted from events alone."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State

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
    return tally_between(timeline.state_at(0), timeline.actions, timeline.end)


def tally_between(
    start: State, actions: Iterable[Sequence[e.Event]], end: State
) -> dict[FigureId, Deeds]:
    """As `tally`, for the actions that lead from one state to a later one."""
    scenario, this_round = start.scenario, start.round
    deeds = {name: Deeds(figure) for name, figure in end.figures.items()}
    health = {name: figure.health for name, figure in start.figures.items()}
    for name, figure in start.figures.items():
        deeds[name].sides.append(figure.side)

    def are_enemies(one: FigureId, other: FigureId) -> bool:
        return len({scenario.side(deeds[name].sides[-1]).team for name in (one, other)}) > 1

    using: dict[FigureId, str] = {}  # the weapon of each figure's latest attack
    for events in actions:
        this_round += sum(isinstance(event, e.RoundBegan) for event in events)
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
                    lost = _wound(deeds[event.figure], event, health[event.figure])
                    deeds[event.by].dealt += lost * are_enemies(event.by, event.figure)
                case e.Healed():
                    deeds[event.figure].healed += event.amount
                case e.Entered(placed):
                    deeds[placed.name].sides.append(placed.side)
                    health[placed.name] = placed.character.health - placed.character.wounds
                case e.Returned():
                    back = deeds[event.figure]
                    back.left_in, back.plunged, back.surrendered = None, False, False
                case e.SideChanged():
                    deeds[event.figure].sides.append(event.side)
                case e.Fell() | e.Escaped() | e.Left() | e.Fled():
                    gone = deeds[event.figure]
                    gone.left_in, by = this_round, gone.last_hit_by
                    gone.surrendered = isinstance(event, e.Fled) and event.cornered
                    if isinstance(event, e.Fell) and by and are_enemies(by, event.figure):
                        deeds[by].felled.append(event.figure)
    return deeds


def _wound(victim: Deeds, wound: e.Wounded, first_health: int) -> int:
    """The health that it costs."""
    lost = min(wound.damage, first_health - victim.taken + victim.healed)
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
