"""A run's own screen. It holds the run open, turns its pages, and sends it into battle."""

from pathlib import Path
from typing import Protocol

from pygame import Rect

from skirmish.campaign import shelf
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.lore import Banner, lore
from skirmish.campaign.run import Contract
from skirmish.match import Match
from skirmish.ui.campaign import chart, parchment
from skirmish.ui.campaign.battle import CampaignBattle
from skirmish.ui.campaign.book import BookScreen
from skirmish.ui.campaign.camp import CampPage
from skirmish.ui.campaign.chapter import ChapterPage
from skirmish.ui.campaign.ending import EndingPage
from skirmish.ui.campaign.muster import MusterScreen
from skirmish.ui.campaign.road import RoadPage
from skirmish.ui.canvas import Canvas, ControlId
from skirmish.ui.layout import columns
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.widgets import GAP, ButtonLook, button, page_with_tools

_TAB = 104
_CAMP_FIRST = "There is still a choice to make in camp."


class JourneyPage(Protocol):
    @property
    def first(self) -> ControlId:
        """The control that takes the focus."""

    def update(self) -> bool: ...

    def draw(self, canvas: Canvas, area: Rect) -> None: ...


def enter(app: ScreenHost, campaign: Campaign) -> None:
    """Shows an open run where it stands. The window closes it in the end."""
    journey = JourneyScreen(app, campaign)
    app.push(journey)
    if campaign.run.engagement:
        journey.fight()
    if campaign.notices:
        app.tell(campaign.run.title, "\n\n".join(campaign.notices))
        campaign.notices.clear()


class JourneyScreen(Screen):
    """Camp, and whatever lies ahead of it: the road, a story's next battle, or the end."""

    def __init__(self, app: ScreenHost, campaign: Campaign) -> None:
        super().__init__(app)
        self.campaign = campaign
        self._locked = [name for name in lore().banners if shelf.why_locked(name)]
        self._match: Match | None = None
        self._pitch_camp()
        if not (self._camp.choices or (campaign.story and campaign.run.battles)):
            self._turn_to(self._ahead or self._camp)

    def shown(self) -> None:
        run = self.campaign.run
        if self._pitched != (run.number, bool(run.engagement), run.end):
            self._pitch_camp()

    def closed(self) -> None:
        _put_papers_away()
        self.campaign.close()

    def rescue(self) -> Path | None:
        """The battle's screen says where it is saved."""
        try:
            if self._match:
                self.campaign.leave(self._match)
        finally:
            self.campaign.close()
        return None

    def update(self, seconds: float) -> bool:
        return self.page.update()

    def draw(self, canvas: Canvas) -> None:
        run, gap = self.campaign.run, canvas.px(GAP)
        area, tools = page_with_tools(canvas, run.title, self.back, 3 * _TAB + 2 * GAP)
        self.page.draw(canvas, area)
        camp, ahead, read = columns(tools, 3, gap)
        here = self.page is self._camp
        label = "The end" if run.end else "Ahead" if run.story else "Road"
        button(canvas, camp, "Camp", self._to_camp, id="camp", key="c", look=_look(here))
        refusal = _CAMP_FIRST * (not self._ahead and not run.engagement)
        look = _look(not here)
        button(canvas, ahead, label, self._go_on, id="ahead", key="r", look=look, refusal=refusal)
        button(canvas, read, "Book", self._read, id="book", key="b")

    def fight(self) -> None:
        _put_papers_away()
        self._match = self.campaign.match()
        self.app.push(CampaignBattle(self.app, self.campaign, self._match, self._depart))

    def _pitch_camp(self) -> None:
        run = self.campaign.run
        self._pitched = run.number, bool(run.engagement), run.end
        self._camp = CampPage(self.app, self.campaign, self._chosen, self._go_on)
        self._ahead = self._page_ahead()
        self._turn_to(self._ahead if self._ahead and run.end else self._camp)

    def _page_ahead(self) -> JourneyPage | None:
        """None during a battle, and while a story's choice leaves it open."""
        campaign, run = self.campaign, self.campaign.run
        if run.end:
            return EndingPage(campaign, self._earned(), self._read, self.back)
        if run.engagement or (run.story and run.story.choosing):
            return None
        if run.story:
            return ChapterPage(self.app, campaign, self._march)
        return RoadPage(self.app, campaign, self._muster)

    def _earned(self) -> list[Banner]:
        return [lore().banners[name] for name in self._locked if not shelf.why_locked(name)]

    def _chosen(self) -> None:
        self._ahead = self._ahead or self._page_ahead()
        self._to_camp()

    def _turn_to(self, page: JourneyPage) -> None:
        self.page, self.controls.focus = page, page.first

    def _to_camp(self) -> None:
        self._turn_to(self._camp)

    def _go_on(self) -> None:
        if self._ahead:
            self._turn_to(self._ahead)
        else:
            self.fight()

    def _may_march(self) -> bool:
        if self._camp.choices:
            self.app.toast(_CAMP_FIRST)
            self._to_camp()
        return not self._camp.choices

    def _muster(self, contract: Contract) -> None:
        if self._may_march():
            self.app.push(MusterScreen(self.app, self.campaign, contract, self.fight))

    def _march(self) -> None:
        if self._may_march():
            self.campaign.engage()
            self._pitch_camp()
            self.fight()

    def _depart(self) -> None:
        """One who leaves a battle unfinished means to stop playing."""
        if self.app.screen is self and self.campaign.run.engagement:
            self.app.pop()

    def _read(self) -> None:
        campaign = self.campaign
        self.app.push(BookScreen(self.app, campaign.run, campaign.folder))


def _put_papers_away() -> None:
    """A battle needs the memory more."""
    parchment.put_away()
    chart.inked.cache_clear()


def _look(chosen: bool) -> ButtonLook:
    return "chosen" if chosen else "plain"
