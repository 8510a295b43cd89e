"""One figure of a warband: how it is described, and the dialog that changes its kit."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from msgspec.structs import astuple, replace
from pygame import Rect

from skirmish import words
from skirmish.board.bases import BASE_LENGTH
from skirmish.draw import palette, text
from skirmish.draw.miniatures import miniature, portrait
from skirmish.draw.palette import SideStyle
from skirmish.files import catalogue
from skirmish.files.warbands import points
from skirmish.model.body import Armour, Harness
from skirmish.model.character import Character
from skirmish.model.weapons import SHIELD_RIM, ShieldSize, Trait
from skirmish.ui import forms
from skirmish.ui.canvas import HEADING, SMALL, Canvas, ControlId, Scroll
from skirmish.ui.dialogs import dialog_box
from skirmish.ui.layout import columns, take_bottom, take_left, take_top
from skirmish.ui.menus import wares
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, ROW, button
from skirmish.words.wares import weapon_in_brief

T = TypeVar("T")

_LEVELS = {level: str(level) for level in range(1, 31)}
_SKILLS = {skill: str(skill) for skill in range(1, 9)}
_NAME_LENGTH = 40
_WARES: dict[ControlId, Callable[[Character], wares.Ware]] = {
    "level": wares.level_ware,
    "skill": wares.skill_ware,
    ("weapon", 0): partial(wares.weapon_ware, place=0),
    ("weapon", 1): partial(wares.weapon_ware, place=1),
    "shield": wares.shield_ware,
    "armour": wares.armour_ware,
}


def title_of(character: Character) -> str:
    return character.name or (character.profile or "figure").replace("-", " ").capitalize()


def summary(character: Character) -> str:
    """Such as "Level 2, skill 2 · sword, medium shield, leather"."""
    skills = {each.weapon: f" (skill {each.skill})" for each in character.skills}
    kit = [name + skills.get(name, "") for name in character.weapons] or ["unarmed"]
    if character.shield is not ShieldSize.NONE:
        kit.append(f"{character.shield} shield")
    if character.armour.torso is not Armour.NONE:
        kit.append(character.armour.torso)
    return f"Level {character.level}, skill {character.skill} · {', '.join(kit)}"


def particulars(character: Character) -> str:
    build = f"{character.size} {character.calling}{', mounted' if character.mount else ''}"
    lines = [summary(character), f"A {build}: health {character.health}, move {character.move}."]
    for name in dict.fromkeys(character.weapons):
        brief = weapon_in_brief(wares.wielded(character, name), character.base)
        lines.append(f"{words.capital(words.weapon(name))}: {brief}.")
    return "\n".join(lines)


def draw_portrait(canvas: Canvas, area: Rect, character: Character, side: SideStyle) -> None:
    """Takes a square off the left of `area`."""
    box = take_left(area, area.height, canvas.px(GAP))
    canvas.surface.blit(
        portrait(character, side.colour, box.height, weapons=catalogue.weapons()), box
    )


class KitDialog(Screen):
    """Changes one figure. `side` is the number of its colours."""

    overlay = True

    def __init__(
        self,
        app: ScreenHost,
        character: Character,
        side: int,
        accept: Callable[[Character], object],
    ) -> None:
        super().__init__(app)
        self.character, self._side, self._accept = character, side, accept
        self._explained: ControlId = "level"
        self._scroll = Scroll()
        self.controls.focus = "level"

    def draw(self, canvas: Canvas) -> None:
        row, gap = canvas.px(ROW), canvas.px(GAP)
        room = dialog_box(canvas, title_of(self.character), canvas.px(860), canvas.px(480))
        rename, cancel, done = columns(take_bottom(room, row, 2 * gap), 3, gap)
        left = take_left(room, canvas.px(360), 2 * gap)
        ware = self._draw_fields(canvas, take_bottom(left, 6 * row, gap))
        self._draw_figure(canvas, left)
        note = "Under the default rules. A figure pays for the dearest weapon that it carries."
        footer = take_bottom(room, canvas.px(20), canvas.px(4))
        text.write(canvas.surface, note, footer, canvas.style(SMALL - 1, palette.MUTED))
        wares.draw_ware(canvas, room, ware, self._scroll)
        ask = partial(
            self.app.ask_text, "Name", "What is it called?", self._rename, self.character.name
        )
        button(canvas, rename, "Name…", ask, id="name")
        button(canvas, cancel, "Cancel", self.back, id="cancel")
        button(canvas, done, "Done", self._finish, id="done", look="primary", key="d")

    def _draw_figure(self, canvas: Canvas, rect: Rect) -> None:
        forms.well(canvas, rect)
        cost, side = points(self.character), canvas.palette.sides[self._side]
        style = canvas.style(HEADING, palette.BRASS, bold=True)
        text.write(
            canvas.surface, f"{cost} points", take_bottom(rect, canvas.px(40)), style, "centre"
        )
        cell = canvas.px(100 / max(BASE_LENGTH[self.character.base], 1))
        picture = miniature(
            self.character, self._side, side.colour, cell, weapons=catalogue.weapons()
        )
        painted = picture.get_bounding_rect()
        canvas.surface.blit(picture, painted.move_to(center=rect.center), painted)

    def _draw_fields(self, canvas: Canvas, room: Rect) -> wares.Ware:
        """Returns what to explain: the row last pointed at, or reached with the keys."""
        character = self.character

        def field(
            id: ControlId,
            label: str,
            options: Mapping[T, str],
            value: T,
            change: Callable[[T], object],
        ) -> None:
            row = take_top(room, canvas.px(ROW))
            control = forms.choice(canvas, row, label, options, value, change, id=id)
            if canvas.hovered(control) or (canvas.pointer is None and canvas.focus == id):
                self._explained = id

        field("level", "Level", _LEVELS, character.level, partial(self._set, "level"))
        field("skill", "Skill", _SKILLS, character.skill, partial(self._set, "skill"))
        for place, label in enumerate(("Weapon", "Spare weapon")):
            held = character.weapons[place] if place < len(character.weapons) else ""
            field(("weapon", place), label, _weapons(held), held, partial(self._arm, place))
        shields = {size: size.capitalize() for size in ShieldSize}
        field("shield", "Shield", shields, character.shield, partial(self._set, "shield"))
        suits = {Harness(kind, kind, kind, kind): kind.capitalize() for kind in Armour}
        heaviest = max(astuple(character.armour), key=[*Armour].index)
        suits.setdefault(character.armour, f"{heaviest.capitalize()}, in part")
        field("armour", "Armour", suits, character.armour, partial(self._set, "armour"))
        return _WARES[self._explained](character)

    def _set(self, field: str, value: object) -> None:
        self.character = replace(self.character, **{field: value})

    def _arm(self, place: int, weapon: str) -> None:
        weapons = [*self.character.weapons[:place], weapon, *self.character.weapons[place + 1 :]]
        self._set("weapons", tuple(filter(None, weapons)))

    def _rename(self, name: str) -> None:
        self._set("name", name[:_NAME_LENGTH])

    def _finish(self) -> None:
        self.app.pop()
        self._accept(self.character)


def _weapons(held: str) -> dict[str, str]:
    """What can be bought, and whatever the figure has already, such as claws."""
    for_sale = [
        name
        for name, weapon in catalogue.weapons().items()
        if name == held or (Trait.NATURAL not in weapon.traits and name != SHIELD_RIM)
    ]
    return {"": "None"} | {name: name.replace("-", " ").capitalize() for name in for_sale}
