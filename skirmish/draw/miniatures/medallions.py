"""A user's own picture as a miniature: a medallion that stands on its base, rimmed by its side."""

from functools import lru_cache

import pygame

from skirmish.draw.miniatures.arms import GEAR, TRAPPINGS, Carry, carry
from skirmish.draw.miniatures.outfit import Outfit
from skirmish.draw.palette import SHADOW, Colour, mix
from skirmish.draw.svg import parts, picture, placed
from skirmish.model.art import opened
from skirmish.model.tokens import Token

RADIUS = 37  # of the rim, on a figure of medium size
_PICTURE = 32.5
_CENTRE = -RADIUS - 7  # above its foot
_SPAN = 240  # units across the whole, with the longest weapon
_PARCHMENT: Colour = (232, 220, 190)
_SMOOTHING = 3
_AIMED = (Carry.DRAWN, Carry.SHOULDERED)


def medallion(
    outfit: Outfit, colour: Colour, scale: float, aim: float, mirrored: bool
) -> pygame.Surface:
    """With its foot at the centre. Its arms face the foe, but the picture is never mirrored."""
    assert outfit.token, "only a token makes a medallion"
    size, turn = (2 * round(_SPAN * scale * 0.6) + 2,) * 2, (-1 if mirrored else 1, 1)
    paints = outfit.paints(colour)
    whole = picture(_foot() + placed(_behind(outfit), scale=turn), size, scale, paints)
    face = round_picture(outfit.token, colour, 2 * round((_PICTURE + 1) * scale))
    whole.blit(face, face.get_rect(center=(size[0] // 2, size[1] // 2 + round(_CENTRE * scale))))
    whole.blit(
        picture(_rim(outfit) + placed(_in_front(outfit, aim), scale=turn), size, scale, paints)
    )
    return whole


def _foot() -> str:
    return '<path d="M-19 0Q0 6 19 0L11 -13H-11Z" fill="var(--side-dark)"/>'


def _rim(outfit: Outfit) -> str:
    def ring(radius: float, paint: str, width: float) -> str:
        stroke = f'stroke="{paint}" stroke-width="{width}"'
        return f'<circle cy="{_CENTRE}" r="{radius}" fill="none" {stroke}/>'

    middle, width = (RADIUS + _PICTURE) / 2, RADIUS - _PICTURE
    edge = "var(--gold)" if outfit.hero or outfit.leads else "var(--side-light)"
    return (
        ring(middle, "#231a16", width + 2.6)
        + ring(middle, "var(--side)", width)
        + ring(RADIUS - 0.7, edge, 1.3)
    )


def _behind(outfit: Outfit) -> str:
    """Its weapon at rest, clear of the face."""
    if outfit.striking or carry(outfit.weapon) in _AIMED:
        return ""
    return placed(_weapon(outfit), (RADIUS - 5, _CENTRE + 22), -68, 0.86)


def _in_front(outfit: Outfit, aim: float) -> str:
    gear, layers = parts(GEAR), []
    if outfit.shield:
        layers.append(
            placed(gear[f"shield-{outfit.shield}"], (7 - RADIUS, _CENTRE + 26), scale=0.7)
        )
    if not _behind(outfit):
        layers.append(placed(_weapon(outfit), (RADIUS - 9, _CENTRE + 20), aim * 0.8, 0.8))
    if outfit.laden:
        layers.append(placed(parts(TRAPPINGS)["prize"], (0, -9), scale=0.8))
    if outfit.tangled:
        layers.append(placed(gear["tangle"], (0, -4), scale=(1.4, 1)))
    return "".join(layers)


def _weapon(outfit: Outfit) -> str:
    gear = parts(GEAR)
    usual = gear.get(outfit.weapon, "")
    return gear.get(f"{outfit.weapon}-unloaded", usual) if outfit.unloaded else usual


def round_picture(token: Token, colour: Colour, size: int) -> pygame.Surface:
    size = max(size, 1)
    mask = pygame.Surface((size * _SMOOTHING,) * 2, pygame.SRCALPHA)
    mask.fill((255, 255, 255, 0))
    pygame.draw.ellipse(mask, "white", mask.get_rect())
    face = square_picture(token, colour, size)
    face.blit(pygame.transform.smoothscale(mask, face.size), special_flags=pygame.BLEND_RGBA_MULT)
    return face


def square_picture(token: Token, colour: Colour, size: int) -> pygame.Surface:
    """Where the picture is clear, it shows a pale tint of the side's colour."""
    face = pygame.Surface(_decoded(token).size, pygame.SRCALPHA)
    face.fill(mix(mix(_PARCHMENT, colour, 0.25), SHADOW, 0.1))
    face.blit(_decoded(token))
    return pygame.transform.smoothscale(face, (size, size))


@lru_cache(maxsize=64)
def _decoded(token: Token) -> pygame.Surface:
    image = opened(token.picture).convert("RGBA")
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")
