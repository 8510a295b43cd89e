"""The battle report: who won and why, and what each figure did."""

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.draw.miniatures import portrait
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.engine.tally import Deeds, counts_in_use, tally
from skirmish.engine.timeline import Timeline
from skirmish.lab.review import telling
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN, Side
from skirmish.ui.canvas import HEADING, SMALL, Callback, Canvas, Scroll
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.pictures import StatePicture
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, button, explain, page, panel, prose

_ROW, _NUMBER, _FATE = 30, 54, 196
_TWO_LINES, _LEAST_NAME = 40, 150
_COUNTS = {
    "blows": "The blows that it struck, counters and free blows included.",
    "shots": "Its shots and throws.",
    "landed": "The blows and shots that were not missed, blocked or dodged.",
    "spells": "The spells that it cast.",
    "dealt": "The health that it took from enemies.",
    "taken": "The health that it lost in the fight.",
    "healed": "The health that it regained.",
    "felled": "How many enemies it put out of the fight.",
}


class ReportScreen(Screen):
    """`ask_name` asks what to call the battle, and keeps it under that name."""

    def __init__(self, app: ScreenHost, record: Record, ask_name: Callback) -> None:
        super().__init__(app)
        self._record, self._timeline, self._ask_name = record, Timeline(record), ask_name
        self._scenario, self._state = record.scenario, self._timeline.end
        self._deeds = list(tally(self._timeline).values())
        self._counts = counts_in_use(self._deeds)
        self._picture = StatePicture(self._state)
        self._scroll, self._story_scroll = Scroll(), Scroll()
        self.ours = {side.team for side in self._scenario.sides if side.player == HUMAN}
        """The teams of the people at this screen."""
        self.players = {side.name: side.player for side in self._scenario.sides}
        """What to call whoever played each side."""
        self.controls.focus = "watch"

    def draw(self, canvas: Canvas) -> None:
        gap = canvas.px(12)
        area = page(canvas, self._scenario.title, self.back)
        self.draw_buttons(canvas, take_bottom(area, canvas.px(44), gap))
        self._draw_outcome(canvas, panel(canvas, take_left(area, area.width * 3 // 10, gap)))
        room = panel(canvas, area, margin=12)
        names = [side.name for side in self._scenario.sides]
        styles = side_styles(names, canvas.palette)
        with scrolling(canvas, room, self._scroll) as rows:
            for side in self._scenario.sides:
                self._draw_side(canvas, rows, side, styles[side.name])

    def draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        watch, review, rematch, keep = columns(row, 4, canvas.px(GAP))
        button(canvas, watch, "Watch the replay", self.watch, id="watch", key="w", look="primary")
        tip = "Bad luck or bad play? The chance of winning, and the decisions that cost most."
        button(canvas, review, "Review", self.review, id="review", key="r", tip=tip)
        self.draw_rematch(canvas, rematch)
        tip = "The replay is among your autosaves. With a name, clearing those out spares it."
        button(canvas, keep, "Name and keep", self._ask_name, id="name", key="ctrl+s", tip=tip)

    def draw_rematch(self, canvas: Canvas, rect: Rect) -> None:
        tip = "The same battle on new dice, with the sides swapped."
        button(canvas, rect, "Rematch", self._rematch, id="rematch", key="m", tip=tip)

    def draw_story(self, canvas: Canvas, area: Rect) -> None:
        """Takes the words under the headline off the top of `area`, which scrolls."""
        prose(canvas, area, words.result(self._state, self.ours), canvas.style(bold=True))
        prose(canvas, area, telling.aftermath(self._deeds), canvas.style(14, palette.MUTED))

    def _draw_outcome(self, canvas: Canvas, room: Rect) -> None:
        headline = canvas.style(HEADING + 7, palette.PARCHMENT, bold=True)
        title = take_top(room, canvas.px(38), canvas.px(4))
        text.write(canvas.surface, self._headline(), title, headline, may_cut=True)
        self._picture.draw(canvas, take_bottom(room, room.width * 3 // 4, canvas.px(12)))
        with scrolling(canvas, room, self._story_scroll) as area:
            self.draw_story(canvas, area)

    def _headline(self) -> str:
        result = self._state.verdict
        if result is None:
            return "Unfinished"
        return words.headline(result, self.ours)

    def _draw_side(self, canvas: Canvas, rows: Rect, side: Side, style: SideStyle) -> None:
        row, faint = take_top(rows, canvas.px(_ROW)), canvas.style(SMALL, palette.MUTED)
        shapes.plate(canvas.surface, Rect(row.bottomleft, (row.width, canvas.px(1))), palette.EDGE)
        counts, fate = _cells(canvas, row, len(self._counts) + 1)
        for column, count in enumerate([*self._counts, "felled"]):
            text.write(canvas.surface, count.capitalize(), counts[column], faint, "centre")
            explain(canvas, counts[column], _COUNTS[count], id=("column", side.name, column))
        if fate:
            text.write(canvas.surface, "Fate", fate, faint)
        rest = side_name(canvas, row.inflate(-canvas.px(GAP), 0), side.name, style)
        if rest.width > canvas.px(_NUMBER):
            text.write(canvas.surface, self.players[side.name], rest, faint, may_cut=True)
        take_top(rows, canvas.px(3))
        for deeds in self._deeds:
            if deeds.figure.side == side.name:
                row = take_top(rows, canvas.px(_ROW if fate else _TWO_LINES))
                if row.colliderect(self._scroll.view):
                    self._draw_figure(canvas, row, deeds, style)
        take_top(rows, canvas.px(GAP))

    def _draw_figure(self, canvas: Canvas, row: Rect, deeds: Deeds, style: SideStyle) -> None:
        figure, weapons = deeds.figure, self._scenario.weapons
        lost = figure.beaten or figure.bled_out
        counts, fate = _cells(canvas, row, len(self._counts) + 1)
        bust = take_left(row, row.height, canvas.px(6))
        picture = portrait(
            figure.character, style.colour, bust.height - canvas.px(2), weapons=weapons
        )
        canvas.surface.blit(picture, bust)
        fate = fate or take_bottom(row, row.height // 2)
        ink = palette.MUTED if lost else palette.TEXT
        name = figure.name + f" (was {words.side(deeds.sides[0])})" * (
            deeds.sides[0] != figure.side
        )
        text.write(canvas.surface, name, row, canvas.style(colour=ink), may_cut=True)
        numbers = (*(getattr(deeds, count) for count in self._counts), len(deeds.felled))
        for box, number in zip(counts, numbers, strict=True):
            lettering = canvas.style(colour=palette.TEXT if number else palette.DISABLED)
            text.write(canvas.surface, str(number), box, lettering, "centre")
        if deeds.felled:
            explain(canvas, counts[-1], ", ".join(deeds.felled), id=("felled", figure.name))
        lettering = canvas.style(SMALL, palette.BAD if lost else palette.GOOD)
        text.write(canvas.surface, telling.fate(deeds), fate, lettering, may_cut=True)

    def watch(self, moment: int = 0) -> None:
        self.app.navigator.open_replay(self._record, moment)

    def review(self) -> None:
        self.app.navigator.open_review(self._record, self._timeline, self.watch)

    def _rematch(self) -> None:
        self.app.navigator.rematch(self._scenario)


def _cells(canvas: Canvas, row: Rect, counts: int) -> tuple[list[Rect], Rect | None]:
    """Takes the boxes for the counts, and for the fate, off the right of a row.

    The fate has none if that would squeeze out the name. It then goes beneath the name.
    """
    fits = row.width >= canvas.px(_LEAST_NAME + _NUMBER * counts + _FATE)
    fate = take_right(row, canvas.px(_FATE), canvas.px(GAP)) if fits else None
    return columns(take_right(row, canvas.px(_NUMBER) * counts), counts), fate
