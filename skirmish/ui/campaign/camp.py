"""Camp, on one page: what came of the battle, the company, and the choice that is open."""

from functools import partial
from math import ceil

from msgspec.structs import replace
from pygame import Rect

from skirmish import words
from skirmish.campaign import book
from skirmish.campaign.camp import CampChoice, CampPick
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.run import Run
from skirmish.draw import palette, text
from skirmish.model.character import Character
from skirmish.ui.battle.keys import UNDO
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.figures import Livery, particulars
from skirmish.ui.campaign.roster import CampRoster
from skirmish.ui.campaign.tidings import draw_tidings
from skirmish.ui.canvas import SMALL, Callback, Canvas, Control, ControlId, Scroll
from skirmish.ui.layout import centred, columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, face, key_cap, panel

_CHOICE = 184  # the height of its panel
_ACROSS, _LEAST_PICK, _KEYS = 4, 58, 9


class CampPage:
    """For one stay in camp. `changed` is called after each choice, and `onward` leaves."""

    def __init__(
        self, app: ScreenHost, campaign: Campaign, changed: Callback, onward: Callback
    ) -> None:
        self._campaign, self._changed, self._onward = campaign, changed, onward
        self._roster = CampRoster(app, campaign, self._change)
        self._tidings, self._picks = Scroll(), Scroll()
        self._earlier: list[Run] = []
        self.choices = campaign.choices()

    @property
    def first(self) -> ControlId:
        return ("pick", 0) if self.choices else "onward"

    def update(self) -> bool:
        return False

    def draw(self, canvas: Canvas, area: Rect) -> None:
        run, gap = self._campaign.run, canvas.px(10)
        ours = Livery.of(canvas, run.side, self._campaign.known)
        column = take_left(area, area.width * (36 if run.story else 30) // 100, gap)
        room = panel(canvas, take_bottom(area, canvas.px(_CHOICE), gap), margin=10)
        if self.choices:
            about = self._draw_choice(canvas, room, self.choices[0], ours)
        else:
            about = None
            self._draw_ready(canvas, room)
        self._roster.draw(canvas, area, about)
        self._roster.draw_baggage(canvas, column)
        page = parchment.sheet(canvas, column)
        page.width += canvas.px(GAP)
        with scrolling(canvas, page, self._tidings) as lines:
            draw_tidings(canvas, lines, run, ours)

    def _draw_choice(
        self, canvas: Canvas, room: Rect, choice: CampChoice, ours: Livery
    ) -> str | None:
        """Returns the id of the figure that it, or the pick under the pointer, is about."""
        about, gap = choice.figure, canvas.px(6)
        style = canvas.style(16, palette.BRIGHT_BRASS, bold=True)
        room.width += canvas.px(GAP)
        with scrolling(canvas, room, self._picks) as rows:
            top = rows.copy()
            corner = take_right(top, canvas.px(150 if self._earlier else 110), gap)
            self._draw_corner(canvas, take_top(corner, canvas.px(26)))
            asked = max(text.paragraph(canvas.surface, choice.question, top, style), canvas.px(26))
            take_top(rows, asked, gap)
            across = min(len(choice.picks), 3 if len(choice.picks) in (5, 6) else _ACROSS)
            down = ceil(len(choice.picks) / across)
            height = max((room.height - asked) // down - gap, canvas.px(_LEAST_PICK))
            for start in range(0, len(choice.picks), across):
                take_top(rows, gap * bool(start))
                rects = columns(take_top(rows, height), across, gap)
                for place, pick in enumerate(choice.picks[start : start + across], start):
                    control = self._draw_pick(canvas, rects[place - start], place, pick, ours)
                    control.tip_clear_of = room
                    if canvas.hovered(control) if canvas.pointer else canvas.lit(control):
                        about = pick.figure or about
        return about.id if about else None

    def _draw_corner(self, canvas: Canvas, corner: Rect) -> None:
        if self._earlier:
            button(canvas, corner, "Take back", self._undo, id="undo", key=UNDO, size=SMALL)
        elif len(self.choices) > 1:
            more = words.counted(len(self.choices) - 1, "more choice")
            text.write(canvas.surface, more, corner, canvas.style(SMALL, palette.MUTED), "right")

    def _draw_pick(
        self, canvas: Canvas, rect: Rect, place: int, pick: CampPick, ours: Livery
    ) -> Control:
        control = Control(("pick", place), rect, partial(self._pick, pick), label=pick.label)
        control.key = str(place + 1) if place < _KEYS else ""
        face(canvas, control)
        meaning, is_tall = pick.in_full(self._campaign.run), rect.height > canvas.px(82)
        room = rect.inflate(-2 * canvas.px(6), -2 * canvas.px(6 if is_tall else 3))
        is_roomy = is_tall and room.width > canvas.px(200)
        room = inset(room, canvas.px(6)) if is_roomy else room
        style = canvas.style(17 if is_roomy else 14, palette.BRIGHT_BRASS, bold=True)
        top = take_top(room, text.line_height(style)) if meaning else room
        if control.key:
            corner = top.move_to(height=text.line_height(style))
            key_cap(canvas, corner, control.key)
            top.width = corner.width
        if meaning:
            text.write(canvas.surface, pick.label, top, style, may_cut=True)
            style = canvas.style(14 if is_roomy else 12)
        else:  # a story's answer is all label
            meaning = pick.label
        if pick.figure and is_tall:
            stand = take_left(room, min(canvas.px(64), room.width // 3), canvas.px(4))
            ours.stand(canvas, centred(stand, stand.width, stand.width * 6 // 5), pick.figure)
        text.paragraph(canvas.surface, meaning, room, style, may_cut=True)
        untold = [meaning] * (text.height(meaning, room.width, style) > room.height)
        if pick.figure and self._has_new_arms(pick.figure):
            untold.append(particulars(pick.figure, ours.known))
        control.tip = "\n".join(untold)
        return control

    def _has_new_arms(self, figure: Character) -> bool:
        member = next((each for each in self._campaign.run.serving if each.id == figure.id), None)
        return not member or member.character.weapons != figure.weapons

    def _draw_ready(self, canvas: Canvas, room: Rect) -> None:
        run = self._campaign.run
        self._draw_corner(canvas, take_right(take_top(room, canvas.px(26)), canvas.px(150)))
        label, words = "To the road", "The company is ready to march."
        if run.end:
            label, words = "The end", f"{book.standing(run)}."
        elif run.engagement:
            label, words = "Back to the battle", "A battle is under way."
        elif run.story:
            label = "Go on"
        line = take_top(room, canvas.px(30), canvas.px(GAP))
        text.write(canvas.surface, words, line, canvas.style(17), "centre")
        rect = centred(take_top(room, canvas.px(52)), canvas.px(260), canvas.px(52))
        button(canvas, rect, label, self._onward, id="onward", look="primary", size=18, key="f")

    def _pick(self, pick: CampPick) -> None:
        """A story's answer tells what comes of it, so that one cannot be taken back."""
        is_final = self.choices[0].id == "story"
        self._change(pick.after)
        if is_final:
            self._earlier.clear()
        self._changed()

    def _change(self, run: Run) -> None:
        before = self._campaign.run
        self._campaign.go_on(run)
        self._earlier.append(before)
        self.choices, self._picks = self._campaign.choices(), Scroll()

    def _undo(self) -> None:
        self._campaign.go_on(replace(self._earlier[-1], revision=self._campaign.run.revision))
        self._earlier.pop()
        self.choices = self._campaign.choices()
        self._changed()
