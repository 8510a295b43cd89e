"""Readying a scenario for a referee, who may bring in anything that its file could have named."""

from pathlib import Path

from msgspec.structs import replace

from skirmish.files import catalogue
from skirmish.files.consequences import every_effect
from skirmish.files.scenario import examine, read_document
from skirmish.model.effects import Give
from skirmish.model.scenario import HUMAN, Scenario, Stock

UNSTOCKED = Stock({}, {}, {})
"""Marks a scenario that is to be refereed, until it is known what file it came from."""


def stocked(scenario: Scenario, source: Path | None = None) -> Scenario:
    """With a person in every seat. `source` is its file, which may have definitions of its own.

    The weapons, traits, spells and statuses that the scenario already uses stay as they are.
    """
    own = examine(read_document(source)).definitions if source else None
    known = own or catalogue.definitions()
    statuses = {x.status.name: x.status for x in every_effect(scenario) if isinstance(x, Give)}
    terrains = {terrain.name: terrain for terrain in reversed(scenario.board.terrains)}
    return replace(
        scenario.seated([HUMAN] * len(scenario.sides)),
        weapons={**known.weapons, **scenario.weapons},
        traits={**known.traits, **scenario.traits},
        spells={**known.spells, **scenario.spells},
        stock=Stock(
            profiles=dict(known.profiles),
            statuses={**known.statuses, **statuses},
            terrains={**terrains, **known.terrains},
        ),
    )
