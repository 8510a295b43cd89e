"""The card beside a figure's kit, which says what one thing does and what it costs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.files import catalogue
from skirmish.files.definitions.rules import DEFAULT_TABLE
from skirmish.files.warbands import points
from skirmish.files.warbands.loadout import plays_as
from skirmish.model.body import Harness
from skirmish.model.character import RANGES, Calling, Character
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
    """How many points more the figure costs with it than without."""
    lines: Sequence[str]
    facts: Sequence[tuple[str, str]] = ()
    """A row of captioned boxes, such as a weapon's bands."""
    owned: bool = True


def level_ware(character: Character) -> Ware:
    lines = wares.level(character.level, catalogue.tables()[DEFAULT_TABLE])
    if character.calling is not Calling.FIGHTER:
        lines.append("It also sets how many castings it has, and how often they take hold.")
    return _ranked("level", character.level, lambda rank: replace(character, level=rank), lines)


def skill_ware(character: Character) -> Ware:
    return _ranked("skill", character.skill, partial(trained, character), wares.skill(character))


def trained(character: Character, skill: int) -> Character:
    """Its skills with particular weapons rise and fall too, or an archer could never improve."""
    (least, most), gain = RANGES["skill"], skill - character.skill
    skills = [replace(s, skill=min(max(s.skill + gain, least), most)) for s in character.skills]
    return replace(character, skill=skill, skills=tuple(skills))


def class_ware(character: Character) -> Ware:
    cost = _saving(character, calling=Calling.FIGHTER)
    return Ware(words.capital(character.calling), cost, wares.calling(character))


def spell_ware(character: Character, name: str) -> Ware:
    spell = catalogue.definitions().spells[name]
    return _listed(
        character, "spells", name, wares.spell(spell, character), wares.spell_facts(spell)
    )


def trait_ware(character: Character, name: str) -> Ware:
    return _listed(character, "traits", name, wares.trait(catalogue.definitions().traits[name]))


def weapon_ware(character: Character, place: int) -> Ware:
    """The weapon at that place in its list, or the lack of one."""
    carried = character.weapons
    drawing = "It takes a manoeuvre to draw."
    if place and place >= len(carried):
        uses = "A spare serves when a weapon is lost or thrown, or no use against a foe so near."
        return Ware("No spare weapon", 0, [uses, drawing])
    name = carried[place] if carried else FISTS
    arm = wielded(character, name)
    lines = wares.weapon(arm, character)
    if arm.name != name:
        lines.insert(0, f"On foot, this plays as the {words.weapon(arm.name)}.")
    if place:
        lines.append(drawing)
    cost = _saving(character, weapons=carried[:place] + carried[place + 1 :])
    facts = wares.bands(arm, character.base) if arm.strikes else wares.ranges(arm, character)
    return Ware(words.capital(words.weapon(name)), cost, lines, facts)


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
    price = canvas.style(colour=palette.BRASS, bold=True)
    text.write(canvas.surface, _price(ware), take_right(top, canvas.px(210)), price, "right")
    text.write(canvas.surface, ware.title, top, canvas.style(bold=True), may_cut=True)
    if ware.facts:
        _draw_facts(canvas, take_top(room, canvas.px(44), canvas.px(GAP)), ware.facts)
    with scrolling(canvas, room, scroll) as area:
        for line in ware.lines:
            prose(canvas, area, line, canvas.style(14), gap=5)


def _price(ware: Ware) -> str:
    verb = "save" if ware.cost < 0 else "add"
    amount = words.counted(abs(ware.cost), "point") if ware.cost else "nothing"
    return f"{verb}s {amount}" if ware.owned else f"would {verb} {amount}"


def _draw_facts(canvas: Canvas, row: Rect, facts: Sequence[tuple[str, str]]) -> None:
    for box, (where, how) in zip(columns(row, len(facts), canvas.px(4)), facts, strict=True):
        edge = palette.BRASS if how == "ideal" else None
        shapes.plate(canvas.surface, box, palette.RAISED, edge, canvas.px(RADIUS), canvas.px(1))
        room = inset(box, canvas.px(3))
        faint = canvas.style(SMALL - 1, palette.MUTED)
        text.write(canvas.surface, where, take_top(room, room.height // 2), faint, "centre")
        text.write(canvas.surface, how, room, canvas.style(SMALL, bold=True), "centre")


def _ranked(field: str, rank: int, at: Callable[[int], Character], lines: list[str]) -> Ware:
    least, most = RANGES[field]
    if rank > least:
        lines.append(f"Its price is counted from {field} {least}.")
    if rank < most:
        more = words.counted(points(at(rank + 1)) - points(at(rank)), "point")
        lines.append(f"{words.capital(field)} {rank + 1} would add {more} more.")
    return Ware(f"{words.capital(field)} {rank}", points(at(rank)) - points(at(least)), lines)


def _listed(
    character: Character,
    field: str,
    name: str,
    lines: list[str],
    facts: Sequence[tuple[str, str]] = (),
) -> Ware:
    """One of its `spells` or `traits`, or one that it might have."""
    had: tuple[str, ...] = getattr(character, field)
    others = tuple(each for each in had if each != name)
    cost = _saving(replace(character, **{field: (*others, name)}), **{field: others})
    return Ware(words.capital(words.ability(name)), cost, lines, facts, name in had)


def _saving(character: Character, **changes: object) -> int:
    return points(character) - points(replace(character, **changes))
