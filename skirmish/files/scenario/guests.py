"""Ready-made characters that join a scenario from outside, as a campaign's company does."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as with_changes
from itertools import chain, count

from msgspec.structs import replace

from skirmish.files.definitions.library import Definitions
from skirmish.files.scenario.figures import PendingFigure
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Section
from skirmish.files.typed.spelling import fold, quoted
from skirmish.limits import MAX_FIGURES
from skirmish.model.character import Character

_LONGEST_NAME, _LONGEST_SIDE = 50, 20  # so that "name (side)" fits the limit on a name's length


@dataclass(frozen=True)
class Guests:
    """They fight for `side` exactly as they are, but for a name that the scenario has taken."""

    side: str
    present: Sequence[Character]
    absent: Sequence[Character] = ()  # events and objectives may name them, to no effect
    known: Definitions = field(default_factory=Definitions)  # for what the scenario lacks


def seated(guests: Iterable[Guests], sides: Collection[str], top: Place) -> dict[str, Guests]:
    """By the scenario's own spelling of their side."""
    found = (((top / "sides").choose(each.side, sides, "side"), each) for each in guests)
    return {side: each for side, each in found if side}


def with_their_definitions(known: Definitions, guests: Iterable[Guests]) -> Definitions:
    """The scenario's own come first, so a sword means the same for everyone in one battle."""
    for each in guests:
        known = widened(known, each.known)
    return known


def widened(known: Definitions, more: Definitions) -> Definitions:
    """With the weapons, traits and spells of `more` that it has no name for."""
    return with_changes(
        known,
        weapons={**more.weapons, **known.weapons},
        traits={**more.traits, **known.traits},
        spells={**more.spells, **known.spells},
    )


def guest_figures(
    guests: Mapping[str, Guests],
    sides: Mapping[str, Section],
    hosts: Sequence[PendingFigure],
    known: Definitions,
) -> tuple[list[PendingFigure], list[PendingFigure]]:
    """Those present and those absent, under names that none of the `hosts` has."""
    taken = {fold(figure.character.name) for figure in hosts}
    present: list[PendingFigure] = []
    absent: list[PendingFigure] = []
    for side, each in guests.items():
        place = sides[side].place
        if len(hosts) + len(present) + len(each.present) > MAX_FIGURES:
            place.error(f"the company passes the limit of {MAX_FIGURES:,} figures. Field fewer.")
            raise place.problems.as_error()
        for group, characters in ((present, each.present), (absent, each.absent)):
            for character in characters:
                name = next(n for n in _names(character, side) if fold(n) not in taken)
                taken.add(fold(name))
                group.append(PendingFigure(replace(character, name=name), side, place))
    for figure in present:
        _check_kit(figure, known)
    return present, absent


def _names(character: Character, side: str) -> Iterator[str]:
    name = character.name or (character.profile or "fighter").replace("-", " ").capitalize()
    apart = f"{name[:_LONGEST_NAME]} ({side[:_LONGEST_SIDE]})"
    return chain((name, apart), (f"{apart} {number}" for number in count(2)))


def _check_kit(figure: PendingFigure, known: Definitions) -> None:
    for kind, names in known.names._asdict().items():
        for name in getattr(figure.character, kind):
            if name not in names:
                figure.place.error(
                    f"{figure.character.name} brings {quoted(name)}, which is not among this "
                    f"scenario's {kind}. Define it under [{kind}]."
                )
                raise figure.place.problems.as_error()
