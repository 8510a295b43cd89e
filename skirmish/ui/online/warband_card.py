"""Choosing the warband to bring, within the battle's budget."""

from pygame import Rect

from skirmish.draw import palette, text
from skirmish.draw.palette import SideStyle
from skirmish.files.warbands import Warband
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import columns, take_right, take_top
from skirmish.ui.menus.quick import draw_faces
from skirmish.ui.menus.warband import WarbandScreen, any_warband, choose_saved
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import GAP, ROW, button, heading


class WarbandCard:
    def __init__(self, app: ScreenHost, budget: int, warband: Warband | None) -> None:
        self._app, self._budget = app, budget
        self.warband = warband or any_warband(budget)

    @property
    def refusal(self) -> str:
        """Why it cannot be brought, if it cannot."""
        excess = self.warband.points - self._budget
        return f"{self.warband.name} is {excess} points over the budget." if excess > 0 else ""

    def draw(self, canvas: Canvas, area: Rect, style: SideStyle) -> None:
        """Takes as much as it needs off the top of `area`."""
        warband, gap = self.warband, canvas.px(GAP)
        heading(canvas, area, "Your warband")
        line = take_top(area, canvas.px(26), canvas.px(4))
        total = f"{warband.points} of {self._budget} points"
        faint = canvas.style(SMALL, palette.BAD if self.refusal else palette.MUTED)
        text.write(canvas.surface, total, take_right(line, canvas.px(150)), faint, "right")
        text.write(canvas.surface, warband.name, line, canvas.style(), may_cut=True)
        draw_faces(canvas, take_top(area, canvas.px(44), gap), warband, style)
        left, middle, right = columns(take_top(area, canvas.px(ROW), gap), 3, gap)
        button(canvas, left, "Random", self._shuffle, id="random")
        button(canvas, middle, "Build…", lambda: self._build(style.number), id="build")
        button(canvas, right, "Load…", lambda: choose_saved(self._app, self._take), id="load")

    def _take(self, warband: Warband) -> None:
        self.warband = warband

    def _shuffle(self) -> None:
        self.warband = any_warband(self._budget, unlike=[self.warband.name])

    def _build(self, colours: int) -> None:
        self._app.push(WarbandScreen(self._app, self.warband, self._budget, colours, self._take))
