"""The card melee on the tray: a row for the aim and a row for the guard."""

import math
from functools import lru_cache

import pygame
from pygame import Rect, Surface

from skirmish import words
from skirmish.draw import palette, props, shapes, text
from skirmish.draw.overlays.strokes import put
from skirmish.model import events as e
from skirmish.model.body import Zone
from skirmish.model.dice import Purpose
from skirmish.model.options import GUARDED_ZONE
from skirmish.model.references import FigureId
from skirmish.rules.melee.cards import PART_ON_FACE
from skirmish.ui.battle.tray.blow import BlowSoFar
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import centred, take_left, take_right, take_top

_SUITS = {
    Zone.LOW: ("spades", "clubs"),
    Zone.BODY: ("spades", "hearts"),
    Zone.HIGH: ("diamonds", "hearts"),
}


def draw(canvas: Canvas, area: Rect, blow: BlowSoFar) -> None:
    struck = blow.last(e.Struck)
    if struck is None:
        return
    upper = take_top(area, area.height // 2 - canvas.px(3), canvas.px(6))
    _aim(canvas, upper, blow, struck)
    _guard(canvas, area, blow, struck)


def draw_aim_alone(canvas: Canvas, area: Rect, aimed: e.Aimed) -> None:
    """Takes room off the left of `area` for the attacker's cards, as they lie."""
    place = take_left(area, area.height * 3 // 2, canvas.px(8))
    _cards(canvas, place, aimed.zone, 1, 0 if aimed.face_down else 1)


def _aim(canvas: Canvas, row: Rect, blow: BlowSoFar, struck: e.Struck) -> None:
    aimed, shown = blow.last(e.Aimed), blow.last(e.AimShown)
    place, deed = _card_place(canvas, row), "takes aim"
    if aimed:
        zone = shown.zone if shown else aimed.zone
        turned = blow.share(shown) if aimed.face_down else 1
        _cards(canvas, place, zone, blow.share(aimed), turned)
        deed = f"aims {zone}" if zone else "aims face down"
    _row(canvas, row, blow, struck, struck.attacker, deed, Purpose.AIM)


def _guard(canvas: Canvas, row: Rect, blow: BlowSoFar, struck: e.Struck) -> None:
    defended, place = blow.last(e.Defended), _card_place(canvas, row)
    deed = "is undefended" if struck.occasion is e.Occasion.COUNTER else "…"
    if defended and (zone := GUARDED_ZONE.get(defended.defence)):
        _cards(canvas, place, zone, blow.share(defended), 1)
        deed = f"blocks {zone}"
    elif defended:
        deed = f"{defended.defence}s"
    _row(canvas, row, blow, struck, struck.defender, deed, Purpose.GUARD)


def _card_place(canvas: Canvas, row: Rect) -> Rect:
    place = take_left(row, canvas.px(76), canvas.px(8))
    shapes.plate(canvas.surface, place, palette.WELL, radius=canvas.px(5))
    return place


def _row(
    canvas: Canvas,
    row: Rect,
    blow: BlowSoFar,
    struck: e.Struck,
    name: FigureId,
    deed: str,
    purpose: Purpose,
) -> None:
    lines = [(name, canvas.style(SMALL, blow.look(name).text, bold=True))]
    lines.append((deed, canvas.style(SMALL)))
    if roll := blow.roll(purpose):
        nudge = blow.last(e.Nudged)
        nudge = nudge if nudge and nudge.figure == name else None
        dice = take_right(row, row.width // 2, canvas.px(2))
        blow.dice(canvas, dice, roll, nudge)
        if blow.settled(roll):
            parts = PART_ON_FACE[blow.state.figures[struck.attacker].character.hand]
            part = words.part(parts[(nudge.to if nudge else roll.outcome) - 1])
            style = canvas.style(SMALL, palette.BRIGHT_BRASS, bold=True)
            lines.append((f"nudge: {part}" if nudge else f"→ {part}", style))
    height = row.height // 3
    for line, style in lines:
        text.write(canvas.surface, line, take_top(row, height), style, may_cut=True)


def _cards(canvas: Canvas, place: Rect, zone: Zone | None, laid: float, turned: float) -> None:
    """Two cards that drop into their place, and are `turned` from face down (0) to up (1)."""
    height = min(canvas.px(48), place.height)
    for index in (0, 1):
        up = zone is not None and turned > 0.5
        card = _face(_SUITS[zone][index], height) if zone and up else props.card_back(height)
        width = max(round(card.width * abs(math.cos(turned * math.pi))), 1)
        card = pygame.transform.smoothscale(card, (width, height))
        landed = min(max(laid * 1.5 - index / 2, 0), 1)
        card.set_alpha(round(255 * landed))
        x = place.centerx + (index - 0.5) * height * 0.75
        put(canvas.surface, card, (x, place.centery - (1 - landed) ** 2 * height / 2))


@lru_cache(maxsize=16)
def _face(suit: str, height: int) -> Surface:
    """Only a card's colour tells a zone, so these show a suit and no number."""
    card = Surface(props.card_back(height).size, pygame.SRCALPHA)
    shapes.plate(card, card.get_rect(), palette.FOCUS, palette.EDGE, height // 10)
    sign = props.suit(suit, height // 2)
    card.blit(sign, centred(card.get_rect(), *sign.size))
    return card
