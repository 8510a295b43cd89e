"""Turns outfits into finished pictures, and keeps them."""

from functools import lru_cache
from math import cos, radians

import pygame

from skirmish.board import Size
from skirmish.draw.geometry import CellShape
from skirmish.draw.miniatures.arms import GEAR, TRAPPINGS
from skirmish.draw.miniatures.looks import LOOKS
from skirmish.draw.miniatures.medallions import medallion, round_picture, square_picture
from skirmish.draw.miniatures.outfit import Outfit
from skirmish.draw.miniatures.sculpt import BODIES, head_centre, sculpt
from skirmish.draw.miniatures.stands import pointer, radius_of, stand
from skirmish.draw.palette import SHADOW, Colour, mix
from skirmish.draw.shelf import shelved
from skirmish.draw.svg import PAINTS, parts, picture, placed, used_part

CELL = 100  # units of the SVG parts
# Figures stand low enough on their bases that a face stays within the figure's own cells.
_STATURE = {Size.SMALL: 0.86, Size.MEDIUM: 0.98, Size.LARGE: 1.8, Size.HUGE: 2.6}
_FEET = 0.76  # of a base's radius, below its centre
# On flat diamonds a base is foreshortened as the ground is, and lies nearer to the feet.
_FLAT_BASE, _FLAT_DROP, _FLAT_FEET = (1.2, 0.66), 0.14, 0.7
_HORSE = {Size.SMALL: 0.6, Size.MEDIUM: 0.76, Size.LARGE: 1.38, Size.HUGE: 2.1}
_SADDLE = (-4, -56)
_HIP = 26
_EARTH: Colour = (188, 176, 134)
# From the middle of a base to the farthest that a figure on it extends, with and without a pike.
_LONGEST_REACH, _USUAL_REACH = 170, 130
_WEAPON_TIPS = {"pike": 150, "lance": 140, "spear": 85, "halberd": 85}  # from the figure's middle
_USUAL_TIP = 68
_ASH: Colour = (86, 78, 70)
_UNOWNED: Colour = (150, 132, 104)  # in place of a side's colour, on what nobody holds
_FALLEN_ALPHA = 190
_PLINTH_REACH = 1.7  # radii to the farthest corner of its shadow
_PLINTHS_BYTES = 2 * 2**20


def cast(
    outfit: Outfit, side: int, colour: Colour, cell: int, facing: float, shape: CellShape
) -> pygame.Surface:
    """A miniature on its base, which is at the picture's centre."""
    base = outfit.mount or outfit.size
    radius = radius_of(base, shape)
    fit = (radius / radius_of(base, "square")) ** 0.5
    mirrored = cos(radians(facing)) < -0.01
    aim = ((180 - facing if mirrored else facing) + 180) % 360 - 180
    figure = _horse(outfit) if outfit.token else _standing(outfit, aim, mirrored)
    feet = radius * (0.6 if outfit.mount else _FEET)
    if shape == "flat":
        feet *= _FLAT_FEET
    if outfit.prone and not outfit.mount:
        stature = _STATURE[outfit.size]
        figure, feet = placed(figure, (36 * stature, 0), -80, 0.88), radius * 0.25
    elif outfit.prone:
        figure = placed(figure, turn=-20, scale=(1, 0.75))
    shade = '<ellipse cy="-10" rx="52" ry="17" fill="#000000" stroke="none" opacity="0.28"/>'
    shade = placed(shade, (0, feet), scale=radius / CELL)
    figure = placed(figure, (0, feet), scale=(-fit if mirrored else fit, fit))
    scale = cell / CELL
    reach: float = _LONGEST_REACH if outfit.weapon in ("pike", "lance") else _USUAL_REACH
    reach *= max(_STATURE[base], _STATURE[outfit.size]) * scale
    span = 2 * round(reach) + 2
    arrow = _on_the_ground(pointer(side, radius, facing), radius, shape)
    standing = picture(arrow + shade + figure, (span, span), scale, outfit.paints(colour))
    whole = _stacked(_plinth(side, colour, radius, cell, shape), _trimmed(standing))
    if outfit.token:
        stature, (x, y) = _STATURE[outfit.size], (0.0, 0.0)
        if outfit.mount:
            horse = _HORSE[outfit.mount]
            stature, x, y = min(stature, horse), _SADDLE[0] * horse, (_SADDLE[1] + 14) * horse
        piece = medallion(outfit, colour, stature * fit * scale, aim, mirrored)
        if outfit.prone:
            piece, x = pygame.transform.rotozoom(piece, -80 if mirrored else 80, 0.88), 36 * stature
        at = span / 2 + (-x if mirrored else x) * fit * scale, span / 2 + (feet + y * fit) * scale
        sheet = pygame.Surface((span, span), pygame.SRCALPHA)
        sheet.blit(piece, piece.get_rect(center=at))
        whole = _stacked(whole, _trimmed(sheet))
    return whole


