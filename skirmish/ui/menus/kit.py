"""One figure of a warband: how it is described, and the dialog that changes its kit."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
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
from skirmish.files.definitions.profiles import MOST_TRAITS
from skirmish.files.warbands import points
from skirmish.files.warbands.recruiting import leads
from skirmish.model.body import Armour, Harness
from skirmish.model.character import Calling, Character
from skirmish.model.weapons import SHIELD_RIM, ShieldSize, Trait
from skirmish.rules.casting import castings
from skirmish.ui import forms
from skirmish.ui.canvas import HEADING, SMALL, Canvas, Control, ControlId, Scroll
from skirmish.ui.dialogs import dialog_box
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.menus import wares
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button
from skirmish.words.wares import weapon_in_brief, why_no_spells

T = TypeVar("T")

_LEVELS = {level: str(level) for level in range(1, 31)}
_SKILLS = {skill: str(skill) for skill in range(1, 9)}
_NAME_LENGTH = 40
_ARMS = ("Weapon", "Spare weapon", "Second spare")
_ROWS = 8  # on the fullest page
_PAGES = ("kit", "spells", "traits")
_WARES: dict[ControlId, Callable[[Character], wares.Ware]] = {
    "level": wares.level_ware,
    "skill": wares.skill_ware,
    "class": wares.class_ware,
    **{("weapon", n): partial(wares.weapon_ware, place=n) for n in range(len(_ARMS))},
    "shield": wares.shield_ware,
    "armour": wares.armour_ware,
}


def title_of(character: Character) -> str:
    return character.name or (character.profile or "figure").replace("-", " ").capitalize()


def summary(character: Character) -> str:
    """Such as "Level 2, skill 2 · sword, medium shield, leather · leader"."""
    skills = {each.weapon: f" (skill {each.skill})" for each in character.skills}
    kit = [said + skills.get(name, "") for name, said in _arms(character).items()] or ["unarmed"]
    if character.shield is not ShieldSize.NONE:
        kit.append(f"{character.shield} shield")
    if character.armour.torso is not Armour.NONE:
        kit.append(character.armour.torso)
    calling = "" if character.calling is Calling.FIGHTER else f" {character.calling}"
    parts = [f"Level {character.level}{calling}, skill {character.skill}", ", ".join(kit)]
    parts.append(", ".join(map(words.ability, character.traits)))
    if character.spells:
        parts.append(f"casts {', '.join(map(words.ability, character.spells))}")
    return " · ".join(filter(None, parts))


def gist(character: Character) -> str:
    """The few words that fit a recruit's card."""
    arms = list(_arms(character).values())
    if character.spells:
        return f"{words.counted(len(character.spells), 'spell')}, {', '.join(arms[:1])}"
    return ", ".join(["leader", *arms[:1]] if leads(character) else arms)


def _arms(character: Character) -> dict[str, str]:
    carried = Counter(character.weapons)
    return {name: name + f" ×{number}" * (number > 1) for name, number in carried.items()}


