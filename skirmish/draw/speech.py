"""What is said in a battle: a bubble with the speaker's face, or a narrator's caption."""

from collections.abc import Mapping

from pygame import Rect, Surface, Vector2

from skirmish.draw import miniatures, palette, shapes, text
from skirmish.draw.camera import Camera
from skirmish.draw.overlays import strokes
from skirmish.draw.palette import SideStyle
from skirmish.model.events import Said
from skirmish.model.state import State

_NOTICING_SECONDS, _LETTERS_A_SECOND = 1.6, 17
# In pixels at a scale of 1.
_FACE, _PAD, _TAIL, _SMALL = 56, 10, 14, 12
_SIZES = (16, 14, 12, 10, 8)
_WIDTHS = (300, 440, 2000)
_FEW_LINES = 5


def reading_seconds(said: Said) -> float:
    return _NOTICING_SECONDS + len(said.text) / _LETTERS_A_SECOND


def draw_speech(
    surface: Surface,
    camera: Camera,
    state: State,
    said: Said,
    styles: Mapping[str, SideStyle],
    scale: float = 1,
    hint: str = "",
) -> Rect:
    """Within the surface, and clear of the speaker if there is room. Returns where it went."""
    pad, small = round(_PAD * scale), round(_SMALL * scale)
    room = surface.get_rect().inflate(-2 * pad, -2 * pad)
    speaker = state.figures[said.figure] if said.figure else None
    face = round(_FACE * scale) if speaker else 0
    fill, ink = (palette.PARCHMENT, palette.INK) if speaker else (palette.PANEL, palette.TEXT)
    name = text.Style(small + 1, palette.RED_INK, bold=True)
    note = text.Style(small - 1, palette.mix(ink, fill, 0.35))
    head, foot = text.line_height(name) * bool(speaker), text.line_height(note) * bool(hint)
    beside, round_it = 2 * pad + (face + pad) * bool(speaker), 2 * pad + head + foot
    words = " ".join(said.text.split())
    most = room.width - beside, room.height - round_it
    style, width = _set(words, text.Style(0, ink, italic=not speaker), most, scale)
    least = max(text.width(hint, note), text.width(said.figure or "", name))
    width = max(width, min(least, round(_WIDTHS[0] * scale), most[0]))
    height = max(text.height(words, width, style) + round_it, face + 2 * pad)
    box = Rect(0, 0, width + beside, min(height, room.height))
    mouth = None
    if speaker:
        point = camera.project(camera.layout.middle(speaker.cells))
        reach = camera.cell * 0.62 * len(speaker.cells) ** 0.5
        mouth = _place(box, room, Vector2(point), reach, _TAIL * scale)
    else:
        box.midtop = room.midtop
    _draw_plate(surface, box, mouth, fill, palette.INK if speaker else palette.BRASS, pad)
    inner = box.inflate(-2 * pad, -2 * pad)
    column = inner.move_to(width=width).move_to(right=inner.right)
    if speaker:
        colour, weapons = styles[speaker.side].colour, state.scenario.weapons
        surface.blit(miniatures.portrait(speaker, colour, face, weapons=weapons), inner)
        text.write(surface, speaker.name, column.move_to(height=head), name, may_cut=True)
    lines = Rect(column.left, column.top + head, width, column.height - head - foot)
    text.paragraph(surface, words, lines, style, "left" if speaker else "centre")
    if hint:
        text.write(surface, hint, Rect(column.left, lines.bottom, width, foot), note, "right")
    return box


def _set(
    words: str, style: text.Style, most: tuple[int, int], scale: float
) -> tuple[text.Style, int]:
    """The largest letters that fit, in the narrowest column that takes only a few lines."""
    for size in _SIZES:
        style = style._replace(size=round(size * scale))
        for usual in _WIDTHS:
            width = max(min(round(usual * scale), most[0]), 1)
            if len(lines := text.wrap(words, width, style)) <= _FEW_LINES:
                break
        if text.height(words, width, style) <= most[1]:
            break
    return style, max((text.width(line, style) for line in lines), default=1)


def _place(box: Rect, room: Rect, speaker: Vector2, reach: float, tail: float) -> Vector2 | None:
    """Moves the box over or under the speaker. Returns the tip of its tail, if it can have one."""
    above, below = speaker.y - reach - room.top, room.bottom - speaker.y - reach
    way = -1 if above >= box.height + tail or above > below else 1
    mouth = speaker + Vector2(0, way * reach)
    box.center = round(mouth.x), round(mouth.y + way * (tail + box.height / 2))
    box.clamp_ip(room)
    clear = not box.top - tail / 2 < mouth.y < box.bottom + tail / 2
    return mouth if clear and room.inflate(2 * tail, 2 * tail).collidepoint(speaker) else None


def _draw_plate(
    surface: Surface,
    box: Rect,
    mouth: Vector2 | None,
    fill: palette.Colour,
    edge: palette.Colour,
    pad: int,
) -> None:
    shapes.plate(surface, box, fill, edge, pad, 2)
    if mouth is not None:
        x = min(max(mouth.x, box.left + 2 * pad), box.right - 2 * pad)
        y = box.bottom - 3 if mouth.y > box.centery else box.top + 2
        left, right = Vector2(x - pad, y), Vector2(x + pad, y)
        strokes.polygon(surface, fill, [left, mouth, right])
        for root in (left, right):
            strokes.line(surface, edge, root.lerp(mouth, 0.08), mouth, 2)