def cast_fallen(outfit: Outfit, colour: Colour, cell: int) -> pygame.Surface:
    """A body with no base, drained of colour and sunk into the ground, at the picture's centre."""
    stature, mirrored = _STATURE[outfit.size] * 0.88, outfit.face % 2 == 1
    body = "" if outfit.token else placed(sculpt(outfit, 0, mirrored), (0, 40))
    stain = '<ellipse cy="5" rx="47" ry="23" fill="#2c1410" stroke="none" opacity="0.3"/>'
    scene = stain + placed(body, turn=-72 - 9 * (outfit.face % 5), scale=(0.86, 1))
    paints = {
        name: mix(paint, _ASH, 0.62) for name, paint in (PAINTS | outfit.paints(colour)).items()
    }
    span = 2 * round(cell * stature * 0.6) + 2
    scene = placed(scene, scale=(-1 if mirrored else 1, 1))
    fallen = picture(scene, (span, span), stature * cell / CELL, paints)
    if outfit.token:
        face = round_picture(outfit.token, colour, round(0.7 * stature * cell))
        face = pygame.transform.rotozoom(
            pygame.transform.grayscale(face), -70 if mirrored else 70, 1
        )
        face.fill(mix(_ASH, _EARTH, 0.7), special_flags=pygame.BLEND_RGB_MULT)
        face = pygame.transform.smoothscale_by(face, (1, 0.62))
        fallen.blit(face, face.get_rect(center=fallen.get_rect().center))
    fallen.fill((255, 255, 255, _FALLEN_ALPHA), special_flags=pygame.BLEND_RGBA_MULT)
    return _trimmed(fallen)


def weapon_tip(outfit: Outfit) -> float:
    """How many cells from its middle the miniature's weapon ends."""
    return _WEAPON_TIPS.get(outfit.weapon, _USUAL_TIP) * _STATURE[outfit.size] / CELL


@lru_cache(maxsize=256)
def bust(outfit: Outfit, colour: Colour, size: int) -> pygame.Surface:
    """Head and shoulders in a square frame."""
    look = LOOKS[outfit.look]
    x, y = head_centre(look)
    view = 58 * look.head_size**0.7
    figure = placed(sculpt(outfit, 0, mirrored=False), (-x, -y - 4))
    half = view / 2
    box = f'x="{-half}" y="{-half}" width="{view}" height="{view}"'
    backdrop = f'<rect {box} fill="var(--dusk)" stroke="none"/>'
    backdrop += f'<circle cy="-3" r="{half * 0.8}" fill="#fff2d0" stroke="none" opacity="0.13"/>'
    frame = f'<rect {box} fill="none" stroke-width="5.4"/>'
    frame += f'<rect {box} fill="none" stroke="var(--side)" stroke-width="4"/>'
    paints = {**outfit.paints(colour), "dusk": mix(colour, SHADOW, 0.62)}
    if outfit.token:
        face = square_picture(outfit.token, colour, max(size, 1))
        face.blit(picture(frame, (size, size), size / view, paints))
        return face
    return picture(backdrop + figure + frame, (size, size), size / view, paints)


