"""A story before its next battle: what is told, the ground, and who marches."""

from functools import partial

from pygame import Rect

from skirmish.campaign import book, progress, stories
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.injuries import as_it_fights
from skirmish.draw import palette
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.campaign.ground import GroundPicture
from skirmish.ui.canvas import Callback, Canvas, ControlId, Scroll
from skirmish.ui.layout import inset, take_bottom, take_left, take_right
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.widgets import GAP, button, panel, prose


class ChapterPage:
    first: ControlId = "march"

    def __init__(self, app: ScreenHost, campaign: Campaign, march: Callback) -> None:
        assert campaign.story, "the generated campaign has a road instead"
        run, story = campaign.run, campaign.story
        self._campaign, self._march, self._scroll = campaign, march, Scroll()
        self._chapter = stories.chapter_of(run, story)
        self._prologue = story.intro * (not run.battles)
        self._ground = GroundPicture(app, partial(progress.battle_of, progress.engaged(run), story))

    def update(self) -> bool:
        return self._ground.update()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        run, gap = self._campaign.run, canvas.px(12)
        page = parchment.sheet(canvas, take_left(area, area.width * 9 // 20, gap), 22)
        with scrolling(canvas, page, self._scroll) as column:
            parchment.narrate(canvas, column, self._prologue, 16)
            parchment.rubric(canvas, column, book.standing(run))
            title = canvas.style(24, palette.INK, bold=True)
            prose(canvas, column, self._chapter.title, title)
            parchment.narrate(canvas, column, self._chapter.intro, 16)
            if briefing := self._ground.scenario and self._ground.scenario.briefing:
                parchment.rubric(canvas, column, "Orders")
                parchment.narrate(canvas, column, briefing, 16)
        bar = panel(canvas, take_bottom(area, canvas.px(96), gap), margin=12)
        self._ground.draw(canvas, inset(area, canvas.px(2)))
        march = take_right(bar, canvas.px(150), canvas.px(GAP)).inflate(0, -canvas.px(20))
        ours = Livery.of(canvas, run.side, self._campaign.known)
        ours.parade(canvas, bar, [*map(as_it_fights, run.serving)], id="ours")
        button(canvas, march, "March", self._march, id="march", look="primary", size=18, key="f")
