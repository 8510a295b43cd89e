"""The company in camp: a card for each figure, the baggage, and moving kit between them."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil

from pygame import Rect, Surface
from pygame.transform import smoothscale

from skirmish import words
from skirmish.campaign import book, growth, kit
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.injuries import as_it_fights, injuries_of
from skirmish.campaign.run import Member, Run
from skirmish.draw import palette, shapes, text
from skirmish.draw.miniatures import dropped
from skirmish.draw.palette import Colour
from skirmish.model.character import Character
from skirmish.model.weapons import FISTS, Gear, ShieldSize, Slot
from skirmish.ui.campaign.figures import Livery, particulars
from skirmish.ui.canvas import Canvas, Control, ControlId, Scroll
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.layout import columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.widgets import RADIUS, face, heading, panel
from skirmish.words import wares

_SLOT, _SLOT_GAP = 36, 3
_LEAST_CARD = 150
_CLOTH: Colour = (186, 168, 132)
_HEALTH: Colour = (70, 112, 58)
_WOUNDED: Colour = (150, 66, 44)
_EXPERIENCE: Colour = (66, 86, 128)


class CampRoster:
    """`change` keeps a run in which kit has moved."""

    def __init__(
        self, app: ScreenHost, campaign: Campaign, change: Callable[[Run], object]
    ) -> None:
        self._app, self._campaign, self._change = app, campaign, change
        self._scroll = Scroll()

    def draw(self, canvas: Canvas, area: Rect, lit: str | None) -> None:
        """`lit` is the id of the figure that a choice is about."""
        members, gap = self._campaign.run.serving, canvas.px(6)
        across = 3 if len(members) <= 6 else 4
        height = max((area.height - gap) // 2, canvas.px(_LEAST_CARD))
        if len(members) <= 2 * across:
            area = area.move_to(width=area.width + canvas.px(BAR_WIDTH))
        with scrolling(canvas, area, self._scroll) as rows:
            for start in range(0, len(members), across):
                take_top(rows, gap * bool(start))
                cards = columns(take_top(rows, height), across, gap)
                for rect, member in zip(cards, members[start:], strict=False):
                    self._draw_card(canvas, rect, member, member.id == lit)

    def draw_baggage(self, canvas: Canvas, column: Rect) -> None:
        """Takes as much as it needs off the bottom of `column`."""
        run, step = self._campaign.run, canvas.px(_SLOT + _SLOT_GAP)
        things = Counter(run.baggage)
        across = (column.width - canvas.px(16)) // step
        height = max(ceil(len(things) / across), 1) * step + canvas.px(46)
        room = panel(canvas, take_bottom(column, height, canvas.px(10)), margin=8)
        heading(canvas, room, "Baggage")
        if not things:
            hint = "Empty. Pick a figure's weapon or shield to stow it, or to hand it over."
            text.paragraph(canvas.surface, hint, room, canvas.style(12, palette.MUTED))
        for place, (gear, number) in enumerate(things.items()):
            down, along = divmod(place, across)
            slot = Rect(room.topleft, [canvas.px(_SLOT)] * 2).move(along * step, down * step)
            self._draw_gear(canvas, slot, gear, None, ("baggage", place))
            if number > 1:
                corner = take_right(take_bottom(slot, canvas.px(14)), canvas.px(20))
                shapes.plate(canvas.surface, corner, palette.SHADOW, radius=canvas.px(3))
                style = canvas.style(11, bold=True)
                text.write(canvas.surface, f"×{number}", corner, style, "centre")

    def _draw_card(self, canvas: Canvas, rect: Rect, member: Member, lit: bool) -> None:
        run, known, character = self._campaign.run, self._campaign.known, as_it_fights(member)
        edge, line = (palette.BRIGHT_BRASS, 2) if lit else (palette.EDGE, 1)
        shapes.plate(canvas.surface, rect, palette.PANEL, edge, canvas.px(RADIUS), canvas.px(line))
        room = inset(rect, canvas.px(4))
        slots = take_bottom(room, canvas.px(_SLOT), canvas.px(2)).inflate(-canvas.px(2), 0)
        look = Control(("member", member.id), room, partial(self._look, member), label=member.name)
        look.tip = self._described(member)
        face(canvas, look, "quiet")
        room = inset(room, canvas.px(3))
        _draw_marks(canvas, take_bottom(room, canvas.px(35), canvas.px(3)), member)
        stand = take_left(room, room.width * 2 // 5, canvas.px(3))
        stand = take_bottom(stand, min(stand.height, stand.width * 4 // 3))
        Livery.of(canvas, run.side, known).stand(canvas, stand, character)
        # At the top, so that a levelled spear passes behind the bars and not through the name.
        name = canvas.style(18, palette.BRIGHT_BRASS, bold=True)
        text.write(canvas.surface, member.name, take_top(room, canvas.px(24)), name, may_cut=True)
        rank, faint = words.capital(book.rank(character)), canvas.style(12, palette.MUTED)
        row = take_top(room, canvas.px(17), canvas.px(3))
        text.write(canvas.surface, rank, row, faint, may_cut=True)
        bars = take_top(room, canvas.px(35))
        health = 1 - character.wounds / character.health
        colour = _WOUNDED if character.wounds else _HEALTH
        top = take_top(bars, canvas.px(16), canvas.px(3))
        _draw_bar(canvas, top, f"Health {book.health(member)}", health, colour)
        share = member.experience / growth.next_level_at(member.character)
        _draw_bar(canvas, bars, f"Exp. {book.experience(member)}", share, _EXPERIENCE)
        carried = kit.kit_of(run, member.character)
        width = min(canvas.px(_SLOT), slots.width // max(len(carried), 1) - canvas.px(2))
        for place, gear in enumerate(carried):
            slot = take_left(slots, width, canvas.px(2))
            self._draw_gear(canvas, slot, gear, member, ("kit", member.id, place))

    def _draw_gear(
        self, canvas: Canvas, slot: Rect, gear: Gear, owner: Member | None, id: ControlId
    ) -> None:
        run, name = self._campaign.run, words.capital(words.gear(gear))
        control = Control(id, slot, partial(self._offer, gear, owner), label=name)
        wielder = as_it_fights(owner or run.members[0])
        control.tip = f"{name}. {' '.join(self._meaning(gear, wielder, bool(owner)))}"
        if run.end or run.engagement:
            control.press, control.focusable = None, False
        canvas.add(control)
        fill = palette.PARCHMENT if canvas.hovered(control) else _CLOTH
        shapes.plate(canvas.surface, slot, fill, palette.EDGE, canvas.px(4), canvas.px(1))
        large = dropped(gear.name, 3 * slot.width, weapons=self._campaign.known.weapons)
        picture = _filling(large, inset(slot, canvas.px(3)).size)
        canvas.surface.blit(picture, picture.get_rect(center=slot.center))

    def _meaning(self, gear: Gear, wielder: Character, is_its_own: bool) -> list[str]:
        weapons = self._campaign.known.weapons
        if gear.slot is Slot.SHIELD:
            held = (*wielder.weapons, FISTS)[0] if is_its_own else FISTS
            return wares.shield(ShieldSize(gear.name), weapons[held])
        return wares.weapon(weapons[gear.name], wielder)

    def _described(self, member: Member) -> str:
        injuries = [words.capital(f"{injury}.") for injury in injuries_of(member)]
        return "\n".join([particulars(as_it_fights(member), self._campaign.known), *injuries])

    def _look(self, member: Member) -> None:
        lines = [self._described(member), "", book.service(member)]
        lines += [f"Battle {n}: {deeds}" if n else deeds for n, deeds in book.life(member)]
        self._app.tell(member.name, "\n".join(lines))

    def _offer(self, gear: Gear, owner: Member | None) -> None:
        """Each place that it could go, with what its new bearer would then carry."""
        run = self._campaign.run
        ways: list[tuple[str, Run, str]] = []
        loose = kit.stow(run, owner.id, gear) if owner else run
        if owner:
            if gear.slot is Slot.WEAPON and owner.character.weapons[0] != gear.name:
                ways.append(("Take it in hand", kit.take(run, owner.id, gear), owner.id))
            ways.append(("Put it in the baggage", loose, owner.id))
        for member in run.serving:
            after = kit.take(loose, member.id, gear)
            if member is not owner and after.baggage.count(gear) < loose.baggage.count(gear):
                ways.append((f"Give it to {member.name}", after, member.id))

        def detail(place: int) -> str:
            _, after, bearer = ways[place]
            character = as_it_fights(after.member(bearer))
            things = ", ".join(map(words.gear, kit.kit_of(after, character))) or "unarmed"
            skill = character.skill_with((*character.weapons, FISTS)[0])
            return f"Then: {things} · skill {skill}"

        title = f"{owner.name}'s {words.gear(gear)}" if owner else words.capital(words.gear(gear))
        choices = [(label, partial(self._change, after)) for label, after, _ in ways]
        self._app.push(ListDialog(self._app, title, choices, detail))


@lru_cache(maxsize=64)
def _filling(picture: Surface, size: tuple[int, int]) -> Surface:
    """So that a dagger is as easy to make out as a pike."""
    painted = picture.get_bounding_rect()
    return smoothscale(picture.subsurface(painted), painted.fit(Rect((0, 0), size)).size)


def _draw_marks(canvas: Canvas, room: Rect, member: Member) -> None:
    """Two lines. Any injuries have the first, as they matter most."""
    injuries = [each.name.removeprefix("a ") for each in injuries_of(member)]
    marks = book.marks(member)
    if injuries:
        row, style = take_top(room, room.height // 2), canvas.style(12, palette.BAD)
        text.write(canvas.surface, words.capital(", ".join(injuries)), row, style, may_cut=True)
    rest = words.capital(", ".join(marks[: len(marks) - len(injuries)]))
    text.paragraph(canvas.surface, rest, room, canvas.style(12), may_cut=True)


def _draw_bar(canvas: Canvas, rect: Rect, label: str, share: float, colour: Colour) -> None:
    radius = canvas.px(3)
    shapes.plate(canvas.surface, rect, palette.SHADOW, radius=radius)
    filled = Rect(rect.topleft, (round(rect.width * min(share, 1)), rect.height))
    shapes.plate(canvas.surface, filled, colour, radius=radius)
    room = rect.inflate(-canvas.px(4), 0)
    text.write(canvas.surface, label, room, canvas.style(11, bold=True), "centre")
