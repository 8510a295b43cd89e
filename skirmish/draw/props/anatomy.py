"""The outline of a body, which shows armour, wounds and where a blow lands."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple, TypeVar

import pygame

from skirmish.draw.palette import BRIGHT_BRASS, FOCUS, Colour
from skirmish.draw.props.numerals import numeral, stamp
from skirmish.draw.svg import parts, picture, placed

PartName = TypeVar("PartName", bound=str)

_WIDTH = 0.62  # of the height
_BARE: Colour = (150, 132, 120)
_CENTRES = {
    "head": (0, -40),
    "torso": (0, -14),
    "right-arm": (-20, -13),
    "left-arm": (20, -13),
    "right-leg": (-7.6, 22),
    "left-leg": (7.6, 22),
}


class _Shown(NamedTuple):
    name: str
    armour: str
    wound: int
    disabled: bool
    lit: bool


def body(
    height: int,
    *,
    armour: Mapping[PartName, str] = MappingProxyType({}),
    wounds: Mapping[PartName, int] = MappingProxyType({}),
    disabled: Collection[PartName] = (),
    lit: Collection[PartName] = (),
) -> pygame.Surface:
    """Seen from the front, so its right arm is on the left. `wounds` holds the damage taken."""
    worn = {str(part): kind for part, kind in armour.items()}
    taken = {str(part): damage for part, damage in wounds.items()}
    shown = tuple(
        _Shown(part, worn.get(part, "none"), taken.get(part, 0), part in disabled, part in lit)
        for part in _CENTRES
    )
    return _body(height, shown)


def part_centre(part: str, height: int) -> tuple[int, int]:
    """Where a part lies in the picture of a body, from its top left."""
    x, y = _CENTRES[part]
    return round((_WIDTH / 2 + x / 100) * height), round((0.5 + y / 100) * height)


@lru_cache(maxsize=32)
def _body(height: int, shown: tuple[_Shown, ...]) -> pygame.Surface:
    pieces = parts("props/body")
    markup = "".join(_part(part) for part in sorted(shown, key=lambda part: part.lit))
    for part in shown:
        marks = pieces["disabled"] * part.disabled + pieces["wound"] * bool(part.wound)
        markup += placed(marks, _CENTRES[part.name])
    scale = height / 100
    paints = {"none": _BARE, "padded": (226, 214, 182), "plate": (208, 218, 230)}
    size = (round(height * _WIDTH), height)
    result = picture(markup, size, scale, {**paints, "lit": BRIGHT_BRASS, "glow": FOCUS})
    for part in shown:
        if part.wound:
            x, y = _CENTRES[part.name]
            stamp(
                result, numeral(part.wound, 11 * scale, FOCUS, 10 * scale), (x * scale, y * scale)
            )
    return result


def _part(part: _Shown) -> str:
    pieces = parts("props/body")
    shape = pieces[part.name]
    if part.lit:
        halo = f'<g stroke="var(--glow)" stroke-width="3">{shape}</g>'
        return (halo + f'<g stroke="none">{shape}</g>').replace("--part", "--lit")
    # On the head, a pattern would read as a face.
    pattern = "" if part.name == "head" else pieces.get(part.armour, "")
    texture = placed(pattern, _CENTRES[part.name], scale=1.4 if part.name == "torso" else 0.6)
    return f'<g stroke-width="1">{shape.replace("--part", f"--{part.armour}")}</g>{texture}'
