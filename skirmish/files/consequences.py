"""All that a scenario's events, spells and traits could bring about, read from their data."""

from collections.abc import Iterable, Iterator

from skirmish.board import Terrain
from skirmish.model.effects import ChangeTerrain, Effect, Enter, Give
from skirmish.model.scenario import Scenario


def unfolded(effects: Iterable[Effect]) -> Iterator[Effect]:
    """The effects, and those of the statuses that they give."""
    for effect in effects:
        yield effect
        if isinstance(effect, Give):
            yield from unfolded(effect.status.each_round)


def effects_of_events(scenario: Scenario) -> Iterator[Effect]:
    return (step.effect for trigger in scenario.triggers for step in trigger.steps)


def entrances(scenario: Scenario) -> list[Enter]:
    """One for each figure that its events may bring on."""
    return [effect for effect in effects_of_events(scenario) if isinstance(effect, Enter)]


def every_effect(scenario: Scenario) -> Iterator[Effect]:
    yield from unfolded(effects_of_events(scenario))
    for spell in scenario.spells.values():
        yield from unfolded(spell.effects)
    for trait in scenario.traits.values():
        yield from unfolded(trait.each_round)


def figure_names(scenario: Scenario) -> frozenset[str]:
    """Of those that start on the board, and those that are to arrive."""
    arriving = (x.placement for x in every_effect(scenario) if isinstance(x, Enter))
    return frozenset(placed.name for placed in (*scenario.figures, *arriving))


def terrain_kinds(scenario: Scenario) -> frozenset[Terrain]:
    """Each that its board may come to hold."""
    made = (x.terrain for x in every_effect(scenario) if isinstance(x, ChangeTerrain))
    return with_swings([*scenario.board.terrains, *made])


def with_swings(terrains: Iterable[Terrain]) -> frozenset[Terrain]:
    """A door is one kind of terrain when open and another when shut."""
    kinds = frozenset(terrains)
    swung = [kind.swung() for kind in kinds if kind.door]
    return kinds.union(swung, [kind.swung() for kind in swung])