def particulars(character: Character) -> str:
    known = catalogue.definitions()
    build = f"{character.size} {character.calling}{', mounted' if character.mount else ''}"
    casts = f", {words.counted(castings(character), 'casting')}" * bool(character.spells)
    lines = [
        summary(character),
        f"A {build}: health {character.health}, move {character.move}{casts}.",
    ]
    for name in dict.fromkeys(character.weapons):
        brief = weapon_in_brief(wares.wielded(character, name), character.base)
        lines.append(f"{words.capital(words.weapon(name))}: {brief}.")
    meanings = [(name, words.trait_meaning(known.traits[name])) for name in character.traits]
    meanings += [(name, words.spell_meaning(known.spells[name])) for name in character.spells]
    lines += [f"{words.capital(words.ability(name))}: {meaning}" for name, meaning in meanings]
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
        self._original, self._page = character, _PAGES[0]
        self._explained: ControlId | None = None
        self._wares: dict[ControlId, Callable[[Character], wares.Ware]] = {}
        self._scroll, self._switches = Scroll(), Scroll()
        self.controls.focus = "level"

    def draw(self, canvas: Canvas) -> None:
        row, gap = canvas.px(ROW), canvas.px(GAP)
        room = dialog_box(canvas, title_of(self.character), canvas.px(920), canvas.px(510))
        rename, cancel, done = columns(take_bottom(room, row, 2 * gap), 3, gap)
        left = take_left(room, canvas.px(430), 2 * gap)
        fields, tabs = take_bottom(left, _ROWS * row, gap), take_bottom(left, row, gap)
        self._draw_figure(canvas, left)
        self._draw_tabs(canvas, tabs)
        ware = self._draw_page(canvas, fields)
        note = "Under the default rules. It pays for its dearest weapon, missile and spell."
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
        price = take_right(rect, rect.width // 2)
        text.write(canvas.surface, words.counted(cost, "point"), price, style, "centre")
        cell = canvas.px(70 / max(BASE_LENGTH[self.character.base], 1))
        picture = miniature(
            self.character, self._side, side.colour, cell, weapons=catalogue.weapons()
        )
        painted = picture.get_bounding_rect()
        canvas.surface.blit(picture, painted.move_to(center=rect.center), painted)

    def _draw_tabs(self, canvas: Canvas, row: Rect) -> None:
        for box, page in zip(columns(row, len(_PAGES), canvas.px(4)), _PAGES, strict=True):
            had = len(getattr(self.character, page, ()))
            label, turn = page.capitalize() + f" · {had}" * bool(had), partial(self._turn_to, page)
            look: ButtonLook = "chosen" if page == self._page else "plain"
            button(canvas, box, label, turn, id=("page", page), look=look)

    def _draw_page(self, canvas: Canvas, room: Rect) -> wares.Ware:
        """Returns what to explain: the row last pointed at or reached with keys, or the first."""
        known, self._wares = catalogue.definitions(), {}
        if self._page == "kit":
            self._draw_kit(canvas, room)
        elif self._page == "spells":
            self._draw_class(canvas, room)
            refusal = why_no_spells(self.character)
            self._draw_switches(canvas, room, known.spells, wares.spell_ware, refusal)
        else:
            full = len(self.character.traits) >= MOST_TRAITS
            refusal = f"A figure has {MOST_TRAITS} traits at most." * full
            self._draw_switches(canvas, room, known.traits, wares.trait_ware, refusal)
        if self._explained not in self._wares:
            self._explained = next(iter(self._wares))
        return self._wares[self._explained](self.character)

    def _draw_kit(self, canvas: Canvas, room: Rect) -> None:
        character, field = self.character, partial(self._draw_choice, canvas, room)
        field("level", "Level", _LEVELS, character.level, partial(self._set, "level"))
        field("skill", "Skill", _SKILLS, character.skill, self._train)
        self._draw_class(canvas, room)
        for place, label in enumerate(_ARMS):
            held = character.weapons[place] if place < len(character.weapons) else ""
            field(("weapon", place), label, _weapons(held), held, partial(self._arm, place))
        shields = {size: size.capitalize() for size in ShieldSize}
        field("shield", "Shield", shields, character.shield, partial(self._set, "shield"))
        suits = {Harness(kind, kind, kind, kind): kind.capitalize() for kind in Armour}
        heaviest = max(astuple(character.armour), key=[*Armour].index)
        suits.setdefault(character.armour, f"{heaviest.capitalize()}, in part")
        field("armour", "Armour", suits, character.armour, partial(self._set, "armour"))

    def _draw_class(self, canvas: Canvas, room: Rect) -> None:
        callings = {calling: calling.capitalize() for calling in Calling}
        change = partial(self._set, "calling")
        self._draw_choice(canvas, room, "class", "Class", callings, self.character.calling, change)

    def _draw_choice(
        self,
        canvas: Canvas,
        room: Rect,
        id: ControlId,
        label: str,
        options: Mapping[T, str],
        value: T,
        change: Callable[[T], object],
    ) -> None:
        row = take_top(room, canvas.px(ROW))
        control = forms.choice(canvas, row, label, options, value, change, id=id)
        self._offer(canvas, control, _WARES[id])

    def _draw_switches(
        self,
        canvas: Canvas,
        room: Rect,
        names: Collection[str],
        ware: Callable[..., wares.Ware],
        why_no_more: str,
    ) -> None:
        """One for each of the page's spells or traits, in two columns."""
        had, ordered = getattr(self.character, self._page), sorted(names)
        with scrolling(canvas, room, self._switches) as area:
            for first in range(0, len(ordered), 2):
                row = columns(take_top(area, canvas.px(ROW)), 2, 0)
                for box, name in zip(row, ordered[first:], strict=False):
                    label, flip = words.capital(words.ability(name)), partial(self._have, name)
                    id = (self._page, name)
                    control = forms.switch(canvas, box, label, name in had, flip, id=id)
                    control.refusal = "" if name in had else why_no_more
                    self._offer(canvas, control, partial(ware, name=name))

    def _offer(
        self, canvas: Canvas, control: Control, ware: Callable[[Character], wares.Ware]
    ) -> None:
        self._wares[control.id] = ware
        if canvas.hovered(control) or (canvas.pointer is None and canvas.focus == control.id):
            self._explained = control.id

    def _turn_to(self, page: str) -> None:
        self._page = page

    def _have(self, name: str, wanted: bool) -> None:
        others = [each for each in getattr(self.character, self._page) if each != name]
        self._set(self._page, tuple(others + [name] * wanted))

    def _train(self, skill: int) -> None:
        # From the original, so that going round all the skills leaves it as it was.
        skills = wares.trained(self._original, skill).skills
        self.character = replace(self.character, skill=skill, skills=skills)

    def _set(self, field: str, value: object) -> None:
        self.character = replace(self.character, **{field: value})

    def _arm(self, place: int, weapon: str) -> None:
        weapons = [*self.character.weapons[:place], weapon, *self.character.weapons[place + 1 :]]
        self._set("weapons", tuple(filter(None, weapons)))

    def _rename(self, name: str) -> None:
        self._set("name", name[:_NAME_LENGTH])

    def _finish(self) -> None:
        self.app.pop()
        if not castings(self.character):
            self._set("spells", ())
        self._accept(self.character)


def _weapons(held: str) -> dict[str, str]:
    """What can be bought, and whatever the figure has already, such as claws."""
    for_sale = [
        name
        for name, weapon in catalogue.weapons().items()
        if name == held or (Trait.NATURAL not in weapon.traits and name != SHIELD_RIM)
    ]
    return {"": "None"} | {name: name.replace("-", " ").capitalize() for name in for_sale}
