"""Faults in a scenario's events that show only when all of them are seen together."""

from collections.abc import Sequence

from skirmish.board import Board, Cell, Terrain
from skirmish.board.board import MAX_TERRAINS
from skirmish.files.consequences import every_effect, terrain_kinds
from skirmish.files.scenario.loops import endless_loop
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import did_you_mean, quoted
from skirmish.limits import MAX_FIGURES
from skirmish.model.effects import ChangeTerrain, Enter, SetFlag
from skirmish.model.scenario import Scenario
from skirmish.model.triggers import Cue, Trigger


def check_plot(scenario: Scenario, events: Sequence[Section], top: Place) -> None:
    """`events` are the entries of the scenario's triggers, which must be whole."""
    flags = {x.flag for x in every_effect(scenario) if isinstance(x, SetFlag) and x.on}
    figures = len(scenario.figures)
    for trigger, entry in zip(scenario.triggers, events, strict=True):
        _check_flags(trigger, flags, entry.place / "if")
        if trigger.when.cue is Cue.ROUND and trigger.when.round > scenario.rounds:
            (entry.place / "when").warn(
                f"the battle ends after round {scenario.rounds}, so round {trigger.when.round} "
                "never begins. Raise `rounds`, or choose an earlier one."
            )
        before, figures = figures, figures + _arrivals(trigger, scenario.rounds)
        if before <= MAX_FIGURES < figures:
            entry.place.warn(
                f"in time the arrivals pass the limit of {MAX_FIGURES:,} figures, and then no "
                "more come. Bring fewer, or take `repeat` off."
            )
    if loop := endless_loop(scenario):
        _refuse_loop([events[index].place for index in loop])
    if (kinds := len(terrain_kinds(scenario))) > MAX_TERRAINS:
        (top / "terrains").error(
            f"the board could come to hold {kinds} kinds of terrain, past the limit of "
            f"{MAX_TERRAINS}. Use fewer: a door counts once open and once shut."
        )


def opened_up(scenario: Scenario) -> Board:
    """The board with all the ground that events make passable, to ask what can be reached."""
    opened: dict[Terrain, list[Cell]] = {}
    for effect in every_effect(scenario):
        if isinstance(effect, ChangeTerrain) and (effect.terrain.cost or effect.terrain.door):
            opened.setdefault(effect.terrain, []).extend(effect.cells)
    board = scenario.board
    for terrain, cells in opened.items():
        board = board.with_terrain(cells, terrain)
    return board


def _check_flags(trigger: Trigger, ever_set: set[str], place: Place) -> None:
    for flag in (*trigger.needs, *trigger.unless):
        if flag not in ever_set and place.problems.takes_warnings:
            result = "this event never fires" if flag in trigger.needs else "this always holds"
            guess = did_you_mean(flag, sorted(ever_set))
            place.warn(
                f"nothing sets the flag {quoted(flag)}, so {result}.{guess} "
                f"Mend its name, or add {{ set = {quoted(flag)} }} to an event."
            )
    for flag in sorted(set(trigger.needs).intersection(trigger.unless)):
        place.error(f"{quoted(flag)} cannot be both set and not set. Remove one.")


def _arrivals(trigger: Trigger, rounds: int) -> int:
    """How many it brings in a battle that goes the distance, counting only rounds as repeats."""
    each_round = trigger.repeat and trigger.when.cue is Cue.ROUND and not trigger.unless
    times = max(0, rounds - trigger.when.round + 1) if each_round else 1
    return times * sum(isinstance(step.effect, Enter) for step in trigger.steps)


def _refuse_loop(places: Sequence[Place]) -> None:
    first, *others = places
    fault = "sets itself off"
    if others:
        where = "; ".join(str(other).removesuffix(", events") for other in others[:3])
        fault = f"and {'others' if others[1:] else 'another'} ({where}) set each other off"
    first.error(
        f"this event {fault} without end. Take `repeat` off, choose another zone, "
        "or add an `if` with a flag that the event sets."
    )
