"""The review's first tab: the chance of winning, and the decisions that cost most."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.lab.review import retelling
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import Regret
from skirmish.lab.review.swings import Swing
from skirmish.model.references import SideName, TeamName
from skirmish.ui import forms
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.layout import columns, inset, take_bottom, take_left, take_right, take_top
from skirmish.ui.report import charts
from skirmish.ui.report.chance_chart import ChanceChart
from skirmish.ui.report.regret_picture import RegretPicture
from skirmish.ui.scrolling import BAR_WIDTH, scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, ROW, button, face, heading, panel, prose

_LINE, _MARGIN, _BADGE, _PADDING, _TABLE = 22, 12, 28, 4, 480
_LEAST_PICTURE = 0.4  # of the room that it shares with the list
_INVITATION = (
    "Luck is dice and cards. Choices are those of all sides together. "
    "Point at the chart, or Tab to it and use ← and →. A click or Enter watches from there."
)


class ChancesTab:
    def __init__(
        self,
        hindsight: Hindsight,
        watch: Callable[[int], object],
        play_on: Callable[[Regret], object],
    ) -> None:
        self._hindsight, self._watch, self._play_on = hindsight, watch, play_on
        self.chart = ChanceChart(hindsight.timeline, watch)
        self._told: tuple[Swing | None, str] = None, ""
        self._picture: RegretPicture | None = None
        self._look_at(next(iter(hindsight.team_of)))

    def _look_at(self, side: SideName) -> None:
        self._side, self._chosen, self._scroll = side, 0, Scroll()

    def _choose(self, index: int) -> None:
        self._chosen = index

    def draw(self, canvas: Canvas, area: Rect, done: bool) -> None:
        """Until it is `done` it shows no decision, since a costlier one may yet be found."""
        beside = take_right(area, area.width * 2 // 5, canvas.px(_MARGIN))
        regrets = self._hindsight.regrets[self._side] if done else []
        self._draw_chances(canvas, panel(canvas, area, margin=_MARGIN), regrets, done)
        room = panel(canvas, beside, margin=_MARGIN)
        heading(canvas, room, "The decisions that cost most")
        if len(sides := self._hindsight.team_of) > 1:
            row, names = (
                take_top(room, canvas.px(ROW), canvas.px(4)),
                {x: words.side(x) for x in sides},
            )
            forms.choice(
                canvas, row, "Side", names, self._side, self._look_at, id="side", may_cut=True
            )
        note = retelling.search_note(self._hindsight, self._side) if done else "Searching…"
        if regrets:
            self._draw_regrets(canvas, room, regrets, note)
        else:
            prose(canvas, room, note, canvas.style(14, palette.MUTED))

    def _styles(self, canvas: Canvas) -> dict[TeamName, SideStyle]:
        """A team looks like its first side. That of the side being looked at comes first."""
        sides = self._hindsight.timeline.record.scenario.sides
        by_side = side_styles([side.name for side in sides], canvas.palette)
        styles: dict[TeamName, SideStyle] = {}
        for side in sorted(sides, key=lambda side: side.team != self._team):
            styles.setdefault(side.team, by_side[side.name])
        return styles

    @property
    def _team(self) -> TeamName:
        return self._hindsight.team_of[self._side]

    def _draw_chances(self, canvas: Canvas, room: Rect, regrets: list[Regret], done: bool) -> None:
        styles = self._styles(canvas)
        heading(canvas, room, "Chance of winning")
        table = take_bottom(room, canvas.px(_LINE) * (len(styles) + 1), canvas.px(4))
        table.width = min(table.width, canvas.px(_TABLE))
        caption = take_bottom(room, 3 * text.line_height(canvas.style(14)), canvas.px(4))
        moments = [regret.juncture.at for regret in regrets]
        self.chart.draw(canvas, room, self._hindsight.swings.copy(), styles, moments)
        self._draw_caption(canvas, caption)
        if done:
            headings, rows = retelling.ledger(self._hindsight)
            charts.figures(canvas, take_top(table, canvas.px(_LINE)), headings, palette.MUTED)
            for team, style in styles.items():
                row = take_top(table, canvas.px(_LINE))
                charts.figures(canvas, row, rows[team])
                side_name(canvas, row, team, style)

    def _draw_caption(self, canvas: Canvas, box: Rect) -> None:
        if (swing := self.chart.pointed) is None:
            text.paragraph(canvas.surface, _INVITATION, box, canvas.style(SMALL, palette.MUTED))
            return
        if self._told[0] is not swing:
            self._told = swing, retelling.happening(self._hindsight.timeline, swing)
        style = canvas.style(14, palette.PARCHMENT, bold=True)
        row = take_top(box, box.height // 3)
        text.write(canvas.surface, retelling.shift(swing, self._team), row, style, may_cut=True)
        text.paragraph(canvas.surface, self._told[1], box, canvas.style(14), may_cut=True)

    def _draw_regrets(self, canvas: Canvas, room: Rect, regrets: list[Regret], note: str) -> None:
        chosen, gap = regrets[self._chosen], canvas.px(GAP)
        play, watch = columns(take_bottom(room, canvas.px(ROW), gap), 2, gap)
        faint, width = canvas.style(12, palette.MUTED), room.width - canvas.px(BAR_WIDTH)
        heights = [_height(canvas, width, regret) for regret in regrets]
        needed = sum(heights) + text.height(note, width, faint)
        listed = take_top(room, min(needed, round(room.height * (1 - _LEAST_PICTURE))), gap)
        with scrolling(canvas, listed, self._scroll) as rows:
            for index, (regret, height) in enumerate(zip(regrets, heights, strict=True)):
                self._draw_regret(canvas, take_top(rows, height), index, regret)
            take_top(rows, text.paragraph(canvas.surface, note, rows, faint))
        if self._picture is None or self._picture.regret is not chosen:
            self._picture = RegretPicture(chosen)
        self._picture.draw(canvas, inset(room, canvas.px(2)))
        tip = "A new battle, from this very decision."
        play_on = partial(self._play_on, chosen)
        button(canvas, play, "Play on", play_on, id="play on", key="p", look="primary", tip=tip)
        button(
            canvas, watch, "Watch", partial(self._watch, chosen.juncture.at), id="watch", key="w"
        )

    def _draw_regret(self, canvas: Canvas, row: Rect, index: int, regret: Regret) -> None:
        control = Control(("decision", index + 1), row, partial(self._choose, index))
        face(canvas, control, "chosen" if index == self._chosen else "quiet")
        room = inset(row, canvas.px(_PADDING))
        charts.numbered(canvas, take_left(room, canvas.px(_BADGE)).center, index + 1)
        for told, style in _paragraphs(canvas, regret):
            take_top(room, text.paragraph(canvas.surface, told, room, style))


def _paragraphs(canvas: Canvas, regret: Regret) -> list[tuple[str, text.Style]]:
    bold = canvas.style(SMALL, palette.PARCHMENT, bold=True)
    return [(retelling.cost(regret), bold), (retelling.advice(regret), canvas.style(SMALL))]


def _height(canvas: Canvas, width: int, regret: Regret) -> int:
    """Of its row in the list."""
    padding = 2 * canvas.px(_PADDING)
    room = width - padding - canvas.px(_BADGE)
    return padding + sum(text.height(x, room, style) for x, style in _paragraphs(canvas, regret))
