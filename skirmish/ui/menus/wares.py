"""The card beside a figure's kit, which says what one thing does and what it costs."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.files import catalogue
from skirmish.files.definitions.rules import DEFAULT_TABLE
from skirmish.files.warbands import points
from skirmish.files.warbands.costs import plays_as
from skirmish.model.body import Harness
from skirmish.model.character import RANGES, Character
from skirmish.model.weapons import FISTS, ShieldSize, Weapon
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Scroll
from skirmish.ui.layout import columns, inset, take_right, take_top
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, RADIUS, prose
from skirmish.words import wares


class Ware(NamedTuple):
    title: str
    cost: int
    """How many points the figure would save without it."""
    lines: Sequence[str]
    bands: Sequence[tuple[str, str]] = ()


def level_ware(character: Character) -> Ware:
    lines = wares.level(character.level, catalogue.tables()[DEFAULT_TABLE])
    return _ranked(character, "level", character.level, lines)


def skill_ware(character: Character) -> Ware:
    return _ranked(character, "skill", character.skill, wares.skill(character))


def weapon_ware(character: Character, place: int) -> Ware:
    """The weapon at that place in its list, or the lack of one."""
    carried = character.weapons
    drawing = "It takes a manoeuvre to draw."
    if place and place >= len(carried):
        uses = "A spare serves when a weapon is lost, or too long for a foe inside."
        return Ware("No spare weapon", 0, [uses, drawing])
    name = carried[place] if carried else FISTS
    arm = wielded(character, name)
    lines = wares.weapon(arm, character)
    if arm.name != name:
        lines.insert(0, f"On foot, this plays as the {words.weapon(arm.name)}.")
    if place:
        lines.append(drawing)
    cost = _saving(character, weapons=carried[:place] + carried[place + 1 :])
    return Ware(words.capital(words.weapon(name)), cost, lines, wares.bands(arm, character.base))


def shield_ware(character: Character) -> Ware:
    size, held = character.shield, wielded(character, (*character.weapons, FISTS)[0])
    title = "No shield" if size is ShieldSize.NONE else f"{words.capital(size)} shield"
    return Ware(title, _saving(character, shield=ShieldSize.NONE), wares.shield(size, held))


def armour_ware(character: Character) -> Ware:
    return Ware("Armour", _saving(character, armour=Harness()), wares.armour(character.armour))


def wielded(character: Character, name: str) -> Weapon:
    return plays_as(character, name, catalogue.weapons())


def draw_ware(canvas: Canvas, rect: Rect, ware: Ware, scroll: Scroll) -> None:
    forms.well(canvas, rect)
    room = inset(rect, canvas.px(12))
    top = take_top(room, canvas.px(24), canvas.px(GAP))
    cost = f"adds {words.counted(ware.cost, 'point')}" if ware.cost else "adds nothing"
    price = canvas.style(colour=palette.BRASS, bold=True)
    text.write(canvas.surface, cost, take_right(top, canvas.px(150)), price, "right")
    text.write(canvas.surface, ware.title, top, canvas.style(bold=True), may_cut=True)
    if ware.bands:
        _draw_bands(canvas, take_top(room, canvas.px(44), canvas.px(GAP)), ware.bands)
    with scrolling(canvas, room, scroll) as area:
        for line in ware.lines:
            prose(canvas, area, line, canvas.style(14), gap=5)


def _draw_bands(canvas: Canvas, row: Rect, bands: Sequence[tuple[str, str]]) -> None:
    for box, (where, how) in zip(columns(row, len(bands), canvas.px(4)), bands, strict=True):
        edge = palette.BRASS if how == "ideal" else None
        shapes.plate(canvas.surface, box, palette.RAISED, edge, canvas.px(RADIUS), canvas.px(1))
        room = inset(box, canvas.px(3))
        faint = canvas.style(SMALL - 1, palette.MUTED)
        text.write(canvas.surface, where, take_top(room, room.height // 2), faint, "centre")
        text.write(canvas.surface, how, room, canvas.style(SMALL, bold=True), "centre")


def _ranked(character: Character, field: str, rank: int, lines: list[str]) -> Ware:
    least, most = RANGES[field]
    if rank < most:
        more = words.counted(-_saving(character, **{field: rank + 1}), "point")
        lines.append(f"{words.capital(field)} {rank + 1} would add {more} more.")
    return Ware(f"{words.capital(field)} {rank}", _saving(character, **{field: least}), lines)


def _saving(character: Character, **changes: object) -> int:
    return points(character) - points(replace(character, **changes))
