"""One figure of a warband: how it is described, and the dialog that changes its kit."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import astuple, replace
from pygame import Rect

from skirmish.board.bases import BASE_LENGTH
from skirmish.draw import palette, text
from skirmish.draw.miniatures import miniature, portrait
from skirmish.draw.palette import SideStyle
from skirmish.files import catalogue
from skirmish.files.warbands import points
from skirmish.model.body import Armour, Harness
from skirmish.model.sheet import Sheet
from skirmish.model.weapons import SHIELD_RIM, ShieldSize, Trait
from skirmish.ui import forms
from skirmish.ui.app import App
from skirmish.ui.canvas import HEADING, Canvas
from skirmish.ui.dialogs import dialog_box
from skirmish.ui.layout import columns, take_bottom, take_left, take_top
from skirmish.ui.screen import Screen
from skirmish.ui.widgets import GAP, ROW, button

_LEVELS = {level: str(level) for level in range(1, 31)}
_SKILLS = {skill: str(skill) for skill in range(1, 9)}
_NAME_LENGTH = 40


def title_of(sheet: Sheet) -> str:
    return sheet.name or (sheet.profile or "figure").replace("-", " ").capitalize()


def summary(sheet: Sheet) -> str:
    """Such as "Level 2, skill 2 · sword, medium shield, leather"."""
    kit = list(sheet.weapons) or ["unarmed"]
    if sheet.shield is not ShieldSize.NONE:
        kit.append(f"{sheet.shield} shield")
    if sheet.armour.torso is not Armour.NONE:
        kit.append(sheet.armour.torso)
    return f"Level {sheet.level}, skill {sheet.skill} · {', '.join(kit)}"


def particulars(sheet: Sheet) -> str:
    build = f"{sheet.size} {sheet.calling}{', mounted' if sheet.mount else ''}"
    return f"{summary(sheet)}\nA {build}: health {sheet.health}, move {sheet.move}."


def draw_portrait(canvas: Canvas, area: Rect, sheet: Sheet, side: SideStyle) -> None:
    """Takes a square off the left of `area`."""
    box = take_left(area, area.height, canvas.px(GAP))
    canvas.surface.blit(portrait(sheet, side.colour, box.height, weapons=catalogue.weapons()), box)


class KitDialog(Screen):
    """Changes one figure. `side` is the number of its colours."""

    overlay = True

    def __init__(
        self, app: App, sheet: Sheet, side: int, accept: Callable[[Sheet], object]
    ) -> None:
        super().__init__(app)
        self.sheet, self._side, self._accept = sheet, side, accept
        self.controls.focus = "Done"

    def draw(self, canvas: Canvas) -> None:
        row, gap = canvas.px(ROW), canvas.px(GAP)
        room = dialog_box(canvas, title_of(self.sheet), canvas.px(600), 7 * row + 2 * gap)
        rename, cancel, done = columns(take_bottom(room, row, 2 * gap), 3, gap)
        self._draw_figure(canvas, take_left(room, canvas.px(200), gap))
        self._draw_fields(canvas, room)
        ask = partial(
            self.app.ask_text, "Name", "What is it called?", self._rename, self.sheet.name
        )
        button(canvas, rename, "Name…", ask)
        button(canvas, cancel, "Cancel", self.back)
        button(canvas, done, "Done", self._finish, look="primary")

    def _draw_figure(self, canvas: Canvas, rect: Rect) -> None:
        forms.well(canvas, rect)
        cost, side = points(self.sheet), canvas.palette.sides[self._side]
        style = canvas.style(HEADING, palette.BRASS, bold=True)
        text.write(
            canvas.surface, f"{cost} points", take_bottom(rect, canvas.px(40)), style, "centre"
        )
        cell = canvas.px(100 / max(BASE_LENGTH[self.sheet.base], 1))
        picture = miniature(self.sheet, self._side, side.colour, cell, weapons=catalogue.weapons())
        painted = picture.get_bounding_rect()
        canvas.surface.blit(picture, painted.move_to(center=rect.center), painted)

    def _draw_fields(self, canvas: Canvas, room: Rect) -> None:
        sheet = self.sheet

        def field(label: str, options: Mapping[Any, str], value: Any, change: Any) -> None:
            forms.choice(canvas, take_top(room, canvas.px(ROW)), label, options, value, change)

        field("Level", _LEVELS, sheet.level, partial(self._set, "level"))
        field("Skill", _SKILLS, sheet.skill, partial(self._set, "skill"))
        for place, label in enumerate(("Weapon", "Spare weapon")):
            held = sheet.weapons[place] if place < len(sheet.weapons) else ""
            field(label, _weapons(held), held, partial(self._arm, place))
        shields = {size: size.capitalize() for size in ShieldSize}
        field("Shield", shields, sheet.shield, partial(self._set, "shield"))
        suits = {Harness(kind, kind, kind, kind): kind.capitalize() for kind in Armour}
        suits.setdefault(
            sheet.armour, f"{max(astuple(sheet.armour), key=[*Armour].index)}, in part"
        )
        field("Armour", suits, sheet.armour, partial(self._set, "armour"))

    def _set(self, field: str, value: object) -> None:
        self.sheet = replace(self.sheet, **{field: value})

    def _arm(self, place: int, weapon: str) -> None:
        weapons = [*self.sheet.weapons[:place], weapon, *self.sheet.weapons[place + 1 :]]
        self._set("weapons", tuple(filter(None, weapons)))

    def _rename(self, name: str) -> None:
        self._set("name", name[:_NAME_LENGTH])

    def _finish(self) -> None:
        self.app.pop()
        self._accept(self.sheet)


def _weapons(held: str) -> dict[str, str]:
    """What can be bought, and whatever the figure has already, such as claws."""
    for_sale = [
        name
        for name, weapon in catalogue.weapons().items()
        if name == held or (Trait.NATURAL not in weapon.traits and name != SHIELD_RIM)
    ]
    return {"": "None"} | {name: name.replace("-", " ").capitalize() for name in for_sale}
