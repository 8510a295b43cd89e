"""Who fights a mission: their names and ids, and which of the enemy come late."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model.character import Character
from skirmish.model.scenario import STAND_IN


@dataclass(frozen=True)
class Force:
    """A side and its figures. The first of the enemy's is its captain."""

    name: str
    figures: Sequence[Character]
    player: str = STAND_IN
    cells: Mapping[str, Cell] = field(default_factory=dict)  # where some start, by their ids


def enrolled(sides: Mapping[str, Sequence[Character]]) -> dict[str, list[Character]]:
    """Each with a name and an id that no other has. The first to bring one keeps it."""
    everyone = [(side, each) for side, figures in sides.items() for each in figures]
    names = _made_unique([(each.name, _kind(each)) for _, each in everyone], " ")
    ids = _made_unique([(each.id, side) for side, each in everyone], "-")
    found: dict[str, list[Character]] = {side: [] for side in sides}
    for (side, each), name, own_id in zip(everyone, names, ids, strict=True):
        found[side].append(replace(each, name=name, id=own_id))
    return found


def _kind(character: Character) -> str:
    return (character.profile or "fighter").replace("-", " ").capitalize()


def _made_unique(wanted: Sequence[tuple[str, str]], joiner: str) -> Iterator[str]:
    """Each is its own label, which may be empty, and the one to number in place of that."""
    taken, used = {own for own, _ in wanted}, {""}
    sharing = Counter(own or usual for own, usual in wanted)
    for own, usual in wanted:
        label = stem = own or usual
        if own in used and sharing[stem] > 1:
            numbered = (f"{stem}{joiner}{number}" for number in count(2 if own else 1))
            label = next(each for each in numbered if each not in taken)
        taken.add(label)
        used.add(label)
        yield label


def in_waves(figures: Sequence[Character], shares: Sequence[float]) -> list[list[Character]]:
    """Those who start, then a wave for each share. A small force leaves some waves empty.

    The captain always starts. The rest are spread evenly, so each wave is a fair sample of them.
    """
    waves: list[list[Character]] = [[figures[0]], *([] for _ in shares)]
    due = [1 - sum(shares), *shares]
    for number, figure in enumerate(figures[1:], 2):
        behind = [share * number - len(wave) for share, wave in zip(due, waves, strict=True)]
        waves[behind.index(max(behind))].append(figure)
    return waves
