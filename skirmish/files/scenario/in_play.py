"""The definitions that a battle can come to use, which are all that its scenario keeps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from skirmish.files.definitions.library import Definitions
from skirmish.model.character import Character, Placement
from skirmish.model.effects import Alter, Enter
from skirmish.model.triggers import Trigger
from skirmish.model.weapons import FISTS, SHIELD_RIM, Weapon


def in_play(
    figures: Sequence[Placement], triggers: Sequence[Trigger], known: Definitions
) -> dict[str, Any]:
    """The scenario's `weapons`, `traits` and `spells`."""
    effects = [step.effect for trigger in triggers for step in trigger.steps]
    arriving = [effect.placement for effect in effects if isinstance(effect, Enter)]
    cast = [placed.character for placed in (*figures, *arriving)]
    havers: list[Character | Alter] = [*cast, *(x for x in effects if isinstance(x, Alter))]
    return {
        "weapons": dict(_weapons(cast, known.weapons)),
        "traits": {name: known.traits[name] for one in havers for name in one.traits or ()},
        "spells": {name: known.spells[name] for one in havers for name in one.spells or ()},
    }


def _weapons(
    cast: Sequence[Character], known: Mapping[str, Weapon]
) -> Iterator[tuple[str, Weapon]]:
    wanted = list(
        dict.fromkeys([FISTS, SHIELD_RIM, *(name for one in cast for name in one.weapons)])
    )
    for name in wanted:
        yield name, known[name]
        if (on_foot := known[name].on_foot) and on_foot not in wanted:
            wanted.append(on_foot)
