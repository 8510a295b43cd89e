"""The campaigns that can be begun: a new company, and each built-in story."""

from functools import cache, partial

from pygame import Rect

from skirmish.campaign import contracts, progress
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.founding import OUR_SIDE, story_run
from skirmish.campaign.lore import lore
from skirmish.draw import palette, text
from skirmish.files import catalogue
from skirmish.files.campaigns import Story, load_campaign
from skirmish.model.scenario import Scenario
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.chart import Chart, inked, stamp
from skirmish.ui.campaign.figures import Livery
from skirmish.ui.campaign.founding import FoundingScreen
from skirmish.ui.campaign.ground import GroundPicture
from skirmish.ui.campaign.opening import OpeningScreen
from skirmish.ui.campaign.worker import in_turn
from skirmish.ui.canvas import Callback, Canvas, ControlId, Scroll
from skirmish.ui.layout import take_bottom, take_right, take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.widgets import GAP, button

_LEAST_HEIGHT, _ILLUSTRATED = 230, 900  # an offer has a picture from that width
_COMPANY = (
    "Lead a few named figures through {battles} battles, on a road that is new each time. Pick "
    "your contracts. Wounds, deeds and deaths all last."
)


class Offers:
    def __init__(self, app: ScreenHost) -> None:
        self._app, self._scroll = app, Scroll()
        self._titles = catalogue.titles(catalogue.campaigns())
        self._stories = {name: in_turn(app, partial(_built_in, name)) for name in self._titles}
        self._grounds: dict[str, GroundPicture] = {}

    def update(self) -> bool:
        return any(ground.update() for ground in self._grounds.values())

    def draw(self, canvas: Canvas, area: Rect) -> None:
        gap = canvas.px(GAP)
        height = max(area.height // (len(self._titles) + 1) - gap, canvas.px(_LEAST_HEIGHT))
        view = area.move_to(width=area.width + canvas.px(BAR_WIDTH))
        with scrolling(canvas, view, self._scroll) as column:
            self._draw_company(canvas, take_top(column, height, gap))
            for name in self._titles:
                self._draw_story(canvas, take_top(column, height, gap), name)

    def _draw_company(self, canvas: Canvas, rect: Rect) -> None:
        room, picture = _sheet(canvas, rect)
        if picture:
            chart = Chart(1, (0, 1, 2, 1), ("forest", "fen", "desert"), picture.size, canvas.scale)
            canvas.surface.blit(inked(chart), picture)
            signs = [("won", at) for at in chart.travelled()[1:]]
            signs += [("fork", at) for at in chart.forks()]
            for sign, at in signs:
                stamp(canvas.surface, sign, at + picture.topleft, canvas.scale * 0.7)
            stamp(canvas.surface, "keep", chart.beyond()[-1] + picture.topleft, canvas.scale * 1.4)
        about = _COMPANY.format(battles=contracts.length())
        row = _draw_words(canvas, room, "A new company", "The generated campaign", about)
        _draw_start(canvas, row, "Begin…", self._found, "found")
        banner = next(iter(lore().banners.values()))
        figures = [catalogue.profiles()[name] for name in banner.figures]
        Livery.of(canvas, OUR_SIDE, catalogue.definitions()).parade(canvas, row, figures)

    def _draw_story(self, canvas: Canvas, rect: Rect, name: str) -> None:
        room, picture = _sheet(canvas, rect)
        if picture:
            if name not in self._grounds:
                self._grounds[name] = GroundPicture(self._app, partial(_first_battle, name))
            self._grounds[name].draw(canvas, picture)
        story = self._stories[name].result() if self._stories[name].done() else None
        kind = "A story" + (f" · {story.difficulty}" if story and story.difficulty else "")
        about = " ".join(story.intro.partition("\n\n")[0].split()) if story else ""
        row = _draw_words(canvas, room, self._titles[name], kind, about)
        _draw_start(canvas, row, "Begin", partial(self._begin, name), ("begin", name))
        if story:
            Livery.of(canvas, story.side, story.known).parade(canvas, row, story.company)

    def _found(self) -> None:
        self._app.push(FoundingScreen(self._app))

    def _begin(self, name: str) -> None:
        self._app.push(OpeningScreen(self._app, lambda: Campaign.begin(_built_in(name))))


@cache
def _built_in(name: str) -> Story:
    return load_campaign(catalogue.campaigns()[name])


def _first_battle(name: str) -> Scenario:
    story = _built_in(name)
    return progress.battle_of(progress.engaged(story_run(0, story, name)), story)


def _sheet(canvas: Canvas, rect: Rect) -> tuple[Rect, Rect | None]:
    """The room for its words, and for a picture if it has any."""
    room, is_wide = parchment.sheet(canvas, rect, 16), rect.width >= canvas.px(_ILLUSTRATED)
    return room, take_right(room, room.width // 2, canvas.px(20)) if is_wide else None


def _draw_words(canvas: Canvas, room: Rect, title: str, kind: str, about: str) -> Rect:
    """Returns the room at its foot."""
    foot = take_bottom(room, room.height * 3 // 8, canvas.px(4))
    parchment.rubric(canvas, room, kind)
    parchment.headline(canvas, room, title, 24)
    text.paragraph(canvas.surface, about, room, canvas.style(14, palette.INK), may_cut=True)
    return foot


def _draw_start(canvas: Canvas, row: Rect, label: str, press: Callback, id: ControlId) -> None:
    rect = take_bottom(take_right(row, canvas.px(124), canvas.px(GAP)), canvas.px(44))
    button(canvas, rect, label, press, id=id, size=17)
