"""A forecast in the side column: the spread of damage, the named modifiers and the table."""

import re

import pygame
from pygame import Rect

from skirmish import words
from skirmish.board import Band
from skirmish.draw import palette, text
from skirmish.engine.odds import Odds
from skirmish.lessons import ScreenPart
from skirmish.model.ruleset import Table
from skirmish.ui.battle import results_table
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import columns, take_bottom, take_top
from skirmish.ui.widgets import explain, heading, prose

TABLE = "results table"  # a control id, by which the coach finds it
_MOST_BARS = 8
_LONGEST_TITLE = 26
_TABLE_HEIGHT = 98
_AT_A_BAND = re.compile(f" at ({'|'.join(Band)})$")
_OF_COLUMNS = re.compile(r"\d:\d|\([−+]\d\)")  # a column such as 2:1, or a shift such as (+1)


def draw_forecast(canvas: Canvas, area: Rect, forecast: Forecast, table: Table) -> None:
    """Takes its room off the top of `area`."""
    forecast = _without(forecast, canvas.untaught)
    title = f"{'Odds: ' * bool(forecast.chance)}{forecast.title[:_LONGEST_TITLE]}"
    heading(canvas, take_top(area, canvas.px(24)), title)
    if forecast.odds and forecast.odds.lands and not forecast.odds.wounds:
        prose(
            canvas,
            area,
            f"Lands {forecast.chance}",
            canvas.style(SMALL, bold=True),
            gap=2,
        )
    elif forecast.odds:
        summary, style = words.odds(forecast.odds), canvas.style(SMALL, bold=True)
        prose(canvas, area, summary.capitalize(), style, gap=2)
        _spread(canvas, take_top(area, canvas.px(52), canvas.px(4)), forecast.odds, forecast.health)
    style = canvas.style(12, palette.DARK_PARCHMENT)
    for line in forecast.terms:
        if area.height >= text.line_height(style):  # an area may hold many long names
            take_top(
                area, text.paragraph(canvas.surface, line, area, style, may_cut=True), canvas.px(2)
            )
    if forecast.lookup and area.height >= canvas.px(_TABLE_HEIGHT):
        rect = take_top(area, canvas.px(_TABLE_HEIGHT), canvas.px(4))
        results_table.draw_table(canvas, rect, table, forecast.lookup.start, forecast.lookup.column)
        explain(canvas, rect, results_table.KEY, "Damage", id=TABLE)


def _without(forecast: Forecast, untaught: frozenset[ScreenPart]) -> Forecast:
    if ScreenPart.BANDS in untaught:
        forecast = forecast._replace(title=_AT_A_BAND.sub("", forecast.title))
    if ScreenPart.TABLE in untaught and forecast.lookup:
        terms = tuple(line for line in forecast.terms if not _OF_COLUMNS.search(line))
        forecast = forecast._replace(terms=terms, lookup=None)
    return forecast


def bars_of(odds: Odds, health: int) -> list[tuple[str, float]]:
    """Where there are too many, the worst wounds share a bar, but a fall keeps its own."""
    bars = [
        ("out" if lost == health else str(lost) if lost else "none", float(chance))
        for lost, chance in odds.damage.items()
    ]
    if len(bars) > _MOST_BARS:
        worst = slice(_MOST_BARS - 2, -1) if health in odds.damage else slice(_MOST_BARS - 1, None)
        bars[worst] = [(f"{bars[worst][0][0]}+", sum(chance for _, chance in bars[worst]))]
    return bars


def _spread(canvas: Canvas, rect: Rect, odds: Odds, health: int) -> None:
    """A bar for each amount of health that the target may lose."""
    explain(canvas, rect, "The chance of each amount of damage.", "Damage", id="damage spread")
    bars = bars_of(odds, health)
    tallest = max(chance for _, chance in bars)
    for box, (name, chance) in zip(columns(rect, max(len(bars), 4), 2), bars, strict=False):
        colour = {"none": palette.DISABLED, "out": palette.BAD}.get(name, palette.BRASS)
        text.write(
            canvas.surface, name, take_bottom(box, canvas.px(15)), canvas.style(11), "centre"
        )
        bar = take_bottom(box, max(round((box.height - canvas.px(15)) * chance / tallest), 1))
        pygame.draw.rect(canvas.surface, colour, bar.inflate(-canvas.px(6), 0))
        style = canvas.style(11, palette.MUTED)
        text.write(
            canvas.surface, words.percent(chance), take_bottom(box, canvas.px(15)), style, "centre"
        )
