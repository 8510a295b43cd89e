"""The end of a run: how it went, who is left, and any company that it has earned."""

from collections.abc import Sequence

from pygame import Rect

from skirmish.campaign import book
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.lore import Banner
from skirmish.campaign.run import Outcome
from skirmish.draw import palette, text
from skirmish.files import catalogue
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.campaign.road_map import draw_road_map
from skirmish.ui.campaign.tidings import draw_deeds
from skirmish.ui.canvas import Callback, Canvas, ControlId, Scroll
from skirmish.ui.layout import centred, columns, take_bottom, take_top
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, heading, panel, prose


class EndingPage:
    first: ControlId = "read"

    def __init__(
        self, campaign: Campaign, earned: Sequence[Banner], read: Callback, leave: Callback
    ) -> None:
        self._campaign, self._earned, self._read, self._leave = campaign, earned, read, leave
        self._tale, self._honours = Scroll(), Scroll()

    def update(self) -> bool:
        return False

    def draw(self, canvas: Canvas, area: Rect) -> None:
        run, gap = self._campaign.run, canvas.px(10)
        ours = Livery.of(canvas, run.side, self._campaign.known)
        if not run.story:
            draw_road_map(canvas, take_top(area, area.height // 3, gap), run)
        left, right = columns(area, 2, gap)
        with scrolling(canvas, parchment.sheet(canvas, left, 18), self._tale) as column:
            won = run.end is Outcome.WON
            title = "The end" if run.story else "The road is won" if won else "The road ends here"
            parchment.headline(canvas, column, title, 28, palette.INK if won else palette.RED_INK)
            faint = canvas.style(14, parchment.FADED_INK, italic=True)
            prose(canvas, column, f"{book.standing(run)}.", faint)
            for news in run.battles[-1].news if run.battles else ():
                parchment.narrate(canvas, column, news)
            draw_deeds(canvas, column, run, ours)
        room = panel(canvas, right)
        read, leave = columns(take_bottom(room, canvas.px(44), gap), 2, canvas.px(GAP))
        with scrolling(canvas, room, self._honours) as column:
            self._draw_honours(canvas, column, ours)
        button(canvas, read, "Read the book", self._read, id="read", look="primary", size=17)
        button(canvas, leave, "Close", self._leave, id="leave", size=17)

    def _draw_honours(self, canvas: Canvas, column: Rect, ours: Livery) -> None:
        run, height = self._campaign.run, canvas.px(64 if self._earned else 76)
        for banner in self._earned:
            heading(canvas, column, "A new company is yours")
            style = canvas.style(17, palette.BRIGHT_BRASS, bold=True)
            prose(canvas, column, banner.title, style, gap=0)
            prose(canvas, column, banner.meaning, canvas.style(13))
            figures = [catalogue.profiles()[name] for name in banner.figures]
            ours.parade(canvas, take_top(column, height, canvas.px(GAP)), figures, id=banner.title)
        gone = [member for member in run.members if member.end]
        for title, members in (
            ("Those who came through", run.serving),
            ("Those who are gone", gone),
        ):
            if members:
                heading(canvas, column, title)
                row = take_top(column, height, canvas.px(4))
                figures = [*map(as_it_fights, members)]
                row = centred(row, row.width - canvas.px(24), height)
                ours.parade(canvas, row, figures, id=title, shrouded=members is gone)
                names = ", ".join(member.name for member in members)
                used = text.paragraph(canvas.surface, names, column, canvas.style(14), "centre")
                take_top(column, used, canvas.px(GAP))
