"""Choosing a company, and how hard its road is."""

from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.campaign import shelf
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.founding import OUR_SIDE
from skirmish.campaign.lore import USUAL_DIFFICULTY, lore
from skirmish.draw import palette, text
from skirmish.files import catalogue
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.figures import Livery, as_one_button
from skirmish.ui.campaign.opening import OpeningScreen
from skirmish.ui.canvas import SMALL, Canvas, Control
from skirmish.ui.layout import centred, columns, inset, take_bottom, take_right, take_top
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, ButtonLook, button, face, page, panel


class FoundingScreen(Screen):
    def __init__(
        self,
        app: ScreenHost,
        banner: str | None = None,
        difficulty: str | None = None,
        seed: int | None = None,
    ) -> None:
        super().__init__(app)
        self.banner = banner or next(iter(lore().banners))
        self.difficulty, self._seed = difficulty or USUAL_DIFFICULTY, seed
        self._locked = {name: shelf.why_locked(name) or "" for name in lore().banners}
        self.controls.focus = "set out"

    def draw(self, canvas: Canvas) -> None:
        area, gap = page(canvas, "A new company", self.back), canvas.px(6)
        bar = take_bottom(area, canvas.px(92), gap)
        height = area.height // len(lore().banners) - gap
        for name in lore().banners:
            self._draw_banner(canvas, take_top(area, height, gap), name)
        room = panel(canvas, bar, margin=10)
        go = take_right(room, canvas.px(190), canvas.px(16))
        meaning = lore().difficulties[self.difficulty].meaning
        if self._seed is not None:
            meaning += f" Seed {self._seed}."
        line = take_bottom(room, canvas.px(24), canvas.px(GAP))
        text.write(canvas.surface, meaning, line, canvas.style(14), "centre", may_cut=True)
        hardships = lore().difficulties
        for rect, name in zip(columns(room, len(hardships), gap), hardships, strict=True):
            look: ButtonLook = "chosen" if name == self.difficulty else "plain"
            press, tip = partial(setattr, self, "difficulty", name), hardships[name].meaning
            id = ("difficulty", name)
            button(canvas, rect, words.capital(name), press, id=id, look=look, tip=tip)
        button(
            canvas,
            go,
            "Set out",
            self._found,
            id="set out",
            look="primary",
            size=19,
            key="f",
            refusal=self._locked[self.banner],
        )

    def _draw_banner(self, canvas: Canvas, rect: Rect, name: str) -> None:
        banner, locked = lore().banners[name], self._locked[name]
        press = partial(setattr, self, "banner", name)
        control = Control(("banner", name), rect, press, label=banner.title, refusal=locked)
        ink = face(canvas, control)
        faint = palette.MUTED
        if name == self.banner:
            parchment.sheet(canvas, rect, lit=True)
            ink, faint = palette.INK, parchment.FADED_INK
        room = inset(rect, canvas.px(6)).inflate(-canvas.px(20), 0)
        figures = [catalogue.profiles()[profile] for profile in banner.figures]
        ours = Livery.of(canvas, OUR_SIDE, catalogue.definitions())
        row, id = take_right(room, room.width * 9 // 20), None if locked else name
        with as_one_button(canvas, control):
            ours.parade(canvas, row, figures, id=id, shrouded=bool(locked))
        room = centred(room, room.width, canvas.px(68 if locked else 50))
        parchment.headline(canvas, room, banner.title, 20, ink)
        line = take_top(room, canvas.px(20))
        text.write(canvas.surface, banner.meaning, line, canvas.style(14, faint))
        if locked:
            text.write(canvas.surface, locked, room, canvas.style(SMALL, palette.BRASS, bold=True))

    def _found(self) -> None:
        found = partial(Campaign.found, self.banner, self.difficulty, self._seed)
        self.app.replace(OpeningScreen(self.app, found))