@lru_cache(maxsize=128)
def lying(part: str, cell: int) -> pygame.Surface:
    """A piece of gear on the ground, at the picture's centre and no wider than a cell."""
    gear = placed(parts(GEAR).get(part, ""), turn=-35)
    paints = {"side": _UNOWNED}
    span = 2 * _LONGEST_REACH
    bounds = picture(gear, (span, span), 1, paints).get_bounding_rect()
    fit = min(1.1, 0.8 * CELL / max(*bounds.size, 1))
    gear = placed(gear, (span / 2 - bounds.centerx, span / 2 - bounds.centery))
    return picture(gear, (cell, cell), fit * cell / CELL, paints)


@lru_cache(maxsize=64)
def flying(part: str, turn: int, cell: int, thrown: bool) -> pygame.Surface:
    if thrown:
        markup = placed(parts(GEAR).get(part) or parts(GEAR)["rock"], (-16, 0))
    else:
        markup = parts(TRAPPINGS).get(f"shot-{part}", parts(TRAPPINGS)["shot-bow"])
    paints = {"side": _UNOWNED}
    return picture(placed(markup, turn=turn), (2 * cell, 2 * cell), 1.25 * cell / CELL, paints)


@lru_cache(maxsize=8)
def casket(cell: int) -> pygame.Surface:
    """A prize on the ground, in a pool of light."""
    light = "".join(
        f'<circle r="{radius}" fill="#fff0a8" stroke="none" opacity="0.22"/>'
        for radius in (44, 37, 30)
    )
    return picture(light + placed(parts(TRAPPINGS)["prize"], scale=1.3), (cell, cell), cell / CELL)


@shelved(_PLINTHS_BYTES)
def _plinth(
    side: int, colour: Colour, radius: float, cell: int, shape: CellShape
) -> pygame.Surface:
    """A whole army shares a few, and each takes a third as long to draw as a figure."""
    span = 2 * round(radius * _PLINTH_REACH * cell / CELL) + 2
    paints = {"side": colour, "earth": mix(_EARTH, colour, 0.12)}
    markup = _on_the_ground(stand(side, radius), radius, shape)
    return _trimmed(picture(markup, (span, span), cell / CELL, paints))


def _on_the_ground(markup: str, radius: float, shape: CellShape) -> str:
    if shape == "flat":
        return placed(markup, (0, radius * _FLAT_DROP), scale=_FLAT_BASE)
    return markup


def _stacked(under: pygame.Surface, over: pygame.Surface) -> pygame.Surface:
    """With their centres together."""
    both = pygame.Surface(under.get_rect().union(over.get_rect()).size, pygame.SRCALPHA)
    both.blits((layer, layer.get_rect(center=both.get_rect().center)) for layer in (under, over))
    return both


def _horse(outfit: Outfit) -> str:
    return placed(parts(BODIES)["horse"], scale=_HORSE[outfit.mount]) if outfit.mount else ""


def _standing(outfit: Outfit, aim: float, mirrored: bool) -> str:
    figure, stature = sculpt(outfit, aim, mirrored), _STATURE[outfit.size]
    if outfit.mount is None:
        return placed(figure, scale=stature)
    horse = _HORSE[outfit.mount]
    stature = min(stature * 1.1, horse)
    seat = _SADDLE[0] * horse, _SADDLE[1] * horse + _HIP * stature * LOOKS[outfit.look].height
    return _horse(outfit) + placed(figure, seat, scale=stature)


def _trimmed(whole: pygame.Surface) -> pygame.Surface:
    """Without its clear margins, so far as that leaves the centre where it is."""
    frame, used = whole.get_rect(), used_part(whole)
    across = min(used.left, frame.right - used.right)
    down = min(used.top, frame.bottom - used.bottom)
    return whole.subsurface(frame.inflate(-2 * across, -2 * down)).copy()
